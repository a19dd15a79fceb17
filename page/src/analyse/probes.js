// Closer looks at the position being analysed: a rollout, the chance of a mate, and a diagram.

/** @import { DiagramAnswer, MateAnswer, RolloutAnswer } from "../types.js" */
/** @import { Subject } from "./analysis.js" */
import { byId, download, html } from "../base/dom.js";
import { capital, counted, percent, points } from "../base/words.js";
import { call } from "../game/api.js";
import { upTo } from "../game/lines.js";
import { currentGame, currentLine, currentPlace } from "../storage/store.js";

/** @param {string} title */
export function showProbeRunning(title) {
  showTable(title, []);
  byId("probing").hidden = false;
  byId("analysis").scrollIntoView({ block: "start" });
}

export function showProbeStopped() {
  byId("probing").hidden = true;
  if (!byId("probe").querySelector("tr")) byId("probe").replaceChildren();
}

/** @param {string} caption @param {string[][]} rows @param {string} verdict */
export function showTable(caption, rows, verdict = "") {
  const cells = (/** @type {string[]} */ [heading, ...rest]) => [
    html("th", { scope: "row" }, heading),
    ...rest.map((text) => html("td", {}, text)),
  ];
  const body = rows.map((row) => html("tr", {}, ...cells(row)));
  const table = html("table", {}, html("caption", {}, caption), ...body);
  byId("probe").replaceChildren(html("p", { class: "finding" }, verdict), table);
}

/** @param {RolloutAnswer} found */
function verdictOf({ moves }) {
  const close = [moves[0], ...moves.filter(({ rival }) => rival)].map(({ san }) => san);
  if (close.length === 1) return `${close[0]} is the best of these.`;
  return `${new Intl.ListFormat("en-GB").format(close)} are too close to tell apart.`;
}

/** @param {{ expect: number, margin: number }} value */
function score({ expect, margin }) {
  return `${percent(expect)} ± ${points(margin)}`;
}

/** @param {Subject} subject @param {string[][]} turns @param {AbortSignal} signal */
export async function rollOut({ view, ply, line, roll }, turns, signal) {
  /** @param {RolloutAnswer} found */
  const show = (found, lead = "So far, ") => {
    const rows = found.moves.map((move, index) => {
      const gap = `${points(move.behind)} ± ${points(move.behindMargin)} behind`;
      return [move.san, score(move), index ? gap : "ahead"];
    });
    const caption = `Played out ${counted(found.games, "time")}, with margins of 95%`;
    const whole = [[capital(view.positions[ply].turn), score(found)]];
    showTable(caption, roll ? rows : whole, rows.length > 1 ? lead + verdictOf(found) : "");
  };
  show(await call("rollout", { line, roll, turns }, signal, show), "");
}

/** @param {Subject} subject @param {AbortSignal} signal */
export function solveMate({ view, ply, line, roll }, signal) {
  const caption = `${capital(view.positions[ply].turn)}'s exact chance to win`;
  return call("mate", { line, roll }, signal, (/** @type {MateAnswer} */ { mates }) => {
    const rows = mates.map(({ within, fraction, chance, keys }) => {
      const worth = { 0: "none", 1: "certain" }[fraction] ?? `${fraction} (${percent(chance)})`;
      return [`In ${counted(within, "turn")}`, worth, keys.slice(0, 3).join(", ")];
    });
    showTable(caption, rows.length ? rows : [["It would take too long to work out"]]);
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
