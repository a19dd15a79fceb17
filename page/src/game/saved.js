// A game as the page holds it, with its players.

/** @import { GameLine, GameRecord, Player, SavedGame, Side } from "../types.js" */
import { fingerprint, sharedLength } from "./lines.js";
import { emptyTree, graft, holds, united } from "./tree.js";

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
    begunAt: Date.now(),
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

/** @param {SavedGame} game Whether nothing has been played, tried or said in it. */
export function isUntouched({ line, tree }) {
  return tree.nodes.length === 0 && !tree.comment && !line.ending;
}

/**
 * Differs between two forms of a game unless play would go on from both alike.
 * @param {Pick<SavedGame, "kind" | "line" | "roll" | "coming">} game
 */
export function stamp({ kind, line, roll, coming }) {
  return JSON.stringify([kind, fingerprint(line), roll, coming.white, coming.black]);
}

/**
 * Makes a variation the main line. One that was the main line before gets its ending and its dice
 * back, and the one that gives way keeps its own for that day.
 * @param {SavedGame} game
 * @param {GameLine} variation
 * @param {number} ply The steps up to here must be in the new main line.
 */
export function promote(game, variation, ply) {
  const { line, roll, coming, tree } = game;
  const whole = (game.formerLines ?? []).filter(({ line: { steps } }) => holds(tree, steps));
  const former = whole.find((it) => sharedLength(it.line.steps, variation.steps) >= ply);
  const hasMore = line.ending || roll || coming.white.length + coming.black.length > 0;
  const others = whole.filter((it) => it !== former);
  graft(tree, variation.steps);
  Object.assign(game, former ?? { line: variation, roll: null, coming: { white: [], black: [] } });
  game.formerLines = hasMore ? [{ line, roll, coming }, ...others] : others;
  if (game.kind === "live") game.kind = "held";
}

/**
 * One game with all that two forms of it have. The main line is ours, unless theirs has gone on
 * from it. A tag that both have is ours too.
 * @param {SavedGame} ours
 * @param {SavedGame} theirs
 * @returns {SavedGame}
 */
export function joined(ours, theirs) {
  const { line, roll, coming, result } = theirs;
  const tree = united(ours.tree, theirs.tree);
  const tags = theirs.tags.filter(([name]) => !ours.tags.some(([own]) => own === name));
  const game = { ...ours, tree, tags: [...ours.tags, ...tags] };
  const follows = sharedLength(ours.line.steps, line.steps) === ours.line.steps.length;
  // Moves that our tree has, and our main line has not, were taken back.
  const isNews = !holds(ours.tree, line.steps) || (line.ending && theirs.savedAt > ours.savedAt);
  if (ours.line.ending || !follows || !isNews) return game;
  const kind = ours.kind === "study" ? ours.kind : theirs.kind;
  return { ...game, kind, line: { ...line, fen: ours.line.fen }, roll, coming, result };
}
