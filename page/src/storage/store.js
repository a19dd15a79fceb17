// The one state that Play, Analyse and Review show: the open game, and the place in it.
//
// Tabs share a game. Each change is made to the game as it is stored at that moment, so none
// undoes another's.

/** @import { LineStep, MoveTree, SavedGame } from "../types.js" */
import { listOf, maybe, objectOf, text } from "../base/shapes.js";
import { newLine, sharedLength } from "../game/lines.js";
import { carriedOn, graft, merge, nodesAlong } from "../game/tree.js";
import { VARIANTS } from "../game/variants.js";
import { packGame, readStep, unpackGame } from "./formats.js";
import { GAME_KEY, forget, keep, keptGame, keptGames, newGame, substance } from "./library.js";
import { onChangeElsewhere, read, write } from "./storage.js";

/** Another tab's change within this time of ours may have been made without seeing it. */
const CROSSING_MS = 1000;

const readPlace = objectOf({ steps: listOf(readStep, Infinity), roll: maybe(text, undefined) });

let game = newGame("study", newLine(VARIANTS[0].name));
/** @type {{ steps: LineStep[], roll?: string }} With the roll being analysed, or "" for all. */
let place = { steps: [] };
/** @type {{ tree: MoveTree, at: number } | undefined} */
let lastChange;

export function currentGame() {
  return game;
}

/** @param {SavedGame} which */
export function isBlank({ line, tree }) {
  return line.fen === null && tree.nodes.length === 0 && !tree.comment;
}

/** @param {(game: SavedGame) => void} edit */
export function change(edit) {
  const before = keptGame(game.id) ?? game;
  const edited = structuredClone(before);
  edit(edited);
  // This refuses a game that has outgrown the limits, before it can replace one that is whole.
  game = unpackGame(packGame(edited));
  if (substance(game) !== substance(before)) game.savedAt = Date.now();
  if (JSON.stringify(game) === JSON.stringify(before)) return;
  keep(game);
  lastChange = { tree: game.tree, at: performance.now() };
}

/** The steps that lead to the position shown. */
export function currentPlace() {
  return place.steps.slice(0, nodesAlong(game.tree, place.steps).length);
}

export function chosenRoll() {
  return currentPlace().length === place.steps.length ? place.roll : undefined;
}

/** @param {LineStep[]} steps @param {string} [roll] */
export function setPlace(steps, roll) {
  place = { steps, roll };
  write("sessionStorage", "place", place);
}

export function isOnMainLine(steps = currentPlace()) {
  return sharedLength(steps, game.line.steps) === steps.length;
}

/** The whole line that the place is on. */
export function currentLine() {
  const steps = currentPlace();
  if (isOnMainLine(steps)) return game.line;
  return { ...game.line, steps: carriedOn(game.tree, steps), ending: null };
}

/** @param {LineStep[]} steps In a study, those that go on from the main line's end lengthen it. */
export function addLine(steps) {
  change(({ kind, line, tree }) => {
    graft(tree, steps);
    if (kind === "study" && sharedLength(line.steps, steps) === line.steps.length) {
      line.steps = steps;
    }
  });
}

/**
 * Opens a game as it is stored now. A new one is kept, unless the same is there already.
 * @param {SavedGame} next
 */
export function openGame(next) {
  const left = keptGame(game.id);
  if (left && isBlank(left) && left.id !== next.id) forget(left.id);
  const wanted = next.kind !== "live" && substance(next);
  const kept = keptGame(next.id) ?? (wanted && keptGames().find((it) => substance(it) === wanted));
  game = kept || unpackGame(packGame(next));
  if (!kept) keep(game);
  lastChange = undefined;
  write("sessionStorage", "open", game.id);
  write("localStorage", "open", game.id);
  setPlace(game.line.steps);
}

/** Opens the game that this tab had before a reload, at its place, or else the last of any tab. */
export function reopenGame() {
  const own = keptGame(read("sessionStorage", "open"));
  const stored = read("sessionStorage", "place");
  const next = own ?? keptGame(read("localStorage", "open")) ?? keptGames().at(0);
  if (next) openGame(next);
  try {
    const { steps, roll } = readPlace(own && stored, "the place");
    setPlace(steps, roll);
  } catch {
    // With no place to go back to, the game's end will do.
  }
}

/** @param {(before: SavedGame) => void} listener */
export function onGameChangedElsewhere(listener) {
  onChangeElsewhere((key) => {
    const [before, stored] = [game, key === GAME_KEY + game.id && keptGame(game.id)];
    if (!stored) return;
    game = stored;
    const crossed = lastChange;
    if (crossed && performance.now() - crossed.at < CROSSING_MS) {
      change(({ tree }) => merge(tree, crossed.tree));
    }
    listener(before);
  });
}
