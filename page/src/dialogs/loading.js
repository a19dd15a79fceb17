// What comes in from outside: files, pasted text, FENs and links.

/** @import { ImportAnswer, ImportedGame, SavedGame } from "../types.js" */
/** @import { Link } from "../storage/links.js" */
import { byId, isTextField, onClick, typed } from "../base/dom.js";
import { modeTakesFen } from "../board/modes.js";
import { refuseFen, shownPosition } from "../board/position.js";
import { MAX_REQUEST_MB, call } from "../game/api.js";
import { looksLikeFen } from "../game/notation.js";
import { VARIANTS, variantNamed } from "../game/variants.js";
import { isBackup, readText } from "../storage/formats.js";
import { isLink, readLink } from "../storage/links.js";
import { change, setPlace } from "../storage/store.js";
import { restore } from "./backup.js";
import { listFile, listKept, showNews } from "./games.js";
import { analyseFen, complain, gameOf, open, openArrival, openLoaded, opening } from "./opening.js";
import { studyOf } from "./opening.js";

const MAX_LISTED = 10_000;
/** So much of a file is enough to tell a backup. */
const PEEK_BYTES = 32 << 20;

/**
 * A FEN with reserves shows its game. One without is of the game on the board, if that has none.
 * @param {string} fen
 * @param {(message: string) => void} [onRefusal]
 */
function loadFen(fen, onRefusal) {
  if (modeTakesFen(fen)) return;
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
  const start = await readText(file.slice(0, PEEK_BYTES)).catch(unreadable);
  if (isBackup(start)) {
    const { news, trouble } = await restore(file, signal, showNews);
    return listKept(news, trouble);
  }
  // Its bytes go as they are: the engine knows the encodings.
  const bytes = await file
    .slice(0, (MAX_REQUEST_MB << 20) + 1)
    .arrayBuffer()
    .catch(unreadable);
  const { games, more } = await importAll(new Blob([bytes]), signal);
  if (games.length > 1) listFile(games, more);
  else if ("fault" in games[0]) throw new Error(games[0].fault);
  else await openLoaded(games[0], signal);
}

/** @param {Blob} file */
function loadFile(file) {
  opening.start((signal) => load(file, signal), complain);
}

/** @param {Link} link @param {AbortSignal} signal @returns {Promise<SavedGame | undefined>} */
async function linkedGame({ game, pgn }, signal) {
  if (game) {
    // The engine refuses a game that breaks the rules, before it is kept.
    await call("tree", { line: game.line, tree: game.tree }, signal);
    return { ...game, savedAt: Date.now(), begunAt: Date.now() };
  }
  const [first] = pgn ? (await importAll(new Blob([pgn]), signal)).games : [];
  if (first && "fault" in first) throw new Error(first.fault);
  return first && gameOf(first);
}

/** @param {string} fragment @param {AbortSignal} signal */
export async function openLink(fragment, signal) {
  const link = await readLink(fragment);
  const { variant = "", fen = "", at, via = [], roll, flip, embed } = link;
  const [game, mode] = [await linkedGame(link, signal), embed ? "embed" : "analyse"];
  const settle = () => {
    change((opened) => (opened.bottom = flip ? "black" : "white"));
    setPlace([...(game?.line.steps.slice(0, at) ?? []), ...via], roll);
  };
  if (game) await openArrival(game, signal, mode, settle);
  else open({ game: (await studyOf(variant, fen, signal)).study }, "new", mode, settle);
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
    loadFen(typed("fen", HTMLInputElement).value, refuseFen),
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
