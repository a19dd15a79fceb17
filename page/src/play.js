// Playing a game. Looking back through the moves, or leaving this mode, holds the game where it is.

/** @import { Mode, GameView } from "./types.js" */
import { referee } from "./api.js";
import { byId, onClick, typed } from "./dom.js";
import { followedBy } from "./lines.js";
import { switchTo } from "./modes.js";
import { askNewGame } from "./newgame.js";
import { currentGame, saveGame } from "./savedgames.js";
import { showPly } from "./position.js";
import { canTakeBack, takeBack } from "./takeback.js";
import { Task } from "./task.js";
import { ask, offer, recount, say } from "./dicepanel.js";
import { TurnInPlay } from "./turns.js";
import { SIDES, capital, opponent } from "./words.js";

const task = new Task();
/** @type {GameView | undefined} The game as refereed, unless it has changed since. */
let view;
let isPaused = false;

function people() {
  return SIDES.filter((side) => currentGame().players[side].level === null);
}

function showControls() {
  const isOpen = view !== undefined && !view.outcome;
  const isWatching = people().length === 0;
  typed("take-back", HTMLButtonElement).disabled = !view || !canTakeBack(currentGame(), view);
  typed("resign", HTMLButtonElement).disabled = !isOpen;
  typed("pause", HTMLButtonElement).disabled = !isOpen;
  byId("pause").hidden = !isWatching;
  byId("pause-label").textContent = isPaused ? "Go on" : "Pause";
  for (const id of ["resign", "hint", "take-back", "type-move"]) byId(id).hidden = isWatching;
}

/** @param {GameView} next @param {number} ply */
function show(next, ply = next.played.length) {
  view = next;
  showPly(view, ply);
  showControls();
}

/** @param {AbortSignal} signal */
async function playOn(signal) {
  const game = currentGame();
  let now = view ?? (await referee(game.line, signal));
  show(now);
  while (!now.outcome && !isPaused) {
    const turn = new TurnInPlay(game, now, signal, () => change(() => (game.roll = null)));
    now = await turn.play();
    game.line = followedBy(game.line, now.played[turn.ply].step);
    game.roll = null;
    saveGame();
    show(now);
    await turn.linger(now);
  }
  recount(now, now.played.length);
  if (now.outcome) offer({ "Review the game": () => switchTo("review"), "New game": askNewGame });
}

function resume() {
  task.start(playOn, (message) => {
    say("This game cannot go on", message, "warning");
    offer({ "New game": askNewGame });
  });
}

/** @param {() => void} alter Changes the current game. */
function change(alter) {
  task.cancel();
  alter();
  saveGame();
  view = undefined;
  showControls();
  resume();
}

/** @param {GameView} now @param {AbortSignal} signal */
async function confirmResignation(now, signal) {
  const side = people().length === 1 ? people()[0] : now.positions[now.played.length].turn;
  show(now);
  say(`Resign for ${capital(side)}?`, null, "warning");
  if ((await ask(["Yes, resign", "Play on"], signal)) === "Play on") return resume();
  const game = currentGame();
  const ending = { winner: opponent(side), reason: "resignation" };
  change(() => (game.line = { ...game.line, ending }));
}

/** @type {Mode} */
export const play = {
  enter() {
    [view, isPaused] = [undefined, false];
    showControls();
    resume();
  },
  leave() {
    task.cancel();
    byId("type-move").hidden = false;
  },
  goTo(ply) {
    if (!view) return;
    if (ply >= view.played.length) return resume();
    task.cancel();
    show(view, ply);
    recount(view, ply);
    if (!view.outcome) offer({ "Back to the game": resume });
  },
  line: () => currentGame().line,
};

export function setUpPlay() {
  onClick("take-back", () => {
    const now = view;
    if (now) change(() => takeBack(currentGame(), now));
  });
  onClick("resign", () => {
    const now = view;
    if (now) task.start((signal) => confirmResignation(now, signal));
  });
  onClick("pause", () => {
    isPaused = !isPaused;
    resume();
  });
}
