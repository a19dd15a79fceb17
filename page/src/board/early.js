// Moves that are entered while none is being asked for. Those that go on with a turn are kept until
// the page is ready for them, and the others are refused in so many words.

/** @import { GameView } from "../types.js" */
/** @import { Hand } from "./gestures.js" */
import { byId, typed } from "../base/dom.js";
import { onEscape } from "../base/escape.js";
import { notify } from "../base/notice.js";
import { isSquare } from "../game/notation.js";
import { sideOf } from "../game/pieces.js";
import { mark, pieceAt } from "./board.js";
import { hasHand, setIdleHand } from "./gestures.js";
import { onPositionShown, shownPosition } from "./position.js";

/** @typedef {{ text: string } | { from: string, to: string }} Input */

/** @type {Input[]} */
let kept = [];
/** @type {number | undefined} The ply at which the turn in hand would go on. */
let nextPly;
/** @type {string | undefined} */
let picked;

/** @param {Input} input */
function spelt(input) {
  return "text" in input ? input.text : `${input.from}–${input.to}`;
}

/** @param {Input[]} inputs @param {string} reason Typed text goes back to its box. */
export function refuseInput(inputs, reason) {
  if (inputs.length === 0) return;
  notify(`${inputs.map(spelt).join(" ")} was not played: ${reason}.`);
  const texts = inputs.flatMap((input) => ("text" in input ? input.text : []));
  typed("typed-move", HTMLInputElement).value ||= texts.join(" ");
}

/** @param {string} reason */
export function dropEarlyMoves(reason) {
  nextPly = undefined;
  refuseInput(kept.splice(0), reason);
}

/** @param {number} ply A move has been entered, and its turn may go on at this ply. */
export function expectMoreAt(ply) {
  nextPly = ply;
}

/** @param {string} text The rest of a turn that was typed whole. */
export function keepTyped(text) {
  kept.unshift({ text });
}

export function hasEarlyMoves() {
  return kept.length > 0;
}

export function takeEarlyMove() {
  nextPly = undefined;
  return kept.shift();
}

/** @param {string | undefined} place */
function pick(place) {
  picked = place;
  mark("selected", place ? [place] : []);
}

/** The place of a piece that was picked up too early, and is still held. */
export function takePicked() {
  const place = picked;
  pick(undefined);
  return place;
}

/** @param {Input} input */
function receive(input) {
  if (nextPly === undefined) refuseInput([input], "no move was being asked for");
  else kept = [...kept, input];
}

/** @param {string} place */
export function pieceIn(place) {
  return place.length === 1 ? place : pieceAt(place);
}

/** @type {Hand} */
const idleHand = {
  grab(place) {
    const [piece, held] = [pieceIn(place), picked && pieceIn(picked)];
    if (!piece || (held && sideOf(held) !== sideOf(piece))) return undefined;
    pick(place);
    return piece;
  },
  tap: (place) => void (picked && place !== picked && idleHand.drop(picked, place)),
  drop(from, to) {
    pick(undefined);
    if (to && isSquare(to)) receive({ from, to });
    return false;
  },
};

/** @param {GameView} view @param {number} ply */
function follow(view, ply) {
  const { fen, roll } = view.positions[ply];
  const [goesOn, before] = [ply === nextPly && roll, shownPosition()];
  if (goesOn) return;
  dropEarlyMoves(ply === nextPly ? "the turn was over" : "the position has changed");
  if (picked && before?.view.positions[before.ply].fen !== fen) pick(undefined);
}

/** Empties the box for typing a move, and gives what was in it. */
export function takeTyped() {
  const box = typed("typed-move", HTMLInputElement);
  const text = box.value.trim();
  box.value = "";
  return text;
}

export function setUpEarlyMoves() {
  setIdleHand(idleHand);
  onPositionShown(follow);
  onEscape(() => Boolean(picked && takePicked()));
  byId("type-move").addEventListener("submit", () => {
    const text = !hasHand() && takeTyped();
    if (text) receive({ text });
  });
}
