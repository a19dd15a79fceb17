// Help with one turn: the hint, and the tutor's warning before a costly move.

/** @import { SearchAnswer, GameLine, RankedMove, Side, TurnAnswer } from "./types.js" */
import { search } from "./api.js";
import { showArrows } from "./arrows.js";
import { ask, say } from "./dicepanel.js";
import { percent } from "./words.js";

const THINKING_MS = 600;
/** The marks of a review that the tutor speaks up about. */
const COSTLY = ["?", "??"];

export class Coach {
  /** @type {Promise<SearchAnswer> | undefined} */
  #ranking;

  /**
   * @param {GameLine} line
   * @param {TurnAnswer} turn
   * @param {Side} side
   * @param {AbortSignal} signal
   */
  constructor(line, turn, side, signal) {
    this.request = { line, roll: turn.roll, ms: THINKING_MS };
    this.side = side;
    this.signal = signal;
  }

  /** Every move, the best first. Asking early has it ready by the time the user moves. */
  rank() {
    this.#ranking ??= search(this.request, this.signal);
    // Whoever awaits the ranking hears of a failure; nobody need be awaiting it yet.
    this.#ranking.catch(() => {});
    return this.#ranking;
  }

  /** @param {RankedMove} best */
  point(best) {
    if (best.move) showArrows([{ move: best.move, side: this.side, tone: "best" }]);
    return `The engine would play ${best.san}, for a win chance of ${percent(best.expect)}.`;
  }

  /**
   * Warns if a move is costly, and asks what the user wants to do about it.
   * @param {string} move
   * @returns {Promise<"play" | "retry" | "hint">}
   */
  async vet(move) {
    const { lines } = await this.rank();
    const chosen = lines.find((line) => line.move === move);
    if (!chosen?.mark || !COSTLY.includes(chosen.mark)) return "play";
    const [after, best] = [percent(chosen.expect), percent(lines[0].expect)];
    const detail = `It leaves you a win chance of ${after}. The best move keeps ${best}.`;
    say(`${chosen.san} looks costly`, detail, "warning");
    const answer = await ask(["Try again", "Show the best", "Play it"], this.signal);
    if (answer === "Play it") return "play";
    return answer === "Try again" ? "retry" : "hint";
  }
}
