// The games on offer. All that the page knows of each comes from the engine.

/** @import { VariantInfo } from "../types.js" */
import { call } from "./api.js";

/** @type {{ variants: VariantInfo[] }} */
const answer = await call("variants", {}, new AbortController().signal);

/** The first is the one that a newcomer is offered. */
export const VARIANTS = answer.variants;
export const DICE_VARIANTS = VARIANTS.filter((variant) => variant.dice > 0);

/** @type {Map<string, VariantInfo>} Those, and each game with house rules that has been seen. */
const known = new Map(VARIANTS.map((variant) => [variant.name, variant]));

/** @param {VariantInfo | null} house */
export function meetVariant(house) {
  if (house) known.set(house.name, house);
}

/** @param {string} name A saved game may have one that has not been seen. */
export function variantNamed(name) {
  return known.get(name);
}
