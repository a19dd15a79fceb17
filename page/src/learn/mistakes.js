// A player's own mistakes, from every game that has been reviewed.

/** @import { Challenge, Exercise } from "./exercise.js" */
/** @import { Reviewed } from "./players.js" */
import { opponent, points, sentences } from "../base/words.js";
import { costOf } from "../game/api.js";
import { upTo } from "../game/lines.js";
import { mistakesIn, validReview } from "../game/reviews.js";
import { keptEntry } from "../storage/library.js";

/** @param {string} id @param {string} key @returns {Promise<Challenge>} */
async function challengeOf(id, key) {
  const entry = await keptEntry(id);
  const review = entry && validReview(entry);
  const mistake = review && mistakesIn(entry.game, review).find((it) => it.key === key);
  if (!mistake) throw new Error("its game has just been changed in another tab");
  const { ply, side, bestMoves, bestSan, loss, reason } = mistake.judged;
  const [start, rival] = [ply - mistake.played.length, entry.game.players[opponent(side)].name];
  return {
    key,
    title: "Find something better",
    task: `Against ${rival}, what you played here cost ${points(loss)} points.`,
    moral: sentences(
      `The review's choice was ${bestSan}.`,
      reason && `As for what you played: ${reason.why}`,
    ),
    line: upTo(entry.game.line, start),
    roll: mistake.roll,
    solution: bestMoves,
    async accepts({ moves, before, roll, after }, signal) {
      if (after.played.at(-1)?.effect === "continue" || moves.join() === bestMoves.join())
        return true;
      if (moves.join() === mistake.played.map(({ move }) => move).join()) return reason ?? false;
      return (await costOf(before, roll, moves[moves.length - 1], signal))?.reason ?? true;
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
