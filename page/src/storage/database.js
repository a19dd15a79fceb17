// The games in IndexedDB. Each has a row with its texts and a summary, which change together.

/** @import { DBSchema, IDBPDatabase } from "../vendor/idb.js" */
/** @import { Entry, Identity, Summary } from "../types.js" */
/** @import { Texts } from "./formats.js" */
import { SIDES } from "../base/words.js";
import { mistakesIn, validReview } from "../game/reviews.js";
import { isUntouched } from "../game/saved.js";
import { openDB } from "../vendor/idb.js";
import { packEntry } from "./formats.js";
import { IS_APART } from "./local.js";

const [NAME, VERSION] = ["aleator", 1];

/** @typedef {Texts & { id: string, applied: [string, number][] }} Row See `Change` for `applied`. */
/**
 * @typedef {DBSchema & {
 *   games: { key: string, value: Row },
 *   summaries: { key: string, value: Summary },
 * }} Schema
 */

const channel = new BroadcastChannel(NAME);
/** @type {Promise<IDBPDatabase<Schema>> | undefined} */
let connection;

/** A connection that has failed or been closed is made again when it is next needed. */
async function database() {
  if (IS_APART) throw new Error("an embedded board keeps nothing");
  const drop = () => {
    connection?.then((open) => open.close()).catch(() => {});
    connection = undefined;
  };
  connection ??= openDB(NAME, VERSION, {
    upgrade(fresh) {
      fresh.createObjectStore("games", { keyPath: "id" });
      fresh.createObjectStore("summaries", { keyPath: "id" });
    },
    blocking: drop,
    terminated: drop,
  });
  return connection.catch((error) => {
    drop();
    throw error;
  });
}

/** @param {Entry} entry @returns {Summary} */
export function summaryOf(entry) {
  const { id, kind, players, result, savedAt, begunAt, line, tags, scratch } = entry.game;
  const tag = (/** @type {string} */ name) =>
    tags.find(([own, value]) => own === name && !/^[?-]/.test(value))?.[1];
  const review = validReview(entry);
  const found = review && mistakesIn(entry.game, review);
  const [white, black] = SIDES.map((side) =>
    (found ?? []).filter(({ judged }) => judged.side === side).map(({ key }) => key),
  );
  return {
    ...{ id, kind, players, result, savedAt, begunAt },
    ...{ variant: line.variant, fen: line.fen, steps: line.steps.length },
    ...{ event: tag("Event"), round: tag("Round"), date: tag("Date") },
    isScratch: Boolean(scratch) && isUntouched(entry.game),
    mistakes: found && { white, black },
  };
}

/** @param {string} id */
export async function storedRow(id) {
  return (await database()).get("games", id);
}

export async function storedRows() {
  return (await database()).getAll("games");
}

export async function storedSummaries() {
  return (await database()).getAll("summaries");
}

/**
 * Changes games in one transaction, so that no other tab comes between the reading and the writing.
 * It has all been stored when this returns, and none of it if this throws.
 * @param {string[]} ids No two are the same.
 * @param {(row: Row | undefined, index: number) => { entry?: Entry, applied: Row["applied"] }} revise
 *   With no entry the game is deleted.
 */
export async function rewrite(ids, revise) {
  const transaction = (await database()).transaction(["games", "summaries"], "readwrite");
  const [games, summaries] = [
    transaction.objectStore("games"),
    transaction.objectStore("summaries"),
  ];
  const writing = ids.map(async (id, index) => {
    const { entry, applied } = revise(await games.get(id), index);
    if (!entry) return Promise.all([games.delete(id), summaries.delete(id)]);
    const summary = summaryOf(entry);
    return Promise.all([games.put({ id, ...packEntry(entry), applied }), summaries.put(summary)]);
  });
  try {
    await Promise.all([...writing, transaction.done]);
  } catch (error) {
    try {
      transaction.abort();
    } catch {
      // The browser has ended it already.
    }
    throw error;
  }
  channel.postMessage(ids);
}

/**
 * Adds to each summary what the engine has made of its game, unless that has changed since.
 * @param {{ id: string, savedAt: number, identity?: Identity | null }[]} known
 */
export async function noteIdentities(known) {
  const { store, done } = (await database()).transaction("summaries", "readwrite");
  const writing = known.map(async ({ id, savedAt, identity }) => {
    const summary = await store.get(id);
    if (summary?.savedAt === savedAt) await store.put({ ...summary, identity });
  });
  await Promise.all([...writing, done]);
}

/** @param {(ids: string[]) => void} listener Hears of the games that another tab has changed. */
export function onRewriteElsewhere(listener) {
  if (!IS_APART) channel.addEventListener("message", ({ data }) => listener(data));
}
