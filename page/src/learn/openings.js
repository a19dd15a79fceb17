// The first turn: a drill for each group of like rolls, and the table that they come from.

/** @import { OpeningInfo } from "../types.js" */
/** @import { Challenge } from "./exercise.js" */
import { byId, html } from "../base/dom.js";
import { newLine } from "../game/lines.js";

/** @param {string} variant @param {OpeningInfo} opening @returns {Challenge} */
export function openingChallenge(variant, { rolls, moral, solution, outcomes }) {
  return {
    key: `opening ${variant} ${rolls[0]}`,
    title: "The first turn",
    task: "Find the best way to begin with this roll.",
    moral,
    line: newLine(variant),
    roll: rolls[Math.floor(Math.random() * rolls.length)],
    solution,
    accepts({ moves, after }) {
      const { fen, roll } = after.positions[moves.length];
      return roll !== null || outcomes.includes(fen.split(" ")[0]);
    },
  };
}

/** @param {OpeningInfo[]} openings */
export function showOpeningTable(openings) {
  const headings = ["Rolls", "Best", "Runner-up"].map((it) => html("th", { scope: "col" }, it));
  const rows = openings.map(({ cells: [rolls, ...turns] }) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, rolls),
      ...turns.map((turn) => html("td", {}, turn)),
    ),
  );
  byId("opening-table").replaceChildren(html("tr", {}, ...headings), ...rows);
}
