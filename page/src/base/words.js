// Names and numbers as the page writes them.

/** @import { Side } from "../types.js" */

/** @type {readonly Side[]} */
export const SIDES = ["white", "black"];

/** @param {Side} side @returns {Side} */
export function opponent(side) {
  return side === "white" ? "black" : "white";
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {number} amount Of expected score, written in percentage points. */
export function points(amount) {
  return (100 * amount).toFixed(1);
}

/** @param {number} expect An expected score, from 0 to 1. */
export function percent(expect) {
  return `${points(expect)}%`;
}

/** @param {number} change A change in expected score, written in percentage points. */
export function signed(change) {
  const size = points(Math.abs(change));
  if (size === "0.0") return size;
  return (change < 0 ? "−" : "+") + size;
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {(string | null | false | undefined)[]} parts Those that are missing are left out. */
export function sentences(...parts) {
  return parts.filter(Boolean).join(" ");
}

/** @param {string[]} messages The first few, each on a line. */
export function listed(messages) {
  const shown = messages.slice(0, 3).map(capital);
  const rest = messages.length - shown.length;
  return [...shown, ...(rest ? [`And ${rest} more.`] : [])].join("\n");
}

/** The day in the user's time zone, as PGN writes it. */
export function today(now = new Date()) {
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join(".");
}
