// JSON in the browser's storage, which may be full, switched off or hold anything.

import { notify } from "./notice.js";

/** @typedef {"localStorage" | "sessionStorage"} Area */

const PREFIX = "aleator.";
let hasWarned = false;

/**
 * @param {Area} area
 * @param {string} key
 * @returns {any} `null` if nothing readable is there.
 */
export function read(area, key) {
  try {
    return JSON.parse(window[area].getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {Area} area
 * @param {string} key
 * @param {unknown} value `null` removes the entry.
 */
export function write(area, key, value) {
  try {
    if (value === null) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    if (hasWarned) return;
    hasWarned = true;
    notify(
      "The browser's storage is full or switched off, so a reload would lose this game. " +
        "Under Games you can save it as PGN, or delete old ones.",
      "warning",
    );
  }
}

/** @param {string} start */
export function lastingKeys(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
