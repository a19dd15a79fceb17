// Small things as JSON in the browser's simple storage, which may be full, switched off or hold anything.

import { isEmbedded } from "./links.js";

/** @typedef {"localStorage" | "sessionStorage"} Area */

const PREFIX = "aleator.";
/** A board in someone else's page neither sees the reader's games nor adds to them. */
export const IS_APART = isEmbedded(location.hash);

/** @type {Record<Area, Map<string, string | null>>} What could not be stored is held here. */
const unsaved = { localStorage: new Map(), sessionStorage: new Map() };

/** @param {Area} area @param {string} key */
export function storedText(area, key) {
  if (IS_APART || unsaved[area].has(key)) return unsaved[area].get(key) ?? null;
  try {
    return window[area].getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/**
 * @param {Area} area
 * @param {string} key
 * @returns {any} `null` if nothing readable is there.
 */
export function read(area, key) {
  try {
    return JSON.parse(storedText(area, key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Whatever could not be stored before is tried again.
 * @param {Area} area
 * @param {string} key
 * @param {unknown} value `null` removes the entry.
 * @returns {boolean} Whether it will outlast a reload.
 */
export function write(area, key, value) {
  const held = unsaved[area].set(key, value === null ? null : JSON.stringify(value));
  if (IS_APART) return false;
  for (const name of new Set([key, ...held.keys()])) {
    try {
      const json = held.get(name);
      if (json) window[area].setItem(PREFIX + name, json);
      else window[area].removeItem(PREFIX + name);
      held.delete(name);
    } catch {
      break;
    }
  }
  return !held.has(key);
}

/** @param {string} start */
export function lastingKeys(start) {
  const keys = new Set(unsaved.localStorage.keys());
  try {
    const stored = IS_APART ? [] : Object.keys(localStorage);
    for (const key of stored) if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
  } catch {
    // Storage is switched off, so all that there is is held here.
  }
  return [...keys].filter((key) => key.startsWith(start) && unsaved.localStorage.get(key) !== null);
}

/** @param {(key: string) => void} listener Hears of each entry that another tab changes. */
export function onChangeElsewhere(listener) {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX) && !IS_APART) listener(key.slice(PREFIX.length));
  });
}
