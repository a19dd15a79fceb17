// The list of moves: a row for each move number, with comments and variations between the rows.

/** @import { MoveTree, SavedGame, StepView, TreeView } from "../types.js" */
import { byId, html } from "../base/dom.js";
import { opponent } from "../base/words.js";
import { prose } from "../game/comments.js";
import { branchesOf, emptyTree, nodesAlong, stepsTo } from "../game/tree.js";
import { smallRoll } from "./dice.js";
import { goTo } from "./modes.js";

/** @typedef {(ply: number) => Element[]} Annotator Marks for the turn that ends at a ply. */

/** PGN's first six glyphs, from 1. */
const SUFFIXES = ["", "!", "?", "!!", "??", "!?", "?!"];

/** @param {number[] | undefined} glyphs The author's marks, which stay apart: `!` and `?` are not `!?`. */
export function suffixOf(glyphs = []) {
  return [...new Set(glyphs.flatMap((glyph) => SUFFIXES[glyph] || []))].join(" ");
}

/** @param {StepView | undefined} played Whether the same turn goes on after it. */
function goesOn(played) {
  return played?.effect === "reroll" || played?.effect === "continue";
}

/** @param {string | undefined} comment */
function remark(comment) {
  const words = prose(comment);
  return words ? [html("span", { class: "comment" }, words)] : [];
}

class Listing {
  /** @param {MoveTree} tree @param {TreeView} view */
  constructor(tree, view) {
    this.nodes = tree.nodes;
    this.view = view;
    this.after = branchesOf(tree);
  }

  /** @param {number} id The position before this node, and the step that led there. */
  before(id) {
    const { parent } = this.nodes[id];
    const node = parent === null ? undefined : this.view.nodes[parent];
    return { ...(node?.after ?? this.view.main.positions[0]), last: node?.played };
  }

  /**
   * A step, with its roll unless that is what an earlier move of the turn has left.
   * @param {number} id
   * @param {boolean} isLast Whether a roll that failed is the last to be shown of its turn.
   */
  step(id, isLast) {
    const { step, san, spell, remark: why, effect } = this.view.nodes[id].played;
    const { turn, last } = this.before(id);
    const roll = last?.effect !== "continue" && step.roll;
    const suffix = suffixOf(this.nodes[id].glyphs);
    const isFailed = effect === "reroll" && !isLast;
    const word = step.move
      ? html("span", { class: spell ? "san spell" : "san", title: why }, san + suffix)
      : html("span", { class: "idle" }, why ?? "no move");
    return html(
      "button",
      { type: "button", class: isFailed ? "ply failed" : "ply", "data-node": id, tabindex: -1 },
      roll ? smallRoll(roll, this.view.main.faces, turn) : null,
      !isFailed && word,
    );
  }

  /**
   * A variation as running text, with its own variations in brackets.
   * @param {number} first
   * @param {(Node | string)[]} parts
   */
  variation(first, parts = []) {
    let isInterrupted = true;
    for (let id = first; id !== undefined; id = this.after(id)[0]) {
      const { intro, comment, parent } = this.nodes[id];
      const { turn, number, last } = this.before(id);
      const isNumbered = isInterrupted || (turn === "white" && !goesOn(last));
      const label = `${number}${turn === "white" ? "." : "…"}`;
      const step = this.step(id, true);
      if (isNumbered) step.prepend(html("span", { class: "number" }, label));
      parts.push(...remark(intro), step, ...remark(comment));
      const others = id === first ? [] : this.after(parent).slice(1);
      for (const other of others) {
        parts.push("(");
        this.variation(other, parts).push(")");
      }
      isInterrupted = others.length > 0;
    }
    return parts;
  }

  /**
   * The lines that were tried after a node of the main line, other than its `next`.
   * @param {number | null} id
   * @param {number} [next]
   */
  variationsAfter(id, next) {
    const others = this.after(id).filter((other) => other !== next);
    return others.map((other) => {
      const row = html("li", { class: "variation" });
      for (const part of this.variation(other)) row.append(part);
      return row;
    });
  }

  /** @param {number[]} main @param {Annotator} annotate */
  rows(main, annotate) {
    /** @type {HTMLElement[]} */
    const rows = [];
    const add = (/** @type {number} */ number, /** @type {Node} */ cell) => {
      if (rows.at(-1)?.dataset.number !== String(number)) {
        const label = html("span", { class: "number" }, `${number}`);
        rows.push(html("li", { "data-number": number }, label));
      }
      rows.at(-1)?.append(cell);
    };
    for (let start = 0, end = 1; start < main.length; start = end++) {
      while (end < main.length && goesOn(this.view.nodes[main[end - 1]].played)) end++;
      const [ids, last] = [main.slice(start, end), main[end - 1]];
      const { turn, number } = this.before(ids[0]);
      const steps = ids.map((id) => this.step(id, id === last));
      const attributes = { class: `turn ${turn}`, "data-node": last };
      add(number, html("span", attributes, ...steps, ...annotate(end)));
      if (this.view.nodes[last].played.effect === "skip") {
        const skipped = html("span", { class: `turn ${opponent(turn)} idle` }, "skipped");
        add(number + Number(turn === "black"), skipped);
      }
      const said = ids.flatMap((id) => [this.nodes[id].intro, this.nodes[id].comment]);
      rows.push(...commentRow(said.join(" ")));
      for (const id of ids) rows.push(...this.variationsAfter(this.nodes[id].parent, id));
    }
    const { outcome } = this.view.main;
    if (outcome) rows.push(html("li", { class: "result" }, outcome.result));
    return [...rows, ...this.variationsAfter(main.at(-1) ?? null)];
  }
}

/** @param {string} comment */
function commentRow(comment) {
  return remark(comment).map((words) => html("li", { class: "said" }, words));
}

/** @type {Node[]} The rows as they were made, before `pointAt` marked them. */
let listed = [];
/** A click means the move that is listed, though the game may have changed since. */
let listedTree = emptyTree();

/**
 * Rows that have not changed stay in the page, since their dice are slow to draw again.
 * @param {SavedGame} game
 * @param {TreeView} view
 * @param {Annotator} annotate
 */
export function listMoves({ tree, line }, view, annotate = () => []) {
  const moves = new Listing(tree, view).rows(nodesAlong(tree, line.steps), annotate);
  const [list, rows] = [byId("moves"), [...commentRow(tree.comment), ...moves]];
  listedTree = tree;
  let kept = 0;
  while (rows[kept]?.isEqualNode(listed[kept] ?? null)) kept++;
  while (list.children.length > kept) list.lastElementChild?.remove();
  listed = rows.map((row, index) => (index < kept ? row : row.cloneNode(true)));
  for (const row of rows.slice(kept)) list.append(row);
}

/** Unlike `scrollIntoView`, this leaves the panel around the list where it is. */
function centre() {
  const list = byId("moves");
  const step = list.querySelector("[aria-current]")?.getBoundingClientRect();
  const { top, height } = list.getBoundingClientRect();
  list.scrollTop = step ? list.scrollTop + step.top - top - (height - step.height) / 2 : 0;
}

/** @param {number | undefined} id The node to pick out. */
export function pointAt(id) {
  const list = byId("moves");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  list.querySelector(`.ply[data-node="${id}"]`)?.setAttribute("aria-current", "true");
  centre();
}

export function setUpMoveList() {
  new ResizeObserver(centre).observe(byId("moves"));
  byId("moves").addEventListener("click", ({ target }) => {
    const id =
      target instanceof Element && target.closest("[data-node]")?.getAttribute("data-node");
    if (id) goTo(stepsTo(listedTree, Number(id)));
  });
}
