// Knowing a game again. The engine says which games are the same, as it does for the commands.

/** @import { Identity, SavedGame, Summary } from "../types.js" */
import { batches } from "../base/lists.js";
import { SIDES } from "../base/words.js";
import { identify } from "../game/api.js";
import { newId, recordOf } from "../game/saved.js";
import { holds } from "../game/tree.js";
import { noteIdentities } from "./database.js";
import { keptEntry, keptSummaries } from "./library.js";

/** So many games are read and asked about at a time. */
const BATCH = 250;

/**
 * The summaries of the games that are worth listing, each with its identity.
 * @param {AbortSignal} signal
 * @param {(summary: Summary) => boolean} isWanted
 */
export async function identifiedSummaries(signal, isWanted = () => true) {
  const all = (await keptSummaries()).filter((it) => !it.isScratch && isWanted(it));
  const unknown = all.filter(({ identity }) => identity === undefined);
  for (const batch of batches(unknown, BATCH)) {
    const entries = await Promise.all(batch.map(({ id }) => keptEntry(id)));
    const games = entries.flatMap((entry) => entry?.game ?? []);
    const found = await identify(games.map(recordOf), signal);
    const byGame = new Map(games.map(({ id }, at) => [id, found[at]]));
    for (const summary of batch) summary.identity = byGame.get(summary.id);
    // If this cannot be stored, it is only asked for again.
    await noteIdentities(batch).catch(() => {});
  }
  return all;
}

/** @param {Summary} summary @param {SavedGame} game */
function isFormOf({ variant, fen, players }, game) {
  const hasPlayers = SIDES.every((side) => players[side].name === game.players[side].name);
  return hasPlayers && variant === game.line.variant && fen === game.line.fen;
}

/**
 * Gives each game the id under which it is to be kept: that of its twin, if it has one here.
 * @param {SavedGame[]} games
 * @param {AbortSignal} signal
 */
export async function placesFor(games, signal) {
  const here = new Map((await keptSummaries()).map((summary) => [summary.id, summary]));
  const isHere = (/** @type {SavedGame} */ game) => {
    const namesake = here.get(game.id);
    return namesake !== undefined && isFormOf(namesake, game);
  };
  const strangers = games.filter((game) => !isHere(game));
  const kept = strangers.length ? await identifiedSummaries(signal) : [];
  const ids = new Map(kept.map(({ identity, id }) => [identity?.key, id]));
  const found = kept.length ? await identify(strangers.map(recordOf), signal) : [];
  const twins = new Map(strangers.map((game, at) => [game, found[at] && ids.get(found[at].key)]));
  const taken = new Set(here.keys());
  return games.map((game) => {
    const twin = isHere(game) ? game.id : twins.get(game);
    const id = twin ?? (taken.has(game.id) ? newId() : game.id);
    taken.add(id);
    return { id, isHere: Boolean(twin) };
  });
}

/** @param {Identity | null | undefined} a @param {Identity} b */
function haveSameHeading(a, b) {
  return a?.white === b.white && a.black === b.black && a.date === b.date;
}

/**
 * The kept game that this one is, or that it has become since it was saved unfinished.
 * @param {SavedGame} game
 * @param {AbortSignal} signal
 */
export async function twinOf(game, signal) {
  const [{ id, isHere }] = await placesFor([game], signal);
  const twin = isHere && (await keptEntry(id));
  if (twin) return { id, twin };
  const { steps, variant } = game.line;
  const [own] = game.result === "*" && steps.length ? await identify([recordOf(game)], signal) : [];
  // With no date, a game that begins as another does may well be another.
  if (!own?.date) return { id };
  for (const summary of await identifiedSummaries(signal, (it) => it.variant === variant)) {
    const later = haveSameHeading(summary.identity, own) && (await keptEntry(summary.id));
    if (!later || !holds(later.game.tree, steps)) continue;
    const line = { ...later.game.line, steps, ending: null };
    const [earlier] = await identify([{ ...recordOf(later.game), line }], signal);
    if (earlier?.key === own.key) return { id: summary.id, twin: later };
  }
  return { id };
}
