// Working on the tree: comments, and promoting or deleting a line. Each can be undone.

/** @import { GameView, SavedGame } from "../types.js" */
import { byId, html, onClick, typed } from "../base/dom.js";
import { notify } from "../base/notice.js";
import { goTo, relist } from "../board/modes.js";
import { shownPosition } from "../board/position.js";
import { analyseFen } from "../dialogs/opening.js";
import { sharedLength } from "../game/lines.js";
import { readFen, writeFen } from "../game/notation.js";
import { graft, merge, nodesAlong, prune } from "../game/tree.js";
import { VARIANTS, variantNamed } from "../game/variants.js";
import { change, currentGame, currentLine, currentPlace, isOnMainLine } from "../storage/store.js";

const box = typed("comment", HTMLTextAreaElement);
const chooser = typed("study-variant", HTMLSelectElement);

/** @param {SavedGame} game What holds the comment of the place. */
function commented({ tree }) {
  return tree.nodes[nodesAlong(tree, currentPlace()).at(-1) ?? -1] ?? tree;
}

/** @param {GameView} view */
export function showLineTools(view) {
  const game = currentGame();
  const isStudy = game.kind === "study";
  byId("to-game").hidden = byId("promote").hidden = isOnMainLine();
  byId("delete-line").hidden = isStudy ? currentPlace().length === 0 : isOnMainLine();
  chooser.hidden = !isStudy;
  chooser.value = view.variant;
  box.value = commented(game).comment ?? "";
}

/**
 * Changes the tree, and offers to undo that. Whatever was added meanwhile stays.
 * @param {string} news
 * @param {(game: SavedGame) => void} edit
 */
function changeWithUndo(news, edit) {
  const [before, place] = [currentGame(), currentPlace()];
  change(edit);
  const movesMainLine = JSON.stringify(before.line) !== JSON.stringify(currentGame().line);
  goTo(currentPlace());
  notify(news, "news", () => {
    change((game) => {
      const { kind, line, roll, coming, result } = before;
      merge(game.tree, before.tree);
      if (movesMainLine) Object.assign(game, { kind, line, roll, coming, result });
    });
    goTo(place);
  });
}

function promote() {
  const line = currentLine();
  changeWithUndo("This is the main line now, and the old one is a variation.", (game) => {
    graft(game.tree, line.steps);
    Object.assign(game, { line, roll: null, coming: { white: [], black: [] } });
    if (game.kind === "live") game.kind = "held";
  });
}

function deleteFromHere() {
  const steps = currentPlace();
  changeWithUndo("The move is deleted, with all that followed it.", ({ line, tree }) => {
    if (sharedLength(steps, line.steps) === steps.length) line.steps = steps.slice(0, -1);
    prune(tree, steps);
  });
}

/** Studies the same men as a position of another game. */
function switchVariant() {
  const shown = shownPosition();
  if (!shown) return;
  const setup = readFen(shown.view.positions[shown.ply].fen);
  const reserves = variantNamed(chooser.value)?.reserves ? setup.reserves : null;
  analyseFen(chooser.value, writeFen({ ...setup, reserves }));
  chooser.value = shown.view.variant;
}

export function setUpVariations() {
  chooser.append(...VARIANTS.map(({ name, title }) => html("option", { value: name }, title)));
  chooser.addEventListener("change", switchVariant);
  onClick("promote", promote);
  onClick("delete-line", deleteFromHere);
  onClick("to-game", () => {
    const place = currentPlace();
    goTo(place.slice(0, sharedLength(place, currentGame().line.steps)));
  });
  box.addEventListener("input", () => {
    change((game) => (commented(game).comment = box.value));
    relist();
  });
}
