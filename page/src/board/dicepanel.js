// The dice on the table, the line that says what is happening, and the questions that it asks.

/** @import { GameView, StepView, TurnAnswer } from "../types.js" */
import { button, byId, html, refill } from "../base/dom.js";
import { onEscape } from "../base/escape.js";
import { waitFor } from "../base/task.js";
import { capital, sentences } from "../base/words.js";
import { cubes, smallRoll } from "./dice.js";

const MOST_EVENTS = 2;

/**
 * @param {string} headline
 * @param {string | null} detail
 * @param {"plain" | "warning" | "result"} tone
 */
export function say(headline, detail = null, tone = "plain") {
  byId("dice-panel").dataset.tone = tone;
  byId("headline").textContent = headline;
  byId("detail").textContent = detail;
  object("");
  offer({});
}

/** @param {StepView} played Whether more came of it than a move, such as a pass or a skip. */
export function isEventful({ effect, says, san }) {
  return effect !== "continue" && !says.endsWith(` ${san}.`);
}

/**
 * Keeps in view what came of the last turns, if that was more than moves. At a quick pace it would
 * otherwise be gone before it was read.
 * @param {GameView} view
 * @param {number} since The ply from which to tell.
 */
export function showEvents(view, since) {
  const events = view.played.flatMap((played, ply) => {
    if (ply < since || !isEventful(played) || played.effect === "reroll") return [];
    const roll = smallRoll(played.step.roll ?? "", view.faces, view.positions[ply].turn);
    return [html("li", {}, roll, played.says)];
  });
  byId("events").replaceChildren(...events.slice(-MOST_EVENTS));
}

/** @param {string} reason Why what the user just tried will not do; or nothing. */
export function object(reason) {
  byId("objection").textContent = reason;
  if (reason) byId("dice-panel").scrollIntoView({ block: "nearest" });
}

/** @param {Record<string, () => void>} actions By label. The first is the likeliest. */
export function offer(actions) {
  const buttons = Object.entries(actions).map(([label, action], index) =>
    button({ class: index === 0 && "primary", "data-key": label }, action, label),
  );
  refill(byId("offers"), buttons);
}

/**
 * Asks a question. Whoever works by keys has the focus brought to it, and back afterwards.
 * @param {string[]} labels
 * @param {AbortSignal} signal
 * @param {string} [onEscapeLabel] The answer that the Escape key gives.
 * @returns {Promise<string>} The label chosen.
 */
export function ask(labels, signal, onEscapeLabel) {
  return waitFor(signal, (done) => {
    const focused = document.querySelector(":focus-visible");
    offer(Object.fromEntries(labels.map((label) => [label, () => done(label)])));
    byId("dice-panel").scrollIntoView({ block: "nearest" });
    if (focused && !focused.closest("dialog")) byId("offers").querySelector("button")?.focus();
    const withdraw = onEscape(() => {
      if (onEscapeLabel) done(onEscapeLabel);
      return Boolean(onEscapeLabel);
    });
    return () => {
      const hasFocus = byId("offers").contains(document.activeElement);
      withdraw();
      offer({});
      if (hasFocus && focused instanceof HTMLElement) focused.focus();
    };
  });
}

/**
 * Shows the roll made at a ply, with the dice that its turn has spent, under the rolls that failed.
 * @param {GameView} view
 * @param {number} ply
 * @param {string | null} roll
 * @param {boolean} tumbling
 */
export function showDice(view, ply, roll, tumbling = false) {
  const side = view.positions[ply].turn;
  const failed = [];
  for (let at = ply - 1; view.played[at]?.effect === "reroll"; at--) {
    failed.unshift(smallRoll(view.played[at].step.roll ?? "", view.faces, side));
  }
  const thrown = view.played[turnStart(view, ply)]?.step.roll;
  const whole = turnStart(view, ply) < ply && thrown ? thrown : roll;
  const shown = whole ? cubes(whole, view.faces, side, tumbling) : [];
  const left = [...(roll ?? "")];
  shown.forEach((cube, index) => {
    const place = left.lastIndexOf(whole?.[index] ?? "");
    if (place < 0) cube.classList.add("spent");
    else left.splice(place, 1);
  });
  const rolled = whole && `Rolled ${[...whole].join(" and ")}`;
  const rest = roll && roll !== whole ? `; ${[...roll].join(" and ")} left` : "";
  const dice = byId("dice");
  Object.assign(dice.dataset, { roll: roll ?? "", ply });
  dice.setAttribute("aria-label", rolled ? rolled + rest : "No roll yet");
  const blanks = Array.from({ length: view.dice }, () => html("span", { class: "cube blank" }));
  dice.replaceChildren(...(whole ? shown : blanks));
  byId("failed").replaceChildren(...failed);
}

/**
 * The ply of the first move made with the dice that are in use at `ply`.
 * @param {GameView} view
 * @param {number} ply
 */
export function turnStart(view, ply) {
  let start = ply;
  while (view.played[start - 1]?.effect === "continue") start--;
  return start;
}

/** @param {StepView} played */
export function told({ says, spell, remark }) {
  return spell && remark ? says.replace(/\.$/, `, by the spell (${remark}).`) : says;
}

/**
 * Says what a roll allows the side that is to choose a move.
 * @param {GameView} view
 * @param {number} ply
 * @param {TurnAnswer} turn
 */
export function sayTurn(view, ply, { meaning, says, advice }) {
  const last = view.played[ply - 1];
  const toMove = `${capital(view.positions[ply].turn)} to move.`;
  say(meaning, sentences(last?.spell && told(last), says, advice ?? (says ? "" : toMove)));
}

/**
 * Tells of the step that led to a ply, or of the result that followed it.
 * @param {GameView} view
 * @param {number} ply
 */
export function recount(view, ply) {
  const [last, start] = [view.played[ply - 1], turnStart(view, Math.max(ply - 1, 0))];
  const roll = last ? view.played[start].step.roll : null;
  if (view.positions[ply].roll) showDice(view, ply, view.positions[ply].roll);
  else showDice(view, start, roll);
  if (view.outcome && ply === view.played.length) {
    say(view.outcome.headline, view.outcome.says, "result");
  } else if (last) {
    say(told(last), view.rolls.find((info) => info.roll === roll)?.meaning);
  } else {
    say("The starting position", `${capital(view.positions[0].turn)} goes first.`);
  }
}
