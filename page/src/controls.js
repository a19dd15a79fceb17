// The buttons and keys that work in every mode.

/** @import { LineStep } from "./types.js" */
import { byId, isTextField, onClick } from "./base/dom.js";
import { callOffLatest } from "./base/escape.js";
import { clearNotices, notify } from "./base/notice.js";
import { goTo, modeName, switchTo } from "./board/modes.js";
import { stepsAhead } from "./board/place.js";
import { showFen, turnBoard } from "./board/position.js";
import { showRules } from "./dialogs/rulescard.js";
import { branchesOf, nodesAlong, stepsTo } from "./game/tree.js";
import { change, currentGame, currentPlace } from "./storage/store.js";

/** @type {Record<string, string>} The button that each key presses. */
const KEYS = {
  ArrowLeft: "previous",
  ArrowRight: "next",
  Home: "first",
  End: "last",
  f: "flip",
  h: "hint",
  t: "take-back",
  n: "open-new",
  "?": "open-rules",
};

/** The buttons that people press again and again. */
const REPEATABLE = ".steps button, #take-back, .die-key";

/** @type {Record<string, () => LineStep[]>} */
const STEPS = {
  first: () => [],
  previous: () => currentPlace().slice(0, -1),
  next: () => stepsAhead().slice(0, currentPlace().length + 1),
  last: stepsAhead,
};

function flip() {
  const bottom = byId("position").dataset.bottom === "white" ? "black" : "white";
  if (modeName() !== "learn") change((game) => (game.bottom = bottom));
  turnBoard(bottom);
}

/**
 * Goes to the next or the previous of the moves that were tried in place of the last one.
 * @param {number} direction
 */
function switchVariation(direction) {
  const { tree } = currentGame();
  const id = nodesAlong(tree, currentPlace()).at(-1);
  const tried = id === undefined ? [] : branchesOf(tree)(tree.nodes[id].parent);
  if (id === undefined || tried.length < 2) return false;
  goTo(stepsTo(tree, tried[(tried.indexOf(id) + direction + tried.length) % tried.length]));
  return true;
}

/** @param {EventTarget | null} target */
function escape(target) {
  if (callOffLatest()) return;
  if (!isTextField(target)) return clearNotices();
  target.blur();
  if (target.id === "fen") showFen();
  if (target.id === "typed-move") target.value = "";
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target } = event;
  const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
  if (isTaken || document.querySelector("dialog[open]")) return;
  if (key === "Escape") return escape(target);
  if (target instanceof Element && target.matches("input, textarea, select")) return;
  const direction = { ArrowUp: -1, ArrowDown: 1 }[key];
  if (direction && byId("next").offsetParent && switchVariation(direction)) event.preventDefault();
  const id = key === "m" ? "typed-move" : KEYS[key];
  if (!id || !byId(id).offsetParent) return;
  event.preventDefault();
  if (key === "m") byId(id).focus();
  else if (id in STEPS) step(id);
  else byId(id).click();
}

/** @param {string} id */
function step(id) {
  const steps = STEPS[id]();
  if (steps.length !== currentPlace().length) goTo(steps);
}

/**
 * A button that is off does nothing. Nor does the second half of a double click, which would act on
 * a position that the person has not seen, or press whatever the first has put under the pointer.
 */
function guardClicks() {
  /** @type {Element | null} */
  let first = null;
  /** @param {MouseEvent} event */
  const guard = (event) => {
    const pressed = event.target instanceof Element ? event.target.closest("button") : null;
    const isOff = pressed?.ariaDisabled === "true";
    if (event.detail < 2) first = pressed;
    const isRepeatable =
      pressed === first ? pressed?.matches(REPEATABLE) : pressed?.matches(".die-key");
    if (!pressed || (!isOff && (event.detail < 2 || isRepeatable))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (isOff && pressed.closest(".actions")) {
      notify(`“${pressed.ariaLabel ?? pressed.textContent?.trim()}” cannot be done just now.`);
    }
  };
  addEventListener("click", guard, { capture: true });
}

export function setUpControls() {
  for (const id of Object.keys(STEPS)) onClick(id, () => step(id));
  onClick("flip", flip);
  onClick("open-rules", showRules);
  document.addEventListener("keydown", onKey);
  guardClicks();
  for (const tab of document.querySelectorAll("[data-tab]")) {
    tab.addEventListener("click", () => switchTo(tab.getAttribute("data-tab") ?? ""));
  }
  // Forms here are read by scripts, and never sent anywhere.
  document.addEventListener("submit", (event) => {
    if (event.target instanceof HTMLFormElement && event.target.method !== "dialog") {
      event.preventDefault();
    }
  });
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
    dialog.addEventListener("mousedown", ({ target, detail }) => {
      if (target === dialog && detail < 2) dialog.close();
    });
  }
}
