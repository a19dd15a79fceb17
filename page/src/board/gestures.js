// Turns mouse, touch and keys into taps and drags on places: squares, and pieces off the board.

import { byId } from "../base/dom.js";
import { pieceImage } from "../game/pieces.js";
import { mark } from "./board.js";

/**
 * What gestures mean at present. Nothing is moved until the pointer is lifted, since a finger that
 * comes down may only mean to scroll.
 * @typedef {object} Hand
 * @property {(place: string) => string | undefined} grab Gives the piece to drag, if any.
 * @property {(place: string) => void} tap Follows a grab that went nowhere.
 * @property {(from: string, to: string | undefined) => boolean} drop Whether the piece moves.
 */

const DRAG_THRESHOLD_PX = 4;

/** @type {Hand | null} */
let hand = null;
/** @type {Hand | null} What gestures mean while no move is being asked for. */
let idleHand = null;
/** @type {{ from: string, piece?: string, x: number, y: number, moving: boolean } | null} */
let drag = null;

/** @param {Hand | null} next A piece that was picked up early stays in the hand. */
export function setHand(next) {
  if (drag && hand) endDrag(false);
  hand = next;
}

/** @param {Hand} next */
export function setIdleHand(next) {
  idleHand = next;
}

function handNow() {
  return hand ?? idleHand;
}

export function hasHand() {
  return hand !== null;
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
export function endDrag(staysLifted) {
  drag = null;
  byId("dragged").replaceChildren();
  mark("hovered", []);
  if (!staysLifted) mark("lifted", []);
}

/** @param {PointerEvent} event */
function onDown(event) {
  const from = placeOf(event.target);
  if (!from || event.button !== 0 || !event.isPrimary) return;
  drag = { from, piece: handNow()?.grab(from), x: event.clientX, y: event.clientY, moving: false };
}

/** @param {PointerEvent} event */
function onMove(event) {
  if (!drag?.piece || !event.isPrimary) return;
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
  const [{ from, moving }, to] = [drag, placeUnder(event)];
  const isDrop = moving && to !== from;
  drag = null;
  if (to === from) handNow()?.tap(from);
  mark("landed", isDrop && to ? [to] : []);
  const moves = isDrop && Boolean(handNow()?.drop(from, to));
  if (!moves) mark("landed", []);
  endDrag(moves);
}

/** @param {MouseEvent} event A click that no pointer made comes from a key or a screen reader. */
function onKeyClick(event) {
  const place = placeOf(event.target);
  if (!place || event.detail > 0) return;
  handNow()?.grab(place);
  handNow()?.tap(place);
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
