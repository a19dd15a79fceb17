// A player's own mistakes, from every game that has been reviewed.

/** @import { SavedGame, SavedReview } from "../types.js" */
/** @import { Challenge } from "./exercise.js" */
import { SIDES, opponent, points } from "../base/words.js";
import { costOf } from "../game/api.js";
import { fingerprint, upTo } from "../game/lines.js";
import { reviewedGames } from "../storage/library.js";

const COSTLY = ["?", "??"];

/** The people who have reviewed games, the one with the most first. */
export function reviewedPlayers() {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { game } of reviewedGames()) {
    for (const { name, level } of SIDES.map((side) => game.players[side])) {
      if (level === null) counts.set(name, (counts.get(name) ?? 0) + 1);
    }
  }
  return [...counts].sort((a, b) => b[1] - a[1]).map(([name]) => name);
}

/**
 * @param {SavedGame} game
 * @param {SavedReview["turns"][number]} judged
 * @param {number} start The ply at which its turn began.
 * @returns {Challenge[]}
 */
function challengeOf(game, { ply, side, bestMoves, bestSan, loss, skipLoss, mark }, start) {
  const played = game.line.steps.slice(start, ply).filter(({ move }) => move);
  const [line, roll] = [upTo(game.line, ply - played.length), played[0]?.roll];
  // Overlooking a skip is no matter of finding a move.
  if (!roll || !COSTLY.includes(mark ?? "") || 2 * skipLoss > loss) return [];
  const rival = game.players[opponent(side)].name;
  const challenge = {
    key: `mistake ${fingerprint(upTo(game.line, ply))}`,
    title: "Find something better",
    task: `Against ${rival}, what you played here cost ${points(loss)} points.`,
    moral: `The review's choice was ${bestSan}.`,
    line,
    roll,
    solution: bestMoves,
    /** @type {Challenge["accepts"]} */
    async accepts({ moves, before, roll: left }, signal) {
      if (moves.every((move, at) => move === bestMoves[at])) return true;
      if (moves.join() === played.map(({ move }) => move).join()) return false;
      return !(await costOf(before, left, moves[moves.length - 1], signal));
    },
  };
  return [challenge];
}

/** @param {string} name The latest games come first. */
export function mistakesOf(name) {
  return reviewedGames().flatMap(({ game, review: { turns } }) =>
    turns.flatMap((judged, index) =>
      game.players[judged.side].name === name
        ? challengeOf(game, judged, turns[index - 1]?.ply ?? 0)
        : [],
    ),
  );
}
