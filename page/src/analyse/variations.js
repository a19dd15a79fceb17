// Working on the tree: comments, and promoting or deleting a line. Each can be undone.

/** @import { GameView, LineStep, SavedGame } from "../types.js" */
import { byId, html, onClick, typed } from "../base/dom.js";
import { notify } from "../base/notice.js";
import { editGame } from "../board/edits.js";
import { goTo, relist } from "../board/modes.js";
import { shownPosition } from "../board/position.js";
import { analyseFen } from "../dialogs/opening.js";
import { commandsOf, reedited, wordsOf } from "../game/comments.js";
import { areSame, sharedLength } from "../game/lines.js";
import { readFen, writeFen } from "../game/notation.js";
import { promote } from "../game/saved.js";
import { commentedAt, graft, prune } from "../game/tree.js";
import { VARIANTS, variantNamed } from "../game/variants.js";
import { currentGame, currentLine, currentPlace, isOnMainLine } from "../storage/store.js";

const box = typed("comment", HTMLTextAreaElement);
const chooser = typed("study-variant", HTMLSelectElement);

/** @type {{ id: string, steps: LineStep[] } | undefined} The place that the tools were shown for. */
let shown;
/** The commands in the comment on show, which the box leaves out. */
let commands = "";
/** The comment as the box last had it. Another tab may have changed it since. */
let known = "";

/** @param {LineStep[]} steps A game's own moves are never deleted. */
function canDelete(steps) {
  return currentGame().kind === "study" ? steps.length > 0 : !isOnMainLine(steps);
}

/** @param {string} comment Another tab may have changed it, and then the caret keeps its place. */
function showComment(comment) {
  known = comment;
  if (commands + box.value === comment) return;
  const [before, after, caret] = [box.value, wordsOf(comment), box.selectionEnd];
  [commands, box.value] = [commandsOf(comment), after];
  if (box !== document.activeElement) return;
  const isBefore = after.startsWith(before.slice(0, caret));
  const place = isBefore ? caret : Math.max(0, caret + after.length - before.length);
  box.setSelectionRange(place, place);
}

/** @param {GameView} view */
export function showLineTools(view) {
  const [game, steps] = [currentGame(), currentPlace()];
  shown = { id: game.id, steps };
  byId("to-game").hidden = byId("promote").hidden = isOnMainLine();
  byId("delete-line").hidden = !canDelete(steps);
  chooser.hidden = game.kind !== "study";
  if (![...chooser.options].some(({ value }) => value === view.variant)) {
    chooser.append(html("option", { value: view.variant }, view.title));
  }
  chooser.value = view.variant;
  showComment(commentedAt(game.tree, steps).comment ?? "");
}

/**
 * Has a tool act only if the place is still the one that it was shown for.
 * @param {(steps: LineStep[]) => void} act
 */
function atShownPlace(act) {
  return () => {
    if (shown?.id === currentGame().id && areSame(shown.steps, currentPlace())) act(shown.steps);
    else notify("Nothing was done, since the position had just changed.");
  };
}

/** @param {LineStep[]} steps */
function makeMainLine(steps) {
  const [line, news] = [
    currentLine(),
    "This is the main line now, and the old one is a variation.",
  ];
  if (isOnMainLine()) return;
  editGame("making the main line", (game) => promote(game, line, steps.length), { news });
  goTo(steps);
}

/** @param {LineStep[]} steps */
function deleteFromHere(steps) {
  const [to, news] = [steps.slice(0, -1), "The move is deleted, with all that followed it."];
  if (!canDelete(steps)) return;
  /** @param {SavedGame} game */
  const cut = ({ line, tree }) => {
    if (sharedLength(steps, line.steps) === steps.length)
      Object.assign(line, { steps: to, ending: null });
    prune(tree, steps);
  };
  editGame("deleting moves", cut, { to, news });
  goTo(to);
}

/** The box speaks of the move that it was filled for, even if the board is just leaving that. */
function writeComment() {
  if (shown?.id !== currentGame().id) return;
  const [{ steps }, before] = [shown, known];
  known = commands + box.value;
  /** @param {SavedGame} game */
  const write = ({ tree }) => {
    graft(tree, steps);
    const holder = commentedAt(tree, steps);
    holder.comment = reedited(before, known, holder.comment);
  };
  editGame("the comment", write, { run: JSON.stringify(steps) });
  relist();
}

/** Studies the same men as a position of another game. */
function switchVariant() {
  const board = shownPosition();
  if (!board) return;
  const setup = readFen(board.view.positions[board.ply].fen);
  const reserves = variantNamed(chooser.value)?.reserves ? setup.reserves : null;
  analyseFen(chooser.value, writeFen({ ...setup, reserves, midTurn: "" }));
  chooser.value = board.view.variant;
}

export function setUpVariations() {
  chooser.append(...VARIANTS.map(({ name, title }) => html("option", { value: name }, title)));
  chooser.addEventListener("change", switchVariant);
  onClick("promote", atShownPlace(makeMainLine));
  onClick("delete-line", atShownPlace(deleteFromHere));
  onClick("to-game", () => {
    const place = currentPlace();
    goTo(place.slice(0, sharedLength(place, currentGame().line.steps)));
  });
  box.addEventListener("input", writeComment);
}
