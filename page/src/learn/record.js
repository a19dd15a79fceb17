// A player's record over the games that have been reviewed, and its graph.

/** @import { GameFigures, StatsAnswer } from "../types.js" */
/** @import { Reviewed } from "./players.js" */
import { byId, html, svg } from "../base/dom.js";
import { counted } from "../base/words.js";
import { call } from "../game/api.js";
import { validReview, withReview } from "../game/reviews.js";
import { keptEntry } from "../storage/library.js";

/** So many games fit in one request. */
const MOST_GAMES = 100;
const [WIDTH, HEIGHT, LEFT, EDGE] = [372, 110, 30, 10];

/** @param {GameFigures[]} history */
function graph(history) {
  const games = history.filter(({ decisions }) => decisions > 0);
  const costs = games.map(({ loss, decisions }) => (100 * loss) / decisions);
  const top = Math.ceil(Math.max(1, ...costs));
  const x = (/** @type {number} */ at) =>
    LEFT + ((WIDTH - LEFT - EDGE) * (at + 0.5)) / costs.length;
  const y = (/** @type {number} */ cost) => EDGE + (HEIGHT - 2 * EDGE) * (1 - cost / top);
  const scale = [0, top / 2, top].flatMap((cost) => [
    svg("path", { class: "rule", d: `M${LEFT} ${y(cost)}H${WIDTH}` }),
    svg("text", { x: LEFT - 6, y: y(cost) + 4 }, String(cost)),
  ]);
  const dots = costs.map((cost, at) => {
    const title = svg("title", {}, `${games[at].date ?? `Game ${at + 1}`}: ${cost.toFixed(2)}`);
    return svg("circle", { cx: x(at), cy: y(cost), r: 3.5 }, title);
  });
  const curve = svg("polyline", {
    points: costs.map((cost, at) => `${x(at)},${y(cost)}`).join(" "),
  });
  const label = "The cost of a decision, game by game. Lower is better.";
  const attributes = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label };
  return [svg("svg", attributes, ...scale, curve, ...dots), html("p", { class: "key" }, label)];
}

/**
 * @param {Reviewed} player
 * @param {AbortSignal} signal
 * @returns {Promise<string>} What it rests on.
 */
export async function showRecord({ name, games: all }, signal) {
  const own = all.slice(0, MOST_GAMES).reverse();
  const entries = await Promise.all(own.map(({ summary }) => keptEntry(summary.id)));
  const games = entries.flatMap((entry, at) => {
    const review = entry && validReview(entry);
    if (!review) return [];
    // One spelling of the name, so that its row can be found in the answer.
    const game = withReview(entry.game, review);
    for (const side of own[at].sides) game.record[side] = name;
    return [game];
  });
  /** @type {StatsAnswer} */
  const { players } = await call("stats", { games }, signal);
  const { rows = [], history = [] } =
    players.find(({ player }) => player.trim() === name.trim()) ?? {};
  const lines = rows.map(([heading, text]) =>
    html("tr", {}, html("th", { scope: "row" }, heading), html("td", {}, text)),
  );
  byId("record").replaceChildren(...graph(history), html("table", {}, ...lines));
  return `From ${counted(games.length, "reviewed game")}. A win is 100 points.`;
}
