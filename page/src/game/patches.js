// The difference that one edit makes to a game.
//
// A patch can be applied to a game that another tab has changed meanwhile, and then removes nothing
// that its maker did not see. Turned round, it undoes the edit.

/** @import { LineStep, SavedGame, Side, TreeNode } from "../types.js" */
import { reedited } from "./comments.js";
import { stamp } from "./saved.js";
import { counterparts, graft, nodesAlong } from "./tree.js";

/** @typedef {Pick<TreeNode, "intro" | "comment" | "glyphs">} Said */
/** @typedef {Pick<SavedGame, "kind" | "line" | "roll" | "coming" | "result" | "formerLines">} State */
/** @template T @typedef {[before: T, after: T]} Pair */

/**
 * A node that changes, or one on the way to it.
 * @typedef {object} NodePatch
 * @property {number | null} parent Among the patch's nodes.
 * @property {LineStep} step
 * @property {number} at Its number in the tree, by which it gets its place among its fellows back.
 * @property {Pair<Said | null>} [said] `null` where the node is not there.
 */

/**
 * @typedef {object} Patch
 * @property {NodePatch[]} nodes
 * @property {Pair<string>} [comment]
 * @property {Pair<State>} [state]
 * @property {Pair<Side>} [bottom]
 * @property {Pair<SavedGame["tags"]>} [tags]
 */

/** @param {unknown} a @param {unknown} b */
function areEqual(a, b) {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** @template T @param {T} before @param {T} after @returns {Pair<T> | undefined} */
function pair(before, after) {
  return areEqual(before, after) ? undefined : [before, after];
}

/** @param {Said | undefined} node @returns {Said | null} */
function saidOf(node) {
  if (!node) return null;
  return {
    intro: node.intro || undefined,
    comment: node.comment || undefined,
    glyphs: node.glyphs,
  };
}

/** @param {SavedGame} game @returns {State} */
function stateOf({ kind, line, roll, coming, result, formerLines }) {
  return { kind, line, roll, coming, result, formerLines };
}

/**
 * The chosen nodes and all that lead to them, by their numbers.
 * @param {{ parent: number | null }[]} nodes
 * @param {(id: number) => unknown} isChosen
 */
function withAncestors(nodes, isChosen) {
  const wanted = new Set();
  for (let id = nodes.length - 1; id >= 0; id--) {
    if (wanted.has(id) || isChosen(id)) wanted.add(id).add(nodes[id].parent);
  }
  return nodes.flatMap((_, id) => (wanted.has(id) ? [id] : []));
}

/** @param {TreeNode[]} before @param {TreeNode[]} after @returns {NodePatch[]} */
function nodesBetween(before, after) {
  const ids = counterparts(before, after);
  const later = new Map(ids.map((id, at) => [id, after[at]]));
  const all = before.map(({ parent, step }, at) => ({ parent, step, at }));
  after.forEach(({ parent, step }, at) => {
    all[ids[at]] ??= { parent: parent === null ? null : ids[parent], step, at };
  });
  const said = all.map((_, id) => pair(saidOf(before[id]), saidOf(later.get(id))));
  const kept = withAncestors(all, (id) => said[id]);
  const places = new Map(kept.map((id, place) => [id, place]));
  return kept.map((id) => ({
    ...all[id],
    parent: places.get(all[id].parent ?? -1) ?? null,
    said: said[id],
  }));
}

/** @param {SavedGame} before @param {SavedGame} after @returns {Patch | undefined} */
export function patchBetween(before, after) {
  const nodes = nodesBetween(before.tree.nodes, after.tree.nodes);
  const rest = {
    comment: pair(before.tree.comment, after.tree.comment),
    state: pair(stateOf(before), stateOf(after)),
    bottom: pair(before.bottom, after.bottom),
    tags: pair(before.tags, after.tags),
  };
  return nodes.length || Object.values(rest).some(Boolean) ? { nodes, ...rest } : undefined;
}

/** @param {Patch} patch @returns {Patch} */
export function inverse({ nodes, comment, state, bottom, tags }) {
  /** @type {<T>(both: Pair<T> | undefined) => Pair<T> | undefined} */
  const turned = (both) => both && [both[1], both[0]];
  return {
    nodes: nodes.map((node) => ({ ...node, said: turned(node.said) })),
    comment: turned(comment),
    state: turned(state),
    bottom: turned(bottom),
    tags: turned(tags),
  };
}

/** @param {Patch} patch Whether it changes a move, a comment or the ending. */
export function isWork({ nodes, comment, state }) {
  return nodes.length > 0 || Boolean(comment) || !areEqual(state?.[0].line, state?.[1].line);
}

/** @typedef {Said & { above: Linked | null, step: LineStep }} Linked A node, free of numbers. */

/** @param {Linked} node @param {Said | null} before @param {Said} after */
function resay(node, before, after) {
  node.intro = reedited(before?.intro, after.intro, node.intro) || undefined;
  node.comment = reedited(before?.comment, after.comment, node.comment) || undefined;
  if (areEqual(node.glyphs, before?.glyphs)) node.glyphs = after.glyphs;
}

/**
 * @param {TreeNode[]} nodes
 * @param {NodePatch[]} patches
 * @param {number[]} main The nodes of the main line, which stay.
 * @returns {TreeNode[]}
 */
function patchedNodes(nodes, patches, main) {
  /** @type {Linked[]} */
  const order = [];
  for (const node of nodes) order.push({ ...node, above: order[node.parent ?? -1] ?? null });
  const own = counterparts(nodes, patches).map((id) => order[id]);
  const needed = new Set(main.map((id) => order[id]));
  for (const id of withAncestors(patches, (at) => patches[at].said?.[1])) {
    const { parent, step, at, said } = patches[id];
    if (!own[id]) {
      const above = own[parent ?? -1] ?? null;
      own[id] = { above, step };
      order.splice(Math.max(at, above ? order.lastIndexOf(above) + 1 : 0), 0, own[id]);
    }
    if (said?.[1]) resay(own[id], said[0], said[1]);
  }
  const isDoomed = (/** @type {Linked} */ node, /** @type {number} */ id) =>
    patches[id].said?.[1] === null && areEqual(saidOf(node), patches[id].said[0]);
  const doomed = new Set(own.filter(isDoomed));
  for (const node of order.toReversed()) {
    if (!doomed.has(node) || needed.has(node)) needed.add(node).add(node.above ?? node);
  }
  const left = order.filter((node) => needed.has(node));
  const ids = new Map(left.map((node, id) => [node, id]));
  return left.map(({ above, ...node }) => ({ ...node, parent: above && (ids.get(above) ?? null) }));
}

/** @param {SavedGame} game @param {Patch} patch Whether its main line and dice are as it expects. */
export function fits(game, { state }) {
  return !state || stamp(state[0]) === stamp(game);
}

/**
 * If the game has been played on meanwhile, its main line stays and the patch's moves are a variation.
 * @param {SavedGame} game
 * @param {Patch} patch
 * @returns {SavedGame}
 */
export function patched(game, patch) {
  const { comment, state, bottom, tags } = patch;
  const next = {
    ...game,
    ...(state && fits(game, patch) && { formerLines: undefined, ...state[1] }),
  };
  const nodes = patchedNodes(game.tree.nodes, patch.nodes, nodesAlong(game.tree, next.line.steps));
  const tree = { comment: reedited(comment?.[0], comment?.[1], game.tree.comment), nodes };
  graft(tree, next.line.steps);
  return { ...next, tree, bottom: bottom?.[1] ?? game.bottom, tags: tags?.[1] ?? game.tags };
}
