// What an analysis has found: the map of all rolls, or the ranked moves of one.

/** @import { SearchAnswer, Arrow, DieFaces, RankedMove, RollInfo, Side, GameView } from "./types.js" */
import { showArrows } from "./arrows.js";
import { smallRoll } from "./dice.js";
import { button, byId, html, refill } from "./dom.js";
import { percent, signed } from "./words.js";

/** A roll this much better or worse than the average has the strongest colour. */
const FULL_COLOUR = 0.12;
/** Moves this close to the best get an arrow too, up to `MOST_ARROWS`. */
const NEARLY_BEST = 0.03;
const MOST_ARROWS = 3;

/**
 * @param {RankedMove[]} lines
 * @param {Side} side
 * @returns {Arrow[]}
 */
function arrowsFor(lines, side) {
  return lines.flatMap(({ move }, index) =>
    move ? [{ move, side, tone: index === 0 ? "best" : "other" }] : [],
  );
}

/**
 * Shows a line's move on the board for as long as its element is pointed at.
 * @param {HTMLElement} element
 * @param {Arrow[]} own
 * @param {Arrow[]} usual
 */
function previewing(element, own, usual) {
  for (const name of ["pointerenter", "focus"]) {
    element.addEventListener(name, () => showArrows(own));
  }
  for (const name of ["pointerleave", "blur"]) {
    element.addEventListener(name, () => element.isConnected && showArrows(usual));
  }
  return element;
}

/**
 * @param {RollInfo} info
 * @param {DieFaces} faces
 * @param {Side} side
 * @param {SearchAnswer | null} analysis
 * @param {(roll: string) => void} choose
 */
function rollCell({ roll, chance, meaning }, faces, side, analysis, choose) {
  const line = analysis?.lines.find((found) => found.roll === roll);
  const cell = button(
    { class: "roll-cell", "data-key": roll, title: `${meaning} Chance: ${percent(chance)}.` },
    () => choose(roll),
    smallRoll(roll, faces, side),
    html("span", { class: "san" }, line?.san ?? "…"),
    html("span", { class: "figure" }, line ? `${Math.round(100 * line.expect)}` : "\u00a0"),
  );
  // Two dice make a triangle: the higher die is the row, the lower the column.
  if (roll.length === 2) cell.style.gridArea = `${roll[0]} / ${roll[1]}`;
  if (!analysis || !line) return cell;
  const luck = line.expect - analysis.expect;
  cell.classList.add(luck < 0 ? "unlucky" : "lucky");
  cell.style.setProperty("--strength", String(Math.min(1, Math.abs(luck) / FULL_COLOUR)));
  return previewing(cell, arrowsFor([line], side), []);
}

/**
 * @param {GameView} view
 * @param {Side} side
 * @param {SearchAnswer | null} analysis `null` until there is one.
 * @param {(roll: string) => void} choose
 */
export function showRollMap(view, side, analysis, choose) {
  const cells = view.rolls.map((info) => rollCell(info, view.faces, side, analysis, choose));
  const legend = "Win chances in percent. Green rolls are better than average, red ones worse.";
  const key = html("p", { class: "key" }, legend);
  refill(byId("findings"), [html("div", { class: `roll-map dice-${view.dice}` }, ...cells, key)]);
}

/**
 * @param {RankedMove[]} lines
 * @param {Side} side
 * @param {string | null | undefined} played The move that comes next in the line.
 * @param {(move: string | null) => void} choose
 */
export function showRanking(lines, side, played, choose) {
  const close = lines.filter((line) => line.loss <= NEARLY_BEST).slice(0, MOST_ARROWS);
  const usual = arrowsFor(close, side);
  const rows = lines.map((line, index) => {
    const row = button(
      { class: `ranked ${line.move === played ? "played" : ""}`, "data-key": line.san },
      () => choose(line.move),
      html("span", { class: "san" }, line.san),
      html("span", { class: "figure" }, percent(line.expect)),
      html("span", { class: "loss", "data-mark": line.mark }, index ? signed(-line.loss) : "best"),
      html("span", { class: "sequel" }, line.move === played ? "played" : line.sequel),
    );
    return previewing(row, arrowsFor([line], side), usual);
  });
  refill(byId("findings"), rows);
  showArrows(usual);
}
