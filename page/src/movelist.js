// The list of moves: a row for each move number, and a cell for each turn.

/** @import { Side, GameView } from "./types.js" */
import { smallRoll } from "./dice.js";
import { button, byId, html } from "./dom.js";
import { activeMode } from "./modes.js";
import { opponent } from "./words.js";

/**
 * The steps of one turn: any rolls that failed in check, and the last.
 * @typedef {{ side: Side, number: number, first: number, last: number } } Span
 */

/** @typedef {(ply: number) => Node[]} Annotator Marks for the turn that ends at a ply. */

/** @param {GameView} view */
function spansOf(view) {
  /** @type {Span[]} */
  const spans = [];
  view.played.forEach((_, index) => {
    const { turn: side, number } = view.positions[index];
    if (view.played[index - 1]?.effect === "reroll") spans[spans.length - 1].last = index;
    else spans.push({ side, number, first: index, last: index });
  });
  return spans;
}

/**
 * @param {GameView} view
 * @param {Span} span
 * @param {Annotator} annotate
 */
function turnCell(view, { side, first, last }, annotate) {
  const { san, effect, spell } = view.played[last];
  const rolls = view.played.slice(first, last + 1).flatMap(({ step }) => step.roll ?? []);
  const word = { move: san, skip: san, pass: "no move", reroll: "no escape" }[effect];
  const style = word === san ? `san ${spell ? "spell" : ""}` : "idle";
  return button(
    { class: `turn ${side}`, "data-first": first, "data-last": last, tabindex: -1 },
    () => activeMode()?.goTo(last + 1),
    html("span", { class: "rolls" }, ...rolls.map((roll) => smallRoll(roll, view.faces, side))),
    html("span", { class: style }, word),
    ...annotate(last + 1),
  );
}

/**
 * @param {GameView} view
 * @param {Annotator} annotate
 */
function rowsOf(view, annotate) {
  /** @type {Map<number, HTMLElement>} */
  const rows = new Map();
  const add = (/** @type {number} */ number, /** @type {Node} */ cell) => {
    const row = rows.get(number) ?? html("li", {}, html("span", { class: "number" }, `${number}`));
    rows.set(number, row);
    row.append(cell);
  };
  for (const span of spansOf(view)) {
    add(span.number, turnCell(view, span, annotate));
    if (view.played[span.last].effect !== "skip") continue;
    const skipped = html("span", { class: `turn ${opponent(span.side)} idle` }, "skipped");
    add(span.number + Number(span.side === "black"), skipped);
  }
  const result = view.outcome ? [html("li", { class: "result" }, view.outcome.result)] : [];
  return [...rows.values(), ...result];
}

/** @type {Node[]} The rows as they were made, before `pointAt` marked them. */
let listed = [];

/**
 * Rows that have not changed stay in the page, since their dice are slow to draw again.
 * @param {GameView} view
 * @param {Annotator} annotate
 */
export function listMoves(view, annotate = () => []) {
  const [list, rows] = [byId("moves"), rowsOf(view, annotate)];
  let kept = 0;
  while (rows[kept]?.isEqualNode(listed[kept] ?? null)) kept++;
  while (list.children.length > kept) list.lastElementChild?.remove();
  listed = rows.map((row, index) => (index < kept ? row : row.cloneNode(true)));
  for (const row of rows.slice(kept)) list.append(row);
}

/** Unlike `scrollIntoView`, this leaves the page itself where it is. */
function centre() {
  const list = byId("moves");
  const row = list.querySelector('[aria-current="true"]')?.parentElement;
  list.scrollTop = row ? row.offsetTop - (list.clientHeight - row.clientHeight) / 2 : 0;
}

/** @param {number} step The step to pick out; -1 for none. */
export function pointAt(step) {
  for (const cell of byId("moves").querySelectorAll("button")) {
    const isCurrent = Number(cell.dataset.first) <= step && step <= Number(cell.dataset.last);
    if (isCurrent) cell.setAttribute("aria-current", "true");
    else cell.removeAttribute("aria-current");
  }
  centre();
}

export function setUpMoveList() {
  new ResizeObserver(centre).observe(byId("moves"));
}
