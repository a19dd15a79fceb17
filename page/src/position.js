// Everything that shows a position: the board, the players with their reserves, and the bar.

/** @import { Side, GameView } from "./types.js" */
/** @import { Annotator } from "./movelist.js" */
/** @import { Setup } from "./notation.js" */
import { showArrows } from "./arrows.js";
import { mark, orient, setMen } from "./board.js";
import { byId, html, refill, typed } from "./dom.js";
import { activeMode } from "./modes.js";
import { listMoves, pointAt } from "./movelist.js";
import { isSquare, readFen, readMove } from "./notation.js";
import { pieceImage, pieceName, pieceOf } from "./pieces.js";
import { currentGame, heading, saveGame } from "./savedgames.js";
import { SIDES, opponent, percent } from "./words.js";

/** @type {{ view: GameView, ply: number, annotate?: Annotator } | undefined} */
let shown;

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

function seatPlayers() {
  const { bottom, line } = currentGame();
  const { players } = heading(activeMode()?.line() ?? line);
  orient(bottom);
  byId("position").dataset.bottom = bottom;
  for (const side of SIDES) byId(`${side}-name`).textContent = players[side].name;
}

export function flip() {
  currentGame().bottom = opponent(currentGame().bottom);
  saveGame();
  seatPlayers();
  showArrows();
}

/**
 * Shows pieces with no history behind them.
 * @param {Setup} setup
 */
export function showSetup({ men, reserves, turn }) {
  seatPlayers();
  setMen(men);
  showArrows([]);
  for (const name of ["last", "last-spell", "check"]) mark(name, []);
  for (const side of SIDES) {
    byId(`${side}-seat`).classList.toggle("to-move", side === turn);
    refill(byId(`${side}-reserve`), reserveButtons(side, reserves ?? ""));
  }
}

/** @param {GameView} view @param {number} ply */
function markLastMove(view, ply) {
  const index = view.played.findLastIndex(({ step }, at) => at < ply && step.move);
  const last = view.played[index];
  if (!last?.step.move) return;
  const { from, to } = readMove(last.step.move, view.positions[index].turn);
  mark(last.spell ? "last-spell" : "last", [from, to].filter(isSquare));
}

/**
 * Shows the position after `ply` steps of a line.
 * @param {GameView} view
 * @param {number} ply
 * @param {Annotator} [annotate]
 */
export function showPly(view, ply, annotate) {
  if (view !== shown?.view || annotate !== shown.annotate) listMoves(view, annotate);
  shown = { view, ply, annotate };
  const { fen, check } = view.positions[ply];
  showSetup(readFen(fen));
  markLastMove(view, ply);
  mark("check", check ? [check] : []);
  pointAt(ply - 1);
  byId("variant-name").textContent = view.title;
  typed("fen", HTMLInputElement).value = fen;
  for (const id of ["first", "previous"]) typed(id, HTMLButtonElement).disabled = ply === 0;
  for (const id of ["next", "last"]) {
    typed(id, HTMLButtonElement).disabled = ply === view.played.length;
  }
}

/** @param {number} white White's expected score. */
export function showChance(white) {
  const bar = byId("chance");
  bar.style.setProperty("--white", String(white));
  bar.setAttribute("aria-valuenow", (100 * white).toFixed(1));
  bar.title = `White ${percent(white)}, Black ${percent(1 - white)}`;
}
