// All that this browser keeps: games, their reviews, and which exercises have been solved.

/** @import { GameLine, GameRecord, Player, SavedGame, SavedReview, Side } from "../types.js" */
import { fingerprint } from "../game/lines.js";
import { emptyTree, graft } from "../game/tree.js";
import { packGame, packReview, readSolved, unpackGame, unpackReview } from "./formats.js";
import { lastingKeys, read, write } from "./storage.js";

export const GAME_KEY = "game.";

/** @param {string} name @returns {Player} */
export function person(name) {
  return { name, level: null };
}

/** @param {number} level @returns {Player} */
export function engine(level) {
  return { name: `Aleator level ${level}`, level };
}

/**
 * The player that a record means by a name.
 * @param {string} name
 */
export function playerNamed(name) {
  const level = /^Aleator level (10|[1-9])$/.exec(name)?.[1];
  return level ? engine(Number(level)) : person(name);
}

/** Unlike `randomUUID`, this works on a host without HTTPS too. */
export function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join("-");
}

/**
 * @param {SavedGame["kind"]} kind
 * @param {GameLine} line
 * @param {Record<Side, Player>} players
 * @returns {SavedGame}
 */
export function newGame(kind, line, players = { white: person("White"), black: person("Black") }) {
  const onlyBlackIsHuman = players.white.level !== null && players.black.level === null;
  const tree = emptyTree();
  graft(tree, line.steps);
  return {
    id: newId(),
    kind,
    line,
    tree,
    players,
    tags: [],
    ownDice: false,
    roll: null,
    coming: { white: [], black: [] },
    bottom: onlyBlackIsHuman ? "black" : "white",
    result: "*",
    savedAt: Date.now(),
  };
}

/**
 * A game's main line with its players and tags, as the engine wants it.
 * @param {SavedGame} game
 * @returns {GameRecord}
 */
export function recordOf({ line, players, tags }) {
  return { line, white: players.white.name, black: players.black.name, tags };
}

/**
 * An entry that cannot be read is left where it is, for a backup or a later release.
 * @template T
 * @param {string} key
 * @param {(stored: unknown, place: string) => T} unpack
 */
function readEntry(key, unpack) {
  try {
    return unpack(read("localStorage", key), key);
  } catch {
    return undefined;
  }
}

/** @param {string} id @returns {SavedGame | undefined} */
export function keptGame(id) {
  const game = readEntry(GAME_KEY + id, unpackGame);
  return game && { ...game, id };
}

export function keptIds() {
  return lastingKeys(GAME_KEY).map((key) => key.slice(GAME_KEY.length));
}

/** The latest first. */
export function keptGames() {
  const games = keptIds().flatMap((id) => keptGame(id) ?? []);
  return games.sort((a, b) => b.savedAt - a.savedAt);
}

/** @param {SavedGame} game */
export function keep(game) {
  write("localStorage", GAME_KEY + game.id, packGame(game));
}

/** @param {string} id */
export function forget(id) {
  for (const key of [GAME_KEY + id, `review.${id}`]) write("localStorage", key, null);
}

/**
 * A game and its review as they are stored.
 * @param {string} id
 */
export function storedEntry(id) {
  return {
    game: read("localStorage", GAME_KEY + id),
    review: read("localStorage", `review.${id}`),
  };
}

/**
 * The same for two games only if one can stand for the other.
 * @param {SavedGame} game
 */
export function substance({ line, tree, players, tags }) {
  const said = tree.nodes.map(({ parent, step, intro, comment, glyphs }) => {
    return [parent, step.roll, step.move, intro, comment, glyphs];
  });
  const names = [players.white.name, players.black.name];
  return JSON.stringify([fingerprint(line), tree.comment, said, names, tags]);
}

/**
 * The review of a game's main line, if that has not changed since.
 * @param {SavedGame} game
 */
export function keptReview({ id, line }) {
  const review = readEntry(`review.${id}`, unpackReview);
  const fits = review?.turns.every(({ ply }) => ply <= line.steps.length);
  return fits && review?.of === fingerprint(line) ? review : undefined;
}

/** @param {string} id @param {SavedReview} review */
export function keepReview(id, review) {
  write("localStorage", `review.${id}`, packReview(review));
}

/** The latest first. */
export function reviewedGames() {
  return keptGames().flatMap((game) => {
    const review = game.kind !== "study" && keptReview(game);
    return review ? [{ game, review }] : [];
  });
}

/** @param {SavedGame} game @param {SavedReview} review */
export function withReview(game, { summary, turns }) {
  return { record: recordOf(game), review: { start: summary.start, turns } };
}

export function solvedExercises() {
  return new Set(readEntry("solved", readSolved));
}

/** @param {string[]} keys */
export function markSolved(keys) {
  write("localStorage", "solved", [...new Set([...solvedExercises(), ...keys])]);
}
