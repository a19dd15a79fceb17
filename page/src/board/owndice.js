// Entering what the players' own dice show, by click or by number key.

/** @import { GameView, Side } from "../types.js" */
import { button, byId, html, isTextField } from "../base/dom.js";
import { onEscape } from "../base/escape.js";
import { notify } from "../base/notice.js";
import { waitFor } from "../base/task.js";
import { FACES, face } from "./dice.js";
import { offer } from "./dicepanel.js";
import { hasEarlyMoves } from "./early.js";
import { hasHand } from "./gestures.js";

/** @type {number[]} Dice that were typed before they were asked for. */
const early = [];
/** @type {((value: number) => void) | undefined} */
let take;

/** Whether the next thing to be entered is a roll, so that dice may be typed ahead. */
let isRollNext = false;

/** @param {number[]} dice */
function refuse(dice) {
  if (dice.length === 0) return;
  const advice = "To put a roll right, take it back first.";
  notify(`${dice.join(" ")} was not entered: no roll was being asked for. ${advice}`);
}

export function dropEarlyDice() {
  refuse(early.splice(0));
}

/** A person is to move, and whatever dice they type after that are the next roll. */
export function expectRollAfterMove() {
  if (!hasEarlyMoves()) dropEarlyDice();
  isRollNext = true;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { target, key } = event;
  // No move starts with such a digit, so in the empty move box it is a die.
  const isTyping = isTextField(target) && !target.matches("#typed-move:placeholder-shown");
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  if (isTyping || isShortcut || document.querySelector("dialog[open]")) return;
  if (!FACES.includes(Number(key))) return;
  event.preventDefault();
  if (take) take(Number(key));
  else if (isRollNext && !hasHand()) early.push(Number(key));
  else refuse([Number(key)]);
}

/** @param {AbortSignal} signal Until this, number keys are dice. */
export function listenForDice(signal) {
  expectRollAfterMove();
  document.addEventListener("keydown", onKey, { signal });
}

/**
 * Asks for a roll, one die at a time.
 * @param {GameView} view
 * @param {Side} side
 * @param {AbortSignal} signal
 * @param {(count: number) => void} onEntry Hears how many dice have been entered.
 * @returns {Promise<string>}
 */
export function askRoll(view, side, signal, onEntry) {
  return waitFor(signal, (done) => {
    /** @type {number[]} */
    const entered = [];
    const draw = () => {
      const cube = (/** @type {number | undefined} */ value) =>
        html(
          "span",
          { class: value ? "cube" : "cube blank" },
          value ? face(value, view.faces, side) : null,
        );
      byId("dice").replaceChildren(
        ...Array.from({ length: view.dice }, (_, at) => cube(entered[at])),
      );
      onEntry(entered.length);
    };
    const enter = (/** @type {number} */ value) => {
      entered.push(value);
      draw();
      if (entered.length < view.dice) return;
      isRollNext = false;
      dropEarlyDice();
      done(entered.join(""));
    };
    const keys = FACES.map((value) => {
      const attributes = { class: "die-key", "aria-label": `Die shows ${value}` };
      return button(attributes, () => enter(value), face(value, view.faces, side));
    });
    byId("offers").replaceChildren(...keys);
    take = enter;
    queueMicrotask(() => take === enter && early.splice(0, view.dice).forEach(enter));
    const withdraw = onEscape(() => {
      const hadAny = entered.splice(0).length > 0;
      draw();
      return hadAny;
    });
    return () => {
      take = undefined;
      withdraw();
      offer({});
    };
  });
}
