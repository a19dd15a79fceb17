// The one history of what has been edited in this tab, with undo and redo.

import { byId, enable, isTextField, onClick } from "../base/dom.js";
import { clearNotices, notify } from "../base/notice.js";
import { messageOf } from "../base/task.js";
import { capital, sentences } from "../base/words.js";

/**
 * @typedef {object} Edit
 * @property {string} name To follow "Undo".
 * @property {() => unknown} undo
 * @property {() => unknown} redo
 * @property {unknown} [owner] What it belongs to, if it does not outlast that.
 */

const WAYS = /** @type {const} */ (["undo", "redo"]);

/** @type {Record<"undo" | "redo", Edit[]>} The next to be undone or redone is last. */
const stacks = { undo: [], redo: [] };
/** Undoing may have to fetch a game. Presses that come meanwhile wait their turn. */
let turn = Promise.resolve();

function showButtons() {
  for (const way of WAYS) {
    const next = stacks[way].at(-1);
    enable(byId(way), Boolean(next));
    byId(way).title = sentences(capital(way), next?.name);
  }
}

/** @param {Edit} edit One that has just been made. */
export function record(edit) {
  stacks.undo.push(edit);
  stacks.redo = [];
  showButtons();
}

/** @param {Edit} edit */
export function isLatest(edit) {
  return stacks.undo.at(-1) === edit && stacks.redo.length === 0;
}

/** @param {unknown} owner */
export function forgetEditsOf(owner) {
  stacks.undo = stacks.undo.filter((edit) => edit.owner !== owner);
  stacks.redo = stacks.redo.filter((edit) => edit.owner !== owner);
  showButtons();
}

/**
 * @param {"undo" | "redo"} way
 * @param {Edit} [wanted] By default the next.
 */
export function travel(way, wanted) {
  const go = async () => {
    const edit = wanted ?? stacks[way].at(-1);
    if (!edit || !stacks[way].includes(edit)) return notify(`There is nothing to ${way}.`);
    stacks[way].splice(stacks[way].indexOf(edit), 1);
    stacks[way === "undo" ? "redo" : "undo"].push(edit);
    showButtons();
    clearNotices();
    await edit[way]();
  };
  turn = turn.then(go).catch((error) => notify(messageOf(error), "error"));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
  // Other boxes hold no part of a game, and keep the browser's own undo.
  const isOwn = isTextField(event.target) && event.target.id !== "comment" && event.target.value;
  if ((key !== "z" && key !== "y") || isOwn || document.querySelector("dialog[open]:not(#games)")) {
    return;
  }
  event.preventDefault();
  travel(key === "y" || event.shiftKey ? "redo" : "undo");
}

export function setUpHistory() {
  for (const way of WAYS) {
    onClick(way, () => travel(way));
  }
  document.addEventListener("keydown", onKey);
  showButtons();
}
