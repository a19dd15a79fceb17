// A tree of moves. Nodes are renumbered when one goes, so a place is known by the steps to it.

/** @import { LineStep, MoveTree } from "../types.js" */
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

/**
 * Adds the nodes that only `other` has, with what is said of them.
 * @param {MoveTree} tree
 * @param {MoveTree} other
 */
export function merge(tree, other) {
  const known = new Map(tree.nodes.map((node, id) => [`${node.parent} ${stepKey(node.step)}`, id]));
  /** @type {number[]} Where each of the other's nodes is in this tree. */
  const places = [];
  for (const node of other.nodes) {
    const parent = node.parent === null ? null : places[node.parent];
    const id = known.get(`${parent} ${stepKey(node.step)}`);
    places.push(id ?? tree.nodes.push({ ...node, parent }) - 1);
  }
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
