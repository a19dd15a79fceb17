// Sets up the page, once `start.js` has found the browser fit for it.

import { analyse, setUpAnalysis } from "./analyse/analysis.js";
import { edit, setUpEditor } from "./analyse/editor.js";
import { setUpVariations } from "./analyse/variations.js";
import { byId } from "./base/dom.js";
import { notify } from "./base/notice.js";
import { Task } from "./base/task.js";
import { setUpBoardKeys } from "./board/board.js";
import { say } from "./board/dicepanel.js";
import { setUpEarlyMoves } from "./board/early.js";
import { setUpGestures } from "./board/gestures.js";
import { setUpHistory } from "./board/history.js";
import { setUpModes, switchTo } from "./board/modes.js";
import { setUpMoveList } from "./board/movelist.js";
import { setUpSettings } from "./board/settings.js";
import { setUpControls } from "./controls.js";
import { setUpGames } from "./dialogs/games.js";
import { openLink, setUpLoading } from "./dialogs/loading.js";
import { setUpNewGame } from "./dialogs/newgame.js";
import { setUpSharing } from "./dialogs/sharing.js";
import { embed } from "./embed/embed.js";
import { learn, setUpLearning } from "./learn/learn.js";
import { play, setUpPlay } from "./play/play.js";
import { review, setUpReview } from "./review/review.js";
import { isEmbedded, isLink } from "./storage/links.js";
import { read } from "./storage/local.js";
import { reopenGame } from "./storage/store.js";

const IS_EMBEDDED = isEmbedded(location.hash);
const following = new Task();

/**
 * The drawings go into the page itself, so that they outlast the server.
 * @param {string} file
 */
async function loadDrawings(file) {
  const response = await fetch(new URL(file, import.meta.url));
  if (!response.ok) throw new Error(`the site lacks its file ${file}`);
  const text = await response.text();
  byId("drawings").append(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
}

/** Once its game is kept a link leaves the address, so that a reload comes back to the work on it. */
function followLink() {
  const fragment = location.hash;
  if (isEmbedded(fragment) !== IS_EMBEDDED) return location.reload();
  following.start(
    async (signal) => {
      if (!isLink(fragment)) return;
      await openLink(fragment, signal);
      if (!IS_EMBEDDED) history.replaceState(null, "", location.href.split("#")[0]);
    },
    (message) => {
      if (IS_EMBEDDED) return say("This board cannot be shown", message, "warning");
      switchTo("play");
      notify(message, "error");
    },
  );
}

if (IS_EMBEDDED) document.body.dataset.mode = "embed";
await Promise.all(["pieces.svg", "base/icons.svg"].map(loadDrawings));
setUpSettings();
setUpControls();
setUpBoardKeys();
setUpGestures();
if (!IS_EMBEDDED) setUpEarlyMoves();
if (!IS_EMBEDDED) setUpHistory();
setUpMoveList();
setUpNewGame();
setUpGames();
if (!IS_EMBEDDED) setUpLoading();
setUpSharing();
setUpPlay();
setUpAnalysis();
setUpVariations();
setUpEditor();
setUpReview();
setUpLearning();
setUpModes({ play, analyse, edit, review, learn, embed });
await reopenGame();
document.body.inert = false;
addEventListener("hashchange", followLink);
if (isLink(location.hash)) followLink();
else switchTo(read("sessionStorage", "tab"));
