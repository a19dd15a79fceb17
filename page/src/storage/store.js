// The one state that Play, Analyse and Review show: the open game, and the place in it.
//
// Tabs share a game. A change shows here at once, and goes to the library as a patch, so that none
// undoes another's.

/** @import { Entry, LineStep, SavedGame, SavedReview } from "../types.js" */
import { listOf, maybe, objectOf, text } from "../base/shapes.js";
import { newLine, sharedLength } from "../game/lines.js";
import { isWork, patchBetween } from "../game/patches.js";
import { validReview } from "../game/reviews.js";
import { isUntouched, newGame } from "../game/saved.js";
import { carriedOn, nodesAlong } from "../game/tree.js";
import { VARIANTS } from "../game/variants.js";
import { onRewriteElsewhere } from "./database.js";
import { checked, readStep } from "./formats.js";
import { askToPersist, keep, keptEntry, keptSummaries, takeOverJournals } from "./library.js";
import { read, write } from "./local.js";
import { moveOldGames } from "./moving.js";

/** A game in which nothing was done is cleared away after a week. */
const SCRATCH_MS = 7 * 24 * 3600 * 1000;

/** @typedef {{ changed: (before: SavedGame) => void, deleted: (entry: Entry) => void }} Watcher */

const readPlace = objectOf({ steps: listOf(readStep, Infinity), roll: maybe(text, undefined) });

let game = blankGame();
/** @type {SavedReview | undefined} */
let review;
/** Whether the library has been given the game. The empty board of a first visit is not kept. */
let isKept = false;
/** Whether the game has changed here since it was last read back. */
let isAhead = false;
/** @type {Watcher | undefined} */
let watcher;
/** @type {{ steps: LineStep[], roll?: string }} With the roll being analysed, or "" for all. */
let place = { steps: [] };

export function blankGame() {
  return checked({ ...newGame("study", newLine(VARIANTS[0].name)), scratch: true });
}

export function currentGame() {
  return game;
}

export function currentReview() {
  return validReview({ game, review });
}

/** @param {string} id @param {SavedReview} made */
export function keepReview(id, made) {
  if (id === game.id) review = made;
  keep(id, { review: made });
}

function remember() {
  write("sessionStorage", "open", game.id);
  write("localStorage", "open", game.id);
}

function keepWhole() {
  isKept = true;
  remember();
  return keep(game.id, { whole: { game, review } });
}

/** Takes in what other tabs have done to the game. */
async function catchUp() {
  const before = game;
  const entry = await keptEntry(game.id);
  // A change that was made meanwhile is followed by another look.
  if (game !== before || entry === undefined) return;
  if (entry === null) {
    if (isAhead) keepWhole();
    else if (isKept) watcher?.deleted({ game, review });
    return;
  }
  [review, isAhead] = [entry.review ?? review, false];
  if (!patchBetween(before, entry.game)) return;
  game = entry.game;
  watcher?.changed(before);
}

/** @param {(game: SavedGame) => unknown} edit Gives the patch, unless nothing has changed. */
export function change(edit) {
  const edited = structuredClone(game);
  edit(edited);
  const next = checked(edited);
  const patch = patchBetween(game, next);
  if (!patch) return undefined;
  [game, isAhead] = [next, true];
  if (isWork(patch)) askToPersist();
  (isKept ? keep(game.id, { patch }) : keepWhole()).then(catchUp);
  return patch;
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

/**
 * @param {Entry} entry
 * @param {"kept" | "new" | "blank"} standing A new game is kept at once, a blank one when it changes.
 */
export function openGame(entry, standing) {
  [game, review] = [checked(entry.game), entry.review];
  [isKept, isAhead] = [standing === "kept", false];
  if (standing === "new") keepWhole();
  if (standing === "kept") {
    remember();
    catchUp();
  }
  if (standing === "new" && !isUntouched(game)) askToPersist();
  setPlace(game.line.steps);
}

async function sweep() {
  const isStale = (/** @type {number} */ time) => Date.now() - time > SCRATCH_MS;
  for (const { id, isScratch, savedAt } of await keptSummaries()) {
    if (isScratch && isStale(savedAt) && id !== game.id) keep(id, { gone: true });
  }
}

/** Opens the game that this tab had before a reload, at its place, or else the last of any tab. */
export async function reopenGame() {
  await moveOldGames();
  await takeOverJournals();
  const find = async (/** @type {unknown} */ id) => typeof id === "string" && keptEntry(id);
  const own = await find(read("sessionStorage", "open"));
  const stored = read("sessionStorage", "place");
  const latest = async () => find((await keptSummaries()).find((it) => !it.isScratch)?.id);
  const next = own || (await find(read("localStorage", "open"))) || (await latest());
  if (next) openGame(next, "kept");
  sweep();
  try {
    const { steps, roll } = readPlace(own && stored, "the place");
    setPlace(steps, roll);
  } catch {
    // With no place to go back to, the game's end will do.
  }
}

/** @param {Watcher} listeners They hear what other tabs do to the game. */
export function watchGame(listeners) {
  watcher = listeners;
  onRewriteElsewhere((ids) => ids.includes(game.id) && catchUp());
  // A tab that the browser has put to sleep hears nothing.
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
}
