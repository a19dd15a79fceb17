// Putting a game or a position on the board.

/** @import { ImportedGame, SavedGame } from "../types.js" */
import { byId, closeDialogs, isTextField, typed } from "../base/dom.js";
import { notify } from "../base/notice.js";
import { Task } from "../base/task.js";
import { capital, listed } from "../base/words.js";
import { switchToGame } from "../board/modes.js";
import { referee } from "../game/api.js";
import { newLine } from "../game/lines.js";
import { newGame, playerNamed } from "../storage/library.js";
import { currentGame } from "../storage/store.js";

/** @typedef {Exclude<ImportedGame, { fault: string }>} Loaded */

/** Whatever is asked for last is what opens. */
export const opening = new Task();

/** @param {string} message A modal dialog would hide a notice. */
export function complain(message) {
  if (!typed("games", HTMLDialogElement).open) return notify(message, "error");
  byId("games-error").textContent = message;
  byId("games-error").scrollIntoView({ block: "nearest" });
}

/** @param {Loaded} loaded @returns {SavedGame} */
export function gameOf({ line, white, black, tags, tree, result }) {
  const game = newGame("held", line, { white: playerNamed(white), black: playerNamed(black) });
  return { ...game, tags, result, tree: tree ?? game.tree };
}

/** @param {SavedGame} game @param {string} [mode] @param {() => void} [settle] */
export function open(game, mode = game.kind === "study" ? "analyse" : "play", settle) {
  closeDialogs();
  typed("pasted", HTMLTextAreaElement).value = "";
  if (isTextField(document.activeElement)) document.activeElement.blur();
  switchToGame(game, mode, settle);
}

/** @param {Loaded} loaded */
export function openLoaded(loaded) {
  open(gameOf(loaded));
  if (loaded.warnings.length) notify(listed(loaded.warnings), "warning");
}

/** @param {string} variant @param {string} fen @param {AbortSignal} signal */
export async function studyOf(variant, fen, signal) {
  const { variant: shown, positions, note } = await referee(newLine(variant, fen), signal);
  return { study: newGame("study", newLine(shown, positions[0].fen)), note };
}

/**
 * Opens a position for study, if the engine accepts it.
 * @param {string} variant The one to assume if the FEN does not show which.
 * @param {string} fen
 * @param {(message: string) => void} onRefusal
 */
export function analyseFen(variant, fen, onRefusal = complain) {
  opening.start(async (signal) => {
    const { study, note } = await studyOf(variant, fen, signal);
    open({ ...study, bottom: currentGame().bottom });
    if (note) notify(capital(note), "warning");
  }, onRefusal);
}
