// The dialog that starts a game.

/** @import { SavedGame, Player, Side } from "../types.js" */
import { byId, choose, field, html, onClick, radio, typed } from "../base/dom.js";
import { today } from "../base/words.js";
import { switchToGame } from "../board/modes.js";
import { shownPosition } from "../board/position.js";
import { newLine } from "../game/lines.js";
import { engine, newGame, person } from "../game/saved.js";
import { DICE_VARIANTS } from "../game/variants.js";
import { read, write } from "../storage/local.js";
import { setUpHouseRules } from "./house.js";

const REMEMBERED = ["variant", "opponent", "side", "level", "name"];

const form = typed("new-form", HTMLFormElement);
/** @type {{ variant: string, fen: string } | undefined} */
let start;

/** @param {string} name */
function valueOf(name) {
  return field(form, name).value.trim();
}

/** @returns {Record<Side, Player>} */
function chosenPlayers() {
  const machine = engine(Number(valueOf("level")));
  if (valueOf("opponent") === "watch") return { white: machine, black: machine };
  if (valueOf("opponent") === "person") {
    return {
      white: person(valueOf("white") || "White"),
      black: person(valueOf("black") || "Black"),
    };
  }
  const you = person(valueOf("name") || "You");
  const isWhite = valueOf("side") === "random" ? Math.random() < 0.5 : valueOf("side") === "white";
  return isWhite ? { white: you, black: machine } : { white: machine, black: you };
}

/** @returns {SavedGame} */
function chosenGame() {
  const line = newLine(start?.variant ?? valueOf("variant"), start?.fen);
  const ownDice = field(form, "own-dice").checked;
  return { ...newGame("live", line, chosenPlayers()), ownDice, tags: [["Date", today()]] };
}

function showRelevantFields() {
  form.dataset.opponent = valueOf("opponent");
  byId("level-value").textContent = valueOf("level");
}

/** @param {{ variant: string, fen: string }} [position] */
function askNewGameFrom(position) {
  start = position;
  byId("new-variant").hidden = byId("open-house").hidden = Boolean(position);
  byId("new-title").textContent = position ? "Play from this position" : "New game";
  showRelevantFields();
  typed("new", HTMLDialogElement).showModal();
}

export function askNewGame() {
  askNewGameFrom(undefined);
}

/** @param {string} variant */
export function askNewGameOf(variant) {
  field(form, "variant").value = variant;
  askNewGame();
}

export function askNewGameFromBoard() {
  const shown = shownPosition();
  if (!shown) return;
  askNewGameFrom({ variant: shown.view.variant, fen: shown.view.positions[shown.ply].fen });
}

export function setUpNewGame() {
  const choices = DICE_VARIANTS.map(({ name, fullTitle, summary }, index) =>
    radio("variant", name, index === 0, html("b", {}, fullTitle), html("small", {}, summary)),
  );
  byId("new-variant").append(...choices);
  setUpHouseRules(({ name, fullTitle, summary }) => {
    const label = [html("b", {}, fullTitle), html("small", {}, summary)];
    choose(byId("new-variant"), "variant", name, ...label);
  });
  const last = read("localStorage", "new");
  for (const name of REMEMBERED) if (last?.[name]) field(form, name).value = last[name];
  form.addEventListener("input", showRelevantFields);
  form.addEventListener("submit", () => {
    const chosen = REMEMBERED.map((name) => [name, valueOf(name)]);
    write("localStorage", "new", Object.fromEntries(chosen));
    switchToGame({ game: { ...chosenGame(), scratch: true } }, "new");
  });
  onClick("open-new", askNewGame);
}
