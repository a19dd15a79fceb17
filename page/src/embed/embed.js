// The small board that another page embeds: a game to step through, and a way to the whole page.

/** @import { GameView, Mode, TreeNode } from "../types.js" */
import { button, byId, typed } from "../base/dom.js";
import { Task } from "../base/task.js";
import { capital, sentences } from "../base/words.js";
import { smallRoll } from "../board/dice.js";
import { recount, say, showDice } from "../board/dicepanel.js";
import { goTo } from "../board/modes.js";
import { suffixOf } from "../board/movelist.js";
import { refereeTree, showPlace } from "../board/place.js";
import { addressOf, gameLink } from "../dialogs/sharing.js";
import { prose } from "../game/comments.js";
import { sharedLength } from "../game/lines.js";
import { branchesOf, commentedAt, nodesAlong, stepsTo } from "../game/tree.js";
import { chosenRoll, currentGame, currentPlace, isOnMainLine } from "../storage/store.js";

const task = new Task();

/**
 * A button for each move that was played or tried next, if there is a choice, and one to leave a variation.
 * @param {GameView} view
 * @param {AbortSignal} signal
 */
async function offerLines(view, signal) {
  const [{ nodes }, { tree, line }, place] = [
    await refereeTree(signal),
    currentGame(),
    currentPlace(),
  ];
  const next = branchesOf(tree)(nodesAlong(tree, place).at(-1) ?? null);
  const lines = next.map((id) => ({ id, steps: stepsTo(tree, id) }));
  const choices =
    lines.every(({ steps }) => isOnMainLine(steps)) || (next.length < 2 && !isOnMainLine())
      ? []
      : lines;
  const buttons = choices.map(({ id, steps }) => {
    const { step, san, remark } = nodes[id].played;
    const roll = smallRoll(step.roll ?? "", view.faces, view.positions[place.length].turn);
    const name = step.move ? san + suffixOf(tree.nodes[id].glyphs) : remark;
    return button({ class: isOnMainLine(steps) && "primary" }, () => goTo(steps), roll, name);
  });
  const back = () => goTo(place.slice(0, sharedLength(place, line.steps)));
  byId("offers").replaceChildren(
    ...buttons,
    ...(isOnMainLine() ? [] : [button({}, back, "Game line")]),
  );
}

/** @param {AbortSignal} signal */
async function show(signal) {
  const { view, ply } = await showPlace(signal);
  const rolled = view.rolls.find(({ roll }) => roll === chosenRoll());
  /** @type {Pick<TreeNode, "intro" | "comment" | "glyphs">} */
  const { intro, comment, glyphs } = commentedAt(currentGame().tree, currentPlace());
  const last = view.played[ply - 1];
  const says = last?.says.replace(` ${last.san}`, (move) => move + suffixOf(glyphs));
  recount(
    { ...view, played: last ? view.played.with(ply - 1, { ...last, says }) : view.played },
    ply,
  );
  if (rolled) {
    showDice(view, ply, rolled.roll);
    say(rolled.meaning, `${capital(view.positions[ply].turn)} to move.`);
  }
  const words = sentences(prose(intro), prose(comment));
  if (words) byId("detail").textContent = words;
  await offerLines(view, signal);
  const address = await addressOf({ ...gameLink(), roll: rolled?.roll });
  if (!signal.aborted) typed("open-whole", HTMLAnchorElement).href = address;
}

const refresh = () => task.start(show);

/** @type {Mode} */
export const embed = { enter: refresh, leave: () => task.cancel(), refresh, relist: refresh };
