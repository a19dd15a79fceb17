// The spelling of FEN and of moves. Whether either is legal is the engine's business.

/** @import { Side } from "../types.js" */
import { pieceOf } from "./pieces.js";

/**
 * @typedef {object} Setup
 * @property {Map<string, string>} men The piece on each square.
 * @property {string | null} reserves `null` in a game that has none.
 * @property {Side} turn
 * @property {string} castling
 * @property {string} enPassant
 * @property {string} counters The halfmove clock and the move number.
 * @property {string} midTurn The seventh field, which says how far a turn has got; or nothing.
 */

export const FILES = "abcdefgh";

/** Every square, in the order of FEN: a8 to h1. */
export const SQUARES = [..."87654321"].flatMap((rank) => [...FILES].map((file) => file + rank));

/**
 * Reads a FEN as the engine writes it.
 * @param {string} fen
 * @returns {Setup}
 */
export function readFen(fen) {
  const [first, turn, castling = "-", enPassant = "-", ...rest] = fen.split(" ");
  const [clock = "0", number = "1", midTurn = ""] = rest;
  const [placement, reserves = null] = first.split(/[[\]]/);
  const cells = placement.replaceAll("/", "").replace(/\d/g, (gap) => ".".repeat(Number(gap)));
  const men = new Map();
  SQUARES.forEach((square, index) => cells[index] !== "." && men.set(square, cells[index]));
  const counters = `${clock} ${number}`;
  return {
    men,
    reserves,
    turn: turn === "w" ? "white" : "black",
    castling,
    enPassant,
    counters,
    midTurn,
  };
}

/** @param {Setup} setup */
export function writeFen({ men, reserves, turn, castling, enPassant, counters, midTurn }) {
  const cells = SQUARES.map((square) => men.get(square) ?? ".").join("");
  const placement = cells.replace(/.{8}(?=.)/g, "$&/").replace(/\.+/g, (gap) => `${gap.length}`);
  const held = reserves === null ? "" : `[${reserves}]`;
  return `${placement}${held} ${turn[0]} ${castling || "-"} ${enPassant} ${counters} ${midTurn}`.trim();
}

/**
 * Whether text is meant as one position, however badly: a FEN by itself, or in a label, a tag or a
 * web address.
 * @param {string} text
 */
export function looksLikeFen(text) {
  const line = text.trim();
  const isRecord = /[\r\n]|^\{|"\s*\]\s*\S/.test(line);
  return !isRecord && /^([^\s/:]+\/){3}|([1-8pnbrqk]{1,9}(\/|%2F)){4}/i.test(line);
}

/** @param {string} place A square, or a piece's letter for one off the board. */
export function isSquare(place) {
  return place.length === 2;
}

/**
 * The parts of a move such as `e7e8q`. A drop comes from the letter of its piece.
 * @param {string} move
 * @param {Side} side
 */
export function readMove(move, side) {
  const from = move[1] === "@" ? pieceOf(side, move[0]) : move.slice(0, 2);
  return { from, to: move.slice(2, 4), promotion: move.slice(4) };
}
