// Pieces, known by their FEN letters: capitals are White's.

/** @import { Side } from "../types.js" */
import { svg } from "../base/dom.js";

/** @type {Record<string, string>} */
const NAMES = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };

/** @param {string} piece @returns {Side} */
export function sideOf(piece) {
  return piece === piece.toUpperCase() ? "white" : "black";
}

/** @param {Side} side @param {string} letter */
export function pieceOf(side, letter) {
  return side === "white" ? letter.toUpperCase() : letter.toLowerCase();
}

/** @param {string} piece */
export function pieceName(piece) {
  return `${sideOf(piece)} ${NAMES[piece.toLowerCase()]}`;
}

/** @param {string} piece */
export function pieceImage(piece) {
  return svg(
    "svg",
    { class: `piece ${sideOf(piece)}`, viewBox: "0 0 100 100", "aria-hidden": "true" },
    svg("use", { href: `#piece-${NAMES[piece.toLowerCase()]}` }),
  );
}
