// Reviewing the open game: what each roll was worth, and what each move cost.

/** @import { GameView, Mode, PlayerSummary, ReviewAnswer, ReviewProgress, SavedReview } from "../types.js" */
import { button, byId, download, html, onClick, typed } from "../base/dom.js";
import { Task } from "../base/task.js";
import { SIDES, capital, points, sentences, signed } from "../base/words.js";
import { arrowsOf, showArrows } from "../board/arrows.js";
import { offer, recount, say, told, turnStart } from "../board/dicepanel.js";
import { goTo, switchTo } from "../board/modes.js";
import { showPlace } from "../board/place.js";
import { showChance } from "../board/position.js";
import { reasonInWords, threatArrows } from "../board/reason.js";
import { call, inLane, referee } from "../game/api.js";
import { fingerprint } from "../game/lines.js";
import { withReview } from "../game/reviews.js";
import { recordOf } from "../game/saved.js";
import { currentGame, currentPlace, currentReview, isOnMainLine } from "../storage/store.js";
import { keepReview, setPlace } from "../storage/store.js";
import { drawGraph, moveCursor } from "./graph.js";

/** @typedef {SavedReview["turns"][number]} Judged */

/** @type {[string, (totals: PlayerSummary) => string][]} */
const ROWS = [
  ["Luck", (totals) => signed(totals.luck)],
  ["Cost of errors", (totals) => points(totals.loss)],
  ["Per unforced decision", (totals) => (100 * totals.loss_per_decision).toFixed(2)],
  ["Marked ?! · ? · ??", (t) => [t.inaccuracies, t.mistakes, t.blunders].join(" · ")],
];
/** How many of the costliest turns follow the verdict. */
const HIGHLIGHTS = 3;
/** Losses are kept to six places, and a smaller one is none. */
const ROUNDING = 1e-5;

const [reviewing, showing, saving] = [new Task(), new Task(), new Task()];
/** @type {SavedReview | undefined} */
let report;

/** @param {number} ply */
function judgedAt(ply) {
  return report?.turns.find((turn) => turn.ply === ply);
}

/** @param {number} ply */
function goToPly(ply) {
  goTo(currentGame().line.steps.slice(0, ply));
}

/** @param {number} ply */
function marksOf(ply) {
  const { mark, slip, fortune, luck } = judgedAt(ply) ?? {};
  const marks = [];
  if (mark) {
    const attributes = { class: "verdict-mark", "data-mark": mark, title: `The review: ${slip}` };
    marks.push(html("span", attributes, mark));
  }
  if (fortune && luck) {
    const sign = (luck > 0 ? "▲" : "▼").repeat(/great|awful/.test(fortune) ? 2 : 1);
    const style = `luck-mark ${luck > 0 ? "good" : ""}`;
    marks.push(
      html("span", { class: style, role: "img", "aria-label": fortune, title: fortune }, sign),
    );
  }
  return marks;
}

/** @param {Judged} judged */
function criticism({ bestSan, loss, skipLoss, unforced }) {
  if (loss === 0) return unforced ? "Nothing was better." : "There was no choice.";
  return sentences(
    loss - skipLoss > ROUNDING && `It costs ${points(loss - skipLoss)}: ${bestSan} was best.`,
    skipLoss > 0 && `It earned a skip, and overlooking that costs ${points(skipLoss)}.`,
  );
}

/** @param {GameView} view @param {Judged} judged */
function explain(view, judged) {
  const { ply, side, bestMoves, loss, skipLoss, luck, mark, slip, fortune, reason } = judged;
  const played = view.played.slice(turnStart(view, ply - 1), ply);
  const [{ step }, sans] = [played[0], played.map(({ san }) => san).join(" ")];
  if (loss - skipLoss > ROUNDING) {
    const [best, made] = [bestMoves.map((move) => ({ move })), played.map((it) => it.step)];
    showArrows([
      ...threatArrows(reason, side),
      ...arrowsOf(best, side, "best"),
      ...arrowsOf(made, side, mark ? "bad" : "other"),
    ]);
  }
  const detail = step.roll
    ? sentences(
        view.dice > 0 && `${capital(fortune ?? "luck")}: ${signed(luck)}.`,
        step.move && criticism(judged),
        reasonInWords(reason),
      )
    : "The roll is not known, so this turn is not judged.";
  const verdict = slip ? `${mark}, ${slip === "inaccuracy" ? "an" : "a"} ${slip}` : "";
  const isPlain = !slip && played.length === 1;
  const headline = isPlain ? told(played[0]) : `${capital(side)} plays ${sans}${verdict}.`;
  say(headline, detail, slip ? "warning" : "plain");
}

/** @param {number} ply Buttons for the costliest turn, and for the next after the one on show. */
function waysToErrors(ply) {
  const costly = (report?.turns ?? []).filter(({ loss }) => loss > 0);
  costly.sort((a, b) => b.loss - a.loss);
  const here = costly.findIndex((turn) => turn.mark && turn.ply === ply && isOnMainLine());
  const next = here >= 0 && costly[here + 1];
  return {
    ...(costly.length > 0 && { "Costliest move": () => goToPly(costly[0].ply) }),
    ...(next && { "Next costliest": () => goToPly(next.ply) }),
  };
}

/** @param {AbortSignal} signal */
async function show(signal) {
  const { view, ply } = await showPlace(signal, marksOf);
  if (currentGame().line.steps.length === 0) {
    return say("Nothing to review yet", "Play a game, or load one.");
  }
  recount(view, ply);
  const judged = isOnMainLine() ? judgedAt(ply) : undefined;
  if (judged) explain(view, judged);
  const analyseTurn = () => {
    setPlace(currentPlace().slice(0, turnStart(view, Math.max(0, ply - 1))));
    switchTo("analyse");
  };
  offer({ ...waysToErrors(ply), "Analyse this turn": analyseTurn });
  if (!report || !isOnMainLine()) return;
  showChance(report.turns.findLast((turn) => turn.ply <= ply)?.white ?? report.summary.start);
  moveCursor(report, ply);
}

/** @param {SavedReview} review */
function showSummary({ summary }) {
  const { players } = currentGame();
  const names = SIDES.map((side) =>
    html("th", { scope: "col", class: `of-${side}`, title: capital(side) }, players[side].name),
  );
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

/** @param {SavedReview} review @param {GameView} view */
function showCostliest({ turns }, view) {
  const worst = turns.filter(({ mark }) => mark).sort((a, b) => b.loss - a.loss);
  const items = worst.slice(0, HIGHLIGHTS).map(({ ply, side, loss, mark, reason }) => {
    const sans = view.played.slice(turnStart(view, ply - 1), ply).map(({ san }) => san);
    const title = `${capital(side)}'s ${sans.join(" ")}${mark} cost ${points(loss)}.`;
    const link = button({ class: "link" }, () => goToPly(ply), title);
    return html("li", {}, link, " ", reason?.why ?? "");
  });
  byId("costliest").replaceChildren(...items);
}

/** @param {AbortSignal} signal */
async function makeReview(signal) {
  const [game, bar] = [currentGame(), typed("progress", HTMLProgressElement)];
  bar.value = 0;
  byId("reviewing").hidden = false;
  /** @param {ReviewProgress | ReviewAnswer} answer */
  const advance = (answer) => "done" in answer && (bar.value = answer.done / (answer.total || 1));
  const onWait = (/** @type {boolean} */ isWaiting) =>
    (byId("progress-label").textContent = isWaiting
      ? "Waiting for other tabs to finish thinking…"
      : "Weighing every roll and every move…");
  const answer = await inLane(
    () => call("review", recordOf(game), signal, advance),
    signal,
    onWait,
  );
  const { summary, turns } = /** @type {ReviewAnswer} */ (answer);
  keepReview(game.id, { of: fingerprint(game.line), summary, turns });
  return currentReview();
}

/** @param {AbortSignal} signal */
async function load(signal) {
  const isEmpty = currentGame().line.steps.length === 0;
  byId("review").hidden = isEmpty;
  byId("reviewed").hidden = true;
  report = currentReview();
  showChance(0.5);
  showing.start(show);
  report ??= isEmpty ? undefined : await makeReview(signal);
  if (!report) return;
  showCostliest(report, await referee(currentGame().line, signal));
  showSummary(report);
  drawGraph(report, goToPly);
  byId("reviewing").hidden = true;
  byId("reviewed").hidden = false;
  showing.start(show);
}

/** @type {Mode} */
export const review = {
  enter() {
    reviewing.start(load, (message) => {
      byId("review").hidden = true;
      say("There is no review", message, "warning");
    });
  },
  leave: () => [reviewing, showing].forEach((task) => task.cancel()),
  refresh: (hasMoved) => (hasMoved ? review.enter() : showing.start(show)),
  relist: () => showing.start(show),
};

/** @param {"html" | "pgn"} format */
function save(format) {
  saving.start(async (signal) => {
    if (!report) return;
    const request = withReview(currentGame(), report);
    request.record.tree = currentGame().tree;
    /** @type {ReviewAnswer} */
    const answer = await call("report", request, signal);
    download(`review.${format}`, answer[format]);
  });
}

export function setUpReview() {
  onClick("save-report", () => save("html"));
  onClick("save-annotated", () => save("pgn"));
}
