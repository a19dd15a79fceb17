// What the Escape key would call off, the latest first.

/** @type {(() => boolean)[]} */
const pending = [];

/**
 * @param {() => boolean} callOff Says whether there was anything to call off.
 * @returns {() => void} Withdraws it.
 */
export function onEscape(callOff) {
  pending.unshift(callOff);
  return () => void pending.splice(pending.indexOf(callOff), 1);
}

export function callOffLatest() {
  return [...pending].some((callOff) => callOff());
}
