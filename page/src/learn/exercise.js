// Setting one turn as an exercise, for a lesson, a puzzle or a mistake of one's own.

/** @import { GameLine, GameView, KeptReason, Side } from "../types.js" */
import { byId } from "../base/dom.js";
import { sleep } from "../base/task.js";
import { sentences } from "../base/words.js";
import { arrowsOf, showArrows } from "../board/arrows.js";
import { ask, offer, recount, say, sayTurn, showDice } from "../board/dicepanel.js";
import { askMove } from "../board/entry.js";
import { seatPlayers, showPly } from "../board/position.js";
import { reasonInWords, threatArrows } from "../board/reason.js";
import { paced } from "../board/settings.js";
import { soundLastStep } from "../board/sounds.js";
import { referee, turnFor } from "../game/api.js";
import { followedBy } from "../game/lines.js";
import { person } from "../game/saved.js";
import { isAided, markAided } from "../storage/solved.js";

/** How long a wrong move stays on the board. */
const WRONG_MS = 700;
/** The same, when its threat is drawn too. */
const THREAT_MS = 2000;

/**
 * A turn so far, whose last move was made with `roll` at the end of `before`.
 * @typedef {{ moves: string[], before: GameLine, roll: string, after: GameView }} Try
 */

/** @typedef {{ key: string, load: () => Challenge | Promise<Challenge> }} Exercise */

/**
 * @typedef {object} Challenge
 * @property {string} key What it is remembered by.
 * @property {string} title
 * @property {string} task
 * @property {string} moral
 * @property {GameLine} line The steps that lead to it.
 * @property {string} roll
 * @property {string[]} solution The moves to show to someone who gives up. May be empty.
 * @property {(tried: Try, signal: AbortSignal) => boolean | Promise<boolean | KeptReason>} accepts A turn may be refused with a reason.
 */

/** @param {GameView} view @param {Side} side */
function showStart(view, side) {
  seatPlayers({ players: { white: person("White"), black: person("Black") }, bottom: side });
  showPly(view, view.played.length);
}

/**
 * Has the user play the turn until it is right.
 * @param {Challenge} challenge
 * @param {AbortSignal} signal
 * @param {() => void} skip
 * @returns {Promise<boolean>} Whether it was right at once, and with no help, however often it was left meanwhile.
 */
export async function attempt(challenge, signal, skip) {
  const start = await referee(challenge.line, signal);
  const side = start.positions[start.played.length].turn;
  let [isShown, task] = [false, challenge.task];
  let now = { view: start, line: challenge.line, roll: challenge.roll };
  /** @type {string[]} */
  let moves = [];
  const showSolution = () => {
    isShown = true;
    markAided(challenge.key, true);
    showArrows(
      arrowsOf(
        challenge.solution.map((move) => ({ move })),
        side,
        "best",
      ),
    );
  };
  showStart(start, side);
  for (;;) {
    const { view, line, roll } = now;
    const [turn, ply] = [await turnFor(line, roll, signal), view.played.length];
    showPly(view, ply);
    showDice(view, ply, roll);
    if (moves.length) sayTurn(view, ply, turn);
    else say(challenge.title, task, task === challenge.task ? "plain" : "warning");
    if (isShown && moves.length === 0) showSolution();
    offer({ ...(challenge.solution.length > 0 && { "Show me": showSolution }), Skip: skip });
    byId("offers").querySelector(".primary")?.classList.remove("primary");
    const move = turn.choices.length ? await askMove(line, turn, side, signal) : null;
    if (!move) await ask(["I have no move"], signal);
    const next = followedBy(line, { roll, move });
    const after = await referee(next, signal);
    showPly(after, ply + 1);
    soundLastStep(after);
    if (move) moves.push(move);
    const answer = !move || (await challenge.accepts({ moves, before: line, roll, after }, signal));
    if (answer !== true) {
      const reason = answer || null;
      const sans = after.played.slice(-moves.length).map(({ san }) => san);
      markAided(challenge.key, true);
      showArrows(threatArrows(reason, side));
      await sleep(paced(reason?.threat ? THREAT_MS : WRONG_MS), signal);
      const words = sentences(`Not ${sans.join(" ")}.`, reasonInWords(reason), challenge.task);
      [moves, task] = [[], words];
      now = { view: start, line: challenge.line, roll: challenge.roll };
      continue;
    }
    const left = after.played[ply].effect === "continue" && after.positions[ply + 1].roll;
    if (!left) {
      recount(after, ply + 1);
      const isClean = !isAided(challenge.key);
      markAided(challenge.key, false);
      return isClean;
    }
    now = { view: after, line: next, roll: left };
  }
}
