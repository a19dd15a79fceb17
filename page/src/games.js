// Games coming and going: PGN, FEN, and the list of those kept in the browser.

/** @import { ExportAnswer, GameLine, GameRecord, ImportAnswer, ImportedGame, SavedGame } from "./types.js" */
import { analyseFen } from "./analysis.js";
import { call } from "./api.js";
import { button, byId, download, html, onClick, typed } from "./dom.js";
import { activeMode, switchToGame } from "./modes.js";
import { looksLikeFen } from "./notation.js";
import { notify } from "./notice.js";
import { currentGame, forget, heading, keptGames, newGame, playerNamed } from "./savedgames.js";
import { Task } from "./task.js";
import { variantNamed } from "./variants.js";
import { capital } from "./words.js";

const MOST_WARNINGS = 3;

const dialog = typed("games", HTMLDialogElement);
const task = new Task();

/** @param {string} message A modal dialog would hide a notice. */
function complain(message) {
  if (dialog.open) byId("games-error").textContent = message;
  else notify(message, "error");
}

/**
 * A line with its players and tags, as the server wants it for PGN.
 * @param {GameLine} line
 * @returns {GameRecord}
 */
export function recordOf(line) {
  const { players, tags } = heading(line);
  return { line, white: players.white.name, black: players.black.name, tags };
}

/** @param {AbortSignal} signal */
async function shownPgn(signal) {
  const line = activeMode()?.line() ?? currentGame().line;
  /** @type {ExportAnswer} */
  const { pgn } = await call("export", recordOf(line), signal);
  return { pgn, name: `${line.variant}.pgn` };
}

/** @param {string} what @param {string} text */
async function copy(what, text) {
  await navigator.clipboard.writeText(text);
  dialog.close();
  notify(`${what} copied.`);
}

/** @param {SavedGame} game */
function open(game) {
  dialog.close();
  return switchToGame(game);
}

/** @param {Exclude<ImportedGame, { fault: string }>} loaded */
function openLoaded({ line, white, black, tags, warnings }) {
  const shown = warnings.slice(0, MOST_WARNINGS).map(capital);
  if (warnings.length > shown.length) shown.push(`And ${warnings.length - shown.length} more.`);
  if (shown.length) notify(shown.join("\n"), "warning");
  return open({ ...newGame(line, { white: playerNamed(white), black: playerNamed(black) }), tags });
}

/** @param {string} white @param {string} black @param {GameLine} line @param {string} more */
function caption(white, black, line, more) {
  const facts = [variantNamed(line.variant)?.title, `${line.steps.length} rolls`, more].filter(
    Boolean,
  );
  return [html("b", {}, `${white} – ${black}`), html("small", {}, facts.join(" · "))];
}

/** @param {ImportedGame} entry */
function loadedRow(entry) {
  if ("fault" in entry) return html("li", { class: "fault" }, capital(entry.fault));
  const date = entry.tags.find(([name]) => name === "Date")?.[1] ?? "";
  const text = caption(entry.white, entry.black, entry.line, date.includes("?") ? "" : date);
  const opener = button({}, () => openLoaded(entry), ...text);
  return html("li", {}, opener);
}

/** @param {SavedGame} game */
function keptRow(game) {
  const { white, black } = game.players;
  const isOpen = game.id === currentGame().id;
  const when = new Date(game.savedAt).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const text = caption(white.name, black.name, game.line, isOpen ? "open now" : when);

  const label = `Delete ${white.name} – ${black.name}, ${when}`;
  const remove = () => {
    const wasArmed = !remover.classList.toggle("armed");
    remover.textContent = "Delete?";
    if (!wasArmed) return remover.setAttribute("aria-label", `Press again: ${label}`);
    forget(game);
    remover.parentElement?.remove();
  };
  const remover = button({ class: "delete", "aria-label": label }, remove, "×");
  const opener = button({}, () => open(game), ...text);
  return html("li", {}, opener, !isOpen && remover);
}

/** @param {string} title @param {HTMLElement[]} rows */
function showList(title, rows) {
  byId("games-error").textContent = "";
  byId("games-list-title").textContent = title;
  byId("games-list").replaceChildren(...rows);
  if (!dialog.open) dialog.showModal();
}

/** @param {Blob} file Its bytes go as they are: the server knows the encodings. */
function loadFile(file) {
  task.start(async (signal) => {
    /** @type {ImportAnswer} */
    const { games, more } = await call("import", file, signal);
    const [only] = games;
    if (games.length > 1) {
      const title = more ? `The first ${games.length} games of the file` : "Games in the file";
      showList(title, games.map(loadedRow));
    } else if ("fault" in only) complain(capital(only.fault));
    else await openLoaded(only);
  }, complain);
}

/** @param {string} fen */
function loadFen(fen) {
  const { variant } = activeMode()?.line() ?? currentGame().line;
  task.start(async (signal) => {
    await analyseFen(variant, fen, signal);
    dialog.close();
  }, complain);
}

/** @param {string} text */
function loadText(text) {
  if (looksLikeFen(text)) loadFen(text);
  else loadFile(new Blob([text]));
}

function setUpLoading() {
  const picker = typed("file", HTMLInputElement);
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) loadFile(picker.files[0]);
    picker.value = "";
  });
  onClick("open-file", () => picker.click());
  onClick("load-text", () => loadText(typed("pasted", HTMLTextAreaElement).value));
  byId("fen-form").addEventListener("submit", () => loadFen(typed("fen", HTMLInputElement).value));
  document.addEventListener("paste", (event) => {
    const inField = event.target instanceof Element && event.target.matches("input, textarea");
    const text = event.clipboardData?.getData("text");
    if (text && !inField && !document.querySelector("dialog[open]")) loadText(text);
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    loadFile(file);
  });
}

export function setUpGames() {
  setUpLoading();
  onClick("open-games", () => showList("Kept in this browser", keptGames().map(keptRow)));
  onClick("copy-fen", () => task.start(() => copy("FEN", typed("fen", HTMLInputElement).value)));
  onClick("copy-pgn", () =>
    task.start(async (signal) => copy("PGN", (await shownPgn(signal)).pgn), complain),
  );
  onClick("save-pgn", () =>
    task.start(async (signal) => {
      const { name, pgn } = await shownPgn(signal);
      download(name, pgn);
      dialog.close();
    }, complain),
  );
}
