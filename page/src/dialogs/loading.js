// What comes in from outside: files, pasted text, FENs and links.

/** @import { ImportAnswer, ImportedGame } from "../types.js" */
import { byId, isTextField, onClick, typed } from "../base/dom.js";
import { shownPosition } from "../board/position.js";
import { MAX_REQUEST_MB, call } from "../game/api.js";
import { looksLikeFen } from "../game/notation.js";
import { VARIANTS, variantNamed } from "../game/variants.js";
import { MAX_BACKUP_MB, isBackup, readText } from "../storage/formats.js";
import { isLink, readLink } from "../storage/links.js";
import { change, setPlace } from "../storage/store.js";
import { restore } from "./backup.js";
import { listFile, listKept } from "./games.js";
import { analyseFen, complain, gameOf, open, openLoaded, opening, studyOf } from "./opening.js";

const MAX_LISTED = 10_000;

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
  opening.start((signal) => load(file, signal), complain);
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
    opening.start((signal) => openLink(fragment.replace("embed=1", ""), signal), complain);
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
