// Which of the page's modes has the board.

/** @import { SavedGame, Mode } from "./types.js" */
import { openGame } from "./savedgames.js";
import { write } from "./storage.js";

/** @type {Record<string, Mode>} */
const modes = {};
/** @type {Mode | undefined} */
let active;

/** @param {Record<string, Mode>} named */
export function addModes(named) {
  Object.assign(modes, named);
}

export function activeMode() {
  return active;
}

/**
 * @param {string} name
 * @param {number} [ply] Where in the game to start.
 */
export function switchTo(name, ply) {
  const tab = name === "edit" ? "analyse" : name;
  active?.leave();
  active = modes[name];
  document.body.dataset.mode = name;
  for (const button of document.querySelectorAll("[data-tab]")) {
    button.setAttribute("aria-current", String(button.getAttribute("data-tab") === tab));
  }
  write("sessionStorage", "tab", tab);
  scrollTo(0, 0);
  active.enter(ply);
}

/**
 * @param {SavedGame} game
 * @param {string} mode
 */
export async function switchToGame(game, mode = "play") {
  active?.leave();
  active = undefined;
  await openGame(game);
  switchTo(mode);
}
