// Making one line of play from another.

/** @import { GameLine, LineStep } from "./types.js" */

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
