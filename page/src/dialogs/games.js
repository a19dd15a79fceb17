// The Games dialog: those kept in the browser, and those of the last file that was opened.

/** @import { ImportedGame, SavedGame } from "../types.js" */
import { button, byId, html, onClick, refill, typed } from "../base/dom.js";
import { capital, counted } from "../base/words.js";
import { variantNamed } from "../game/variants.js";
import { GAME_KEY, forget, keep, keepReview, keptGame, keptGames } from "../storage/library.js";
import { keptIds, keptReview } from "../storage/library.js";
import { onChangeElsewhere } from "../storage/storage.js";
import { currentGame } from "../storage/store.js";
import { saveBackup } from "./backup.js";
import { complain, gameOf, open, openLoaded } from "./opening.js";

/** Rows are added so many at a time. */
const PAGE = 100;

/** @typedef {{ text: string, draw: () => HTMLElement }} Row Its text is what a search looks in. */

const dialog = typed("games", HTMLDialogElement);
const searchBox = typed("games-search", HTMLInputElement);
/** @type {Row[]} */
let fileRows = [];
/** @type {Row[]} */
let rows = [];
let shown = PAGE;
/** @type {Map<string, { game: SavedGame, undo: () => void }>} Deleted since the page was loaded. */
const deleted = new Map();

/** @param {SavedGame} game @param {(string | false)[]} more */
function describe({ kind, players, line, tags, result }, ...more) {
  const tag = (/** @type {string} */ name) =>
    tags.find((entry) => entry[0] === name && !/^[?-]/.test(entry[1]))?.[1];
  const facts = [
    variantNamed(line.variant)?.title,
    tag("Event"),
    tag("Round") && `round ${tag("Round")}`,
    counted(line.steps.length, "step"),
    ...(more.length ? more : [tag("Date")]),
  ];
  const title = kind === "study" ? "A position" : `${players.white.name} – ${players.black.name}`;
  return {
    title,
    result: result.length > 1 ? result : "",
    facts: facts.filter(Boolean).join(" · "),
  };
}

/** @param {ReturnType<typeof describe>} about @param {string} key @param {() => void} action */
function opener({ title, result, facts }, key, action) {
  const parts = [html("b", {}, title), html("span", {}, result), html("small", {}, facts)];
  return button({ class: "open", "data-key": key }, action, ...parts);
}

/** @param {ImportedGame} entry @param {number} index @returns {Row} */
function fileRow(entry, index) {
  if ("fault" in entry) {
    return { text: entry.fault, draw: () => html("li", { class: "fault" }, capital(entry.fault)) };
  }
  const about = describe(gameOf(entry));
  about.title = `${index + 1}. ${about.title}`;
  const draw = () =>
    html(
      "li",
      {},
      opener(about, `${index}`, () => openLoaded(entry)),
    );
  return { text: Object.values(about).join(" "), draw };
}

/** @param {SavedGame} listed */
function remove(listed) {
  const game = keptGame(listed.id) ?? listed;
  const review = keptReview(game);
  const undo = () => {
    deleted.delete(game.id);
    keep(game);
    if (review) keepReview(game.id, review);
    showKept();
  };
  deleted.set(game.id, { game, undo });
  forget(game.id);
  showKept();
}

/** @param {SavedGame} game @returns {Row} */
function keptRow(game) {
  const isOpen = game.id === currentGame().id;
  const when = new Date(game.savedAt).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const about = describe(game, when, Boolean(keptReview(game)) && "reviewed", isOpen && "open now");
  const undo = deleted.get(game.id)?.undo;
  const key = { "data-key": `delete ${game.id}` };
  const label = `Delete ${about.title}, ${when}`;
  const draw = () =>
    undo
      ? html("li", { class: "gone" }, `Deleted: ${about.title}`, button(key, undo, "Undo"))
      : html(
          "li",
          {},
          opener(about, game.id, () => open(game)),
          !isOpen && button({ ...key, "aria-label": label }, () => remove(game), "×"),
        );
  return { text: Object.values(about).join(" "), draw };
}

function drawRows() {
  const words = searchBox.value.toLowerCase().split(/\s+/);
  const found = rows.filter(({ text }) => words.every((word) => text.toLowerCase().includes(word)));
  const showMore = () => {
    shown += PAGE;
    drawRows();
  };
  const more = button({ class: "link", "data-key": "more" }, showMore, "Show more");
  const last = found.length > shown ? more : found.length === 0 && "No games.";
  const drawn = found.slice(0, shown).map(({ draw }) => draw());
  refill(byId("games-list"), last ? [...drawn, html("li", { class: "last" }, last)] : drawn);
}

/** @param {Row[]} next */
function showRows(next) {
  rows = next;
  byId("list-file").hidden = fileRows.length === 0;
  byId("list-file").setAttribute("aria-current", String(rows === fileRows));
  byId("list-kept").setAttribute("aria-current", String(rows !== fileRows));
  drawRows();
}

function showKept() {
  const kept = keptGames();
  for (const { id } of kept) deleted.delete(id);
  const games = [...kept, ...[...deleted.values()].map(({ game }) => game)];
  showRows(games.sort((a, b) => b.savedAt - a.savedAt).map(keptRow));
  return keptIds().length - kept.length;
}

/** @param {string} news */
function openDialog(news) {
  [searchBox.value, shown] = ["", PAGE];
  byId("games-error").textContent = "";
  byId("games-news").textContent = news;
  if (!dialog.open) dialog.showModal();
}

export function listKept(news = "") {
  openDialog(news);
  const unread = showKept();
  if (!unread) return;
  const cause = "damaged or from a later release. A backup still holds them.";
  complain(`Not listed: ${counted(unread, "game")}, ${cause}`);
}

/** @param {ImportedGame[]} games @param {boolean} hasMore */
export function listFile(games, hasMore) {
  fileRows = games.map(fileRow);
  typed("pasted", HTMLTextAreaElement).value = "";
  byId("list-file").textContent = `In the file (${games.length})`;
  openDialog(hasMore ? `Only the first ${games.length} games of a file are listed.` : "");
  showRows(fileRows);
}

export function setUpGames() {
  onClick("open-games", () => listKept());
  onClick("list-kept", showKept);
  onClick("list-file", () => showRows(fileRows));
  onClick("save-backup", saveBackup);
  searchBox.addEventListener("input", drawRows);
  byId("pasted").addEventListener("input", () => (byId("games-error").textContent = ""));
  onChangeElsewhere((key) => {
    if (dialog.open && rows !== fileRows && key.startsWith(GAME_KEY)) showKept();
  });
}
