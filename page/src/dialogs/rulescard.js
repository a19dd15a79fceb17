// The dialog with each game's rules.

/** @import { VariantInfo } from "../types.js" */
import { byId, html, typed } from "../base/dom.js";
import { shownPosition } from "../board/position.js";
import { DICE_VARIANTS } from "../game/variants.js";

/** @param {"ol" | "ul"} tag @param {string[]} rules */
function list(tag, rules) {
  return rules.length > 0 && html(tag, {}, ...rules.map((rule) => html("li", {}, rule)));
}

/** @param {VariantInfo} variant */
export function card({ fullTitle, credit, faceRules, rules }) {
  const heading = html("h3", {}, `${fullTitle} `, html("small", {}, credit));
  return html("section", {}, heading, list("ol", faceRules), list("ul", rules));
}

/** The game on the board comes first. */
export function showRules() {
  const isShown = (/** @type {VariantInfo} */ { name }) => name === shownPosition()?.view.variant;
  const ordered = DICE_VARIANTS.toSorted((a, b) => Number(isShown(b)) - Number(isShown(a)));
  const house = shownPosition()?.view.house;
  byId("rules-cards").replaceChildren(...(house ? [house, ...ordered] : ordered).map(card));
  typed("rules", HTMLDialogElement).showModal();
}
