// What comes in from outside: files, pasted text, FENs and links.

/** @import { ImportAnswer, ImportedGame, SavedGame } from "./types.js" */
import { MAX_REQUEST_MB, call, referee } from "./api.js";
import { restore } from "./backup.js";
import { byId, closeDialogs, isTextField, onClick, typed } from "./dom.js";
import { MAX_BACKUP_MB, isBackup, readText } from "./formats.js";
import { complain, listFile, listKept } from "./games.js";
import { newGame, playerNamed } from "./library.js";
import { newLine } from "./lines.js";
import { isLink, readLink } from "./links.js";
import { switchToGame } from "./modes.js";
import { looksLikeFen } from "./notation.js";
import { notify } from "./notice.js";
import { shownPosition } from "./position.js";
import { change, currentGame, setPlace } from "./store.js";
import { Task } from "./task.js";
import { VARIANTS, variantNamed } from "./variants.js";
import { capital, listed } from "./words.js";

/** @typedef {Exclude<ImportedGame, { fault: string }>} Loaded */

const MAX_LISTED = 10_000;

const task = new Task();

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
async function studyOf(variant, fen, signal) {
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
  task.start(async (signal) => {
    const { study, note } = await studyOf(variant, fen, signal);
    open({ ...study, bottom: currentGame().bottom });
    if (note) notify(capital(note), "warning");
  }, onRefusal);
}

/**
 * A FEN with reserves shows its game. One without is of the game on the board, if that has none.
 * @param {string} fen
 * @param {(message: string) => void} [onRefusal]
 */
function loadFen(fen, onRefusal) {
  const shown = variantNamed(shownPosition()?.view.variant ?? "");
  analyseFen((shown && !shown.reserves ? shown : VARIANTS[0]).name, fen, onRefusal);
}

/** @param {Blob} file @param {AbortSignal} signal */
async function importAll(file, signal) {
  /** @type {ImportedGame[]} */
  const games = [];
  for (;;) {
    /** @type {ImportAnswer} */
    const part = await call(games.length ? `import?skip=${games.length}` : "import", file, signal);
    games.push(...part.games);
    if (!part.more || games.length >= MAX_LISTED) return { games, more: part.more };
  }
}

/** @param {Blob} file @param {AbortSignal} signal */
async function load(file, signal) {
  const unreadable = () => {
    throw new Error("that cannot be read: open a file, not a folder");
  };
  if (isBackup(await readText(file.slice(0, MAX_BACKUP_MB << 20)).catch(unreadable))) {
    return listKept(await restore(file));
  }
  // Its bytes go as they are: the engine knows the encodings.
  const bytes = await file
    .slice(0, (MAX_REQUEST_MB << 20) + 1)
    .arrayBuffer()
    .catch(unreadable);
  const { games, more } = await importAll(new Blob([bytes]), signal);
  if (games.length > 1) listFile(games, more);
  else if ("fault" in games[0]) throw new Error(games[0].fault);
  else openLoaded(games[0]);
}

/** @param {Blob} file */
function loadFile(file) {
  task.start((signal) => load(file, signal), complain);
}

/** @param {string} fragment @param {AbortSignal} signal */
export async function openLink(fragment, signal) {
  const { pgn, variant = "", fen = "", at, via = [], roll, flip, embed } = await readLink(fragment);
  const [first] = pgn ? (await importAll(new Blob([pgn]), signal)).games : [];
  if (first && "fault" in first) throw new Error(first.fault);
  const game = first ? gameOf(first) : (await studyOf(variant, fen, signal)).study;
  open(game, embed ? "embed" : "analyse", () => {
    change((opened) => (opened.bottom = flip ? "black" : "white"));
    setPlace([...game.line.steps.slice(0, at), ...via], roll);
  });
}

/** @param {string} text */
function loadText(text) {
  const fragment = /^\s*https?:[^\s#]*(#\S+)\s*$/.exec(text)?.[1];
  if (fragment && isLink(fragment)) {
    task.start((signal) => openLink(fragment.replace("embed=1", ""), signal), complain);
  } else if (looksLikeFen(text)) loadFen(text);
  else loadFile(new Blob([text]));
}

export function setUpLoading() {
  const picker = typed("file", HTMLInputElement);
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) loadFile(picker.files[0]);
    picker.value = "";
  });
  onClick("open-file", () => picker.click());
  onClick("load-text", () => loadText(typed("pasted", HTMLTextAreaElement).value));
  byId("fen-form").addEventListener("submit", () =>
    loadFen(typed("fen", HTMLInputElement).value, (message) => {
      byId("fen-error").textContent = message;
      byId("fen-form").scrollIntoView({ block: "nearest" });
    }),
  );
  byId("fen").addEventListener("input", () => (byId("fen-error").textContent = ""));
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (text && !isTextField(event.target)) loadText(text);
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    loadFile(file);
  });
}
