// Learning: each game's lesson, openings and puzzles, one's own mistakes, and one's record.

/** @import { LearnAnswer, LessonPart, Mode, PuzzleInfo } from "../types.js" */
/** @import { Challenge, Exercise } from "./exercise.js" */
import { button, byId, field, html, radio, refill, typed } from "../base/dom.js";
import { Task } from "../base/task.js";
import { capital, sentences } from "../base/words.js";
import { offer, recount, say } from "../board/dicepanel.js";
import { seatPlayers, showPly } from "../board/position.js";
import { askNewGameOf } from "../dialogs/newgame.js";
import { open } from "../dialogs/opening.js";
import { call, referee } from "../game/api.js";
import { fingerprint, newLine } from "../game/lines.js";
import { newGame } from "../game/saved.js";
import { DICE_VARIANTS } from "../game/variants.js";
import { read, write } from "../storage/local.js";
import { markSolved, solvedExercises } from "../storage/solved.js";
import { currentGame, setPlace } from "../storage/store.js";
import { attempt } from "./exercise.js";
import { mistakesOf } from "./mistakes.js";
import { openingChallenge, showOpeningTable } from "./openings.js";
import { reviewedPlayers } from "./players.js";
import { showRecord } from "./record.js";

/** @type {Record<string, [number, number]>} */
const DIFFICULTIES = { any: [1, 10], easy: [1, 3], medium: [4, 6], hard: [7, 10] };
const REMEMBERED = ["topic", "variant", "difficulty"];

const form = typed("learn", HTMLFormElement);
const task = new Task();
/** @type {Map<string, LearnAnswer>} */
const courses = new Map();
/** @type {Set<string>} Exercises that were skipped or failed wait behind the others, in this order. */
const postponed = new Set();

/** On a phone, choosing from the list has scrolled the task out of view. */
function showTask() {
  byId("dice-panel").scrollIntoView({ block: "nearest" });
}

/** @param {string} name */
function chosen(name) {
  return field(form, name).value;
}

/** @param {string} name @param {string[]} values @param {string[]} labels */
function setOptions(name, values, labels = values) {
  const [select, before] = [field(form, name), chosen(name)];
  select.replaceChildren(...values.map((value, at) => html("option", { value }, labels[at])));
  if (values.includes(before)) select.value = before;
}

/** @param {AbortSignal} signal */
async function course(signal) {
  const variant = chosen("variant");
  /** @type {LearnAnswer} */
  const answer = courses.get(variant) ?? (await call("learn", { variant }, signal));
  courses.set(variant, answer);
  return answer;
}

/** @param {LessonPart | PuzzleInfo} exercise @param {string} title @returns {Challenge} */
function challengeOf({ fen, roll, task: words, moral, answers, outcome }, title) {
  const line = newLine(chosen("variant"), fen);
  const agree = (/** @type {string[]} */ moves, /** @type {string[]} */ answer) =>
    moves.slice(0, answer.length).every((move, at) => move === answer[at]);
  return {
    key: `${fingerprint(line)} ${roll}`,
    title,
    task: words,
    moral,
    line,
    roll,
    solution: answers[0] ?? [],
    accepts({ moves, after }) {
      if (answers.length === 0 || answers.some((answer) => agree(moves, answer))) return true;
      if (after.outcome?.winner === after.positions[0].turn) return true;
      const { fen: reached, roll: left } = after.positions[moves.length];
      return outcome !== null && (left !== null || reached.split(" ")[0] === outcome.split(" ")[0]);
    },
  };
}

/**
 * @param {string} headline
 * @param {string} detail
 * @param {AbortSignal} signal
 */
async function showIdle(headline, detail, signal) {
  const blank = newGame("study", newLine(chosen("variant")));
  const view = await referee(blank.line, signal);
  seatPlayers(blank);
  showPly(view, 0);
  recount(view, 0);
  say(headline, detail);
  showTask();
}

/** @param {number | undefined} wanted By default, the first part not yet done. @param {AbortSignal} signal */
async function teach(wanted, signal) {
  const parts = (await course(signal)).lesson.map((part) => challengeOf(part, part.title));
  const solved = solvedExercises();
  const index =
    wanted ??
    Math.max(
      0,
      parts.findIndex(({ key }) => !solved.has(key)),
    );
  const goToPart = (/** @type {number} */ at) => run((next) => teach(at % parts.length, next));
  const listParts = () => {
    const items = parts.map(({ key, title }, at) => {
      const state = { class: solved.has(key) && "done", "aria-current": at === index && "true" };
      return html(
        "li",
        {},
        button({ ...state, "data-key": key }, () => goToPart(at), title),
      );
    });
    refill(byId("lesson"), items);
  };
  listParts();
  await attempt(parts[index], signal, () => goToPart(index + 1));
  markSolved([parts[index].key]);
  solved.add(parts[index].key);
  listParts();
  say(byId("headline").textContent ?? "", parts[index].moral, "result");
  const playNow = () => askNewGameOf(chosen("variant"));
  const hasNext = index + 1 < parts.length;
  offer({ ...(hasNext && { Next: () => goToPart(index + 1) }), "Play a game": playNow });
}

/**
 * Sets the next of these that is unsolved. One counts as solved only if it is found unaided.
 * @param {Exercise[]} all
 * @param {string} none What to say if there is none.
 * @param {AbortSignal} signal
 */
async function drill(all, none, signal) {
  const tally = () => {
    const solved = solvedExercises();
    const unsolved = all.filter(({ key }) => !solved.has(key));
    byId("tally").textContent = `Solved: ${all.length - unsolved.length} of ${all.length}`;
    return unsolved;
  };
  const order = [...postponed];
  const [first] = tally().sort((a, b) => order.indexOf(a.key) - order.indexOf(b.key));
  if (!first) return showIdle(all.length ? "All solved" : "Nothing to solve", none, signal);
  const next = await first.load();
  const postpone = () => {
    postponed.delete(next.key);
    postponed.add(next.key);
  };
  const isClean = await attempt(next, signal, () => {
    postpone();
    refresh();
  });
  if (isClean) markSolved([next.key]);
  else postpone();
  tally();
  const again = !isClean && "It will come back, until you find it unaided.";
  say(isClean ? "Solved" : "That is it", sentences(next.moral, again), "result");
  const study = () =>
    open({ game: { ...newGame("study", next.line), scratch: true } }, "new", "analyse", () =>
      setPlace(next.line.steps, next.roll),
    );
  offer({ Next: refresh, "Analyse it": study });
}

/** @param {AbortSignal} signal */
async function setPuzzle(signal) {
  const { puzzles, themes } = await course(signal);
  setOptions("theme", ["", ...themes], ["Any", ...themes.map(capital)]);
  const [theme, [least, most]] = [chosen("theme"), DIFFICULTIES[chosen("difficulty") || "any"]];
  const fitting = puzzles
    .filter((it) => it.difficulty >= least && it.difficulty <= most)
    .filter((it) => !theme || it.themes.includes(theme))
    .map((it) => challengeOf(it, `A puzzle of difficulty ${it.difficulty}`))
    .map((challenge) => ({ key: challenge.key, load: () => challenge }));
  return drill(fitting, "Try another game, theme or difficulty.", signal);
}

/** @param {AbortSignal} signal */
async function setOpening(signal) {
  const { openings } = await course(signal);
  showOpeningTable(openings);
  const challenges = openings.map((opening) => openingChallenge(chosen("variant"), opening));
  const all = challenges.map((challenge) => ({ key: challenge.key, load: () => challenge }));
  return drill(all, "Try another game.", signal);
}

/** @param {AbortSignal} signal */
async function show(signal) {
  const topic = (form.dataset.topic = document.body.dataset.topic = chosen("topic"));
  for (const id of ["tally", "record"]) byId(id).replaceChildren();
  if (topic === "lesson") return teach(undefined, signal);
  if (topic === "openings") return setOpening(signal);
  if (topic === "puzzles") return setPuzzle(signal);
  const players = await reviewedPlayers(signal);
  setOptions(
    "player",
    players.map(({ key }) => key),
    players.map(({ name }) => name),
  );
  const player = players.find(({ key }) => key === chosen("player"));
  if (!player) {
    return showIdle("No reviewed games yet", "Play a game, and then open Review.", signal);
  }
  if (topic === "mistakes") {
    return drill(mistakesOf(player), "New ones come from each game that you review.", signal);
  }
  return showIdle(`The record of ${player.name}`, await showRecord(player, signal), signal);
}

/** @param {(signal: AbortSignal) => Promise<unknown>} job */
function run(job) {
  showTask();
  task.start(job, (message) => say("This cannot be shown", message, "warning"));
}

function refresh() {
  run(show);
}

/** @type {Mode} */
export const learn = {
  enter() {
    const last = read("sessionStorage", "learn");
    field(form, "variant").value = currentGame().line.variant;
    for (const name of REMEMBERED) if (last?.[name]) field(form, name).value = last[name];
    refresh();
  },
  leave: () => task.cancel(),
  refresh() {},
  relist() {},
};

export function setUpLearning() {
  byId("learn-variant").append(
    ...DICE_VARIANTS.map(({ name, title }, index) => radio("variant", name, index === 0, title)),
  );
  setOptions("difficulty", Object.keys(DIFFICULTIES), Object.keys(DIFFICULTIES).map(capital));
  form.addEventListener("change", () => {
    const choices = REMEMBERED.map((name) => [name, chosen(name)]);
    write("sessionStorage", "learn", Object.fromEntries(choices));
    refresh();
  });
}
