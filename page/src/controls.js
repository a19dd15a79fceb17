// The buttons and keys that work in every mode.

import { byId, onClick } from "./dom.js";
import { activeMode, switchTo } from "./modes.js";
import { flip, shownPosition } from "./position.js";
import { showRules } from "./rulescard.js";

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

/** @param {(ply: number) => number} destination */
function stepping(destination) {
  return () => activeMode()?.goTo(Math.max(0, destination(shownPosition()?.ply ?? 0)));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const inField =
    event.target instanceof Element && event.target.matches("input, textarea, select");
  const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
  if (inField || isTaken || document.querySelector("dialog[open]")) return;
  const target = event.key === "m" ? "typed-move" : KEYS[event.key];
  if (!target || !byId(target).offsetParent) return;
  event.preventDefault();
  if (event.key === "m") byId(target).focus();
  else byId(target).click();
}

export function setUpControls() {
  const steps = {
    first: stepping(() => 0),
    previous: stepping((ply) => ply - 1),
    next: stepping((ply) => ply + 1),
    last: stepping(() => Infinity),
  };
  for (const [id, step] of Object.entries(steps)) onClick(id, step);
  onClick("flip", flip);
  onClick("open-rules", showRules);
  document.addEventListener("keydown", onKey);
  for (const tab of document.querySelectorAll("[data-tab]")) {
    tab.addEventListener("click", () =>
      switchTo(tab.getAttribute("data-tab") ?? "", shownPosition()?.ply),
    );
  }
  // Forms here are read by scripts, and never sent anywhere.
  document.addEventListener("submit", (event) => {
    if (event.target instanceof HTMLFormElement && event.target.method !== "dialog") {
      event.preventDefault();
    }
  });
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
    dialog.addEventListener("pointerdown", (event) => event.target === dialog && dialog.close());
  }
}
