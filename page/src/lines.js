// Making one line of play from another.

/** @import { Line, Step } from "./types.js" */

/**
 * @param {string} variant
 * @param {string | null} fen
 * @returns {Line}
 */
export function newLine(variant, fen = null) {
  return { variant, fen, steps: [], ending: null };
}

/**
 * The first `ply` steps, open for more.
 * @param {Line} line
 * @param {number} ply
 * @returns {Line}
 */
export function upTo(line, ply) {
  return { ...line, steps: line.steps.slice(0, ply), ending: null };
}

/**
 * @param {Line} line
 * @param {Step} step
 * @returns {Line}
 */
export function followedBy(line, step) {
  return { ...line, steps: [...line.steps, step] };
}
