// Whether to double the stake in the position being analysed.

/** @import { CubeAnswer } from "../types.js" */
/** @import { Subject } from "./analysis.js" */
import { capital } from "../base/words.js";
import { call } from "../game/api.js";
import { showTable } from "./probes.js";

/** @param {number} equity */
function stakes(equity) {
  return `${equity < -0.0005 ? "−" : "+"}${Math.abs(equity).toFixed(3)}`;
}

/** @param {Subject} subject @param {AbortSignal} signal */
export async function adviseOnCube({ view, ply, line }, signal) {
  /** @type {CubeAnswer} */
  const { centre, mine } = await call("cube", { line, roll: null }, signal);
  const side = capital(view.positions[ply].turn);
  const rows = [
    ["No double, cube in the centre", stakes(centre.noDouble)],
    [`No double, cube ${side}'s`, stakes(mine.noDouble)],
    ["Double, take", stakes(centre.take)],
    ["Double, pass", stakes(centre.pass)],
  ];
  const verdict =
    centre.says === mine.says
      ? centre.says
      : `With the cube in the centre: ${centre.says} With ${side}'s own cube: ${mine.says}`;
  showTable(`${side}'s expected winnings before the roll, in stakes`, rows, verdict);
}
