// Taking a move from the user: on the board, or typed.

/** @import { LegalMove, GameLine, Side, TurnAnswer } from "../types.js" */
/** @import { Hand } from "./gestures.js" */
import { button, byId, html, typed } from "../base/dom.js";
import { onEscape } from "../base/escape.js";
import { Task, messageOf, waitFor } from "../base/task.js";
import { capital } from "../base/words.js";
import { Refusal, objectionTo, referee } from "../game/api.js";
import { followedBy } from "../game/lines.js";
import { isSquare, readMove } from "../game/notation.js";
import { pieceImage, pieceName, pieceOf, sideOf } from "../game/pieces.js";
import { cellAt, gridPoint, mark } from "./board.js";
import { object } from "./dicepanel.js";
import { dropEarlyMoves, expectMoreAt, keepTyped, pieceIn, refuseInput } from "./early.js";
import { takeEarlyMove, takePicked, takeTyped } from "./early.js";
import { endDrag, setHand } from "./gestures.js";
import { dropEarlyDice } from "./owndice.js";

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
   * @param {(from?: string, to?: string) => void} explain Says why that is no move, or says nothing.
   */
  constructor(choices, side, done, explain) {
    this.options = choices.map((choice) => ({ ...choice, ...readMove(choice.move, side) }));
    this.side = side;
    this.done = done;
    this.explain = explain;
    const origins = (/** @type {Option[]} */ options) => options.map((option) => option.from);
    mark("movable", origins(this.options));
    for (const kind of ["spell", "skip"]) {
      mark(`has-${kind}`, origins(this.options.filter((option) => option.kind === kind)));
    }
  }

  /** @param {string} place Any piece of the mover's can be tried, and the rules say what is wrong. */
  grab(place) {
    const piece = pieceIn(place);
    if (this.#leadingTo(place).length || !piece || sideOf(piece) !== this.side) return undefined;
    const isMovable = this.options.some((option) => option.from === place);
    this.explain(isMovable ? undefined : place);
    this.#pressedAgain = place === this.#selected;
    this.#select(place);
    return piece;
  }

  /** @param {string} place */
  tap(place) {
    if (this.#selected && place !== this.#selected) this.drop(this.#selected, place);
    else if (this.#pressedAgain) this.#select(undefined);
  }

  /** @param {string} from @param {string | undefined} to */
  drop(from, to) {
    const isHeld = from === this.#selected;
    if (to && isHeld && this.#moveTo(to)) return true;
    this.#select(undefined);
    if (!to || !isSquare(to)) return false;
    if (isHeld) this.explain(from, to);
    else refuseInput([{ from, to }], "the position has changed");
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
 * The rules' reason why a piece cannot go to a square, or cannot move at all.
 * @param {GameLine} line
 * @param {string} roll
 * @param {{ from: string, to?: string }} places
 * @param {AbortSignal} signal
 */
async function reasonAgainst(line, roll, { from, to }, signal) {
  if (isSquare(from)) return (await objectionTo(line, roll, { from, to }, signal)) ?? "";
  if (!to) return "that piece cannot be put back just now";
  const drop = await ruling(line, roll, `${from.toUpperCase()}@${to}`, signal);
  return "reason" in drop ? drop.reason : "";
}

/**
 * @param {GameLine} line
 * @param {TurnAnswer} turn
 * @param {Side} side
 * @param {AbortSignal} signal
 * @returns {Promise<{ move: string } | { text: string }>} A move of the board's, or what was typed.
 */
function awaitInput(line, turn, side, signal) {
  const [form, explaining] = [byId("type-move"), new Task()];
  /** @param {string} [from] @param {string} [to] */
  const explain = (from, to) => {
    object("");
    if (to) dropEarlyMoves("the move before it was refused");
    explaining.start(async (own) => {
      if (from) object(capital(await reasonAgainst(line, turn.roll, { from, to }, own)));
    });
  };
  return waitFor(signal, (done) => {
    const play = (/** @type {string} */ move) => {
      takeTyped();
      done({ move });
    };
    const entry = new MoveEntry(turn.choices, side, play, explain);
    const submit = () => {
      const text = takeTyped();
      if (text) done({ text });
    };
    const catchUp = () => {
      const early = takeEarlyMove();
      if (early && "text" in early) return done(early);
      const from = early?.from ?? takePicked();
      if (from) entry.grab(from);
      if (early) entry.drop(early.from, early.to);
    };
    const withdraw = onEscape(() => entry.callOff());
    setHand(entry);
    form.addEventListener("submit", submit);
    queueMicrotask(() => signal.aborted || catchUp());
    return () => {
      form.removeEventListener("submit", submit);
      explaining.cancel();
      withdraw();
      setHand(null);
      entry.close();
    };
  });
}

/**
 * A move in coordinates, or the rules' reason for refusing it.
 * @param {GameLine} line
 * @param {string} roll
 * @param {string} move
 * @param {AbortSignal} signal
 * @returns {Promise<{ move: string } | { reason: string }>}
 */
async function ruling(line, roll, move, signal) {
  try {
    const view = await referee(followedBy(line, { roll, move }), signal);
    return { move: /** @type {string} */ (view.played[line.steps.length].step.move) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { reason: capital(messageOf(error).replace(/^Step \d+: /, "")) };
  }
}

/**
 * Text that is not one move may be a whole turn. Then its first is given, and the rest is kept.
 * @param {GameLine} line
 * @param {string} roll
 * @param {string} text
 * @param {AbortSignal} signal
 */
async function readTyped(line, roll, text, signal) {
  const words = text.split(/[\s,;]+/).filter(Boolean);
  const whole = await ruling(line, roll, text, signal);
  if ("move" in whole || words.length === 0 || words[0] === text) return whole;
  const first = await ruling(line, roll, words[0], signal);
  if ("move" in first && words.length > 1) keepTyped(words.slice(1).join(" "));
  return first;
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
    const input = await awaitInput(line, turn, side, signal);
    object("");
    expectMoreAt(line.steps.length + 1);
    if ("move" in input) return input.move;
    const read = await readTyped(line, turn.roll, input.text, signal);
    if ("move" in read) return read.move;
    object(read.reason);
    typed("typed-move", HTMLInputElement).value ||= input.text;
    dropEarlyMoves("the move before it was refused");
    dropEarlyDice();
  }
}
