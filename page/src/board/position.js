// Everything that shows a position: the board, the players with their reserves, the FEN and the bar.

/** @import { GameView, SavedGame, Side } from "../types.js" */
/** @import { Setup } from "../game/notation.js" */
import { byId, html, refill, typed } from "../base/dom.js";
import { SIDES, percent } from "../base/words.js";
import { isSquare, readFen, readMove } from "../game/notation.js";
import { pieceImage, pieceName, pieceOf } from "../game/pieces.js";
import { showArrows } from "./arrows.js";
import { mark, orient, setMen } from "./board.js";
import { turnStart } from "./dicepanel.js";
import { meetVariant } from "../game/variants.js";

/** @type {{ view: GameView, ply: number } | undefined} */
let shown;
let shownFen = "";
/** @type {(view: GameView, ply: number) => void} */
let onShow = () => {};

/** @param {typeof onShow} listener Hears of each position before it is shown. */
export function onPositionShown(listener) {
  onShow = listener;
}

/** The line and the ply that the board last showed. */
export function shownPosition() {
  return shown;
}

/** @param {Side} side @param {string} reserves */
function reserveButtons(side, reserves) {
  return [..."qrbnp"].flatMap((letter) => {
    const piece = pieceOf(side, letter);
    const count = [...reserves].filter((held) => held === piece).length;
    const attributes = {
      type: "button",
      class: "held",
      "data-place": piece,
      "data-key": piece,
      "data-count": count > 1 && count,
      "aria-label": `${pieceName(piece)}, ${count} in reserve`,
    };
    return count ? [html("button", attributes, pieceImage(piece))] : [];
  });
}

/** @param {Side} bottom */
export function turnBoard(bottom) {
  orient(bottom);
  byId("position").dataset.bottom = bottom;
  showArrows();
}

/** @param {Pick<SavedGame, "players" | "bottom">} game */
export function seatPlayers({ players, bottom }) {
  turnBoard(bottom);
  for (const side of SIDES) byId(`${side}-name`).textContent = players[side].name;
}

/** @param {string} fen The box is left alone while it is being typed in. */
export function showFen(fen = shownFen) {
  const box = typed("fen", HTMLInputElement);
  const isEdited = box === document.activeElement && box.value !== shownFen;
  shownFen = fen;
  if (isEdited) return;
  if (box.value !== fen) box.value = fen;
  byId("fen-error").textContent = "";
}

/** @param {string} message Why the FEN in the box will not do. */
export function refuseFen(message) {
  byId("fen-error").textContent = message;
  byId("fen-form").scrollIntoView({ block: "nearest" });
}

/**
 * Shows pieces with no history behind them.
 * @param {Setup} setup
 */
export function showSetup({ men, reserves, turn }) {
  setMen(men);
  showArrows([]);
  for (const name of ["last", "last-spell", "check"]) mark(name, []);
  document.body.classList.toggle("has-reserves", reserves !== null);
  for (const side of SIDES) {
    byId(`${side}-seat`).classList.toggle("to-move", side === turn);
    refill(byId(`${side}-reserve`), reserveButtons(side, reserves ?? ""));
  }
}

/**
 * Marks the last move, and any others of its turn.
 * @param {GameView} view
 * @param {number} ply
 */
function markLastMoves(view, ply) {
  const index = view.played.findLastIndex(({ step }, at) => at < ply && step.move);
  if (index < 0) return;
  const squares = view.played.slice(turnStart(view, index), index + 1).flatMap(({ step }) => {
    const { from, to } = readMove(step.move ?? "", view.positions[index].turn);
    return [from, to].filter(isSquare);
  });
  mark(view.played[index].spell ? "last-spell" : "last", squares);
}

/**
 * Shows the position after `ply` steps of a line.
 * @param {GameView} view
 * @param {number} ply
 */
export function showPly(view, ply) {
  onShow(view, ply);
  shown = { view, ply };
  meetVariant(view.house);
  const { fen, check } = view.positions[ply];
  showSetup(readFen(fen));
  markLastMoves(view, ply);
  mark("check", check ? [check] : []);
  showFen(fen);
  byId("variant-name").textContent = view.title;
}

/** @param {number} white White's expected score. */
export function showChance(white) {
  const bar = byId("chance");
  bar.style.setProperty("--white", String(white));
  bar.setAttribute("aria-valuenow", (100 * white).toFixed(1));
  bar.title = `White ${percent(white)}, Black ${percent(1 - white)}`;
}
