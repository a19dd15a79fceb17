// Drawing dice. Their faces show pips, or the pieces that they name.

/** @import { DieFaces, Side } from "../types.js" */
import { html, svg } from "../base/dom.js";
import { pieceImage, pieceOf } from "../game/pieces.js";
import { motion } from "./settings.js";

export const FACES = [1, 2, 3, 4, 5, 6];
export const TUMBLE_MS = 650;

/** The pips of each face, as cells of a grid of three by three. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {string} roll Ordinary chess has the roll 0, with no faces. */
function valuesOf(roll) {
  return [...roll].map(Number).filter(Boolean);
}

/**
 * @param {number} value
 * @param {DieFaces} faces
 * @param {Side} side
 */
export function face(value, faces, side) {
  const pip = (/** @type {number} */ cell) =>
    svg("circle", { cx: 27 + 23 * (cell % 3), cy: 27 + 23 * Math.floor(cell / 3), r: 9 });
  const picture =
    faces === "pieces"
      ? pieceImage(pieceOf(side, "pnbrqk"[value - 1]))
      : svg("svg", { class: "pips", viewBox: "0 0 100 100" }, ...PIPS[value - 1].map(pip));
  return html(
    "span",
    { class: `face ${side}`, "data-value": faces === "pieces" && value },
    picture,
  );
}

/**
 * A roll at the size of text.
 * @param {string} roll
 * @param {DieFaces} faces
 * @param {Side} side
 */
export function smallRoll(roll, faces, side) {
  const values = valuesOf(roll);
  return html(
    "span",
    {
      class: "roll",
      role: "img",
      "aria-label": `roll ${values.join(" and ")}`,
      hidden: !values[0],
    },
    ...values.map((value) => face(value, faces, side)),
  );
}

/**
 * A roll as solid dice.
 * @param {string} roll
 * @param {DieFaces} faces
 * @param {Side} side
 * @param {boolean} tumbling
 */
export function cubes(roll, faces, side, tumbling) {
  return valuesOf(roll).map((value, index) => {
    const duration = tumbling ? motion(TUMBLE_MS) * (1 - 0.15 * index) : 0;
    const hidden = duration ? FACES.filter((other) => other !== value) : [];
    const sides = [value, ...hidden].map((shown) => face(shown, faces, side));
    const cube = html("span", { class: "cube" }, ...sides);
    const turn = index ? -1 : 1;
    const frames = [
      `translate(-26px, -20px) rotateX(${turn * 430}deg) rotateY(-520deg) rotateZ(70deg)`,
      "translate(0, 0) rotateX(0) rotateY(0) rotateZ(0)",
    ];
    const tumble = cube.animate({ transform: frames }, { duration, easing: "ease-out" });
    tumble.onfinish = () => cube.replaceChildren(sides[0]);
    return cube;
  });
}
