// Starts the page.

import { analyse, setUpAnalysis } from "./analysis.js";
import { setUpBoardKeys } from "./board.js";
import { setUpControls } from "./controls.js";
import { say } from "./dicepanel.js";
import { byId } from "./dom.js";
import { edit, setUpEditor } from "./editor.js";
import { embed } from "./embed.js";
import { setUpGames } from "./games.js";
import { setUpGestures } from "./gestures.js";
import { learn, setUpLearning } from "./learn.js";
import { isEmbedded, isLink } from "./links.js";
import { openLink, setUpLoading } from "./loading.js";
import { setUpModes, switchTo } from "./modes.js";
import { setUpMoveList } from "./movelist.js";
import { setUpNewGame } from "./newgame.js";
import { notify } from "./notice.js";
import { play, setUpPlay } from "./play.js";
import { review, setUpReview } from "./review.js";
import { setUpSettings } from "./settings.js";
import { setUpSharing } from "./sharing.js";
import { read } from "./storage.js";
import { reopenGame } from "./store.js";
import { Task } from "./task.js";
import { setUpVariations } from "./variations.js";

const IS_EMBEDDED = isEmbedded(location.hash);
const following = new Task();

/**
 * The drawings go into the page itself, so that they outlast the server.
 * @param {string} file
 */
async function loadDrawings(file) {
  const text = await (await fetch(file)).text();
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
await Promise.all(["pieces.svg", "icons.svg"].map(loadDrawings));
setUpSettings();
setUpControls();
setUpBoardKeys();
setUpGestures();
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
reopenGame();
document.body.inert = false;
addEventListener("hashchange", followLink);
if (isLink(location.hash)) followLink();
else switchTo(read("sessionStorage", "tab"));
