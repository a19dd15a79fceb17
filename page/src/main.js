// Starts the page.

import { analyse, setUpAnalysis } from "./analysis.js";
import { referee } from "./api.js";
import { setUpBoardKeys } from "./board.js";
import { setUpControls } from "./controls.js";
import { byId } from "./dom.js";
import { edit, setUpEditor } from "./editor.js";
import { setUpGames } from "./games.js";
import { setUpGestures } from "./gestures.js";
import { addModes, switchToGame } from "./modes.js";
import { setUpMoveList } from "./movelist.js";
import { askFirstGame, setUpNewGame } from "./newgame.js";
import { play, setUpPlay } from "./play.js";
import { review, setUpReview } from "./review.js";
import { setUpSettings } from "./settings.js";
import { currentGame, gameToResume } from "./savedgames.js";
import { read } from "./storage.js";
import { showPly } from "./position.js";
import { recount } from "./dicepanel.js";

/**
 * The drawings go into the page itself, so that they outlast the server.
 * @param {string} file
 */
async function loadDrawings(file) {
  const text = await (await fetch(file)).text();
  byId("drawings").append(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
}

setUpSettings();
setUpControls();
setUpBoardKeys();
setUpGestures();
setUpMoveList();
setUpNewGame();
setUpGames();
setUpPlay();
setUpAnalysis();
setUpEditor();
setUpReview();
addModes({ play, analyse, edit, review });
await Promise.all(["pieces.svg", "icons.svg"].map(loadDrawings));

const game = gameToResume();
const tab = read("sessionStorage", "tab");
if (game) {
  await switchToGame(game, tab === "analyse" || tab === "review" ? tab : "play");
} else {
  const view = await referee(currentGame().line, new AbortController().signal);
  showPly(view, 0);
  recount(view, 0);
  askFirstGame();
}
