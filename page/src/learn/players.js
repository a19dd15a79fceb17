// The people whose games have been reviewed. The engine says who is who, and when they played.

/** @import { Side, Summary } from "../types.js" */
import { SIDES, today } from "../base/words.js";
import { identifiedSummaries } from "../storage/twins.js";

/**
 * @typedef {object} Reviewed
 * @property {string} key The same for every spelling of the name.
 * @property {string} name
 * @property {{ summary: Summary, sides: Side[] }[]} games Each once, and the latest first.
 */

/** @param {Summary} summary A game with no date of its own counts from the day that it came here. */
function dayOf({ identity, begunAt }) {
  return identity?.date ?? today(new Date(begunAt));
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Reviewed[]>} The one with the most games comes first.
 */
export async function reviewedPlayers(signal) {
  const isReviewed = (/** @type {Summary} */ it) => it.kind !== "study" && Boolean(it.mistakes);
  const all = await identifiedSummaries(signal, isReviewed);
  signal.throwIfAborted();
  const dated = all.map((summary) => ({ summary, day: dayOf(summary) }));
  dated.sort((a, b) => b.day.localeCompare(a.day) || b.summary.begunAt - a.summary.begunAt);
  /** @type {Map<string, Reviewed>} */
  const players = new Map();
  const seen = new Set();
  for (const { summary } of dated) {
    const { identity } = summary;
    if (!identity || seen.has(identity.key)) continue;
    seen.add(identity.key);
    const people = SIDES.filter((side) => summary.players[side].level === null);
    for (const key of new Set(people.map((side) => identity[side]))) {
      const sides = people.filter((side) => identity[side] === key);
      const player = players.get(key) ?? { key, name: summary.players[sides[0]].name, games: [] };
      player.games.push({ summary, sides });
      players.set(key, player);
    }
  }
  return [...players.values()].sort((a, b) => b.games.length - a.games.length);
}
