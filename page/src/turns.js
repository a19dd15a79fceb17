// One turn of a game: the roll, then the engine's move, a person's, or none.

/** @import { SavedGame, Side, TurnAnswer, GameView } from "./types.js" */
import { referee, search, turnFor } from "./api.js";
import { Coach } from "./coach.js";
import { TUMBLE_MS } from "./dice.js";
import { byId, typed } from "./dom.js";
import { askMove } from "./entry.js";
import { followedBy } from "./lines.js";
import { paced, settings } from "./settings.js";
import { saveGame } from "./savedgames.js";
import { showPly } from "./position.js";
import { Task, sleep } from "./task.js";
import { askRoll, offer, say, showDice } from "./dicepanel.js";
import { capital } from "./words.js";

/** Time to read why a turn is passed or skipped, or a roll has failed. */
const READING_MS = 1900;
/** Time to see the engine's roll before its move, and any move before the next roll. */
const GLANCE_MS = 650;

/** @param {number} level */
function thinkingMs(level) {
  return 10 * level * level;
}

/** Plays the next step of a game. Its roll is saved at once, so it can be broken off anywhere. */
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
    this.player = game.players[this.side];
  }

  /** @returns {Promise<GameView>} The game with this step in it. */
  async play() {
    const turn = await this.#roll();
    const { level } = this.player;
    if (turn.choices.length === 0) return this.#withoutMove(turn);
    return level === null ? this.#byPerson(turn) : this.#byEngine(turn, level);
  }

  /**
   * Lets the step sink in before the next roll.
   * @param {GameView} after
   */
  async linger(after) {
    const { effect, says, step } = after.played[this.ply];
    if (after.outcome || !step.move) return;
    say(says, null, effect === "skip" ? "warning" : "plain");
    await sleep(paced(effect === "skip" ? READING_MS : GLANCE_MS / 2), this.signal);
  }

  async #roll() {
    const { game, view, ply, side, signal } = this;
    const isNew = game.roll === null && view.dice > 0;
    let roll = game.roll ?? game.coming[side].at(0) ?? null;
    if (isNew && game.ownDice) {
      showDice(view, ply, null);
      const check = view.positions[ply].check ? `${capital(side)} is in check. ` : "";
      const dice = view.dice === 1 ? "the die" : "each die";
      say(`What did ${capital(side)} roll?`, `${check}Click or type what ${dice} shows.`);
      roll = await askRoll(view, side, signal);
    }
    const turn = await turnFor(game.line, roll, signal);
    if (game.roll === null) game.coming[side].shift();
    game.roll = turn.roll;
    saveGame();
    const tumbles = isNew && !game.ownDice;
    showDice(view, ply, turn.roll, tumbles);
    if (tumbles) {
      say(`${capital(side)} rolls…`);
      await sleep(paced(TUMBLE_MS), signal);
    }
    return turn;
  }

  /** @param {TurnAnswer} turn @param {string | null} move */
  #after(turn, move) {
    return referee(followedBy(this.game.line, { roll: turn.roll, move }), this.signal);
  }

  /** @param {TurnAnswer} turn */
  async #withoutMove(turn) {
    say(turn.meaning, turn.says, "warning");
    await sleep(paced(READING_MS), this.signal);
    return this.#after(turn, null);
  }

  /** @param {TurnAnswer} turn @param {number} level */
  async #byEngine(turn, level) {
    say(turn.meaning, `${turn.says ?? ""} ${this.player.name} is thinking…`.trim());
    const request = { line: this.game.line, roll: turn.roll, level, ms: thinkingMs(level) };
    const [{ lines }] = await Promise.all([
      search(request, this.signal),
      sleep(paced(turn.says ? READING_MS : GLANCE_MS), this.signal),
    ]);
    return this.#after(turn, lines[0].move);
  }

  /** @param {TurnAnswer} turn */
  async #byPerson(turn) {
    const coach = new Coach(this.game.line, turn, this.side, this.signal);
    if (settings.tutor) coach.rank();
    for (let wantsHint = false; ;) {
      const move = await this.#askMove(turn, coach, wantsHint);
      const after = await this.#after(turn, move);
      if (!settings.tutor || turn.choices.length === 1) return after;
      showPly(after, this.ply + 1);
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
