// Showing one step of a game at a pace that can be followed, and taking a person's part in it.

/** @import { Action, GameView, PlayAnswer, Prompt, SavedGame, Side, TurnAnswer } from "../types.js" */
import { byId, enable } from "../base/dom.js";
import { Task, sleep, waitFor } from "../base/task.js";
import { capital, percent, sentences } from "../base/words.js";
import { arrowsOf, showArrows } from "../board/arrows.js";
import { TUMBLE_MS } from "../board/dice.js";
import { ask, isEventful, offer, recount, say, sayTurn, showDice } from "../board/dicepanel.js";
import { told } from "../board/dicepanel.js";
import { dropEarlyMoves } from "../board/early.js";
import { askMove } from "../board/entry.js";
import { askRoll, dropEarlyDice, expectRollAfterMove } from "../board/owndice.js";
import { showPly } from "../board/position.js";
import { reasonInWords, threatArrows } from "../board/reason.js";
import { paced, settings } from "../board/settings.js";
import { sound } from "../board/sounds.js";
import { act, bestPlay, costOf } from "../game/api.js";

/** Time to read why a turn is passed or skipped, a roll has failed, or a spell has been cast. */
const READING_MS = 1900;
/** Time to see the engine's roll before its move, and any move before the next roll. */
const GLANCE_MS = 650;

/** @param {AbortSignal} signal */
async function dialogsClosed(signal) {
  for (let dialog; (dialog = document.querySelector("dialog[open]"));) {
    const open = dialog;
    await waitFor(signal, (done) => {
      open.addEventListener("close", done);
      return () => open.removeEventListener("close", done);
    });
  }
}

/** Whether the player has asked to see the best play of a turn that is about to begin again. */
let isHintDue = false;

export class TurnInPlay {
  #hinting = new Task();

  /**
   * @param {SavedGame} game
   * @param {GameView} view The game so far.
   * @param {AbortSignal} signal
   * @param {{ takeBack: () => void, setHalfDone: (isHalfDone: boolean) => void }} controls
   */
  constructor(game, view, signal, controls) {
    this.game = game;
    this.view = view;
    this.signal = signal;
    this.controls = controls;
    this.ply = view.played.length;
    /** @type {Side} */
    this.side = view.positions[this.ply].turn;
    this.isMidTurn = Boolean(view.positions[this.ply].roll);
  }

  /**
   * @param {Exclude<Prompt, { need: "nothing" }>} prompt
   * @param {boolean} isFreshRoll Whether the roll has yet to be seen.
   * @returns {Promise<PlayAnswer>} The game once it has what it needed.
   */
  async present(prompt, isFreshRoll) {
    if (prompt.need === "roll") return this.#askRoll(prompt.says);
    const { turn, need } = prompt;
    const isThrown = this.view.dice > 0 && !this.game.ownDice && !this.isMidTurn;
    await this.#showRoll(turn.roll, isFreshRoll && isThrown);
    if (need === "move") return this.#byPerson(turn);
    if (need === "noMove") {
      say(turn.meaning, turn.says, "warning");
    } else {
      const { name } = this.game.players[this.side];
      say(turn.meaning, sentences(turn.says, `${name} is thinking…`));
    }
    const reading = sleep(paced(turn.says ? READING_MS : GLANCE_MS), this.signal);
    const [after] = await Promise.all([this.#act("advance"), reading]);
    await this.#showEarlierMoves(after.view);
    await dialogsClosed(this.signal);
    return after;
  }

  /** @param {GameView} view The engine's whole turn comes at once, and is shown a move at a time. */
  async #showEarlierMoves(view) {
    for (let ply = this.ply + 1; ply < view.played.length; ply++) {
      await dialogsClosed(this.signal);
      showPly(view, ply);
      recount(view, ply);
      sound("move");
      await sleep(paced(GLANCE_MS), this.signal);
    }
  }

  /**
   * Lets a move sink in before the next roll.
   * @param {GameView} after
   */
  async linger(after) {
    const played = after.played.slice(this.ply).at(-1);
    if (after.outcome || !played?.step.move || played.effect === "continue") return;
    recount(after, after.played.length);
    const skips = played.effect === "skip";
    const isEngine = this.game.players[this.side].level !== null;
    const isNews = isEventful(played) || (isEngine && played.spell);
    // Dice that were typed ahead were meant for the other side.
    if (skips) dropEarlyDice();
    say(told(played), null, isEventful(played) ? "warning" : "plain");
    await sleep(paced(isNews ? READING_MS : GLANCE_MS / 2), this.signal);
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
    const roll = await askRoll(view, side, signal, (count) => this.controls.setHalfDone(count > 0));
    return this.#act({ roll });
  }

  /** @param {string} roll @param {boolean} tumbles */
  async #showRoll(roll, tumbles) {
    showDice(this.view, this.ply, roll, tumbles);
    if (!tumbles) return;
    sound("dice");
    say(`${capital(this.side)} rolls…`);
    await sleep(paced(TUMBLE_MS), this.signal);
  }

  /** @param {TurnAnswer} turn */
  async #byPerson(turn) {
    for (let wantsHint = isHintDue; ;) {
      isHintDue = false;
      const move = await this.#askMove(turn, wantsHint);
      this.controls.setHalfDone(true);
      const after = await this.#act({ move });
      const goesOn = after.view.played[this.ply].effect === "continue";
      if (!settings.tutor || goesOn || (turn.choices.length === 1 && !this.isMidTurn)) return after;
      showPly(after.view, this.ply + 1);
      say(`The tutor is checking that ${this.isMidTurn ? "turn" : "move"}…`);
      const costly = await costOf(this.game.line, turn.roll, move, this.signal);
      if (!costly) return after;
      dropEarlyMoves("the tutor has a warning");
      dropEarlyDice();
      const [left, best] = [percent(costly.expect), percent(costly.bestExpect)];
      const detail = `It leaves you a win chance of ${left}. The best play keeps ${best}.`;
      const title = `${costly.san} looks costly`;
      say(title, sentences(detail, reasonInWords(costly.reason)), "warning");
      showArrows(threatArrows(costly.reason, this.side));
      const answer = await ask(["Try again", "Show the best", "Play it"], this.signal, "Try again");
      if (answer === "Play it") return after;
      wantsHint = answer === "Show the best";
      this.controls.setHalfDone(false);
      if (this.view.played.at(-1)?.effect === "continue") return this.#takeBackTurn(wantsHint);
      showPly(this.view, this.ply);
    }
  }

  /** @param {boolean} wantsHint The tutor judges a whole turn, and so gives all of it back. */
  async #takeBackTurn(wantsHint) {
    let answer = await this.#act("takeBack");
    while (answer.view.played.at(-1)?.effect === "continue") {
      answer = await act({ ...this.game, ...answer.state }, "takeBack", this.signal);
    }
    const { roll } = this.view.played[answer.view.played.length].step;
    // With the players' own dice, taking back the first move has taken back its roll.
    if (answer.prompt.need === "roll" && roll) {
      answer = await act({ ...this.game, ...answer.state }, { roll }, this.signal);
    }
    isHintDue = wantsHint;
    return answer;
  }

  /** @param {TurnAnswer} turn */
  #hint({ roll }) {
    const tell = (/** @type {string} */ words) => (byId("detail").textContent = words);
    tell("Looking for the best move…");
    this.#hinting.start(
      async (signal) => {
        const best = await bestPlay(this.game.line, roll, signal);
        showArrows(arrowsOf(best.steps, this.side, "best"));
        tell(`The engine would play ${best.san}, for a win chance of ${percent(best.expect)}.`);
      },
      (message) => tell(`There is no hint. ${message}`),
    );
  }

  /** @param {TurnAnswer} turn @param {boolean} wantsHint */
  async #askMove(turn, wantsHint) {
    sayTurn(this.view, this.ply, turn);
    expectRollAfterMove();
    if (this.game.ownDice && !this.isMidTurn) offer({ "Change the roll": this.controls.takeBack });
    const [button, hint] = [byId("hint"), () => this.#hint(turn)];
    button.addEventListener("click", hint);
    enable(button, true);
    if (wantsHint) hint();
    try {
      return await askMove(this.game.line, turn, this.side, this.signal);
    } finally {
      this.#hinting.cancel();
      button.removeEventListener("click", hint);
      enable(button, false);
    }
  }
}
