// The graph of White's win chance through a game.

/** @import { SavedReview } from "../types.js" */
import { byId, svg } from "../base/dom.js";

const [WIDTH, HEIGHT] = [372, 84];
/** Keeps a mark at either extreme inside the picture. */
const MARGIN = 4;

/** @param {SavedReview} review @param {number} ply */
function xOf({ turns }, ply) {
  return (WIDTH * ply) / (turns.at(-1)?.ply ?? 1);
}

/** @param {number} white */
function yOf(white) {
  return MARGIN + (HEIGHT - 2 * MARGIN) * (1 - white);
}

/**
 * @param {SavedReview} review
 * @param {(ply: number) => void} goTo
 */
export function drawGraph(review, goTo) {
  const stops = [{ ply: 0, white: review.summary.start }, ...review.turns];
  const outline = stops.map(({ ply, white }) => `${xOf(review, ply)} ${yOf(white)}`).join("L");
  const errors = review.turns.filter((turn) => turn.mark);
  const label = "White's win chance through the game. The move list has the same figures.";
  const graph = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    svg("path", { class: "white-share", d: `M0 ${HEIGHT}L${outline}V${HEIGHT}z` }),
    svg("path", { class: "even", d: `M0 ${yOf(0.5)}H${WIDTH}` }),
    svg("path", { class: "cursor" }),
    ...errors.map(({ ply, white, mark }) =>
      svg("circle", { cx: xOf(review, ply), cy: yOf(white), r: 3, "data-mark": mark }),
    ),
  );
  const follow = (/** @type {PointerEvent} */ event) => {
    if (event.buttons !== 1) return;
    const { left, width } = graph.getBoundingClientRect();
    const x = (WIDTH * (event.clientX - left)) / width;
    const distance = (/** @type {{ ply: number }} */ { ply }) => Math.abs(xOf(review, ply) - x);
    goTo(stops.reduce((a, b) => (distance(b) < distance(a) ? b : a)).ply);
  };
  graph.addEventListener("pointerdown", follow);
  graph.addEventListener("pointermove", follow);
  byId("graph").replaceChildren(graph);
}

/** @param {SavedReview} review @param {number} ply */
export function moveCursor(review, ply) {
  byId("graph")
    .querySelector(".cursor")
    ?.setAttribute("d", `M${xOf(review, ply)} 0V${HEIGHT}`);
}
