// Setting up a position by hand. The engine says whether it is legal once the user is done.

/** @import { GameView, Mode } from "../types.js" */
/** @import { Hand } from "../board/gestures.js" */
/** @import { Setup } from "../game/notation.js" */
import { byId, choose, field, html, isTextField, onClick, radio, typed } from "../base/dom.js";
import { onEscape } from "../base/escape.js";
import { Task } from "../base/task.js";
import { capital } from "../base/words.js";
import { mark } from "../board/board.js";
import { setHand } from "../board/gestures.js";
import { forgetEditsOf, record } from "../board/history.js";
import { modeName, switchTo } from "../board/modes.js";
import { showPlace } from "../board/place.js";
import { refuseFen, showFen, showSetup, shownPosition } from "../board/position.js";
import { analyseFen } from "../dialogs/opening.js";
import { referee } from "../game/api.js";
import { newLine } from "../game/lines.js";
import { isSquare, readFen, writeFen } from "../game/notation.js";
import { pieceImage, pieceName } from "../game/pieces.js";
import { VARIANTS, variantNamed } from "../game/variants.js";
import { read, write } from "../storage/local.js";

const ERASER = "eraser";
/** Before a piece's letter, makes the name of its place in the palette. */
const NEW = "new-";
const HELD = [..."QRBNPqrbnp"];
const RIGHTS = [..."KQkq"];
/** The most men that the engine allows a side. */
const MOST_HELD = 32;

const form = typed("editor", HTMLFormElement);
const task = new Task();
/** @type {Map<string, string>} */
let men = new Map();
let counters = "0 1";
/** @type {string | undefined} The eraser, or a place whose piece is to go to the next one tapped. */
let tool;
/** The position that was on the board: whole, and as far as the editor can tell it. */
let original = { fen: "", draft: "" };
/** The draft as the history last had it. */
let recorded = "";
let drawnFen = "";
let withdrawEscape = () => {};

/** @param {string} piece */
function held(piece) {
  return Math.min(MOST_HELD, Math.max(0, field(form, `held-${piece}`).valueAsNumber || 0));
}

/** @param {string} piece @param {number} count */
function hold(piece, count) {
  field(form, `held-${piece}`).value = String(count);
}

/** @returns {Setup} */
function setup() {
  const hasReserves = variantNamed(field(form, "variant").value)?.reserves;
  const [turn, dice] = [
    field(form, "turn").value,
    field(form, "dice-left").value.replace(/\s/g, ""),
  ];
  return {
    men,
    reserves: hasReserves ? HELD.map((piece) => piece.repeat(held(piece))).join("") : null,
    turn: turn === "black" ? "black" : "white",
    castling: RIGHTS.filter((right) => field(form, `castle-${right}`).checked).join(""),
    enPassant: "-",
    counters,
    midTurn: turn === "black" ? dice.toLowerCase() : dice.toUpperCase(),
  };
}

/** The game's name or its rules in braces, and the FEN after a space. */
function draft() {
  return `${field(form, "variant").value} ${writeFen(setup())}`;
}

function fenNow() {
  return draft() === original.draft ? original.fen : writeFen(setup());
}

/** @param {string} text As `draft` gives it. */
function loadDraft(text) {
  const [, variant = "", fen = ""] = /^(\{.*\}|\S+) (.*)$/.exec(text) ?? [];
  choose(byId("editor-variant"), "variant", variant, variantNamed(variant)?.title ?? "House rules");
  load(fen);
}

/** @param {string} text */
function returnTo(text) {
  loadDraft((recorded = text));
  draw();
}

function draw() {
  const [now, before, after] = [setup(), recorded, draft()];
  showSetup(now);
  showFen((drawnFen = fenNow()));
  mark("selected", tool ? [tool] : []);
  byId("editor-reserves").hidden = now.reserves === null;
  byId("editor-dice").hidden &&= !now.midTurn;
  byId("editor-error").textContent = "";
  write("sessionStorage", "draft", (recorded = after));
  if (before === after) return;
  const [undo, redo] = [before, after].map((text) => () => returnTo(text));
  record({ name: "the change to the position", undo, redo, owner: edit });
}

/** @param {string} fen */
function load(fen) {
  const { reserves, turn, castling, midTurn, ...loaded } = readFen(fen);
  [men, counters] = [loaded.men, loaded.counters];
  field(form, "turn").value = turn;
  field(form, "dice-left").value = midTurn;
  for (const right of RIGHTS) field(form, `castle-${right}`).checked = castling.includes(right);
  for (const piece of HELD) hold(piece, (reserves ?? "").split(piece).length - 1);
}

/** @param {string} place A square, a piece in a reserve, or one in the palette. */
function pieceAt(place) {
  if (place.startsWith(NEW)) return place.slice(NEW.length);
  return HELD.includes(place) ? place : men.get(place);
}

/** @param {string} place */
function isReserve(place) {
  return place.endsWith("reserve") || HELD.includes(place);
}

/**
 * Brings what is at `from` to a square, to its reserve, or off the board.
 * @param {string} from
 * @param {string} to
 */
function bring(from, to) {
  const piece = pieceAt(from);
  if (!piece) return;
  if (HELD.includes(from)) hold(piece, held(piece) - 1);
  men.delete(from);
  if (isSquare(to)) men.set(to, piece);
  else if (isReserve(to) && HELD.includes(piece)) hold(piece, held(piece) + 1);
}

/** @type {Hand} */
const hand = {
  grab: pieceAt,
  tap(place) {
    if (tool && tool !== place && (isSquare(place) || isReserve(place))) {
      const repeats = tool.startsWith(NEW) && men.get(place) === pieceAt(tool);
      if (tool === ERASER || repeats) bring(place, "");
      else bring(tool, place);
      if (tool !== ERASER && !tool.startsWith(NEW)) tool = undefined;
    } else {
      tool = tool !== place && (place === ERASER || pieceAt(place)) ? place : undefined;
    }
    draw();
  },
  drop(from, to) {
    bring(from, to ?? "");
    if (tool === from || isSquare(tool ?? "")) tool = undefined;
    draw();
    return false;
  },
};

function callOff() {
  if (!tool) switchTo("analyse");
  else hand.tap(tool);
  return true;
}

/** @param {GameView} view @param {number} ply A whole FEN, which stays so until it is edited. */
function startFrom(view, ply) {
  const { fen } = view.positions[ply];
  loadDraft(`${view.variant} ${fen}`);
  original = { fen, draft: draft() };
}

/** @param {AbortSignal} signal */
async function begin(signal) {
  // A draft outlasts only a reload, since leaving the editor drops it.
  const kept = /^\w+ ([1-8pnbrqk]+\/){7}\S+ [wb] .*$/i.exec(read("sessionStorage", "draft"));
  const { view, ply } = await showPlace(signal);
  startFrom(view, ply);
  byId("editor-dice").hidden = true;
  if (kept) loadDraft(kept[0]);
  recorded = draft();
  setHand(hand);
  draw();
}

/** @param {string} fen Of the game that is chosen here, unless its form shows another. */
function takeFen(fen) {
  task.start(async (signal) => {
    startFrom(await referee(newLine(field(form, "variant").value, fen), signal), 0);
    if (isTextField(document.activeElement)) document.activeElement.blur();
    draw();
  }, refuseFen);
}

/** What is in the FEN box counts, whether it was typed there or made on the board. */
function finish() {
  const [variant, fen] = [field(form, "variant").value, typed("fen", HTMLInputElement).value];
  const board = shownPosition();
  if (board?.view.variant === variant && board.view.positions[board.ply].fen === fen) {
    return switchTo("analyse");
  }
  const refuse = (/** @type {string} */ message) =>
    (byId("editor-error").textContent = capital(message.replace(/^FEN '[^']*': /, "")));
  analyseFen(variant, fen, refuse, false);
}

/** @type {Mode} */
export const edit = {
  enter() {
    tool = undefined;
    withdrawEscape = onEscape(callOff);
    task.start(begin);
  },
  leave() {
    task.cancel();
    withdrawEscape();
    setHand(null);
    mark("selected", []);
    write("sessionStorage", "draft", null);
    forgetEditsOf(edit);
  },
  refresh() {},
  relist() {},
  takeFen,
};

/** @param {string} place @param {string} label @param {Node | string} picture */
function toolButton(place, label, picture) {
  return html("button", { type: "button", "data-place": place, "aria-label": label }, picture);
}

/** @param {string} piece */
function reserveField(piece) {
  const label = `${pieceName(piece)}s in reserve`;
  const limits = { min: 0, max: MOST_HELD, value: 0 };
  const input = html("input", {
    type: "number",
    name: `held-${piece}`,
    "aria-label": label,
    ...limits,
  });
  return html("label", {}, pieceImage(piece), input);
}

export function setUpEditor() {
  byId("editor-variant").append(
    ...VARIANTS.map(({ name, title }, index) => radio("variant", name, index === 0, title)),
  );
  const tools = [..."KQRBNPkqrbnp"].map((piece) =>
    toolButton(NEW + piece, pieceName(piece), pieceImage(piece)),
  );
  byId("palette").append(...tools, toolButton(ERASER, "Eraser", "×"));
  byId("reserve-fields").append(...HELD.map(reserveField));
  form.addEventListener("input", ({ target }) => {
    const [box, hasNewGame] = [
      typed("fen", HTMLInputElement),
      byId("editor-variant").contains(/** @type {Node} */ (target)),
    ];
    // The rest of a turn means nothing in another game.
    if (hasNewGame) field(form, "dice-left").value = "";
    const typedFen = hasNewGame && box.value !== drawnFen && box.value;
    draw();
    if (typedFen) takeFen((box.value = typedFen));
  });
  byId("fen").addEventListener("change", () => {
    if (modeName() === "edit") takeFen(typed("fen", HTMLInputElement).value);
  });
  form.addEventListener("submit", finish);
  onClick("editor-cancel", () => switchTo("analyse"));
  onClick("editor-clear", () => {
    load("4k3/8/8/8/8/8/8/4K3 w - - 0 1");
    draw();
  });
  onClick("editor-start", () =>
    task.start(async (signal) => {
      load((await referee(newLine(field(form, "variant").value), signal)).positions[0].fen);
      draw();
    }),
  );
}
