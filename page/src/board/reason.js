// Why a turn was wrong, in words and on the board.

/** @import { KeptReason, Side } from "../types.js" */
import { opponent, sentences } from "../base/words.js";
import { arrowsOf } from "./arrows.js";

/** @param {KeptReason | null | undefined} reason */
export function reasonInWords(reason) {
  return sentences(reason?.why, reason?.threat && `The threat is ${reason.threat.text}.`);
}

/** @param {KeptReason | null | undefined} reason @param {Side} side The side that went wrong. */
export function threatArrows(reason, side) {
  const steps = (reason?.threat?.moves ?? []).map((move) => ({ move }));
  return arrowsOf(steps, opponent(side), "threat");
}
