// Analysing the open game at its place. Moves that are tried here stay, as variations.

/** @import { GameLine, GameView, LineStep, Mode, RankedMove, SavedGame, SearchAnswer } from "../types.js" */
import { byId, onClick } from "../base/dom.js";
import { Task, sleep } from "../base/task.js";
import { capital, percent } from "../base/words.js";
import { offer, recount, say, sayTurn, showDice } from "../board/dicepanel.js";
import { editGame } from "../board/edits.js";
import { askMove } from "../board/entry.js";
import { goTo, switchTo } from "../board/modes.js";
import { showMoves, showPlace } from "../board/place.js";
import { showChance } from "../board/position.js";
import { sound } from "../board/sounds.js";
import { askNewGameFromBoard } from "../dialogs/newgame.js";
import { inLane, search, turnFor } from "../game/api.js";
import { sharedLength, upTo } from "../game/lines.js";
import { graft } from "../game/tree.js";
import { chosenRoll, currentGame, currentLine, currentPlace } from "../storage/store.js";
import { isOnMainLine } from "../storage/store.js";
import { forgetTicks, showRanking, showRollMap, tickedTurns } from "./findings.js";
import { adviseOnCube } from "./cube.js";
import { rollOut, saveDiagram, showProbeRunning, showProbeStopped, solveMate } from "./probes.js";
import { showLineTools } from "./variations.js";

const USUAL_MS = 4000;
/** Enough to choose the moves of a rollout, if none are ranked yet. */
const RANKING_MS = 500;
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
/** @type {SearchAnswer | null} */
let found = null;
/** @type {(() => void) | undefined} Rows must not change places under a finger, so this waits for it. */
let redraw;
let isPressed = false;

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
    /** @param {SavedGame} game In a study, moves that go on from the main line's end lengthen it. */
    const add = ({ kind, line: main, tree }) => {
      graft(tree, steps);
      const goesOn = sharedLength(main.steps, steps) === main.steps.length;
      if (kind === "study" && goesOn) main.steps = steps;
    };
    editGame("the move", add, { to: steps });
    if (more[0].move) sound("move");
    goTo(steps);
  });
}

/** @param {string} fen Turns that differ only in their order differ at most in the clock. */
function withoutCounters(fen) {
  return fen.split(" ").slice(0, 4).join(" ");
}

/** @param {Subject} now @param {RankedMove} ranked Whether the line being analysed goes on to the same position. */
function isPlayed({ view, ply, roll }, ranked) {
  let end = ply + 1;
  while (view.played[end - 1]?.effect === "continue") end++;
  const [first, after] = [view.played[ply]?.step, view.positions[end]];
  if (first?.roll !== roll || !after) return false;
  if (end === ply + 1 && ranked.steps.length === 1) return first.move === ranked.move;
  return withoutCounters(after.fen) === withoutCounters(ranked.fen);
}

/** @param {Subject} now @param {SearchAnswer | null} analysis */
function showAnalysis(now, analysis) {
  const { view, ply, line, roll } = now;
  const side = view.positions[ply].turn;
  redraw = isPressed && analysis ? () => now === subject && showAnalysis(now, analysis) : undefined;
  if (redraw) return;
  found = analysis;
  const choose = (/** @type {LineStep[]} */ steps) => playSteps(line, steps);
  if (roll)
    showRanking(analysis?.lines ?? [], side, (it) => isPlayed(now, it), choose, view.dice > 0);
  else showRollMap(view, side, analysis, (chosen) => goTo(line.steps, chosen));
  depth = analysis?.depth ?? 0;
  byId("verdict").textContent = analysis ? `${capital(side)} ${percent(analysis.expect)}` : "…";
  const source = analysis?.tables ? "tables" : analysis && `depth ${depth}`;
  const doubt = analysis?.rough ? ", rough" : "";
  byId("depth").textContent = analysis?.exact ? "exact" : source && source + doubt;
  byId("depth").title = doubt && "These rules are played with the network of another game.";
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
  const finish = () => {
    panel.setAttribute("aria-busy", "false");
    showProbeStopped();
  };
  showProbeStopped();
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

function stop() {
  thinking.cancel();
  byId("analysis").setAttribute("aria-busy", "false");
  showProbeStopped();
}

/** @param {Subject} now @param {AbortSignal} signal */
async function rollOutChosen(now, signal) {
  const { line, roll } = now;
  if (roll && !found) showAnalysis(now, await search({ line, roll, ms: RANKING_MS }, signal));
  return rollOut(now, roll ? tickedTurns() : [], signal);
}

/** @param {(now: Subject, signal: AbortSignal) => Promise<unknown>} job @param {string} title */
function probe(job, title) {
  if (!subject) return;
  work(job);
  showProbeRunning(title);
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
  byId("cube").hidden = view.dice === 0 || Boolean(view.positions[ply].roll);
  showDice(view, ply, subject.roll);
  showAnalysis(subject, null);
  think(USUAL_MS);
  return subject.roll ? showRoll(subject, signal) : showBeforeRoll(subject);
}

function refresh() {
  thinking.cancel();
  subject = undefined;
  showProbeStopped();
  forgetTicks();
  for (const id of ["findings", "probe", "waiting"]) byId(id).replaceChildren();
  showing.start(show, (message) => say("This cannot be analysed", message, "warning"));
}

/** @type {Mode} */
export const analyse = {
  enter() {
    prefersMap = false;
    refresh();
  },
  leave: () => [showing, thinking, listing].forEach((task) => task.cancel()),
  refresh,
  relist() {
    if (subject?.ply === currentPlace().length) {
      listing.start(async (signal) => showLineTools((await showMoves(signal)).view));
    } else refresh();
  },
};

export function setUpAnalysis() {
  onClick("deeper", () => think(DEEPER_MS));
  onClick("roll-out", () => probe(rollOutChosen, "Playing it out…"));
  onClick("solve-mate", () => probe(solveMate, "Looking for a mate…"));
  onClick("cube", () => probe(adviseOnCube, "Looking ahead with the cube…"));
  onClick("stop-probe", stop);
  onClick("save-diagram", () =>
    listing.start((signal) => saveDiagram(subject?.roll ?? null, signal)),
  );
  onClick("open-editor", () => switchTo("edit"));
  onClick("play-here", askNewGameFromBoard);
  byId("findings").addEventListener("pointerdown", () => (isPressed = true));
  for (const name of ["pointerup", "pointercancel"]) {
    addEventListener(name, () => {
      isPressed = false;
      // The click comes first.
      setTimeout(() => redraw?.());
    });
  }
}
