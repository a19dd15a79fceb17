// Which of the page's modes has the board.

/** @import { LineStep, Mode, SavedGame } from "../types.js" */
import { typed } from "../base/dom.js";
import { clearNotices } from "../base/notice.js";
import { areSame } from "../game/lines.js";
import { write } from "../storage/storage.js";
import { currentGame, currentPlace, onGameChangedElsewhere, openGame } from "../storage/store.js";
import { setPlace } from "../storage/store.js";

/** @type {Map<string, Mode>} */
let modes = new Map();
/** @type {Mode | undefined} */
let active;

/** @param {Record<string, Mode>} named */
export function setUpModes(named) {
  modes = new Map(Object.entries(named));
  onGameChangedElsewhere((before) => {
    const followsPlay = modeName() === "play" && areSame(currentPlace(), before.line.steps);
    if (followsPlay) setPlace(currentGame().line.steps);
    const [old, now] = [before, currentGame()].map(({ kind, line, roll, coming }) =>
      JSON.stringify([kind, line, roll, coming]),
    );
    if (old !== now) active?.refresh(true);
    else relist();
  });
}

export function modeName() {
  return document.body.dataset.mode;
}

/** @param {string} wanted */
export function switchTo(wanted) {
  const name = modes.has(wanted) ? wanted : "play";
  const tab = name === "edit" ? "analyse" : name;
  active?.leave();
  active = modes.get(name);
  document.body.dataset.mode = name;
  for (const button of document.querySelectorAll("[data-tab]")) {
    button.setAttribute("aria-current", String(button.getAttribute("data-tab") === tab));
  }
  write("sessionStorage", "tab", name);
  active?.enter();
}

/**
 * @param {SavedGame} game
 * @param {string} mode
 * @param {() => void} settle Finds the place in it, if that is not the end.
 */
export function switchToGame(game, mode = "play", settle = () => {}) {
  clearNotices();
  typed("typed-move", HTMLInputElement).value = "";
  openGame(game);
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
