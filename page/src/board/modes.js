// Which of the page's modes has the board.

/** @import { Entry, LineStep, Mode, SavedGame } from "../types.js" */
import { typed } from "../base/dom.js";
import { clearNotices, notify } from "../base/notice.js";
import { areSame } from "../game/lines.js";
import { stamp } from "../game/saved.js";
import { write } from "../storage/local.js";
import { blankGame, currentGame, currentPlace, openGame, setPlace } from "../storage/store.js";
import { watchGame } from "../storage/store.js";
import { dropEarlyMoves, takePicked } from "./early.js";

/** @type {Map<string, Mode>} */
let modes = new Map();
/** @type {Mode | undefined} */
let active;

/** @param {SavedGame} before */
function showChangeFromElsewhere(before) {
  const followsPlay = modeName() === "play" && areSame(currentPlace(), before.line.steps);
  if (followsPlay) setPlace(currentGame().line.steps);
  if (stamp(before) !== stamp(currentGame())) active?.refresh(true);
  else relist();
}

/** @param {Entry} entry */
function showDeletionElsewhere(entry) {
  const [mode, place] = [modeName() ?? "play", currentPlace()];
  switchToGame({ game: blankGame() }, "blank", mode);
  const bringBack = () => switchToGame(entry, "new", mode, () => setPlace(place));
  notify("The game that was open here has been deleted in another tab.", "warning", bringBack);
}

/** @param {Record<string, Mode>} named */
export function setUpModes(named) {
  modes = new Map(Object.entries(named));
  watchGame({ changed: showChangeFromElsewhere, deleted: showDeletionElsewhere });
}

export function modeName() {
  return document.body.dataset.mode;
}

/** @param {string} wanted */
export function switchTo(wanted) {
  const name = modes.has(wanted) ? wanted : "play";
  const tab = name === "edit" ? "analyse" : name;
  active?.leave();
  dropEarlyMoves("the position has changed");
  takePicked();
  active = modes.get(name);
  document.body.dataset.mode = name;
  for (const button of document.querySelectorAll("[data-tab]")) {
    button.setAttribute("aria-current", String(button.getAttribute("data-tab") === tab));
  }
  write("sessionStorage", "tab", name);
  active?.enter();
}

/**
 * @param {Entry} entry
 * @param {Parameters<typeof openGame>[1]} standing
 * @param {string} mode
 * @param {() => void} settle Finds the place in it, if that is not the end.
 */
export function switchToGame(entry, standing, mode = "play", settle = () => {}) {
  clearNotices();
  typed("typed-move", HTMLInputElement).value = "";
  openGame(entry, standing);
  settle();
  switchTo(mode);
}

/** @param {LineStep[]} steps @param {string} [roll] */
export function goTo(steps, roll) {
  setPlace(steps, roll);
  active?.refresh(false);
}

export function relist() {
  active?.relist();
}

/** @param {string} fen Whether the mode has a use of its own for a FEN that is typed or pasted. */
export function modeTakesFen(fen) {
  active?.takeFen?.(fen);
  return Boolean(active?.takeFen);
}
