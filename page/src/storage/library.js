// The games that this browser keeps, with this tab's changes that are not in the database yet.
//
// The database answers late, and a tab may close at any moment. So each change is first noted in a
// journal in the simple storage, and a page that starts takes over the journals that it finds.

/** @import { Entry, SavedReview, Summary } from "../types.js" */
/** @import { Patch } from "../game/patches.js" */
/** @import { Row } from "./database.js" */
import { byId } from "../base/dom.js";
import { notify } from "../base/notice.js";
import { messageOf } from "../base/task.js";
import { isWork, patched } from "../game/patches.js";
import { validReview } from "../game/reviews.js";
import { joined, newId } from "../game/saved.js";
import { rewrite, storedRow, storedRows, storedSummaries, summaryOf } from "./database.js";
import { checked, packEntry, unpackEntry } from "./formats.js";
import { IS_APART, lastingKeys, read, write } from "./local.js";

const JOURNAL = "journal.";
const RETRY_MS = 5000;
/** A row remembers the last change of so many pages. */
const MOST_PAGES = 20;
const PAGE = newId();
/** In place of a page, for changes that need no journal. */
const ELSEWHERE = "";

/** @typedef {{ patch: Patch } | { whole: Entry } | { review: SavedReview } | { gone: true }} Deed */
/**
 * Each page numbers its changes, and a row has the last number of each, so none is applied twice.
 * @typedef {Deed & { id: string, page: string, number: number, time: number }} Change
 */

/** @type {Change[]} */
let pending = [];
let count = 0;
let saving = Promise.resolve();
let retry = 0;
let hasAskedToPersist = false;
let isReadable = true;

/** @param {Entry | undefined} ours @param {Entry} theirs @returns {Entry} */
export function bothEntries(ours, theirs) {
  if (!ours) return theirs;
  const game = checked(joined(ours.game, theirs.game));
  return { game, review: validReview({ ...ours, game }) ?? theirs.review ?? ours.review };
}

/** @param {Entry | undefined} entry @param {Change} change @returns {Entry | undefined} */
function changed(entry, change) {
  if ("whole" in change) return bothEntries(entry, unpackEntry(packEntry(change.whole)));
  if (!entry || "gone" in change) return undefined;
  if ("review" in change) return { ...entry, review: change.review };
  const savedAt = isWork(change.patch) ? change.time : entry.game.savedAt;
  return { ...entry, game: checked({ ...patched(entry.game, change.patch), savedAt }) };
}

/** @param {string} id @param {Row | undefined} row @param {Change[]} changes */
function brought(id, row, changes) {
  const applied = new Map(row?.applied);
  let entry = row && unpackEntry(row);
  for (const change of changes) {
    if (change.id !== id || change.number <= (applied.get(change.page) ?? 0)) continue;
    try {
      entry = changed(entry, change);
    } catch (error) {
      // It is damaged, or two tabs together have passed a limit. Trying again would not help.
      notify(`A change to a game could not be made. ${messageOf(error)}.`, "error");
    }
    applied.delete(change.page);
    applied.set(change.page, change.number);
  }
  return { entry, applied: [...applied].slice(-MOST_PAGES) };
}

function writeJournal() {
  const own = pending.filter(({ page }) => page !== ELSEWHERE);
  write("localStorage", JOURNAL + PAGE, own.length ? own : null);
}

/** Each game has a transaction of its own, so that one can be deleted while another finds no room. */
async function savePending() {
  let hasFailed = false;
  for (const id of new Set(pending.map((change) => change.id))) {
    const changes = new Set(pending.filter((change) => change.id === id));
    try {
      await rewrite([id], (row) => brought(id, row, [...changes]));
      pending = pending.filter((change) => !changes.has(change));
      writeJournal();
    } catch {
      hasFailed = true;
    }
  }
  byId("unsaved").hidden = !hasFailed;
  clearTimeout(retry);
  if (hasFailed) retry = setTimeout(save, RETRY_MS);
}

function save() {
  if (!IS_APART) saving = saving.then(savePending);
  return saving;
}

/** Without this a browser may clear a site's data when it is short of room, or after a week. */
export function askToPersist() {
  if (hasAskedToPersist || IS_APART) return;
  hasAskedToPersist = true;
  navigator.storage?.persist?.().catch(() => {});
}

/**
 * The change shows at once in all that is read here. A banner stays up if it cannot be stored.
 * @param {string} id
 * @param {Deed} deed
 * @returns {Promise<void>} When storing it has been tried.
 */
export function keep(id, deed) {
  pending.push({ ...deed, id, page: PAGE, number: ++count, time: Date.now() });
  writeJournal();
  return save();
}

/** @param {Entry[]} entries Games that are safe elsewhere, and that the database has refused so far. */
export function holdUnstored(entries) {
  for (const whole of entries) {
    pending.push({ whole, id: whole.game.id, page: ELSEWHERE, number: 1, time: Date.now() });
  }
}

/** Takes over what other pages, most likely closed ones, have not stored. */
export function takeOverJournals() {
  const keys = lastingKeys(JOURNAL).filter((key) => key !== JOURNAL + PAGE);
  const found = keys.flatMap((key) => read("localStorage", key) ?? []);
  pending.push(...found.filter((change) => typeof change?.id === "string" && change.number > 0));
  for (const key of keys) write("localStorage", key, null);
  writeJournal();
  return save();
}

/**
 * Stores games at once, each joined with the one of its id if that is there. All are stored, or none.
 * @param {Entry[]} entries No two have the same id.
 */
export function storeAll(entries) {
  const ids = entries.map(({ game }) => game.id);
  return rewrite(ids, (row, index) => ({
    entry: bothEntries(row && unpackEntry(row), entries[index]),
    applied: row?.applied ?? [],
  }));
}

/**
 * A game, `null` if there is none, or `undefined` if the database cannot say.
 * @param {string} id
 * @returns {Promise<Entry | null | undefined>}
 */
export async function keptEntry(id) {
  const row = await storedRow(id).catch(() => null);
  try {
    return brought(id, row ?? undefined, pending).entry ?? (row === null ? undefined : null);
  } catch {
    // It stays where it is, for a backup or a later release.
    return undefined;
  }
}

/**
 * @template {{ id: string }} T
 * @param {Promise<T[]>} reading
 * @param {(entry: Entry) => T} describe For the games that have changes pending.
 */
async function withPending(reading, describe) {
  const ids = new Set(pending.map(({ id }) => id));
  const stored = await reading.catch(() => {});
  const all = new Map(stored?.map((item) => [item.id, item]));
  isReadable = Boolean(stored);
  for (const id of ids) {
    const entry = await keptEntry(id);
    if (entry) all.set(id, describe(entry));
    else if (entry === null) all.delete(id);
  }
  return [...all.values()];
}

/** @returns {Promise<Summary[]>} The one that was changed last comes first. */
export async function keptSummaries() {
  const all = await withPending(storedSummaries(), summaryOf);
  return all.sort((a, b) => b.savedAt - a.savedAt);
}

/** Every game and review, as JSON. */
export function keptTexts() {
  return withPending(storedRows(), (entry) => ({
    ...packEntry(entry),
    id: entry.game.id,
    applied: [],
  }));
}

/** Whether the last list had the database's games, and not just those that this tab holds. */
export function wasListWhole() {
  return isReadable;
}
