// The dice on the table, the line that says what is happening, and the questions that it asks.

/** @import { Side, GameView } from "./types.js" */
import { FACES, cubes, face, smallRoll } from "./dice.js";
import { button, byId, html, refill } from "./dom.js";
import { waitFor } from "./task.js";
import { capital } from "./words.js";

/**
 * @param {string} headline
 * @param {string | null} detail
 * @param {"plain" | "warning" | "result"} tone
 */
export function say(headline, detail = null, tone = "plain") {
  byId("dice-panel").dataset.tone = tone;
  byId("headline").textContent = headline;
  byId("detail").textContent = detail;
  offer({});
}

/** @param {Record<string, () => void>} actions By label. The first is the likeliest. */
export function offer(actions) {
  const buttons = Object.entries(actions).map(([label, action], index) =>
    button({ class: index === 0 && "primary", "data-key": label }, action, label),
  );
  refill(byId("offers"), buttons);
}

/**
 * @param {string[]} labels
 * @param {AbortSignal} signal
 * @returns {Promise<string>} The label chosen.
 */
export function ask(labels, signal) {
  return waitFor(signal, (done) => {
    offer(Object.fromEntries(labels.map((label) => [label, () => done(label)])));
    return () => offer({});
  });
}

/**
 * Shows the roll made at a ply, under those that failed earlier in the same turn.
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
  const dice = byId("dice");
  dice.dataset.roll = roll ?? "";
  dice.setAttribute("aria-label", roll ? `Rolled ${[...roll].join(" and ")}` : "No roll yet");
  const blanks = Array.from({ length: view.dice }, () => html("span", { class: "cube blank" }));
  dice.replaceChildren(...(roll ? cubes(roll, view.faces, side, tumbling) : blanks));
  byId("failed").replaceChildren(...failed);
}

/**
 * Tells of the step that led to a ply, or of the result that followed it.
 * @param {GameView} view
 * @param {number} ply
 */
export function recount(view, ply) {
  const last = view.played[ply - 1];
  showDice(view, Math.max(ply - 1, 0), last?.step.roll ?? null);
  if (view.outcome && ply === view.played.length) {
    say(view.outcome.headline, view.outcome.says, "result");
  } else if (last) {
    const meaning = view.rolls.find(({ roll }) => roll === last.step.roll)?.meaning;
    say(last.says, meaning);
  } else {
    say("The starting position", `${capital(view.positions[0].turn)} goes first.`);
  }
}

/**
 * Asks what the user's own dice show, one die at a time, by click or by number key.
 * @param {GameView} view
 * @param {Side} side
 * @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
export function askRoll(view, side, signal) {
  return waitFor(signal, (done) => {
    let entered = "";
    const enter = (/** @type {number} */ value) => {
      entered += value;
      if (entered.length === view.dice) return done(entered);
      byId("dice").firstElementChild?.replaceWith(
        html("span", { class: "cube" }, face(value, view.faces, side)),
      );
    };
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      const isTyping = event.target instanceof HTMLInputElement && event.target.value !== "";
      const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
      if (isTyping || isShortcut || document.querySelector("dialog[open]")) return;
      if (!FACES.includes(Number(event.key))) return;
      event.preventDefault();
      enter(Number(event.key));
    };
    const keys = FACES.map((value) => {
      const attributes = { class: "die-key", "aria-label": `Die shows ${value}` };
      return button(attributes, () => enter(value), face(value, view.faces, side));
    });
    byId("offers").replaceChildren(...keys);
    document.addEventListener("keydown", onKey);
    return () => {
      document.removeEventListener("keydown", onKey);
      offer({});
    };
  });
}
