// Analysing a line. Moves tried here go into a copy, and never into the game.

/** @import { SearchAnswer, GameLine, Mode, Side, GameView } from "./types.js" */
import { referee, search, turnFor } from "./api.js";
import { byId, onClick } from "./dom.js";
import { askMove } from "./entry.js";
import { showRanking, showRollMap } from "./findings.js";
import { followedBy, newLine, upTo } from "./lines.js";
import { switchTo } from "./modes.js";
import { askNewGameFrom } from "./newgame.js";
import { notify } from "./notice.js";
import { currentGame } from "./savedgames.js";
import { read, write } from "./storage.js";
import { showChance, showPly } from "./position.js";
import { Task } from "./task.js";
import { offer, recount, say, showDice } from "./dicepanel.js";
import { capital, percent } from "./words.js";

const USUAL_MS = 4000;
const DEEPER_MS = 30_000;

/**
 * A line that has left the game. It lasts until the game itself changes.
 * @typedef {{ game: string, line: GameLine, ply: number }} Study
 */

const [showing, thinking] = [new Task(), new Task()];
/** @type {Study | null} */
let study = read("sessionStorage", "study");
/** @type {GameView | undefined} */
let view;
let ply = 0;
/** @type {string | null} */
let roll = null;
/** Whether stepping through the line shows every roll, rather than the one that fell. */
let prefersMap = false;

function line() {
  return study?.line ?? currentGame().line;
}

function gameStamp() {
  return `${currentGame().id} ${currentGame().line.steps.length}`;
}

/** @param {GameLine | null} next @param {number} at */
function setStudy(next, at = 0) {
  study = next && { game: gameStamp(), line: next, ply: at };
  write("sessionStorage", "study", study);
}

/** The roll that fell here, or that is on the table. */
function rollThatFell() {
  return (
    line().steps[ply]?.roll ?? (study || ply < line().steps.length ? null : currentGame().roll)
  );
}

/** @param {string | null} move */
function playMove(move) {
  const next = line().steps[ply];
  if (next?.roll !== roll || next.move !== move) {
    setStudy(followedBy(upTo(line(), ply), { roll, move }));
    view = undefined;
  }
  goTo(ply + 1);
}

/** @param {string | null} next */
function chooseRoll(next) {
  roll = next;
  refresh();
}

/** @param {GameView} now @param {Side} side @param {SearchAnswer | null} analysis */
function showAnalysis(now, side, analysis) {
  const next = line().steps[ply];
  const played = next?.roll === roll ? next.move : undefined;
  if (roll) showRanking(analysis?.lines ?? [], side, played, playMove);
  else showRollMap(now, side, analysis, chooseRoll);
  byId("verdict").textContent = analysis ? `${capital(side)} ${percent(analysis.expect)}` : "…";
  byId("depth").textContent = analysis ? `depth ${analysis.depth}` : "";
  if (analysis) showChance(side === "white" ? analysis.expect : 1 - analysis.expect);
}

/** @param {GameView} now @param {number} ms */
function think(now, ms) {
  const side = now.positions[ply].turn;
  thinking.start(async (signal) => {
    byId("analysis").setAttribute("aria-busy", "true");
    await search({ line: upTo(line(), ply), roll, ms }, signal, (analysis) =>
      showAnalysis(now, side, analysis),
    );
    byId("analysis").setAttribute("aria-busy", "false");
  });
}

/** @param {GameView} now */
function showEnd(now) {
  recount(now, ply);
  const winner = now.outcome?.winner;
  showChance(winner ? Number(winner === "white") : 0.5);
  byId("analysis").hidden = true;
}

/** @param {GameView} now @param {Side} side */
function showBeforeRoll(now, side) {
  say(`${capital(side)} to roll`, "Pick a roll below to see its moves and to play on.");
  const fell = rollThatFell();
  const showFell = () => {
    prefersMap = false;
    chooseRoll(fell);
  };
  const throwDice = () =>
    showing.start(async (signal) => {
      chooseRoll((await turnFor(upTo(line(), ply), null, signal)).roll);
    });
  if (now.dice) offer(fell ? { "The roll that fell": showFell } : { "Throw the dice": throwDice });
}

/** @param {AbortSignal} signal */
async function show(signal) {
  const now = (view ??= await referee(line(), signal));
  const side = now.positions[ply].turn;
  showPly(now, ply);
  byId("to-game").hidden = !study;
  // A resignation leaves a position that can still be analysed.
  if (now.outcome && !line().ending && ply === now.played.length) return showEnd(now);
  if (now.dice === 0) roll = now.rolls[0].roll;
  byId("analysis").hidden = false;
  showDice(now, ply, roll);
  showAnalysis(now, side, null);
  think(now, USUAL_MS);
  if (!roll) return showBeforeRoll(now, side);

  const here = upTo(line(), ply);
  const turn = await turnFor(here, roll, signal);
  say(turn.meaning, turn.says ?? `${capital(side)} to move.`);
  const showMap = () => {
    prefersMap = true;
    chooseRoll(null);
  };
  if (now.dice) offer({ "All rolls": showMap });
  if (turn.choices.length) playMove(await askMove(here, turn, side, signal));
}

function refresh() {
  thinking.cancel();
  byId("findings").replaceChildren();
  showing.start(show);
}

/** @param {number} next */
function goTo(next) {
  ply = Math.min(next, line().steps.length);
  if (study) setStudy(study.line, ply);
  chooseRoll(prefersMap ? null : rollThatFell());
}

/**
 * Analyses a position, if the server accepts it.
 * @param {string} variant The one to assume if the FEN does not show which.
 * @param {string} fen
 * @param {AbortSignal} signal
 */
export async function analyseFen(variant, fen, signal) {
  const checked = await referee(newLine(variant, fen), signal);
  if (checked.note) notify(capital(checked.note), "warning");
  setStudy(newLine(checked.variant, checked.positions[0].fen));
  switchTo("analyse");
}

/**
 * Analyses the game itself, whatever else was being studied.
 * @param {number} at
 */
export function analyseGame(at) {
  setStudy(null);
  switchTo("analyse", at);
}

/** @type {Mode} */
export const analyse = {
  enter(at = Infinity) {
    if (study?.game !== gameStamp()) setStudy(null);
    view = undefined;
    goTo(study?.ply ?? at);
  },
  leave() {
    showing.cancel();
    thinking.cancel();
  },
  goTo,
  line,
};

export function setUpAnalysis() {
  onClick("deeper", () => view && think(view, DEEPER_MS));
  onClick("open-editor", () => switchTo("edit"));
  onClick("to-game", () => analyseGame(Infinity));
  onClick("play-here", () => {
    if (view) askNewGameFrom({ variant: view.variant, fen: view.positions[ply].fen });
  });
}
