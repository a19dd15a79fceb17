// Making one line of play from another.

/** @import { GameLine, LineStep } from "../types.js" */

/**
 * @param {string} variant
 * @param {string | null} fen
 * @returns {GameLine}
 */
export function newLine(variant, fen = null) {
  return { variant, fen, steps: [], ending: null };
}

/**
 * The first `ply` steps, open for more.
 * @param {GameLine} line
 * @param {number} ply
 * @returns {GameLine}
 */
export function upTo(line, ply) {
  return { ...line, steps: line.steps.slice(0, ply), ending: null };
}

/**
 * @param {GameLine} line
 * @param {LineStep} step
 * @returns {GameLine}
 */
export function followedBy(line, step) {
  return { ...line, steps: [...line.steps, step] };
}

/** @param {LineStep} step */
export function stepKey({ roll, move, overlooked }) {
  return `${roll}:${move}${overlooked ? "!" : ""}`;
}

/**
 * How many steps two lines have in common before they part.
 * @param {LineStep[]} steps
 * @param {LineStep[]} others
 */
export function sharedLength(steps, others) {
  const parting = steps.findIndex(
    (step, at) => !others[at] || stepKey(step) !== stepKey(others[at]),
  );
  return parting < 0 ? steps.length : parting;
}

/** @param {LineStep[]} steps @param {LineStep[]} others */
export function areSame(steps, others) {
  return steps.length === others.length && sharedLength(steps, others) === steps.length;
}

/**
 * A short text that differs between lines, by FNV-1a. Kept reviews hold it, so it must not change.
 * @param {GameLine} line
 */
export function fingerprint({ variant, fen, steps, ending }) {
  const text = [variant, fen, ...steps.map(stepKey), ending?.winner, ending?.reason].join(" ");
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `${steps.length}-${(hash >>> 0).toString(36)}`;
}
