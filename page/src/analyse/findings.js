// What an analysis has found: the map of all rolls, or the ranked moves of one.

/** @import { Arrow, GameView, LineStep, RankedMove, RollInfo, SearchAnswer, Side } from "../types.js" */
import { button, byId, html, refill } from "../base/dom.js";
import { percent, signed } from "../base/words.js";
import { arrowsOf, showArrows } from "../board/arrows.js";
import { FACES, face, smallRoll } from "../board/dice.js";

/** A roll this much better or worse than the average has the strongest colour. */
const FULL_COLOUR = 0.12;
/** Moves this close to the best get an arrow too, up to `MOST_ARROWS`. */
const NEARLY_BEST = 0.03;
const MOST_ARROWS = 3;
/** A turn of several moves may be played in thousands of ways. */
const MOST_ROWS = 120;
/** With more rolls than this, the map is summed up by face, and can be narrowed to one. */
const MANY_ROLLS = 21;

/** @type {number | undefined} The face to which the map is narrowed. */
let wantedFace;
/** A rollout compares so many of the best moves, and the one that was played, unless others are ticked. */
const USUAL_CANDIDATES = 3;
/** @type {Map<string, RankedMove>} The moves that a rollout would compare, by their names. */
let ticked = new Map();
let areTicksChosen = false;

export function forgetTicks() {
  [ticked, areTicksChosen] = [new Map(), false];
}

/** The turns to roll out, each as its moves. */
export function tickedTurns() {
  const turns = [...ticked.values()].map(({ steps }) => steps.flatMap(({ move }) => move ?? []));
  return turns.filter((moves) => moves.length > 0);
}

/** @param {RankedMove} line */
function tickBox(line) {
  const label = `Roll out ${line.san}`;
  const attributes = { type: "checkbox", "aria-label": label, "data-key": `tick ${line.san}` };
  const box = html("input", { ...attributes, checked: ticked.has(line.san) });
  box.addEventListener("change", () => {
    areTicksChosen = true;
    if (box.checked) ticked.set(line.san, line);
    else ticked.delete(line.san);
  });
  return html("label", { title: label }, box);
}

/** @param {RankedMove} line */
function nameOf({ move, san, remark }) {
  return move ? html("span", { class: "san" }, san) : html("span", { class: "idle" }, remark);
}

/**
 * Adds a line's moves to the board for as long as its element is pointed at. Merely appearing under
 * a pointer that rests does not count.
 * @param {HTMLElement} element
 * @param {Arrow[]} own
 * @param {Arrow[]} usual
 */
function previewing(element, own, usual) {
  const shown = [...usual.filter(({ tone }) => tone === "best"), ...own];
  element.addEventListener("focus", () => showArrows(shown));
  element.addEventListener("pointermove", (event) => {
    if (event.movementX || event.movementY) showArrows(shown);
  });
  for (const name of ["pointerleave", "blur"]) {
    element.addEventListener(name, () => element.isConnected && showArrows(usual));
  }
  return element;
}

/** @param {HTMLElement} cell @param {number} luck */
function tinted(cell, luck) {
  cell.classList.add(luck < 0 ? "unlucky" : "lucky");
  cell.style.setProperty("--strength", String(Math.min(1, Math.abs(luck) / FULL_COLOUR)));
  return cell;
}

/** @param {number | undefined} expect */
function figure(expect) {
  const text = expect === undefined ? "\u00a0" : String(Math.round(100 * expect));
  return html("span", { class: "figure" }, text);
}

/**
 * @param {RollInfo} info
 * @param {GameView} view
 * @param {Side} side
 * @param {SearchAnswer | null} analysis
 * @param {(roll: string) => void} choose
 */
function rollCell({ roll, chance, meaning }, view, side, analysis, choose) {
  const line = analysis?.lines.find((found) => found.roll === roll);
  const title = [meaning, `Chance: ${percent(chance)}.`, line?.move && line.san, line?.remark];
  const cell = button(
    { class: "roll-cell", "data-key": roll, title: title.filter(Boolean).join("\n") },
    () => choose(roll),
    smallRoll(roll, view.faces, side),
    line ? nameOf(line) : html("span", { class: "san" }, "…"),
    figure(line?.expect),
  );
  // Two dice make a triangle: the higher die is the row, the lower the column.
  if (roll.length === 2) cell.style.gridArea = `${roll[0]} / ${roll[1]}`;
  if (!analysis || !line) return cell;
  tinted(cell, line.expect - analysis.expect);
  return previewing(cell, arrowsOf(line.steps, side, "best"), []);
}

/**
 * For each face, the average of the rolls that show it.
 * @param {GameView} view
 * @param {Side} side
 * @param {SearchAnswer | null} analysis
 * @param {() => void} redraw
 */
function faceCells(view, side, analysis, redraw) {
  const values = new Map(analysis?.lines.map(({ roll, expect }) => [roll, expect]));
  return FACES.map((value) => {
    let [weight, sum] = [0, 0];
    for (const { roll, chance } of view.rolls.filter((info) => info.roll.includes(`${value}`))) {
      weight += chance;
      sum += chance * (values.get(roll) ?? 0);
    }
    const narrow = () => {
      wantedFace = wantedFace === value ? undefined : value;
      redraw();
    };
    const attributes = {
      class: "face-cell",
      "data-key": `face ${value}`,
      "aria-pressed": String(wantedFace === value),
      title: `Only the rolls with a ${value}`,
    };
    const average = analysis ? sum / weight : undefined;
    const cell = button(attributes, narrow, face(value, view.faces, side), figure(average));
    return analysis ? tinted(cell, sum / weight - analysis.expect) : cell;
  });
}

/**
 * @param {GameView} view
 * @param {Side} side
 * @param {SearchAnswer | null} analysis `null` until there is one.
 * @param {(roll: string) => void} choose
 */
export function showRollMap(view, side, analysis, choose) {
  const isLarge = view.rolls.length > MANY_ROLLS;
  const rolls = view.rolls.filter(({ roll }) => !isLarge || roll.includes(`${wantedFace ?? ""}`));
  const cells = rolls.map((info) => rollCell(info, view, side, analysis, choose));
  const legend = "Win chances in percent. Green rolls are better than average, red ones worse.";
  const key = html("p", { class: "key" }, legend);
  const map = html("div", { class: `roll-map dice-${view.dice}` }, ...cells, key);
  const redraw = () => showRollMap(view, side, analysis, choose);
  const attributes = { class: "faces", role: "group", "aria-label": "The average with each face" };
  const faces = isLarge
    ? [html("div", attributes, ...faceCells(view, side, analysis, redraw))]
    : [];
  refill(byId("findings"), [...faces, map]);
}

/**
 * @param {RankedMove[]} lines
 * @param {Side} side
 * @param {(line: RankedMove) => boolean} isPlayed Whether the line being analysed goes on so.
 * @param {(steps: LineStep[]) => void} choose
 * @param {boolean} canRollOut
 */
export function showRanking(lines, side, isPlayed, choose, canRollOut) {
  if (!areTicksChosen) {
    const usualOnes = lines.filter((line, at) => at < USUAL_CANDIDATES || isPlayed(line));
    ticked = new Map(usualOnes.map((line) => [line.san, line]));
  }
  const isLong = lines.some(({ steps }) => steps.length > 1);
  const close = lines.filter(({ loss }) => loss <= NEARLY_BEST).slice(0, isLong ? 1 : MOST_ARROWS);
  const usual = close.flatMap(({ steps }, at) => arrowsOf(steps, side, at ? "other" : "best"));
  const rows = lines.flatMap((line, index) => {
    const played = isPlayed(line);
    if (index >= MOST_ROWS && !played) return [];
    const source = line.exact ? "exact" : line.tables && "tables";
    const remarks = [played && "played", source, line.move && line.remark];
    const sequel = remarks.filter(Boolean).join(", ") || line.sequel;
    const row = button(
      { class: `ranked ${isLong ? "long" : ""} ${played ? "played" : ""}`, "data-key": line.san },
      () => choose(line.steps),
      nameOf(line),
      html("span", { class: "figure" }, percent(line.expect)),
      html("span", { class: "loss", "data-mark": line.mark }, index ? signed(-line.loss) : "best"),
      html("span", { class: "sequel", title: sequel }, sequel),
    );
    previewing(row, index ? arrowsOf(line.steps, side, "other") : [], usual);
    return [
      html("div", { class: "candidate" }, row, canRollOut && lines.length > 1 && tickBox(line)),
    ];
  });
  const rest = lines.length - rows.length;
  const more = rest ? [html("p", { class: "key" }, `And ${rest} worse ones.`)] : [];
  refill(byId("findings"), [...rows, ...more]);
  showArrows(usual);
}
