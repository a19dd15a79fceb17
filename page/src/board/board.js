// Drawing the board: squares, pieces and the marks on them.

/** @import { Side } from "../types.js" */
import { byId, html } from "../base/dom.js";
import { FILES, SQUARES } from "../game/notation.js";
import { pieceImage, pieceName } from "../game/pieces.js";
import { motion } from "./settings.js";

const SLIDE_MS = 220;

/** @type {Record<string, string>} What a screen reader says for a mark. */
const SPOKEN = {
  movable: "can move",
  selected: "selected",
  check: "in check",
  "to-ordinary": "move here",
  "to-spell": "move here by the spell",
  "to-skip": "move here and go again",
};

const cells = new Map(SQUARES.map((square, index) => [square, makeCell(square, index)]));
/** @type {Map<string, string>} */
let men = new Map();
/** @type {Side} */
let bottom = "white";

/** @param {string} square @param {number} index */
function makeCell(square, index) {
  const shade = (index + (index >> 3)) % 2 ? "dark" : "light";
  const tabindex = square === "e2" ? 0 : -1;
  const attributes = { type: "button", class: `square ${shade}`, tabindex, "data-place": square };
  return html("button", attributes, html("span", { class: "target" }));
}

/** @param {string} square */
export function cellAt(square) {
  return /** @type {HTMLButtonElement} */ (cells.get(square));
}

/** @param {string} square */
export function pieceAt(square) {
  return men.get(square);
}

/**
 * A square's column and row on the screen, from the top left.
 * @param {string} square
 */
export function gridPoint(square) {
  const [file, rank] = [FILES.indexOf(square[0]), Number(square[1]) - 1];
  return bottom === "white" ? { x: file, y: 7 - rank } : { x: 7 - file, y: rank };
}

/** @param {Side} side The side that sits nearest. */
export function orient(side) {
  if (side === bottom && byId("squares").hasChildNodes()) return;
  bottom = side;
  for (const [square, cell] of cells) {
    const { x, y } = gridPoint(square);
    cell.dataset.file = y === 7 ? square[0] : "";
    cell.dataset.rank = x === 0 ? square[1] : "";
  }
  const order = side === "white" ? SQUARES : SQUARES.toReversed();
  const focused = byId("squares").querySelector(":focus");
  byId("squares").replaceChildren(...order.map(cellAt));
  if (focused instanceof HTMLElement) focused.focus();
}

function label() {
  for (const [square, cell] of cells) {
    const piece = men.get(square);
    const marks = [...cell.classList].flatMap((mark) => SPOKEN[mark] ?? []);
    const parts = [square, piece ? pieceName(piece) : "empty", ...marks];
    cell.setAttribute("aria-label", parts.join(", "));
  }
}

/**
 * Puts a mark on these places, on the board or off it, and takes it from all others.
 * @param {string} name
 * @param {string[]} places
 */
export function mark(name, places) {
  for (const element of document.querySelectorAll("[data-place]")) {
    element.classList.toggle(name, places.includes(element.getAttribute("data-place") ?? ""));
  }
  if (name in SPOKEN) label();
}

/**
 * Brings a piece to a square from another, or from nowhere.
 * @param {string | undefined} from
 * @param {string} to
 */
function slide(from, to) {
  const [start, end] = [gridPoint(from ?? to), gridPoint(to)];
  const away = from
    ? { transform: `translate(${100 * (start.x - end.x)}%, ${100 * (start.y - end.y)}%)` }
    : { transform: "scale(1.5)", opacity: 0 };
  cellAt(to).firstElementChild?.animate(
    [
      { ...away, zIndex: 3 },
      { transform: "none", opacity: 1, zIndex: 3 },
    ],
    { duration: motion(SLIDE_MS), easing: "ease-out" },
  );
}

/**
 * Shows a position. Pieces that are one move from where they were slide there, except one that the
 * user has dragged.
 * @param {Map<string, string>} next
 */
export function setMen(next) {
  const before = men;
  const changed = SQUARES.filter((square) => before.get(square) !== next.get(square));
  men = new Map(next);
  for (const square of changed) {
    const [piece, cell] = [men.get(square), cellAt(square)];
    cell.querySelector(".piece")?.remove();
    if (piece) cell.prepend(pieceImage(piece));
    cell.classList.toggle("occupied", Boolean(piece));
    const isOneMove = changed.length <= 4;
    if (piece && isOneMove && !cell.classList.contains("landed")) {
      const vacated = changed.filter((other) => before.has(other) && other !== square);
      slide(vacated.find((other) => before.get(other) === piece) ?? vacated[0], square);
    }
  }
  mark("landed", []);
  mark("lifted", []);
  label();
}

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The board is one stop for the Tab key, and the arrow keys move about within it. */
export function setUpBoardKeys() {
  const squares = byId("squares");
  squares.addEventListener("focusin", (event) => {
    for (const cell of cells.values()) cell.tabIndex = cell === event.target ? 0 : -1;
  });
  squares.addEventListener("keydown", (event) => {
    const square = SQUARES.find((name) => cellAt(name) === event.target);
    if (!square || !(event.key in STEPS)) return;
    event.preventDefault();
    const [{ x, y }, [right, down]] = [gridPoint(square), STEPS[event.key]];
    const within = (/** @type {number} */ line) => Math.min(7, Math.max(0, line));
    /** @type {HTMLElement} */ (squares.children[8 * within(y + down) + within(x + right)]).focus();
  });
}
