// Taking back moves without changing the dice.

/** @import { SavedGame, GameView } from "./types.js" */
import { upTo } from "./lines.js";

/**
 * The step that a take-back returns to, or -1 if there is none: a person's last move. With the
 * user's own dice it is simply the last step, whose roll may have been entered wrongly.
 * @param {SavedGame} game
 * @param {GameView} view
 */
function target(game, view) {
  if (game.ownDice) return view.played.length - 1;
  return view.played.findLastIndex((_, ply) => isPersonsMove(game, view, ply));
}

/** @param {SavedGame} game @param {GameView} view @param {number} ply */
function isPersonsMove(game, view, ply) {
  return (
    view.played[ply].step.move !== null && game.players[view.positions[ply].turn].level === null
  );
}

/** @param {SavedGame} game @param {GameView} view */
export function canTakeBack(game, view) {
  return game.line.ending !== null || target(game, view) >= 0;
}

/**
 * Undoes a resignation, or else goes back to the target with its roll on the table again. Each
 * side's later rolls come again too, in order.
 * @param {SavedGame} game
 * @param {GameView} view
 */
export function takeBack(game, view) {
  if (game.line.ending) {
    game.line = upTo(game.line, Infinity);
    return;
  }
  const ply = target(game, view);
  const rolls = [...view.played.map(({ step }) => step.roll), game.roll];
  for (let later = rolls.length - 1; later > ply && !game.ownDice; later--) {
    const roll = rolls[later];
    if (roll) game.coming[view.positions[later].turn].unshift(roll);
  }
  game.roll = isPersonsMove(game, view, ply) ? rolls[ply] : null;
  game.line = upTo(game.line, ply);
}
