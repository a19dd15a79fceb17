// Setting up a position by hand. The server says whether it is legal once the user is done.

/** @import { Mode } from "./types.js" */
/** @import { Hand } from "./gestures.js" */
/** @import { Setup } from "./notation.js" */
import { analyseFen } from "./analysis.js";
import { referee } from "./api.js";
import { mark } from "./board.js";
import { byId, field, html, onClick, radio, typed } from "./dom.js";
import { setHand } from "./gestures.js";
import { newLine } from "./lines.js";
import { switchTo } from "./modes.js";
import { isSquare, readFen, writeFen } from "./notation.js";
import { pieceImage, pieceName } from "./pieces.js";
import { shownPosition, showSetup } from "./position.js";
import { Task } from "./task.js";
import { VARIANTS, variantNamed } from "./variants.js";

const ERASER = "x";
const HELD = [..."QRBNPqrbnp"];
const RIGHTS = [..."KQkq"];
/** The most men that the server allows a side. */
const MOST_HELD = 32;

const form = typed("editor", HTMLFormElement);
const task = new Task();
/** @type {Map<string, string>} */
let men = new Map();
/** @type {string | undefined} A piece of the palette, the eraser, or a square whose piece is to move. */
let tool;

/** @returns {Setup} */
function setup() {
  const count = (/** @type {string} */ piece) =>
    Math.min(MOST_HELD, Math.max(0, field(form, `held-${piece}`).valueAsNumber || 0));
  const hasReserves = variantNamed(field(form, "variant").value)?.reserves;
  return {
    men,
    reserves: hasReserves ? HELD.map((piece) => piece.repeat(count(piece))).join("") : null,
    turn: field(form, "turn").value === "black" ? "black" : "white",
    castling: RIGHTS.filter((right) => field(form, `castle-${right}`).checked).join(""),
  };
}

function draw() {
  const now = setup();
  showSetup(now);
  mark("selected", tool ? [tool] : []);
  byId("editor-reserves").hidden = now.reserves === null;
  byId("editor-error").textContent = "";
  typed("fen", HTMLInputElement).value = writeFen(now);
}

/** @param {string} fen */
function load(fen) {
  const { reserves, turn, castling, ...loaded } = readFen(fen);
  men = loaded.men;
  field(form, "turn").value = turn;
  for (const right of RIGHTS) field(form, `castle-${right}`).checked = castling.includes(right);
  for (const piece of HELD) {
    field(form, `held-${piece}`).value = String((reserves ?? "").split(piece).length - 1);
  }
  draw();
}

/**
 * Brings what is at `from` to a square, or off the board.
 * @param {string} from
 * @param {string | undefined} to
 */
function bring(from, to) {
  const piece = isSquare(from) ? men.get(from) : from;
  men.delete(from);
  if (!to || !isSquare(to) || !piece) return;
  const clears = piece === ERASER || (!isSquare(from) && men.get(to) === piece);
  if (clears) men.delete(to);
  else men.set(to, piece);
}

/** @type {Hand} */
const hand = {
  press(place) {
    if (tool && tool !== place && isSquare(place)) {
      bring(tool, place);
      if (isSquare(tool)) tool = undefined;
    } else if (place === ERASER) {
      tool = tool === ERASER ? undefined : ERASER;
    } else {
      return isSquare(place) ? men.get(place) : place;
    }
    draw();
    return undefined;
  },
  release(from, to) {
    if (from !== to) bring(from, to);
    tool = from === to && tool !== from ? from : undefined;
    draw();
    return false;
  },
};

/** @type {Mode} */
export const edit = {
  enter() {
    const shown = shownPosition();
    tool = undefined;
    setHand(hand);
    if (!shown) return draw();
    field(form, "variant").value = shown.view.variant;
    load(shown.view.positions[shown.ply].fen);
  },
  leave() {
    task.cancel();
    setHand(null);
    mark("selected", []);
  },
  goTo() {},
  line: () => newLine(field(form, "variant").value, writeFen(setup())),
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
    toolButton(piece, pieceName(piece), pieceImage(piece)),
  );
  byId("palette").append(...tools, toolButton(ERASER, "Eraser", "×"));
  byId("reserve-fields").append(...HELD.map(reserveField));
  form.addEventListener("input", draw);
  form.addEventListener("submit", () => {
    const { variant, fen } = edit.line();
    const refuse = (/** @type {string} */ message) =>
      (byId("editor-error").textContent = message.replace(/^FEN '[^']*': /, ""));
    task.start((signal) => analyseFen(variant, fen ?? "", signal), refuse);
  });
  onClick("editor-cancel", () => switchTo("analyse", shownPosition()?.ply));
  onClick("editor-clear", () => load("4k3/8/8/8/8/8/8/4K3 w -"));
  onClick("editor-start", () =>
    task.start(async (signal) => {
      load((await referee(newLine(edit.line().variant), signal)).positions[0].fen);
    }),
  );
}
