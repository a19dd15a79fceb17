// Which exercises are solved, and in which there has been help since they were last set.

import { readSolved } from "./formats.js";
import { read, write } from "./local.js";

/** @param {"solved" | "aided"} name */
function keys(name) {
  try {
    return new Set(readSolved(read("localStorage", name), name));
  } catch {
    return new Set();
  }
}

/** @returns {Set<string>} */
export function solvedExercises() {
  return keys("solved");
}

/** @param {string[]} more @returns {boolean} Whether the browser has stored them. */
export function markSolved(more) {
  return write("localStorage", "solved", [...new Set([...keys("solved"), ...more])]);
}

/** @param {string} key */
export function isAided(key) {
  return keys("aided").has(key);
}

/** @param {string} key @param {boolean} hasHadHelp */
export function markAided(key, hasHadHelp) {
  const others = [...keys("aided")].filter((other) => other !== key);
  write("localStorage", "aided", hasHadHelp ? [...others, key] : others);
}
