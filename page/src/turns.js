// Showing one step of a game at a pace that can be followed, and taking a person's part in it.

/** @import { Action, GameView, PlayAnswer, Prompt, SavedGame, Side, TurnAnswer } from "./types.js" */
import { act } from "./api.js";
import { Coach } from "./coach.js";
import { TUMBLE_MS } from "./dice.js";
import { byId, typed } from "./dom.js";
import { askMove } from "./entry.js";
import { paced, settings } from "./settings.js";
import { showPly } from "./position.js";
import { Task, sleep } from "./task.js";
import { askRoll, offer, say, showDice } from "./dicepanel.js";
import { capital } from "./words.js";

/** Time to read why a turn is passed or skipped, or a roll has failed. */
const READING_MS = 1900;
/** Time to see the engine's roll before its move, and any move before the next roll. */
const GLANCE_MS = 650;

export class TurnInPlay {
  #hinting = new Task();

  /**
   * @param {SavedGame} game
   * @param {GameView} view The game so far.
   * @param {AbortSignal} signal
   * @param {() => void} changeRoll Begins this turn again without its roll.
   */
  constructor(game, view, signal, changeRoll) {
    this.game = game;
    this.view = view;
    this.signal = signal;
    this.changeRoll = changeRoll;
    this.ply = view.played.length;
    /** @type {Side} */
    this.side = view.positions[this.ply].turn;
  }

  /**
   * @param {Exclude<Prompt, { need: "nothing" }>} prompt
   * @param {boolean} isFreshRoll Whether the roll has yet to be seen.
   * @returns {Promise<PlayAnswer>} The game once it has what it needed.
   */
  async present(prompt, isFreshRoll) {
    if (prompt.need === "roll") return this.#askRoll(prompt.says);
    const { turn, need } = prompt;
    await this.#showRoll(turn.roll, isFreshRoll && this.view.dice > 0 && !this.game.ownDice);
    if (need === "move") return this.#byPerson(turn);
    if (need === "noMove") {
      say(turn.meaning, turn.says, "warning");
    } else {
      const { name } = this.game.players[this.side];
      say(turn.meaning, `${turn.says ?? ""} ${name} is thinking…`.trim());
    }
    const reading = sleep(paced(turn.says ? READING_MS : GLANCE_MS), this.signal);
    return (await Promise.all([this.#act("advance"), reading]))[0];
  }

  /**
   * Lets a move sink in before the next roll.
   * @param {GameView} after
   */
  async linger(after) {
    const played = after.played.at(this.ply);
    if (after.outcome || !played?.step.move) return;
    const skips = played.effect === "skip";
    say(played.says, null, skips ? "warning" : "plain");
    await sleep(paced(skips ? READING_MS : GLANCE_MS / 2), this.signal);
  }

  /** @param {Action} action */
  #act(action) {
    return act(this.game, action, this.signal);
  }

  /** @param {string} situation */
  async #askRoll(situation) {
    const { view, ply, side, signal } = this;
    showDice(view, ply, null);
    const dice = view.dice === 1 ? "the die" : "each die";
    say(`What did ${capital(side)} roll?`, `${situation} Click or type what ${dice} shows.`);
    return this.#act({ roll: await askRoll(view, side, signal) });
  }

  /** @param {string} roll @param {boolean} tumbles */
  async #showRoll(roll, tumbles) {
    showDice(this.view, this.ply, roll, tumbles);
    if (!tumbles) return;
    say(`${capital(this.side)} rolls…`);
    await sleep(paced(TUMBLE_MS), this.signal);
  }

  /** @param {TurnAnswer} turn */
  async #byPerson(turn) {
    const coach = new Coach(this.game.line, turn, this.side, this.signal);
    if (settings.tutor) coach.rank();
    for (let wantsHint = false; ;) {
      const move = await this.#askMove(turn, coach, wantsHint);
      const after = await this.#act({ move });
      if (!settings.tutor || turn.choices.length === 1) return after;
      showPly(after.view, this.ply + 1);
      const verdict = await coach.vet(move);
      if (verdict === "play") return after;
      wantsHint = verdict === "hint";
      showPly(this.view, this.ply);
    }
  }

  /** @param {TurnAnswer} turn @param {Coach} coach @param {boolean} wantsHint */
  async #askMove(turn, coach, wantsHint) {
    say(turn.meaning, `${turn.says ?? ""} ${capital(this.side)} to move.`.trim());
    if (this.game.ownDice) offer({ "Change the roll": this.changeRoll });
    const hint = () =>
      this.#hinting.start(async (signal) => {
        byId("detail").textContent = "Looking for the best move…";
        const { lines } = await coach.rank();
        if (!signal.aborted) byId("detail").textContent = coach.point(lines[0]);
      });
    const button = typed("hint", HTMLButtonElement);
    button.addEventListener("click", hint);
    button.disabled = false;
    if (wantsHint) hint();
    try {
      return await askMove(this.game.line, turn, this.side, this.signal);
    } finally {
      this.#hinting.cancel();
      button.removeEventListener("click", hint);
      button.disabled = true;
    }
  }
}
