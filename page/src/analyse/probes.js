// Closer looks at the position being analysed: a rollout, the chance of a mate, and a diagram.

/** @import { DiagramAnswer, MateAnswer, RolloutAnswer } from "../types.js" */
/** @import { Subject } from "./analysis.js" */
import { byId, download, html } from "../base/dom.js";
import { capital, counted, percent, points } from "../base/words.js";
import { call } from "../game/api.js";
import { upTo } from "../game/lines.js";
import { currentGame, currentLine, currentPlace } from "../storage/store.js";

/** @param {string} caption @param {string[][]} rows */
function showTable(caption, rows) {
  const cells = (/** @type {string[]} */ [heading, ...rest]) => [
    html("th", { scope: "row" }, heading),
    ...rest.map((text) => html("td", {}, text)),
  ];
  const body = rows.map((row) => html("tr", {}, ...cells(row)));
  byId("probe").replaceChildren(html("table", {}, html("caption", {}, caption), ...body));
}

/** @param {Subject} subject @param {AbortSignal} signal */
export function rollOut({ view, ply, line, roll }, signal) {
  const side = capital(view.positions[ply].turn);
  showTable("Playing the position out…", []);
  return call("rollout", { line, roll }, signal, (/** @type {RolloutAnswer} */ found) => {
    const score = (/** @type {{ expect: number, margin: number }} */ { expect, margin }) =>
      `${percent(expect)} ± ${points(margin)}`;
    const rows = found.moves.map((move, index) => {
      const gap = `${points(move.behind)} ± ${points(move.behindMargin)} behind`;
      return [move.san, score(move), index ? gap : "best"];
    });
    const caption = `Played out ${counted(found.games, "time")}, with margins of 95%`;
    showTable(caption, roll ? rows : [[side, score(found)]]);
  });
}

/** @param {Subject} subject @param {AbortSignal} signal */
export function solveMate({ view, ply, line, roll }, signal) {
  const caption = `${capital(view.positions[ply].turn)}'s exact chance to win`;
  showTable(`${caption}…`, []);
  return call("mate", { line, roll }, signal, (/** @type {MateAnswer} */ { mates }) => {
    const rows = mates.map(({ within, fraction, chance, keys }) => {
      const worth = { 0: "none", 1: "certain" }[fraction] ?? `${fraction} (${percent(chance)})`;
      return [`In ${counted(within, "turn")}`, worth, keys.slice(0, 3).join(", ")];
    });
    showTable(rows.length ? caption : `${caption} would take too long to work out`, rows);
  });
}

/** @param {string | null} roll @param {AbortSignal} signal */
export async function saveDiagram(roll, signal) {
  const line = upTo(currentLine(), currentPlace().length);
  const best = [...document.querySelectorAll(".arrow.best")];
  const arrows = best.map((arrow) => arrow.getAttribute("data-move"));
  /** @type {DiagramAnswer} */
  const { svg } = await call(
    "diagram",
    { line, roll, bottom: currentGame().bottom, arrows },
    signal,
  );
  download("diagram.svg", svg);
}
