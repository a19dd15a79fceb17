// The games on offer. All that the page knows of each comes from the engine.

/** @import { VariantInfo } from "../types.js" */
import { call } from "./api.js";

/** @type {{ variants: VariantInfo[] }} */
const answer = await call("variants", {}, new AbortController().signal);

/** The first is the one that a newcomer is offered. */
export const VARIANTS = answer.variants;
export const DICE_VARIANTS = VARIANTS.filter((variant) => variant.dice > 0);

/** @param {string} name A saved game may have one that this release does not know. */
export function variantNamed(name) {
  return VARIANTS.find((variant) => variant.name === name);
}
