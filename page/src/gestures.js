// Turns mouse, touch and keys into presses and releases on places: squares, and pieces off the board.

import { mark } from "./board.js";
import { byId } from "./dom.js";
import { pieceImage } from "./pieces.js";

/**
 * What gestures mean at present. A click is a press and a release on the same place.
 * @typedef {object} Hand
 * @property {(place: string) => string | undefined} press Gives the piece to drag, if any.
 * @property {(from: string, to: string | undefined) => boolean} release Whether the piece moves.
 */

const DRAG_THRESHOLD_PX = 4;

/** @type {Hand | null} */
let hand = null;
/** @type {{ from: string, piece: string, x: number, y: number, moving: boolean } | null} */
let drag = null;

/** @param {Hand | null} next */
export function setHand(next) {
  hand = next;
  if (drag) endDrag(false);
}

/** @param {EventTarget | null} target */
function placeOf(target) {
  const element = target instanceof Element ? target.closest("[data-place]") : null;
  return element?.getAttribute("data-place") ?? undefined;
}

/** @param {PointerEvent} event */
function placeUnder(event) {
  return placeOf(document.elementFromPoint(event.clientX, event.clientY));
}

/** @param {boolean} staysLifted A piece that moves is hidden until the new position arrives. */
function endDrag(staysLifted) {
  drag = null;
  byId("dragged").replaceChildren();
  mark("hovered", []);
  if (!staysLifted) mark("lifted", []);
}

/** @param {PointerEvent} event */
function onDown(event) {
  const from = placeOf(event.target);
  if (!from || event.button !== 0 || !event.isPrimary) return;
  const piece = hand?.press(from);
  if (piece) drag = { from, piece, x: event.clientX, y: event.clientY, moving: false };
}

/** @param {PointerEvent} event */
function onMove(event) {
  if (!drag || !event.isPrimary) return;
  const [{ clientX: x, clientY: y }, dragged] = [event, byId("dragged")];
  if (!drag.moving) {
    if (Math.hypot(x - drag.x, y - drag.y) < DRAG_THRESHOLD_PX) return;
    drag.moving = true;
    dragged.style.width = `${byId("squares").clientWidth / 8}px`;
    dragged.replaceChildren(pieceImage(drag.piece));
    mark("lifted", [drag.from]);
  }
  dragged.style.translate = `calc(${x}px - 50%) calc(${y}px - 50%)`;
  mark("hovered", [placeUnder(event) ?? ""]);
}

/** @param {PointerEvent} event */
function onUp(event) {
  if (!drag || !event.isPrimary) return;
  const { from, moving } = drag;
  const to = moving ? placeUnder(event) : from;
  drag = null;
  mark("landed", moving && to ? [to] : []);
  const moves = hand?.release(from, to) ?? false;
  if (!moves) mark("landed", []);
  endDrag(moves);
}

/** @param {MouseEvent} event A click that no pointer made comes from a key or a screen reader. */
function onKeyClick(event) {
  const place = placeOf(event.target);
  const byPointer = event.detail > 0;
  if (place && !byPointer && hand?.press(place)) hand.release(place, place);
}

export function setUpGestures() {
  document.addEventListener("pointerdown", onDown);
  document.addEventListener("pointermove", onMove);
  document.addEventListener("pointerup", onUp);
  document.addEventListener("pointercancel", () => endDrag(false));
  document.addEventListener("click", onKeyClick);
  // A square that took the focus from a click would take the arrow keys from the move list.
  document.addEventListener("mousedown", (event) => {
    if (!placeOf(event.target)) return;
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
}
