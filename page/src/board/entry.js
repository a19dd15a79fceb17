// Taking a move from the user: on the board, or typed.

/** @import { LegalMove, GameLine, Side, TurnAnswer } from "../types.js" */
/** @import { Hand } from "./gestures.js" */
import { button, byId, html, typed } from "../base/dom.js";
import { onEscape } from "../base/escape.js";
import { messageOf, waitFor } from "../base/task.js";
import { capital } from "../base/words.js";
import { Refusal, referee } from "../game/api.js";
import { followedBy } from "../game/lines.js";
import { isSquare, readMove } from "../game/notation.js";
import { pieceImage, pieceName, pieceOf } from "../game/pieces.js";
import { cellAt, gridPoint, mark, pieceAt } from "./board.js";
import { object } from "./dicepanel.js";
import { endDrag, setHand } from "./gestures.js";
import { forgetEarlyDice } from "./owndice.js";

/** @typedef {LegalMove & ReturnType<typeof readMove>} Option */

/** @implements {Hand} */
class MoveEntry {
  /** @type {string | undefined} */
  #selected;
  #pressedAgain = false;

  /**
   * @param {LegalMove[]} choices
   * @param {Side} side
   * @param {(move: string) => void} done
   */
  constructor(choices, side, done) {
    this.options = choices.map((choice) => ({ ...choice, ...readMove(choice.move, side) }));
    this.side = side;
    this.done = done;
    const origins = (/** @type {Option[]} */ options) => options.map((option) => option.from);
    mark("movable", origins(this.options));
    for (const kind of ["spell", "skip"]) {
      mark(`has-${kind}`, origins(this.options.filter((option) => option.kind === kind)));
    }
  }

  /** @param {string} place */
  grab(place) {
    if (this.#leadingTo(place).length) return undefined;
    const isMovable = this.options.some((option) => option.from === place);
    const piece = isSquare(place) ? pieceAt(place) : place;
    const isOwn = piece?.length === 1 && piece === pieceOf(this.side, piece);
    object(isOwn && !isMovable ? `That ${pieceName(piece)} has no move with this roll.` : "");
    this.#pressedAgain = place === this.#selected;
    this.#select(isMovable ? place : undefined);
    return isMovable ? piece : undefined;
  }

  /** @param {string} place */
  tap(place) {
    if (!this.#moveTo(place) && this.#pressedAgain) this.#select(undefined);
  }

  /** @param {string} _from @param {string | undefined} to */
  drop(_from, to) {
    if (to && this.#moveTo(to)) return true;
    this.#select(undefined);
    return false;
  }

  /** Puts down the piece that has been picked, if there is one. */
  callOff() {
    const picked = this.#selected;
    const hadFocus = byId("promotion").contains(document.activeElement);
    byId("promotion").replaceChildren();
    endDrag(false);
    this.#select(undefined);
    if (hadFocus && picked) cellAt(picked).focus();
    return Boolean(picked);
  }

  close() {
    this.#select(undefined);
    for (const name of ["movable", "has-spell", "has-skip"]) mark(name, []);
    byId("promotion").replaceChildren();
  }

  /** @param {string | undefined} place */
  #select(place) {
    this.#selected = place;
    mark("selected", place ? [place] : []);
    for (const kind of ["ordinary", "spell", "skip"]) {
      const open = this.options.filter((option) => option.from === place && option.kind === kind);
      const targets = open.map((option) => option.to);
      mark(`to-${kind}`, targets);
    }
  }

  /** @param {string} square The selected piece's moves to there. A king may be brought to its rook. */
  #leadingTo(square) {
    const own = this.options.filter(({ from }) => from === this.#selected);
    return own.filter(({ to, rook }) => to === square || rook === square);
  }

  /** @param {string} square */
  #moveTo(square) {
    const fitting = this.#leadingTo(square);
    if (fitting.length === 1) this.done(fitting[0].move);
    else if (fitting.length > 1) this.#askPromotion(fitting, square);
    return fitting.length > 0;
  }

  /** @param {Option[]} options @param {string} square */
  #askPromotion(options, square) {
    const byKeyboard = document.activeElement === cellAt(square);
    const close = () => {
      byId("promotion").replaceChildren();
      mark("lifted", []);
      this.#select(undefined);
      if (byKeyboard) cellAt(square).focus();
    };
    const rank = (/** @type {Option} */ option) => "qnrb".indexOf(option.promotion);
    const buttons = options
      .toSorted((a, b) => rank(a) - rank(b))
      .map(({ move, promotion }) => {
        const piece = pieceOf(this.side, promotion);
        const choose = () => {
          close();
          this.done(move);
        };
        const choice = button({ "aria-label": pieceName(piece) }, () => {}, pieceImage(piece));
        // The finger that opened the choice ends with a click on the queen, which must not count.
        choice.addEventListener("pointerdown", choose);
        choice.addEventListener("click", (event) => event.detail === 0 && choose());
        return choice;
      });
    const { x, y } = gridPoint(square);
    const column = html("div", { class: y === 0 ? "down" : "up" }, ...buttons);
    column.style.left = `${12.5 * x}%`;
    const veil = html("div", { role: "group", "aria-label": "Promote to" }, column);
    veil.addEventListener("pointerdown", (event) => event.target === veil && close());
    byId("promotion").replaceChildren(veil);
    if (byKeyboard) buttons[0].focus();
  }
}

/**
 * @param {TurnAnswer} turn
 * @param {Side} side
 * @param {AbortSignal} signal
 * @returns {Promise<string>} A move of the board's, or whatever was typed.
 */
function awaitInput(turn, side, signal) {
  const [form, input] = [byId("type-move"), typed("typed-move", HTMLInputElement)];
  return waitFor(signal, (done) => {
    const entry = new MoveEntry(turn.choices, side, (move) => {
      input.value = "";
      done(move);
    });
    const submit = () => {
      const text = input.value.trim();
      input.value = "";
      if (text) done(text);
    };
    const withdraw = onEscape(() => entry.callOff());
    setHand(entry);
    form.addEventListener("submit", submit);
    return () => {
      form.removeEventListener("submit", submit);
      withdraw();
      setHand(null);
      entry.close();
    };
  });
}

/**
 * Waits until the user makes a legal move, and gives it in coordinates.
 * @param {GameLine} line
 * @param {TurnAnswer} turn
 * @param {Side} side
 * @param {AbortSignal} signal
 */
export async function askMove(line, turn, side, signal) {
  for (;;) {
    const move = await awaitInput(turn, side, signal);
    object("");
    if (turn.choices.some((choice) => choice.move === move)) return move;
    try {
      const view = await referee(followedBy(line, { roll: turn.roll, move }), signal);
      return /** @type {string} */ (view.played[line.steps.length].step.move);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      object(capital(messageOf(error).replace(/^Step \d+: /, "")));
      typed("typed-move", HTMLInputElement).value ||= move;
      forgetEarlyDice();
    }
  }
}
