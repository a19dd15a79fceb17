// Names and numbers as the page writes them.

/** @import { Side } from "./types.js" */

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
