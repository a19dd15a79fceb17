// A tree of moves. Nodes are renumbered when one goes, so a place is known by the steps to it.

/** @import { LineStep, MoveTree, TreeNode } from "../types.js" */
import { bothComments } from "./comments.js";
import { stepKey } from "./lines.js";

/** @returns {MoveTree} */
export function emptyTree() {
  return { comment: "", nodes: [] };
}

/**
 * Gives a function for the nodes that follow one, or follow the start.
 * @param {MoveTree} tree
 */
export function branchesOf({ nodes }) {
  /** @type {Map<number | null, number[]>} */
  const branches = new Map();
  nodes.forEach(({ parent }, id) => branches.get(parent)?.push(id) ?? branches.set(parent, [id]));
  return (/** @type {number | null} */ id) => branches.get(id) ?? [];
}

/**
 * The nodes of these steps, for as long as the tree has them.
 * @param {MoveTree} tree
 * @param {LineStep[]} steps
 */
export function nodesAlong(tree, steps) {
  const after = branchesOf(tree);
  /** @type {number[]} */
  const ids = [];
  for (const key of steps.map(stepKey)) {
    const next = after(ids.at(-1) ?? null).find((id) => stepKey(tree.nodes[id].step) === key);
    if (next === undefined) break;
    ids.push(next);
  }
  return ids;
}

/** @param {MoveTree} tree @param {number | null} id */
export function stepsTo({ nodes }, id) {
  const steps = [];
  for (let at = id; at !== null; at = nodes[at].parent) steps.push(nodes[at].step);
  return steps.reverse();
}

/**
 * These steps, and then the first that was tried at each point.
 * @param {MoveTree} tree
 * @param {LineStep[]} steps
 */
export function carriedOn(tree, steps) {
  const after = branchesOf(tree);
  let id = nodesAlong(tree, steps).at(-1) ?? null;
  while (after(id).length) id = after(id)[0];
  return stepsTo(tree, id);
}

/** @param {MoveTree} tree @param {LineStep[]} steps */
export function graft(tree, steps) {
  const known = nodesAlong(tree, steps);
  let parent = known.at(-1) ?? null;
  for (const step of steps.slice(known.length)) parent = tree.nodes.push({ parent, step }) - 1;
}

/** @param {MoveTree} tree @param {LineStep[]} steps */
export function holds(tree, steps) {
  return nodesAlong(tree, steps).length === steps.length;
}

/**
 * What holds the comment after these steps: their last node, or with none the tree itself.
 * @param {MoveTree} tree
 * @param {LineStep[]} steps
 */
export function commentedAt(tree, steps) {
  return tree.nodes[nodesAlong(tree, steps).at(-1) ?? -1] ?? tree;
}

/**
 * The number that each of `others` has among `nodes`, or would have if the new ones were added.
 * @param {TreeNode[]} nodes
 * @param {TreeNode[]} others
 */
export function counterparts(nodes, others) {
  const known = new Map(nodes.map((node, id) => [`${node.parent} ${stepKey(node.step)}`, id]));
  /** @type {number[]} */
  const ids = [];
  let next = nodes.length;
  for (const { parent, step } of others) {
    ids.push(known.get(`${parent === null ? null : ids[parent]} ${stepKey(step)}`) ?? next++);
  }
  return ids;
}

/**
 * A tree with the moves of both, and all that either says of them.
 * @param {MoveTree} tree
 * @param {MoveTree} other
 * @returns {MoveTree}
 */
export function united(tree, other) {
  const [nodes, ids] = [[...tree.nodes], counterparts(tree.nodes, other.nodes)];
  other.nodes.forEach((node, at) => {
    const own = nodes[ids[at]] ?? {
      ...node,
      parent: node.parent === null ? null : ids[node.parent],
    };
    const glyphs = [...new Set([...(own.glyphs ?? []), ...(node.glyphs ?? [])])];
    nodes[ids[at]] = {
      ...own,
      intro: bothComments(own.intro, node.intro) || undefined,
      comment: bothComments(own.comment, node.comment) || undefined,
      glyphs: glyphs.length ? glyphs : undefined,
    };
  });
  return { comment: bothComments(tree.comment, other.comment), nodes };
}

/**
 * Removes the last of these steps, and all that follows it.
 * @param {MoveTree} tree
 * @param {LineStep[]} steps
 */
export function prune(tree, steps) {
  const doomed = nodesAlong(tree, steps)[steps.length - 1];
  /** @type {Map<number | null, number | null>} */
  const places = new Map([[null, null]]);
  tree.nodes = tree.nodes.flatMap((node, id) => {
    const parent = places.get(node.parent);
    if (id === doomed || parent === undefined) return [];
    places.set(id, places.size - 1);
    return [{ ...node, parent }];
  });
}
