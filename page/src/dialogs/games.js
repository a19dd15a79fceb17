// The Games dialog: those kept in the browser, and those of the last file that was opened.

/** @import { ImportedGame, Summary } from "../types.js" */
import { button, byId, html, onClick, refill, typed } from "../base/dom.js";
import { Task } from "../base/task.js";
import { capital, counted, sentences } from "../base/words.js";
import { record, travel } from "../board/history.js";
import { switchToGame } from "../board/modes.js";
import { readFen } from "../game/notation.js";
import { variantNamed } from "../game/variants.js";
import { onRewriteElsewhere, summaryOf } from "../storage/database.js";
import { keep, keptEntry, keptSummaries, wasListWhole } from "../storage/library.js";
import { unreadableGames } from "../storage/moving.js";
import { blankGame, currentGame } from "../storage/store.js";
import { identifiedSummaries } from "../storage/twins.js";
import { saveBackup } from "./backup.js";
import { complain, gameOf, openKept, openLoaded, opening } from "./opening.js";

/** Rows are added so many at a time. */
const PAGE = 100;

const MOMENT = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });

/** @typedef {{ text: () => string, draw: () => HTMLElement }} Row Its text is what a search looks in. */
/** @typedef {import("../board/history.js").Edit} Edit */

const dialog = typed("games", HTMLDialogElement);
const searchBox = typed("games-search", HTMLInputElement);
/** @type {Row[]} */
let fileRows = [];
/** @type {Row[]} */
let rows = [];
let shown = PAGE;
let hasDates = false;
/** @type {Map<string, { summary: Summary, edit: Edit }>} Deleted since the page was loaded. */
const deleted = new Map();
const [listing, saving] = [new Task(), new Task()];

/** @param {Summary} summary A position is called by its men, such as `KRP against KR`. */
function titleOf({ kind, players, fen }) {
  if (kind !== "study") return `${players.white.name} – ${players.black.name}`;
  if (!fen) return "The starting position";
  const men = [...readFen(fen).men.values()];
  const force = (/** @type {string} */ letters) =>
    [...letters].map((letter) => {
      const count = men.filter((man) => man === letter).length;
      return count > 2 ? ` ${count}${letter} ` : letter.repeat(count);
    });
  const [white, black] = ["KQRBNP", "kqrbnp"].map((letters) => force(letters).join("").trim());
  return `Position: ${white.toUpperCase()} against ${black.toUpperCase()}`;
}

/** @param {Summary} summary @param {(string | false)[]} more */
function describe(summary, ...more) {
  const { variant, event, round, date, steps, result } = summary;
  const facts = [
    variantNamed(variant)?.title ?? "House rules",
    event,
    round && `round ${round}`,
    date,
  ];
  return {
    title: titleOf(summary),
    result: result.length > 1 ? result : "",
    facts: [...facts, counted(steps, "step"), ...more].filter(Boolean).join(" · "),
  };
}

/** @param {string} text The same for capitals, accents and any way of parting a date's numbers. */
function searchable(text) {
  return text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replace(/[-/]/g, ".");
}

/** @param {() => string} make @returns {Row["text"]} Few lists are ever searched. */
function lazily(make) {
  /** @type {string | undefined} */
  let text;
  return () => (text ??= searchable(make()));
}

/** @param {ReturnType<typeof describe>} about @param {string} key @param {() => void} action */
function opener({ title, result, facts }, key, action) {
  const parts = [html("b", {}, title), html("span", {}, result), html("small", {}, facts)];
  return button({ class: "open", "data-key": key }, action, ...parts);
}

/** @param {ImportedGame} entry @param {number} index @returns {Row} */
function fileRow(entry, index) {
  if ("fault" in entry) {
    const draw = () => html("li", { class: "fault" }, capital(entry.fault));
    return { text: lazily(() => entry.fault), draw };
  }
  const about = describe(summaryOf({ game: gameOf(entry) }));
  about.title = `${index + 1}. ${about.title}`;
  const choose = () => opening.start((signal) => openLoaded(entry, signal), complain);
  const draw = () => html("li", {}, opener(about, `${index}`, choose));
  return { text: lazily(() => Object.values(about).join(" ")), draw };
}

/** @param {Summary} summary */
async function remove(summary) {
  const { id } = summary;
  let entry = await keptEntry(id);
  if (!entry || deleted.has(id)) return showKept();
  /** @type {Edit} */
  const edit = {
    name: "deleting a game",
    async redo() {
      entry = (await keptEntry(id)) ?? entry;
      if (id === currentGame().id) switchToGame({ game: blankGame() }, "blank");
      deleted.set(id, { summary, edit });
      keep(id, { gone: true });
      listKept();
    },
    undo() {
      deleted.delete(id);
      if (entry) keep(id, { whole: entry });
      listKept();
    },
  };
  record(edit);
  deleted.set(id, { summary, edit });
  keep(id, { gone: true });
  showKept();
}

/** @param {Summary} summary @returns {Row} */
function keptRow(summary) {
  const { id, savedAt, mistakes, identity } = summary;
  const isOpen = id === currentGame().id;
  const about = () =>
    describe(
      summary,
      `saved ${MOMENT.format(savedAt)}`,
      Boolean(mistakes) && "reviewed",
      isOpen && "open now",
    );
  const draw = () => {
    const [shownAs, edit] = [about(), deleted.get(id)?.edit];
    const key = { "data-key": `delete ${id}` };
    if (edit) {
      const undo = button(key, () => travel("undo", edit), "Undo");
      return html("li", { class: "gone" }, `Deleted: ${shownAs.title}`, undo);
    }
    const label = `Delete ${shownAs.title}, ${MOMENT.format(savedAt)}`;
    const cross = button({ ...key, "aria-label": label }, () => remove(summary), "×");
    const row = opener(shownAs, id, () => openKept(id));
    return html("li", {}, row, !isOpen && cross);
  };
  return { text: lazily(() => sentences(...Object.values(about()), identity?.date)), draw };
}

function drawRows() {
  const words = searchable(searchBox.value).split(/\s+/).filter(Boolean);
  const found = rows.filter(({ text }) => words.every((word) => text().includes(word)));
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

/** @param {Summary[]} kept */
function showSummaries(kept) {
  const listed = kept.filter(({ id, isScratch }) => !isScratch || id === currentGame().id);
  const ids = new Set(listed.map(({ id }) => id));
  const gone = [...deleted.values()].map(({ summary }) => summary).filter(({ id }) => !ids.has(id));
  for (const id of ids) deleted.delete(id);
  byId("list-kept").textContent =
    `Kept in this browser (${kept.filter((it) => !it.isScratch).length})`;
  showRows([...listed, ...gone].sort((a, b) => b.savedAt - a.savedAt).map(keptRow));
}

function showKept() {
  listing.start(async (signal) => {
    const kept = await keptSummaries();
    signal.throwIfAborted();
    showSummaries(kept);
    if (!wasListWhole())
      complain("The browser's storage cannot be read: these are only this tab's games.");
    byId("games-fragile").hidden = Boolean(await navigator.storage?.persisted?.().catch(() => {}));
  }, complain);
}

/** A game's date may be written in any way, and the engine knows which day is meant. */
function search() {
  drawRows();
  if (rows === fileRows || hasDates || !/\d/.test(searchBox.value)) return;
  hasDates = true;
  listing.start(async (signal) => {
    await identifiedSummaries(signal, ({ date }) => Boolean(date));
    if (!signal.aborted) showKept();
  }, complain);
}

/** @param {string} news */
export function showNews(news) {
  byId("games-news").textContent = news;
  if (dialog.open) return;
  [searchBox.value, shown, hasDates] = ["", PAGE, false];
  byId("games-error").textContent = "";
  byId("games-list").replaceChildren();
  dialog.showModal();
}

export function listKept(news = "", trouble = "") {
  showNews(news);
  showKept();
  const unread = unreadableGames().length;
  const cause = "damaged or from a later release. A backup still holds them.";
  complain(sentences(trouble, unread > 0 && `Not listed: ${counted(unread, "game")}, ${cause}`));
}

/** @param {ImportedGame[]} games @param {boolean} hasMore */
export function listFile(games, hasMore) {
  fileRows = games.map(fileRow);
  typed("pasted", HTMLTextAreaElement).value = "";
  byId("list-file").textContent = `In the file (${games.length})`;
  listing.cancel();
  [searchBox.value, byId("games-error").textContent] = ["", ""];
  showNews(hasMore ? `Only the first ${games.length} games of a file are listed.` : "");
  showRows(fileRows);
}

export function setUpGames() {
  onClick("open-games", () => listKept());
  onClick("list-kept", showKept);
  onClick("list-file", () => {
    listing.cancel();
    showRows(fileRows);
  });
  onClick("save-backup", () => saving.start(saveBackup, complain));
  searchBox.addEventListener("input", search);
  byId("pasted").addEventListener("input", () => (byId("games-error").textContent = ""));
  onRewriteElsewhere(() => dialog.open && rows !== fileRows && showKept());
}
