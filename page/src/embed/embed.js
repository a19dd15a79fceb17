// The small board that another page embeds: a game to step through, and a way to the whole page.

/** @import { Mode } from "../types.js" */
import { typed } from "../base/dom.js";
import { Task } from "../base/task.js";
import { capital, prose } from "../base/words.js";
import { recount, say, showDice } from "../board/dicepanel.js";
import { showPlace } from "../board/place.js";
import { addressOf, gameLink } from "../dialogs/sharing.js";
import { nodesAlong } from "../game/tree.js";
import { chosenRoll, currentGame, currentPlace } from "../storage/store.js";

const task = new Task();

/** @param {AbortSignal} signal */
async function show(signal) {
  const { view, ply } = await showPlace(signal);
  const { tree } = currentGame();
  const rolled = view.rolls.find(({ roll }) => roll === chosenRoll());
  recount(view, ply);
  if (rolled) {
    showDice(view, ply, rolled.roll);
    say(rolled.meaning, `${capital(view.positions[ply].turn)} to move.`);
  }
  const { comment } = tree.nodes[nodesAlong(tree, currentPlace()).at(-1) ?? -1] ?? tree;
  if (prose(comment)) typed("detail", HTMLElement).textContent = prose(comment);
  const link = { ...(await gameLink(signal)), roll: rolled?.roll };
  typed("open-whole", HTMLAnchorElement).href = await addressOf(link);
}

const refresh = () => task.start(show);

/** @type {Mode} */
export const embed = { enter: refresh, leave: () => task.cancel(), refresh, relist: refresh };
