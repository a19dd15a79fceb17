// Putting a game or a position on the board.

/** @import { Entry, ImportedGame, SavedGame } from "../types.js" */
import { byId, closeDialogs, isTextField, typed } from "../base/dom.js";
import { hasNotice, notify } from "../base/notice.js";
import { Task } from "../base/task.js";
import { capital, listed } from "../base/words.js";
import { editGame } from "../board/edits.js";
import { switchToGame } from "../board/modes.js";
import { referee } from "../game/api.js";
import { newLine } from "../game/lines.js";
import { joined, newGame, playerNamed } from "../game/saved.js";
import { keptEntry } from "../storage/library.js";
import { currentGame, setPlace } from "../storage/store.js";
import { twinOf } from "../storage/twins.js";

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

/**
 * @param {Entry} entry
 * @param {"kept" | "new"} standing
 * @param {string} [mode]
 * @param {() => void} [settle]
 */
export function open(entry, standing, mode, settle) {
  closeDialogs();
  typed("pasted", HTMLTextAreaElement).value = "";
  if (isTextField(document.activeElement)) document.activeElement.blur();
  const usual = entry.game.kind === "study" ? "analyse" : "play";
  switchToGame(entry, standing, mode ?? usual, settle);
}

/** @param {string} id */
export function openKept(id) {
  opening.start(async (signal) => {
    const entry = await keptEntry(id);
    signal.throwIfAborted();
    if (!entry) throw new Error("that game has been deleted, or cannot be read by this release");
    open(entry, "kept");
  }, complain);
}

/**
 * Opens a game from outside. If it is here already, that one opens and gains what is new.
 * @param {SavedGame} game
 * @param {AbortSignal} signal
 * @param {string} [mode]
 * @param {() => void} [settle]
 */
export async function openArrival(game, signal, mode, settle) {
  const { id, twin } = await twinOf(game, signal);
  signal.throwIfAborted();
  if (!twin) return open({ game: { ...game, id } }, "new", mode, settle);
  open(twin, "kept", mode, () => {
    const news = "This game was here already. What is new in this copy has been added to it.";
    editGame("adding a copy", (own) => Object.assign(own, joined(own, game)), { news });
    setPlace(currentGame().line.steps);
    settle?.();
  });
}

/** @param {Loaded} loaded @param {AbortSignal} signal */
export async function openLoaded(loaded, signal) {
  await openArrival(gameOf(loaded), signal);
  // A notice that the game has been changed matters more, since it has the way to undo that.
  if (loaded.warnings.length && !hasNotice()) notify(listed(loaded.warnings), "warning");
}

/** @param {string} variant @param {string} fen @param {AbortSignal} signal */
export async function studyOf(variant, fen, signal) {
  const { variant: shown, positions, note } = await referee(newLine(variant, fen), signal);
  return { study: { ...newGame("study", newLine(shown, positions[0].fen)), scratch: true }, note };
}

/**
 * Opens a position for study, if the engine accepts it.
 * @param {string} variant The one to assume if the FEN does not show which.
 * @param {string} fen
 * @param {(message: string) => void} onRefusal
 * @param {boolean} scratch Whether it is only being tried, and is not to be listed until it is worked on.
 */
export function analyseFen(variant, fen, onRefusal = complain, scratch = true) {
  opening.start(async (signal) => {
    const { study, note } = await studyOf(variant, fen, signal);
    open({ game: { ...study, scratch, bottom: currentGame().bottom } }, "new");
    if (note) notify(capital(note), "warning");
  }, onRefusal);
}
