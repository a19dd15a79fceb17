// Calls to the engine. It keeps no game between them, so any call can be made again.

/** @import { Action, GameLine, GameView, PlayAnswer, PlayRequest, SavedGame } from "../types.js" */
/** @import { GameRecord, IdentifyAnswer, ObjectionAnswer, SearchAnswer, SearchRequest, TurnAnswer, TutorAnswer } from "../types.js" */
import { backend } from "../backend.js";
import { byId } from "../base/dom.js";
import { sleep } from "../base/task.js";

const RETRY_MS = 1000;
/** The server's limit. It would hang up on more, which looks just like a server that has stopped. */
export const MAX_REQUEST_MB = 4;
/** Long calls that all tabs may have at once. A browser allows a server six connections. */
const LANES = ["aleator.lane.1", "aleator.lane.2", "aleator.lane.3"];
const LANE_POLL_MS = 200;
const HINT_MS = 600;

/** The engine understood the request, and says why it will not do. */
export class Refusal extends Error {}

/**
 * Makes a call, and goes on trying for as long as the engine is out of reach.
 * @template T
 * @param {string} route
 * @param {object} request A `Blob` goes as it is, anything else as JSON.
 * @param {AbortSignal} signal
 * @param {(answer: T) => void} onProgress Hears each answer, which replaces the one before.
 * @returns {Promise<T>}
 */
export async function call(route, request, signal, onProgress = () => {}) {
  const body = request instanceof Blob ? request : new Blob([JSON.stringify(request)]);
  if (body.size > MAX_REQUEST_MB << 20) {
    throw new Refusal(`that is more than the ${MAX_REQUEST_MB} MB that the board can load`);
  }
  for (;;) {
    /** @type {any} */
    let answer;
    const isWhole = await backend.send(route, body, signal, (line) => {
      answer = JSON.parse(line);
      byId("offline").hidden = true;
      if (!answer.error && !signal.aborted) onProgress(answer);
    });
    signal.throwIfAborted();
    if (answer?.error) throw new Refusal(answer.error);
    if (isWhole && !answer) throw new Error("the engine gave no answer");
    if (isWhole) return answer;
    Object.assign(byId("offline"), { hidden: false, textContent: backend.absence });
    await sleep(RETRY_MS, signal);
  }
}

/**
 * Runs a long call when there is room for it, so that thinking tabs never hold up a game.
 * @template T
 * @param {() => Promise<T>} job
 * @param {AbortSignal} signal
 * @param {(isWaiting: boolean) => void} onWait
 * @returns {Promise<T>}
 */
export async function inLane(job, signal, onWait) {
  /** @type {Promise<T> | undefined} */
  let running;
  const start = () => {
    onWait(false);
    return (running = job());
  };
  for (;;) {
    for (const lane of LANES) {
      try {
        await navigator.locks.request(lane, { ifAvailable: true }, (lock) => lock && start());
      } catch {
        // Locks are refused where storage is. The job's own failure comes out again below.
        return running ?? start();
      }
      if (running) return running;
    }
    signal.throwIfAborted();
    onWait(true);
    await sleep(LANE_POLL_MS, signal);
  }
}

/**
 * @param {GameLine} line
 * @param {AbortSignal} signal
 * @returns {Promise<GameView>}
 */
export function referee(line, signal) {
  return call("game", line, signal);
}

/**
 * How a game would stand after an action, or with none how it stands. The dice are thrown as due.
 * @param {SavedGame} game
 * @param {Action | undefined} action
 * @param {AbortSignal} signal
 * @returns {Promise<PlayAnswer>}
 */
export function act({ line, roll, coming, players, ownDice }, action, signal) {
  const levels = { white: players.white.level, black: players.black.level };
  /** @type {PlayRequest} */
  const request = { line, roll, coming, levels, ownDice, action };
  return call("play", request, signal);
}

/**
 * What a roll allows at the end of a line. Given no roll, the engine throws one.
 * @param {GameLine} line
 * @param {string | null} roll
 * @param {AbortSignal} signal
 * @returns {Promise<TurnAnswer>}
 */
export function turnFor(line, roll, signal) {
  return call("turn", { line, roll }, signal);
}

/**
 * Every way to play a roll, ranked; or with no roll, the best for each.
 * @param {SearchRequest} request
 * @param {AbortSignal} signal
 * @param {(analysis: SearchAnswer) => void} [onProgress]
 * @returns {Promise<SearchAnswer>}
 */
export function search(request, signal, onProgress) {
  return call("search", request, signal, onProgress);
}

/** @param {GameLine} line @param {string} roll @param {AbortSignal} signal */
export async function bestPlay(line, roll, signal) {
  return (await search({ line, roll, ms: HINT_MS, level: 10 }, signal)).lines[0];
}

/**
 * What a move gives away, if a review would call it a mistake.
 * @param {GameLine} line
 * @param {string} roll
 * @param {string} move
 * @param {AbortSignal} signal
 */
export async function costOf(line, roll, move, signal) {
  /** @type {TutorAnswer} */
  const { costly } = await call("tutor", { line, roll, move }, signal);
  return costly;
}

/**
 * Who played each game and when, and what tells it from others, as the commands would have it.
 * @param {GameRecord[]} games
 * @param {AbortSignal} signal
 * @returns {Promise<IdentifyAnswer["games"]>}
 */
export async function identify(games, signal) {
  if (games.length > 1 && new Blob([JSON.stringify({ games })]).size > MAX_REQUEST_MB << 20) {
    const halves = [games.slice(0, games.length >> 1), games.slice(games.length >> 1)];
    return [...(await identify(halves[0], signal)), ...(await identify(halves[1], signal))];
  }
  return (await call("identify", { games }, signal)).games;
}

/**
 * Why the rules do not let a piece go to a square, or with no square why it cannot move at all.
 * @param {GameLine} line
 * @param {string} roll
 * @param {{ from: string, to?: string }} squares
 * @param {AbortSignal} signal
 */
export async function objectionTo(line, roll, squares, signal) {
  /** @type {ObjectionAnswer} */
  const { reason } = await call("objection", { line, roll, ...squares }, signal);
  return reason;
}
