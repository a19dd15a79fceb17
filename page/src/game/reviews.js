// What follows from a game's kept review.

/** @import { Entry, SavedGame, SavedReview } from "../types.js" */
import { fingerprint, upTo } from "./lines.js";
import { recordOf } from "./saved.js";

const COSTLY = ["?", "??"];

/** @param {string | null} mark Whether a review calls this a mistake or worse. */
function isCostly(mark) {
  return COSTLY.includes(mark ?? "");
}

/** @param {Entry} entry The review, if the main line has not changed since it was made. */
export function validReview({ game: { line }, review }) {
  const isWithin = review?.turns.every(({ ply }) => ply <= line.steps.length);
  return isWithin && review?.of === fingerprint(line) ? review : undefined;
}

/** @param {SavedGame} game @param {SavedReview} review */
export function withReview(game, { summary, turns }) {
  return { record: recordOf(game), review: { start: summary.start, turns } };
}

/**
 * The turns in which a much better move was there to be found, each with the steps that were played.
 * @param {SavedGame} game
 * @param {SavedReview} review
 */
export function mistakesIn({ line }, { turns }) {
  return turns.flatMap((judged, index) => {
    const { ply, mark, loss, skipLoss } = judged;
    // Overlooking a skip is no matter of finding a move.
    if (!isCostly(mark) || 2 * skipLoss > loss) return [];
    const played = line.steps.slice(turns[index - 1]?.ply ?? 0, ply).filter(({ move }) => move);
    const [key, roll] = [`mistake ${fingerprint(upTo(line, ply))}`, played[0]?.roll];
    return roll ? [{ key, judged, played, roll }] : [];
  });
}
