// The small board that another page embeds: a game to step through, and a way to the whole page.

/** @import { Mode } from "./types.js" */
import { recount, say, showDice } from "./dicepanel.js";
import { typed } from "./dom.js";
import { showPlace } from "./place.js";
import { addressOf, gameLink } from "./sharing.js";
import { chosenRoll, currentGame, currentPlace } from "./store.js";
import { Task } from "./task.js";
import { nodesAlong } from "./tree.js";
import { capital, prose } from "./words.js";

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
