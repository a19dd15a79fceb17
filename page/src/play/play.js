// Playing the open game. Looking back, a dialog, or leaving this mode holds it where it is.

/** @import { Action, GameView, Mode, PlayAnswer, SavedGame, Side } from "../types.js" */
import { byId, enable, onClick } from "../base/dom.js";
import { notify } from "../base/notice.js";
import { Task } from "../base/task.js";
import { SIDES, capital } from "../base/words.js";
import { ask, offer, recount, say, showDice, showEvents } from "../board/dicepanel.js";
import { goTo, switchTo } from "../board/modes.js";
import { listenForDice } from "../board/owndice.js";
import { showMoves, showPlace } from "../board/place.js";
import { soundLastStep } from "../board/sounds.js";
import { askNewGame, askNewGameFromBoard } from "../dialogs/newgame.js";
import { openKept } from "../dialogs/opening.js";
import { act } from "../game/api.js";
import { areSame } from "../game/lines.js";
import { isUntouched, stamp } from "../game/saved.js";
import { graft } from "../game/tree.js";
import { keptSummaries } from "../storage/library.js";
import { change, currentGame, currentPlace, setPlace } from "../storage/store.js";
import { TurnInPlay } from "./turns.js";

const [task, listing] = [new Task(), new Task()];
/** @type {PlayAnswer | undefined} How the game stands, unless it is held or being changed. */
let standing;
/** Whether something has been entered that is not in the game yet: a die, or a move in doubt. */
let isHalfDone = false;
let isPaused = false;
/** The tab that last played on moves for the engine. The others only show it. */
let isPlayedElsewhere = false;

function people() {
  return SIDES.filter((side) => currentGame().players[side].level === null);
}

function showControls() {
  const isOpen = standing !== undefined && !standing.view.outcome;
  const isWatching = people().length === 0;
  enable(byId("take-back"), Boolean(standing?.canTakeBack) || isHalfDone);
  for (const id of ["resign", "draw", "pause"]) enable(byId(id), isOpen);
  byId("pause").hidden = !isWatching;
  byId("pause-label").textContent = isPaused ? "Go on" : "Pause";
  for (const id of ["resign", "draw", "hint", "type-move"]) byId(id).hidden = isWatching;
  byId("take-back").hidden = isWatching && !currentGame().ownDice;
}

/** @param {boolean} value */
function setHalfDone(value) {
  isHalfDone = value;
  showControls();
}

/**
 * The ply of a person's last move, or if only the engine plays, of the last step.
 * @param {GameView} view
 */
function lastSeen({ played, positions }) {
  if (people().length === 0) return played.length - 1;
  return played.findLastIndex(
    ({ step }, ply) => step.move && people().includes(positions[ply].turn),
  );
}

/**
 * Makes an answer the game's. Its roll is saved before it is shown, so play can be broken off
 * anywhere. If another tab has played on meanwhile, the answer's move becomes a variation.
 * @param {SavedGame} basis The game that was asked about.
 * @param {PlayAnswer} answer
 * @param {AbortSignal} signal
 */
async function accept(basis, answer, signal) {
  let isStale = false;
  change((game) => {
    isStale = stamp(game) !== stamp(basis);
    graft(game.tree, answer.state.line.steps);
    if (!isStale) Object.assign(game, answer.state, { result: answer.view.outcome?.result ?? "*" });
  });
  setPlace(currentGame().line.steps);
  if (isStale) play.refresh(true);
  signal.throwIfAborted();
  standing = answer;
  setHalfDone(false);
  await showPlace(signal);
  showEvents(answer.view, answer.view.outcome ? Infinity : lastSeen(answer.view));
  if (answer.view.played.length > basis.line.steps.length) soundLastStep(answer.view);
  return answer;
}

/** @param {GameView} view */
function showEnd(view) {
  recount(view, view.played.length);
  if (view.outcome) offer({ "Review the game": () => switchTo("review"), "New game": askNewGame });
}

/** @param {Action | undefined} action @param {AbortSignal} signal */
async function playOn(action, signal) {
  let game = currentGame();
  let isFreshRoll = !action && game.roll === null;
  if (game.ownDice) listenForDice(signal);
  let now = await accept(game, await act(game, action, signal), signal);
  if (typeof action === "object" && "offerDraw" in action && !now.view.outcome) {
    notify("The engine declines the draw.");
  }
  while (now.prompt.need !== "nothing" && !isPaused) {
    const { prompt, view } = now;
    if (isPlayedElsewhere && (prompt.need === "engineMove" || prompt.need === "noMove")) {
      showDice(view, view.played.length, prompt.turn.roll);
      say(prompt.turn.meaning, "This game is being played in another tab.");
      return offer({ "Go on here": () => start() });
    }
    game = currentGame();
    const turn = new TurnInPlay(game, view, signal, { takeBack, setHalfDone });
    const answer = await turn.present(prompt, isFreshRoll);
    isPlayedElsewhere = false;
    now = await accept(game, answer, signal);
    await turn.linger(now.view);
    isFreshRoll = now.view.played.length >= view.played.length;
  }
  showEnd(now.view);
}

/** @param {GameView} view A game that must not move by itself. @param {AbortSignal} signal */
async function showHeld(view, signal) {
  const game = currentGame();
  showEnd(view);
  if (view.outcome) return;
  if (game.kind === "held") {
    say("This game is unfinished", "No dice are thrown until you play on.");
    const playOnNow = () => {
      change((held) => (held.kind = "live"));
      start();
    };
    offer({ "Play on": playOnNow, "Review it": () => switchTo("review") });
  } else if (game.line.fen === null && isUntouched(game)) {
    say(
      "Chess, with dice",
      "Play the engine or a friend. You can also paste a game or a FEN here.",
    );
    offer({ "Start a game": askNewGame, "Take a lesson": () => switchTo("learn") });
  } else {
    const live = (await keptSummaries()).find((it) => it.kind === "live" && it.result.length < 2);
    signal.throwIfAborted();
    say("This is a position for study", "Nobody is playing it yet.");
    offer({
      "Play from here": askNewGameFromBoard,
      ...(live && { "Back to your game": () => openKept(live.id) }),
    });
  }
}

/** @param {Action | undefined} action @param {AbortSignal} signal */
async function show(action, signal) {
  const { kind, line } = currentGame();
  const isAtEnd = areSame(currentPlace(), line.steps);
  if (kind === "live" && isAtEnd) return playOn(action, signal);
  byId("events").replaceChildren();
  const { view, ply } = await showPlace(signal);
  if (isAtEnd) return showHeld(view, signal);
  recount(view, ply);
  offer({ "Back to the game": () => goTo(currentGame().line.steps) });
}

/** @param {Action} [action] */
function run(action) {
  if (action || currentGame().kind !== "live") standing = undefined;
  setHalfDone(false);
  task.start(
    (signal) => show(action, signal),
    (message) => {
      say("This game cannot go on", message, "warning");
      offer({ "Try again": () => start(), "New game": askNewGame });
    },
  );
}

/** @param {Action} [action] Takes the game up at its end, in this tab. */
function start(action) {
  isPlayedElsewhere = false;
  setPlace(currentGame().line.steps);
  run(action);
}

function takeBack() {
  start(isHalfDone ? undefined : "takeBack");
}

/**
 * @param {string} question
 * @param {Record<string, Action>} actions By label.
 */
function confirm(question, actions) {
  setPlace(currentGame().line.steps);
  task.start(async (signal) => {
    await showPlace(signal);
    say(question, null, "warning");
    start(actions[await ask([...Object.keys(actions), "Play on"], signal, "Play on")]);
  });
}

function resign() {
  const resigning = (/** @type {Side} */ side) => [`${capital(side)} resigns`, { resign: side }];
  if (people().length > 1) confirm("Who resigns?", Object.fromEntries(SIDES.map(resigning)));
  else confirm("Resign the game?", { "Yes, resign": { resign: people()[0] } });
}

function offerDraw() {
  if (people().length > 1) confirm("Do both agree to a draw?", { "Agree a draw": "agreeDraw" });
  else confirm("Offer the engine a draw?", { "Offer a draw": { offerDraw: people()[0] } });
}

/** @type {Mode} */
export const play = {
  enter() {
    [isPaused, standing] = [false, undefined];
    start();
  },
  leave() {
    task.cancel();
    listing.cancel();
    byId("type-move").hidden = false;
  },
  refresh(hasMoved) {
    isPlayedElsewhere = hasMoved;
    // The buttons are for the position on the board, and wait until the new one is there.
    if (hasMoved && areSame(currentPlace(), currentGame().line.steps)) standing = undefined;
    run();
  },
  relist: () => listing.start(showMoves),
};

export function setUpPlay() {
  onClick("take-back", takeBack);
  onClick("resign", resign);
  onClick("draw", offerDraw);
  onClick("pause", () => {
    isPaused = !isPaused;
    start();
  });
}
