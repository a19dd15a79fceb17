// Playing a game. The server runs it; looking back, or leaving this mode, holds it where it is.

/** @import { Action, Mode, PlayAnswer } from "./types.js" */
import { act } from "./api.js";
import { ask, offer, recount, say } from "./dicepanel.js";
import { byId, onClick, typed } from "./dom.js";
import { switchTo } from "./modes.js";
import { askNewGame } from "./newgame.js";
import { showPly } from "./position.js";
import { currentGame, saveGame } from "./savedgames.js";
import { Task } from "./task.js";
import { TurnInPlay } from "./turns.js";
import { SIDES, capital } from "./words.js";

const task = new Task();
/** @type {PlayAnswer | undefined} How the game stands, unless it is being changed. */
let standing;
let isPaused = false;

function showControls() {
  const isOpen = standing !== undefined && !standing.view.outcome;
  const isWatching = SIDES.every((side) => currentGame().players[side].level !== null);
  typed("take-back", HTMLButtonElement).disabled = !standing?.canTakeBack;
  typed("resign", HTMLButtonElement).disabled = !isOpen;
  typed("pause", HTMLButtonElement).disabled = !isOpen;
  byId("pause").hidden = !isWatching;
  byId("pause-label").textContent = isPaused ? "Go on" : "Pause";
  for (const id of ["resign", "hint", "take-back", "type-move"]) byId(id).hidden = isWatching;
}

/**
 * Makes an answer the game's. Its roll is saved before it is shown, so play can be broken off
 * anywhere.
 * @param {PlayAnswer} answer
 */
function accept(answer) {
  standing = answer;
  Object.assign(currentGame(), answer.state);
  saveGame();
  showPly(answer.view, answer.view.played.length);
  showControls();
  return answer;
}

/** @param {Action | undefined} action @param {AbortSignal} signal */
async function playOn(action, signal) {
  const game = currentGame();
  let isFreshRoll = !action && game.roll === null;
  let now = accept(standing ?? (await act(game, action, signal)));
  while (now.prompt.need !== "nothing" && !isPaused) {
    const turn = new TurnInPlay(game, now.view, signal, () => change("takeBack"));
    now = accept(await turn.present(now.prompt, isFreshRoll));
    await turn.linger(now.view);
    isFreshRoll = true;
  }
  recount(now.view, now.view.played.length);
  if (now.view.outcome) {
    offer({ "Review the game": () => switchTo("review"), "New game": askNewGame });
  }
}

/** @param {Action} [action] */
function start(action) {
  task.start(
    (signal) => playOn(action, signal),
    (message) => {
      say("This game cannot go on", message, "warning");
      offer({ "New game": askNewGame });
    },
  );
}

function resume() {
  start();
}

/** @param {Action} [action] With none, the game is only looked at afresh. */
function change(action) {
  standing = undefined;
  showControls();
  start(action);
}

/** @param {PlayAnswer} now @param {AbortSignal} signal */
async function confirmResignation({ view, speaker }, signal) {
  showPly(view, view.played.length);
  say(`Resign for ${capital(speaker)}?`, null, "warning");
  if ((await ask(["Yes, resign", "Play on"], signal)) === "Play on") resume();
  else change({ resign: speaker });
}

/** @type {Mode} */
export const play = {
  enter() {
    isPaused = false;
    change();
  },
  leave() {
    task.cancel();
    byId("type-move").hidden = false;
  },
  goTo(ply) {
    if (!standing) return;
    const { view } = standing;
    if (ply >= view.played.length) return resume();
    task.cancel();
    showPly(view, ply);
    recount(view, ply);
    if (!view.outcome) offer({ "Back to the game": resume });
  },
  line: () => currentGame().line,
};

export function setUpPlay() {
  onClick("take-back", () => change("takeBack"));
  onClick("resign", () => {
    const now = standing;
    if (now) task.start((signal) => confirmResignation(now, signal));
  });
  onClick("pause", () => {
    isPaused = !isPaused;
    resume();
  });
}
