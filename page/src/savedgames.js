// The games kept in this browser, and the one that this tab has open.

/** @import { SavedGame, GameLine, Player, Side } from "./types.js" */
import { newLine } from "./lines.js";
import { lastingKeys, read, write } from "./storage.js";
import { VARIANTS } from "./variants.js";
import { SIDES } from "./words.js";

/** Long enough for the page before a reload to let go of its game. */
const CLAIM_MS = 500;

const NAMELESS = { white: person("White"), black: person("Black") };

let game = newGame(newLine(VARIANTS[0].name), NAMELESS);
let release = () => {};

/** @param {string} name @returns {Player} */
export function person(name) {
  return { name, level: null };
}

/** @param {number} level @returns {Player} */
export function engine(level) {
  return { name: `Aleator level ${level}`, level };
}

/**
 * The player that a saved game means by a name.
 * @param {string} name
 */
export function playerNamed(name) {
  const level = /^Aleator level (10|[1-9])$/.exec(name)?.[1];
  return level ? engine(Number(level)) : person(name);
}

/**
 * @param {GameLine} line
 * @param {Record<Side, Player>} players
 * @returns {SavedGame}
 */
export function newGame(line, players) {
  const onlyBlackIsHuman = players.white.level !== null && players.black.level === null;
  return {
    id: crypto.randomUUID(),
    line,
    players,
    tags: [],
    ownDice: false,
    roll: null,
    coming: { white: [], black: [] },
    bottom: onlyBlackIsHuman ? "black" : "white",
    savedAt: Date.now(),
  };
}

/** @param {any} entry @returns {entry is SavedGame} */
function isGame(entry) {
  return (
    typeof entry?.id === "string" &&
    Array.isArray(entry.line?.steps) &&
    SIDES.includes(entry.bottom) &&
    SIDES.every((side) => entry.players?.[side] && Array.isArray(entry.coming?.[side]))
  );
}

/** The latest first. */
export function keptGames() {
  const games = lastingKeys("game.").map((key) => read("localStorage", key));
  return games.filter(isGame).sort((a, b) => b.savedAt - a.savedAt);
}

/** The game that this tab had before a reload, or else the latest of any tab. */
export function gameToResume() {
  const [games, id] = [keptGames(), read("sessionStorage", "open")];
  return games.find((kept) => kept.id === id) ?? games.at(0);
}

/** @param {SavedGame} kept */
export function forget(kept) {
  write("localStorage", `game.${kept.id}`, null);
}

export function currentGame() {
  return game;
}

/**
 * The players and tags that go with a line: the game's, unless it starts from somewhere else.
 * @param {GameLine} line
 * @returns {Pick<SavedGame, "players" | "tags">}
 */
export function heading(line) {
  const isOfGame = line.variant === game.line.variant && line.fen === game.line.fen;
  return isOfGame ? game : { players: NAMELESS, tags: [] };
}

export function saveGame() {
  game.savedAt = Date.now();
  write("localStorage", `game.${game.id}`, game);
}

/**
 * Holds a game against other tabs until this one opens another or closes.
 * @param {string} id
 * @returns {Promise<boolean>}
 */
function claim(id) {
  release();
  return new Promise((answer) => {
    const hold = () => {
      answer(true);
      return new Promise((done) => (release = () => done(null)));
    };
    const signal = AbortSignal.timeout(CLAIM_MS);
    navigator.locks.request(id, { signal }, hold).catch(() => answer(false));
  });
}

/**
 * Makes a game this tab's. If another tab has it, this one gets a copy: neither overwrites the
 * other's moves.
 * @param {SavedGame} next
 */
export async function openGame(next) {
  const isUntouched = game.line.steps.length === 0 && game.line.fen === null;
  if (isUntouched) forget(game);
  while (!(await claim(next.id))) next.id = crypto.randomUUID();
  game = next;
  write("sessionStorage", "open", game.id);
  saveGame();
}
