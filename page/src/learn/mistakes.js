// A player's own mistakes, from every game that has been reviewed.

/** @import { ReviewAnswer } from "../types.js" */
/** @import { Challenge, Exercise, Try } from "./exercise.js" */
/** @import { Reviewed } from "./players.js" */
import { opponent, points } from "../base/words.js";
import { call } from "../game/api.js";
import { newLine, upTo } from "../game/lines.js";
import { isCostly, mistakesIn, validReview } from "../game/reviews.js";
import { keptEntry } from "../storage/library.js";

/**
 * Asks a review about the whole turn, since moves that each give little away may add up to a mistake.
 * @param {Try} tried
 * @param {number} start The ply at which the turn began.
 * @param {AbortSignal} signal
 */
async function passesReview({ after }, start, signal) {
  const steps = after.played.slice(start).map(({ step }) => step);
  const line = { ...newLine(after.variant, after.positions[start].fen), steps };
  /** @type {ReviewAnswer} */
  const { turns } = await call("review", { line, white: "White", black: "Black" }, signal);
  return !isCostly(turns[0].mark);
}

/** @param {string} id @param {string} key @returns {Promise<Challenge>} */
async function challengeOf(id, key) {
  const entry = await keptEntry(id);
  const review = entry && validReview(entry);
  const mistake = review && mistakesIn(entry.game, review).find((it) => it.key === key);
  if (!mistake) throw new Error("its game has just been changed in another tab");
  const { ply, side, bestMoves, bestSan, loss } = mistake.judged;
  const [start, rival] = [ply - mistake.played.length, entry.game.players[opponent(side)].name];
  return {
    key,
    title: "Find something better",
    task: `Against ${rival}, what you played here cost ${points(loss)} points.`,
    moral: `The review's choice was ${bestSan}.`,
    line: upTo(entry.game.line, start),
    roll: mistake.roll,
    solution: bestMoves,
    accepts(tried, signal) {
      const { moves, after } = tried;
      if (after.played.at(-1)?.effect === "continue" || moves.join() === bestMoves.join())
        return true;
      if (moves.join() === mistake.played.map(({ move }) => move).join()) return false;
      return passesReview(tried, start, signal);
    },
  };
}

/** @param {Reviewed} player @returns {Exercise[]} The latest games come first. */
export function mistakesOf({ games }) {
  const found = games.flatMap(({ summary: { id, mistakes }, sides }) =>
    sides.flatMap((side) => mistakes?.[side] ?? []).map((key) => /** @type {const} */ ([key, id])),
  );
  return [...new Map(found)].map(([key, id]) => ({ key, load: () => challengeOf(id, key) }));
}
