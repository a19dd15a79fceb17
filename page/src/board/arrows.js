// Suggested moves, drawn over the board.

/** @import { Arrow, Side } from "../types.js" */
import { svg, typed } from "../base/dom.js";
import { isSquare, readMove } from "../game/notation.js";
import { pieceImage, pieceOf } from "../game/pieces.js";
import { gridPoint } from "./board.js";

/** @type {Arrow[]} */
let shown = [];

/**
 * @param {string} from
 * @param {string} to
 * @param {number} width In squares.
 */
function shaft(from, to, width) {
  const [a, b] = [gridPoint(from), gridPoint(to)];
  const tip = Math.hypot(b.x - a.x, b.y - a.y) - 0.08;
  const [half, neck] = [width / 2, tip - 2.2 * width];
  const degrees = (Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI;
  return svg("path", {
    d: `M.25 ${-half}H${neck}V${-3 * half}L${tip} 0L${neck} ${3 * half}V${half}H.25z`,
    transform: `translate(${a.x + 0.5} ${a.y + 0.5}) rotate(${degrees})`,
  });
}

/**
 * A piece in a ring, for one that is put back or promoted to.
 * @param {string} piece
 * @param {string} square
 */
function arrival(piece, square) {
  const { x, y } = gridPoint(square);
  const image = pieceImage(piece);
  for (const [name, value] of Object.entries({ x: x + 0.2, y: y + 0.2, width: 0.6, height: 0.6 })) {
    image.setAttribute(name, String(value));
  }
  return svg("g", {}, svg("circle", { cx: x + 0.5, cy: y + 0.5, r: 0.42 }), image);
}

/** @param {Arrow} arrow */
function draw({ move, side, tone }) {
  const { from, to, promotion } = readMove(move, side);
  return svg(
    "g",
    { class: `arrow ${tone}`, "data-move": move },
    isSquare(from) ? shaft(from, to, tone === "other" ? 0.12 : 0.18) : arrival(from, to),
    promotion ? arrival(pieceOf(side, promotion), to) : null,
  );
}

/** @param {Arrow[]} arrows The first lies on top. With none given, those shown are drawn again. */
export function showArrows(arrows = shown) {
  shown = arrows;
  typed("arrows", SVGSVGElement).replaceChildren(...arrows.map(draw).reverse());
}

/**
 * @param {{ move: string | null }[]} steps
 * @param {Side} side
 * @param {Arrow["tone"]} tone
 * @returns {Arrow[]}
 */
export function arrowsOf(steps, side, tone) {
  return steps.flatMap(({ move }) => (move ? [{ move, side, tone }] : []));
}
