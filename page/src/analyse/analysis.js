// Analysing the open game at its place. Moves that are tried here stay, as variations.

/** @import { GameLine, GameView, LineStep, Mode, SearchAnswer } from "../types.js" */
import { byId, onClick } from "../base/dom.js";
import { Task, sleep } from "../base/task.js";
import { capital, percent } from "../base/words.js";
import { offer, recount, say, sayTurn, showDice } from "../board/dicepanel.js";
import { askMove } from "../board/entry.js";
import { goTo, switchTo } from "../board/modes.js";
import { showMoves, showPlace } from "../board/place.js";
import { showChance } from "../board/position.js";
import { sound } from "../board/sounds.js";
import { askNewGameFromBoard } from "../dialogs/newgame.js";
import { inLane, search, turnFor } from "../game/api.js";
import { sharedLength, upTo } from "../game/lines.js";
import { addLine, chosenRoll, currentGame, currentLine, currentPlace } from "../storage/store.js";
import { isOnMainLine } from "../storage/store.js";
import { showRanking, showRollMap } from "./findings.js";
import { rollOut, saveDiagram, solveMate } from "./probes.js";
import { showLineTools } from "./variations.js";

const USUAL_MS = 4000;
const DEEPER_MS = 30_000;
/** Someone who is stepping through a game has moved on before this. */
const SETTLING_MS = 80;
/** In place of a roll, asks for the map of them all. */
const ALL_ROLLS = "";
const WAITING = "waiting for other tabs";

/**
 * The position being analysed.
 * @typedef {{ view: GameView, ply: number, line: GameLine, roll: string | null }} Subject
 */

const [showing, thinking, listing] = [new Task(), new Task(), new Task()];
/** @type {Subject | undefined} */
let subject;
/** The depth of the analysis that is shown. */
let depth = 0;
/** Whether stepping through the line shows every roll, rather than the one that fell. */
let prefersMap = false;

/** @param {number} ply The roll that fell here, or that is on the table. */
function rollThatFell(ply) {
  const { steps } = currentLine();
  if (ply < steps.length) return steps[ply].roll;
  return isOnMainLine() ? currentGame().roll : null;
}

/** @param {GameLine} line @param {LineStep[]} more */
function playSteps(line, more) {
  const steps = [...line.steps, ...more];
  showing.start(async () => {
    addLine(steps);
    if (more[0].move) sound("move");
    goTo(steps);
  });
}

/** @param {Subject} now @param {SearchAnswer | null} analysis */
function showAnalysis({ view, ply, line, roll }, analysis) {
  const side = view.positions[ply].turn;
  const ahead = currentLine().steps.slice(ply);
  const isPlayed = (/** @type {LineStep[]} */ steps) => sharedLength(steps, ahead) === steps.length;
  if (roll) showRanking(analysis?.lines ?? [], side, isPlayed, (steps) => playSteps(line, steps));
  else showRollMap(view, side, analysis, (chosen) => goTo(line.steps, chosen));
  depth = analysis?.depth ?? 0;
  byId("verdict").textContent = analysis ? `${capital(side)} ${percent(analysis.expect)}` : "…";
  byId("depth").textContent = analysis?.exact ? "exact" : analysis && `depth ${depth}`;
  if (analysis) showChance(side === "white" ? analysis.expect : 1 - analysis.expect);
}

/**
 * Has the engine work on the position, in place of whatever it was doing.
 * @param {(now: Subject, signal: AbortSignal) => Promise<unknown>} job
 */
function work(job) {
  const now = subject;
  if (!now) return;
  const panel = byId("analysis");
  const onWait = (/** @type {boolean} */ isWaiting) =>
    (byId("waiting").textContent = isWaiting ? WAITING : "");
  const finish = () => panel.setAttribute("aria-busy", "false");
  panel.setAttribute("aria-busy", "true");
  thinking.start(
    async (signal) => {
      await sleep(SETTLING_MS, signal);
      await inLane(() => job(now, signal), signal, onWait);
      finish();
    },
    (message) => {
      finish();
      byId("probe").textContent = message;
    },
  );
}

/** @param {number} ms What has been found stays in view until the search has got as far again. */
function think(ms) {
  work((now, signal) =>
    search({ line: now.line, roll: now.roll, ms, resume: true }, signal, (analysis) => {
      if (analysis.depth >= depth) showAnalysis(now, analysis);
    }),
  );
}

/** @param {Subject} now */
function showBeforeRoll({ view, ply, line }) {
  const fell = rollThatFell(ply);
  const showFell = () => {
    prefersMap = false;
    goTo(line.steps);
  };
  const throwDice = () =>
    showing.start(async (signal) => {
      const { roll } = await turnFor(line, null, signal);
      sound("dice");
      goTo(line.steps, roll);
    });
  say(`${capital(view.positions[ply].turn)} to roll`, "Pick a roll to see its moves and play on.");
  offer(fell ? { "The roll that fell": showFell } : { "Throw the dice": throwDice });
}

/** @param {Subject} now @param {AbortSignal} signal */
async function showRoll({ view, ply, line, roll }, signal) {
  const turn = await turnFor(line, roll, signal);
  const showMap = () => {
    prefersMap = true;
    goTo(line.steps, ALL_ROLLS);
  };
  sayTurn(view, ply, turn);
  if (view.dice && !view.positions[ply].roll) offer({ "All rolls": showMap });
  if (turn.choices.length === 0) return;
  const move = await askMove(line, turn, view.positions[ply].turn, signal);
  // The game's own step may say more, such as that a skip was overlooked.
  const next = currentLine().steps[ply];
  playSteps(line, [
    next?.roll === turn.roll && next.move === move ? next : { roll: turn.roll, move },
  ]);
}

/** @param {GameView} view @param {number} ply */
function rollToAnalyse(view, ply) {
  const certain = view.dice === 0 ? view.rolls[0].roll : view.positions[ply].roll;
  const wanted = chosenRoll() ?? (prefersMap ? null : rollThatFell(ply));
  return certain ?? view.rolls.find(({ roll }) => roll === wanted)?.roll ?? null;
}

/** @param {AbortSignal} signal */
async function show(signal) {
  const { view, ply } = await showPlace(signal);
  showLineTools(view);
  // A resignation leaves a position that can still be analysed.
  const isOver = view.outcome && !currentLine().ending && ply === view.played.length;
  byId("analysis").hidden = Boolean(isOver);
  if (isOver) {
    const winner = view.outcome?.winner;
    showChance(winner ? Number(winner === "white") : 0.5);
    return recount(view, ply);
  }
  subject = { view, ply, line: upTo(currentLine(), ply), roll: rollToAnalyse(view, ply) };
  byId("roll-out").hidden = view.dice === 0;
  showDice(view, ply, subject.roll);
  showAnalysis(subject, null);
  think(USUAL_MS);
  return subject.roll ? showRoll(subject, signal) : showBeforeRoll(subject);
}

function refresh() {
  thinking.cancel();
  subject = undefined;
  for (const id of ["findings", "probe", "waiting"]) byId(id).replaceChildren();
  showing.start(show, (message) => say("This cannot be analysed", message, "warning"));
}

/** @type {Mode} */
export const analyse = {
  enter: refresh,
  leave: () => [showing, thinking, listing].forEach((task) => task.cancel()),
  refresh,
  relist() {
    if (subject?.ply === currentPlace().length) listing.start(showMoves);
    else refresh();
  },
};

export function setUpAnalysis() {
  onClick("deeper", () => think(DEEPER_MS));
  onClick("roll-out", () => work(rollOut));
  onClick("solve-mate", () => work(solveMate));
  onClick("save-diagram", () =>
    listing.start((signal) => saveDiagram(subject?.roll ?? null, signal)),
  );
  onClick("open-editor", () => switchTo("edit"));
  onClick("play-here", askNewGameFromBoard);
}
