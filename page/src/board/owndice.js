// Entering what the players' own dice show, by click or by number key.

/** @import { GameView, Side } from "../types.js" */
import { button, byId, html, isTextField } from "../base/dom.js";
import { onEscape } from "../base/escape.js";
import { waitFor } from "../base/task.js";
import { FACES, face } from "./dice.js";
import { offer } from "./dicepanel.js";
import { hasHand } from "./gestures.js";

/** @type {number[]} Dice that were typed before they were asked for. */
let early = [];
/** @type {((value: number) => void) | undefined} */
let take;

export function forgetEarlyDice() {
  early = [];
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
  else if (!hasHand()) early.push(Number(key));
}

/** @param {AbortSignal} signal Until this, number keys are dice. */
export function listenForDice(signal) {
  forgetEarlyDice();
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
      if (entered.length === view.dice) done(entered.join(""));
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
