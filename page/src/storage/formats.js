// Games and reviews as they are stored and backed up. docs/formats.md describes each format.

/** @import { Entry, SavedGame, SavedReview } from "../types.js" */
/** @import { Reader } from "../base/shapes.js" */
import { checkVersion, figure, flag, listOf, maybe, objectOf, oneOf } from "../base/shapes.js";
import { text, whole } from "../base/shapes.js";
import { SIDES } from "../base/words.js";
import { emptyTree, graft } from "../game/tree.js";

/** The first had no version, tree, kind or result, and the second no `begunAt`. */
const GAME_VERSION = 3;
const REVIEW_VERSION = 1;
const BACKUP_VERSION = 1;
const BACKUP_FORMAT = "aleator-backup";

/** The engine's own limits. */
const [MAX_STEPS, MAX_NODES, MAX_TAGS] = [5000, 20_000, 500];
export const MAX_BACKUP_MB = 500;
const MAX_BACKUP_ENTRIES = 100_000;
/** The last moment that a `Date` can hold. */
const END_OF_TIME = 8.64e15;

const side = oneOf(SIDES);
const textOrNull = maybe(text, null);
export const readStep = objectOf({
  roll: textOrNull,
  move: textOrNull,
  overlooked: maybe(flag, undefined),
});
const player = objectOf({ name: text, level: maybe(whole(1, 10), null) });
const rolls = listOf(text, MAX_STEPS);

/** @type {Reader<[string, string]>} */
const tag = (value, place) => {
  const [name, content] = listOf(text, 2)(value, place);
  return [text(name, place), text(content, place)];
};

const node = objectOf({
  parent: maybe(whole(0, MAX_NODES), null),
  step: readStep,
  intro: maybe(text, undefined),
  comment: maybe(text, undefined),
  glyphs: maybe(listOf(whole(0, 255), MAX_NODES), undefined),
});

const state = {
  line: objectOf({
    variant: text,
    fen: textOrNull,
    steps: listOf(readStep, MAX_STEPS),
    ending: maybe(objectOf({ winner: maybe(side, null), reason: text }), null),
  }),
  roll: textOrNull,
  coming: objectOf({ white: rolls, black: rolls }),
};

const gameFields = objectOf({
  id: text,
  kind: maybe(oneOf(["live", "held", "study"]), "live"),
  ...state,
  tree: maybe(objectOf({ comment: text, nodes: listOf(node, MAX_NODES) }), null),
  players: objectOf({ white: player, black: player }),
  tags: listOf(tag, 2 * MAX_TAGS),
  ownDice: flag,
  bottom: side,
  result: maybe(text, ""),
  savedAt: whole(0, END_OF_TIME),
  begunAt: maybe(whole(0, END_OF_TIME), null),
  formerLines: maybe(listOf(objectOf(state), MAX_NODES), undefined),
  scratch: maybe(flag, undefined),
});

/** @param {any} stored @param {string} place @returns {SavedGame} */
export function unpackGame(stored, place = "the game") {
  checkVersion(place, stored?.version ?? 1, GAME_VERSION);
  const fields = gameFields(stored, place);
  const tree = fields.tree ?? emptyTree();
  const early = tree.nodes.findIndex(({ parent }, id) => parent !== null && parent >= id);
  if (early >= 0) throw new Error(`${place}.tree.nodes[${early}] comes before its parent`);
  graft(tree, fields.line.steps);
  return { ...fields, tree, begunAt: fields.begunAt ?? fields.savedAt };
}

/**
 * A tree that is only the main line is left out.
 * @param {SavedGame} game
 */
export function packGame({ tree, ...game }) {
  const isBare =
    tree.nodes.length === game.line.steps.length &&
    !tree.comment &&
    !tree.nodes.some(({ intro, comment, glyphs }) => intro || comment || glyphs);
  return { version: GAME_VERSION, ...game, tree: isBare ? undefined : tree };
}

/** @param {SavedGame} game The same in its usual form. One that has outgrown the limits is refused. */
export function checked(game) {
  return unpackGame(packGame(game));
}

const reasonFields = objectOf({
  kind: text,
  why: text,
  threat: maybe(objectOf({ roll: text, moves: listOf(text, 10), text }), null),
});

/** A turn is stored as a list in this order, since the names would take most of the room. */
const TURN_FIELDS = {
  ply: whole(1, MAX_STEPS),
  side,
  bestMoves: listOf(text, 10),
  bestSan: text,
  loss: figure,
  skipLoss: figure,
  luck: figure,
  white: figure,
  unforced: flag,
  mark: textOrNull,
  slip: textOrNull,
  fortune: textOrNull,
  reason: maybe(reasonFields, null),
};
const TURN_NAMES = /** @type {(keyof typeof TURN_FIELDS)[]} */ (Object.keys(TURN_FIELDS));
const turnFields = objectOf(TURN_FIELDS);

const totals = objectOf({
  luck: figure,
  loss: figure,
  decisions: figure,
  loss_per_decision: figure,
  inaccuracies: figure,
  mistakes: figure,
  blunders: figure,
});

const reviewFields = objectOf({
  of: text,
  summary: objectOf({
    white: totals,
    black: totals,
    start: figure,
    end: figure,
    unexplained: figure,
    verdict: text,
  }),
  turns: listOf((row, place) => {
    const named = TURN_NAMES.map((name, index) => [name, row?.[index]]);
    return turnFields(Object.fromEntries(named), place);
  }, MAX_STEPS),
});

/** @param {any} stored @param {string} place @returns {SavedReview} */
export function unpackReview(stored, place = "the review") {
  checkVersion(place, stored?.version, REVIEW_VERSION);
  return reviewFields(stored, place);
}

/** @param {SavedReview} review */
export function packReview({ of, summary, turns }) {
  const short = (/** @type {unknown} */ value) =>
    typeof value === "number" ? Number(value.toFixed(6)) : value;
  // The last field is left out where there is no reason, as in most turns and all older reviews.
  const rows = turns.map((turn) =>
    TURN_NAMES.slice(0, turn.reason ? undefined : -1).map((name) => short(turn[name])),
  );
  return { version: REVIEW_VERSION, of, summary, turns: rows };
}

export const readSolved = listOf(text, 10 * MAX_BACKUP_ENTRIES);

/** @typedef {{ game: string, review: string | null }} Texts An entry as it is stored, in JSON. */

/** @param {Entry} entry @returns {Texts} */
export function packEntry({ game, review }) {
  const [gameText, reviewText] = [packGame(game), review && packReview(review)].map((part) =>
    JSON.stringify(part),
  );
  return { game: gameText, review: reviewText ?? null };
}

/** @param {Texts} texts @returns {Entry} A review that cannot be read can be made again. */
export function unpackEntry(texts) {
  const game = unpackGame(JSON.parse(texts.game));
  try {
    return { game, review: unpackReview(JSON.parse(texts.review ?? "")) };
  } catch {
    return { game };
  }
}

/**
 * Entries go in as they are stored, so that even one that this release cannot read is saved.
 * @param {Texts[]} entries
 * @param {string[]} solved
 */
export function packBackup(entries, solved) {
  const games = entries.map(
    ({ game, review }, index) => `${index ? "," : ""}{"game":${game},"review":${review}}\n`,
  );
  const head = `{"format":"${BACKUP_FORMAT}","version":${BACKUP_VERSION},"games":[\n`;
  return new Blob([head, ...games, `],"solved":${JSON.stringify(solved)}}\n`]);
}

/** @param {Blob} file An editor may have saved it again, as UTF-16. */
export async function readText(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]];
  return new TextDecoder(encoding).decode(bytes);
}

/** @param {string} content */
export function isBackup(content) {
  return /^\s*\{/.test(content) && new RegExp(`"format"\\s*:\\s*"${BACKUP_FORMAT}"`).test(content);
}

/**
 * A damaged entry gives a fault, and does not hide the others.
 * @param {string} content
 */
export function unpackBackup(content) {
  let file;
  try {
    file = JSON.parse(content);
  } catch (cause) {
    throw new Error(`the backup is damaged or cut short (${cause})`, { cause });
  }
  checkVersion("the backup", file?.version, BACKUP_VERSION);
  /** @type {string[]} */
  const faults = [];
  /** @template T @param {Reader<T>} reader @param {unknown} value @param {string} place */
  const forgiving = (reader, value, place) => {
    try {
      return reader(value, place);
    } catch (error) {
      faults.push(/** @type {Error} */ (error).message);
      return null;
    }
  };
  const entries = listOf((entry) => entry, MAX_BACKUP_ENTRIES)(file.games, "the backup's games");
  const games = entries.flatMap((entry, index) => {
    const game = forgiving(unpackGame, entry?.game, `game ${index + 1}`);
    const review = forgiving(maybe(unpackReview, null), entry?.review, `review ${index + 1}`);
    return game ? [{ game, review: review ?? undefined }] : [];
  });
  return { games, solved: forgiving(readSolved, file.solved, "solved") ?? [], faults };
}
