// Calls to the server. It keeps nothing between them, so any call can be made again.

/** @import { Action, GameLine, GameView, PlayAnswer, PlayRequest, SavedGame } from "./types.js" */
/** @import { SearchAnswer, SearchRequest, TurnAnswer } from "./types.js" */
import { byId } from "./dom.js";
import { sleep } from "./task.js";

const RETRY_MS = 1000;
/** The server's limit. It would hang up on more, which looks just like a server that has stopped. */
const MAX_REQUEST_MB = 4;

/** The server understood the request, and says why it will not do. */
export class Refusal extends Error {}

class Unreachable extends Error {}

/** @returns {never} */
function unreachable() {
  throw new Unreachable();
}

/**
 * Reads an answer: one JSON object a line, each replacing the one before.
 * @template T
 * @param {Response} response
 * @param {(answer: T) => void} onProgress
 * @returns {Promise<T>}
 */
async function readAnswer(response, onProgress) {
  if (!response.ok || !response.body) throw new Refusal(await response.text());
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  let answer;
  const read = () => reader.read().catch(unreachable);
  for (let chunk = await read(); !chunk.done; chunk = await read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      answer = JSON.parse(line);
      if (answer.error) throw new Refusal(answer.error);
      onProgress(answer);
    }
  }
  if (!answer) throw new Error("the server gave no answer");
  return answer;
}

/**
 * Makes a call, and goes on trying for as long as the server is away.
 * @template T
 * @param {string} route
 * @param {object} request A `Blob` goes as it is, anything else as JSON.
 * @param {AbortSignal} signal
 * @param {(answer: T) => void} onProgress
 * @returns {Promise<T>}
 */
export async function call(route, request, signal, onProgress = () => {}) {
  const body = request instanceof Blob ? request : JSON.stringify(request);
  if (new Blob([body]).size > MAX_REQUEST_MB << 20) {
    throw new Refusal(`that is more than the ${MAX_REQUEST_MB} MB that the board can load`);
  }
  for (;;) {
    try {
      const sent = fetch(`api/${route}`, { method: "POST", body, signal });
      const response = await sent.catch(unreachable);
      byId("offline").hidden = true;
      const answer = await readAnswer(response, (/** @type {T} */ partial) => {
        if (!signal.aborted) onProgress(partial);
      });
      signal.throwIfAborted();
      return answer;
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof Unreachable)) throw error;
      byId("offline").hidden = false;
      await sleep(RETRY_MS, signal);
    }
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
 * What a roll allows at the end of a line. Given no roll, the server throws one.
 * @param {GameLine} line
 * @param {string | null} roll
 * @param {AbortSignal} signal
 * @returns {Promise<TurnAnswer>}
 */
export function turnFor(line, roll, signal) {
  return call("turn", { line, roll }, signal);
}

/**
 * With a level, the move that the engine plays. Without, every move ranked; or with no roll
 * either, the best move for each roll.
 * @param {SearchRequest} request
 * @param {AbortSignal} signal
 * @param {(analysis: SearchAnswer) => void} [onProgress]
 * @returns {Promise<SearchAnswer>}
 */
export function search(request, signal, onProgress) {
  return call("search", request, signal, onProgress);
}
