// Showing the open game at its place: the board, the list of moves and the step buttons.

/** @import { GameView, TreeView } from "../types.js" */
/** @import { Annotator } from "./movelist.js" */
import { byId, enable } from "../base/dom.js";
import { call } from "../game/api.js";
import { fingerprint, stepKey } from "../game/lines.js";
import { carriedOn, nodesAlong } from "../game/tree.js";
import { change, currentGame, currentLine, currentPlace, isOnMainLine } from "../storage/store.js";
import { modeName } from "./modes.js";
import { listMoves, pointAt } from "./movelist.js";
import { seatPlayers, showPly } from "./position.js";

/** @type {{ shape: string, view: TreeView } | undefined} */
let refereed;

/** @param {AbortSignal} signal */
export async function refereeTree(signal) {
  for (;;) {
    const { line, tree } = currentGame();
    const nodes = tree.nodes.map(({ parent, step }) => ({ parent, step }));
    const shape = fingerprint(line) + nodes.map(({ parent, step }) => `${parent} ${stepKey(step)}`);
    if (refereed?.shape === shape) return refereed.view;
    refereed = { shape, view: await call("tree", { line, tree: { comment: "", nodes } }, signal) };
  }
}

/** The steps that stepping forward follows. Only in Analyse do they go past the game's end. */
export function stepsAhead() {
  const [{ steps }, place] = [currentLine(), currentPlace()];
  const explores = modeName() === "analyse" && place.length === steps.length;
  return explores ? carriedOn(currentGame().tree, steps) : steps;
}

/** @param {TreeView} tree @returns {GameView} */
function viewOfLine({ main, nodes }) {
  if (isOnMainLine()) return main;
  const own = nodesAlong(currentGame().tree, currentLine().steps).map((id) => nodes[id]);
  return {
    ...main,
    positions: [main.positions[0], ...own.map(({ after }) => after)],
    played: own.map(({ played }) => played),
    outcome: own.at(-1)?.outcome ?? null,
  };
}

/**
 * Lists the moves again, and leaves the board as it is.
 * @param {AbortSignal} signal
 * @param {Annotator} [annotate]
 */
export async function showMoves(signal, annotate) {
  const tree = await refereeTree(signal);
  signal.throwIfAborted();
  const result = tree.main.outcome?.result ?? "*";
  if (currentGame().result !== result) change((game) => (game.result = result));
  const [game, steps] = [currentGame(), currentPlace()];
  listMoves(game, tree, annotate);
  pointAt(nodesAlong(game.tree, steps).at(-1));
  for (const id of ["first", "previous"]) enable(byId(id), steps.length > 0);
  for (const id of ["next", "last"]) enable(byId(id), steps.length < stepsAhead().length);
  return { view: viewOfLine(tree), ply: steps.length };
}

/**
 * @param {AbortSignal} signal
 * @param {Annotator} [annotate]
 */
export async function showPlace(signal, annotate) {
  const { view, ply } = await showMoves(signal, annotate);
  signal.throwIfAborted();
  seatPlayers(currentGame());
  showPly(view, ply);
  return { view, ply };
}
