// Changing the open game in a way that the history can undo.

/** @import { LineStep, SavedGame } from "../types.js" */
/** @import { Patch } from "../game/patches.js" */
/** @import { Edit } from "./history.js" */
import { closeDialogs } from "../base/dom.js";
import { notify } from "../base/notice.js";
import { fits, inverse, patchBetween, patched } from "../game/patches.js";
import { keptEntry } from "../storage/library.js";
import { change, chosenRoll, currentGame, currentPlace, openGame } from "../storage/store.js";
import { setPlace } from "../storage/store.js";
import { isLatest, record, travel } from "./history.js";
import { switchTo } from "./modes.js";

/** @typedef {{ steps: LineStep[], roll?: string }} Place */

/** @type {{ edit: Edit, run: string, from: SavedGame, to: SavedGame } | undefined} */
let latest;

/** @returns {Place} */
function here() {
  return { steps: currentPlace(), roll: chosenRoll() };
}

/**
 * Applies a patch and shows where, in whichever game that is.
 * @param {string} id
 * @param {Patch} patch
 * @param {Place} place
 */
async function replay(id, patch, { steps, roll }) {
  if (id !== currentGame().id) {
    const entry = await keptEntry(id);
    if (!entry) throw new Error("that edit was made in a game that has been deleted");
    openGame(entry, "kept");
  }
  const isWhole = fits(currentGame(), patch);
  change((game) => Object.assign(game, patched(game, patch)));
  setPlace(steps, roll);
  closeDialogs();
  switchTo("analyse");
  if (!isWhole) notify("The game has been played on since, so its main line stays.", "warning");
}

/**
 * @param {string} name To follow "Undo".
 * @param {(game: SavedGame) => unknown} alter
 * @param {object} options
 * @param {LineStep[]} [options.to] Where the board goes next, if it does not stay.
 * @param {string} [options.news] Says what was done, beside a button that undoes it.
 * @param {string} [options.run] Edits of one run, such as the letters of a comment, are undone together.
 */
export function editGame(name, alter, { to, news, run = "" } = {}) {
  const [before, start] = [currentGame(), here()];
  if (!change(alter)) return;
  const [after, end] = [currentGame(), to ? { steps: to } : here()];
  const last =
    run && latest?.run === run && latest.to === before && isLatest(latest.edit) && latest;
  const from = last ? last.from : before;
  const patch = patchBetween(from, after) ?? { nodes: [] };
  const edit = Object.assign(last ? last.edit : { name }, travels(after.id, patch, start, end));
  if (!last) record(edit);
  latest = { edit, run, from, to: after };
  if (news) notify(news, "news", () => travel("undo", edit));
}

/** @param {string} id @param {Patch} patch @param {Place} start @param {Place} end */
function travels(id, patch, start, end) {
  return { undo: () => replay(id, inverse(patch), start), redo: () => replay(id, patch, end) };
}
