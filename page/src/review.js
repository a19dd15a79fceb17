// Reviewing the game: what each roll was worth, and what each move cost.

/** @import { TurnReview, Mode, ReviewAnswer, ReviewProgress, PlayerSummary, GameView } from "./types.js" */
import { analyseGame } from "./analysis.js";
import { call, referee } from "./api.js";
import { showArrows } from "./arrows.js";
import { byId, download, html, onClick, typed } from "./dom.js";
import { recordOf } from "./games.js";
import { drawGraph, moveCursor } from "./graph.js";
import { currentGame } from "./savedgames.js";
import { showChance, showPly } from "./position.js";
import { Task } from "./task.js";
import { offer, recount, say } from "./dicepanel.js";
import { SIDES, capital, points, signed } from "./words.js";

/** @type {[string, (totals: PlayerSummary) => string][]} */
const ROWS = [
  ["Luck", (totals) => signed(totals.luck)],
  ["Cost of errors", (totals) => points(totals.loss)],
  ["Per unforced decision", (totals) => (100 * totals.loss_per_decision).toFixed(2)],
  ["Marked ?! · ? · ??", (t) => [t.inaccuracies, t.mistakes, t.blunders].join(" · ")],
];

const task = new Task();
/** @type {GameView | undefined} */
let view;
/** @type {ReviewAnswer | undefined} */
let report;
/** The request that `report` answers, so that coming back to an unchanged game costs nothing. */
let reportFor = "";
let ply = 0;

/** @param {number} at */
function judgedAt(at) {
  return report?.turns.find((turn) => turn.ply === at);
}

/** @param {number} at */
function marksOf(at) {
  const { mark, slip, fortune, luck } = judgedAt(at) ?? {};
  const marks = [];
  if (mark)
    marks.push(html("span", { class: "verdict-mark", "data-mark": mark, title: slip }, mark));
  if (fortune && luck) {
    const sign = (luck > 0 ? "▲" : "▼").repeat(/great|awful/.test(fortune) ? 2 : 1);
    const style = `luck-mark ${luck > 0 ? "good" : ""}`;
    marks.push(
      html("span", { class: style, role: "img", "aria-label": fortune, title: fortune }, sign),
    );
  }
  return marks;
}

/** @param {GameView} now @param {TurnReview} judged */
function explain(now, { best, bestSan, loss, luck, mark, slip, fortune, unforced }) {
  const { san, step, says } = now.played[ply - 1];
  const side = now.positions[ply - 1].turn;
  const remarks = [];
  if (now.dice) remarks.push(`${capital(fortune ?? "luck")}: ${signed(luck)}.`);
  if (best && step.move && loss > 0) {
    remarks.push(`It costs ${points(loss)}: ${bestSan} was best.`);
    showArrows([
      { move: best, side, tone: "best" },
      { move: step.move, side, tone: mark ? "bad" : "other" },
    ]);
  } else if (step.move) {
    remarks.push(unforced ? "It is the best move." : "There was no choice.");
  }
  const article = slip === "inaccuracy" ? "an" : "a";
  const headline = slip ? `${capital(side)} plays ${san}${mark}, ${article} ${slip}.` : says;
  say(headline, remarks.join(" "), slip ? "warning" : "plain");
}

function show() {
  if (!view) return;
  showPly(view, ply, report && marksOf);
  recount(view, ply);
  const judged = judgedAt(ply);
  if (judged) explain(view, judged);
  offer({ "Analyse this turn": () => analyseGame(Math.max(0, ply - 1)) });
  if (!report) return;
  showChance(report.turns.findLast((turn) => turn.ply <= ply)?.white ?? report.summary.start);
  moveCursor(report, ply);
}

/** @param {ReviewAnswer} review */
function showSummary({ summary }) {
  const { players } = currentGame();
  const names = SIDES.map((side) => html("th", { scope: "col" }, players[side].name));
  const rows = ROWS.map(([title, figure]) => {
    const cells = SIDES.map((side) => html("td", {}, figure(summary[side])));
    return html("tr", {}, html("th", { scope: "row" }, title), ...cells);
  });
  const corner = html("td", {}, "A win is 100 points");
  byId("totals").replaceChildren(html("tr", {}, corner, ...names), ...rows);
  byId("review-verdict").textContent = summary.verdict;
  const remainder = points(Math.abs(summary.unexplained));
  byId("review-remainder").textContent = `Luck and errors leave ${remainder} points unexplained.`;
}

/** @param {AbortSignal} signal @returns {Promise<ReviewAnswer>} */
function fetchReview(signal) {
  const bar = typed("progress", HTMLProgressElement);
  bar.value = 0;
  byId("reviewing").hidden = false;
  /** @param {ReviewProgress | ReviewAnswer} answer */
  const advance = (answer) => "done" in answer && (bar.value = answer.done / (answer.total || 1));
  const answer = call("review", recordOf(currentGame().line), signal, advance);
  return /** @type {Promise<ReviewAnswer>} */ (answer);
}

/** @param {AbortSignal} signal */
async function load(signal) {
  const request = JSON.stringify(recordOf(currentGame().line));
  if (request !== reportFor) report = undefined;
  byId("review").hidden = byId("reviewed").hidden = byId("reviewing").hidden = true;
  showChance(0.5);
  view = await referee(currentGame().line, signal);
  goTo(ply);
  if (view.played.length === 0) return say("Nothing to review yet", "Play a game, or load one.");
  byId("review").hidden = false;
  report ??= await fetchReview(signal);
  reportFor = request;
  showSummary(report);
  drawGraph(report, goTo);
  byId("reviewing").hidden = true;
  byId("reviewed").hidden = false;
  show();
}

/** @param {number} next */
function goTo(next) {
  ply = Math.min(next, currentGame().line.steps.length);
  show();
}

/** @type {Mode} */
export const review = {
  enter(at = Infinity) {
    [view, ply] = [undefined, at];
    task.start(load, (message) => {
      byId("review").hidden = true;
      say("There is no review", message, "warning");
    });
  },
  leave: () => task.cancel(),
  goTo,
  line: () => currentGame().line,
};

export function setUpReview() {
  onClick("save-report", () => report && download("review.html", report.html));
  onClick("save-annotated", () => report && download("review.pgn", report.pgn));
}
