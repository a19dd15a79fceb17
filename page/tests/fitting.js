// Board, dice and question in view together, at each size. With ALEATOR_SHOTS set to a folder, a
// picture of each is saved there, light and dark.

import assert from "node:assert/strict";
import { scene } from "./scene.js";

const SIZES = ["1366x625", "1280x800", "800x600", "683x650", "667x375", "375x553", "360x640"];
const PHONES = ["390x664", "360x640"];
const USUAL = ["#board", "#dice", "#headline", "#first", "#open-settings"];

/** Those that are cut off or covered at a corner. */
function outOfView(selectors) {
  const isSeen = (element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const inset = Math.min(6, (bottom - top) / 3);
    const corners = [left + inset, right - inset].flatMap((x) => [
      [x, top + inset],
      [x, bottom - inset],
    ]);
    return corners.every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
  };
  return selectors.filter((selector) => !isSeen(document.querySelector(selector)));
}

async function check(you, name, more, sizes = SIZES, usual = USUAL) {
  for (const size of sizes) {
    const [width, height] = size.split("x").map(Number);
    await you.page.setViewportSize({ width, height });
    await you.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => setTimeout(done))),
    );
    for (const colorScheme of process.env.ALEATOR_SHOTS ? ["light", "dark"] : []) {
      await you.page.emulateMedia({ colorScheme });
      await you.look(`${name}-${size}-${colorScheme}`);
    }
    const wanted = [...usual, ...more];
    assert.deepEqual(await you.page.evaluate(outOfView, wanted), [], `${name} at ${size}`);
  }
}

scene(
  "board, dice and question are in view together at every size",
  async (you) => {
    const { page } = you;
    await you.newGame(["Two people", "I roll my own dice"]);
    await page.waitForSelector(".die-key");
    await check(you, "dice", ["#offers"]);
    await page.keyboard.type("21");
    await you.holds("21");
    await page.keyboard.type("mQh5\n");
    await you.shows("#objection", "Qh5");
    await check(you, "typing", ["#objection", "#typed-move"]);

    await you.playFrom("6k1/5ppp/8/8/8/q7/1P3PPP/6K1 w - -", ["Two people"], "21 51 21");
    await you.moves("b2b3");
    await you.shows("#headline", "looks costly");
    await check(you, "tutor", ["#offers"]);
    await you.press("Play it");
    await you.holds("51");

    await you.press("Analyse");
    await page.waitForSelector('#analysis[aria-busy="false"] .ranked');
    // The list is drawn anew at each depth, so its last row is found and scrolled to in one step.
    await page.evaluate(() =>
      [...document.querySelectorAll(".ranked")].at(-1).scrollIntoView({ block: "nearest" }),
    );
    assert.deepEqual(await page.evaluate(outOfView, ["#board"]), []);
    await you.press("All rolls");
    await page.waitForSelector(".roll-cell.lucky");
    await check(you, "map", ["#offers"]);
    await check(you, "map", ['.roll-cell[data-key="66"]'], ["1366x625", "1280x800"]);
    assert.ok((await page.locator("#moves").boundingBox()).height > 400);

    await you.press("Review");
    await page.waitForSelector("#graph svg");
    await check(you, "review", ["#offers"]);
    await check(you, "review", ["#costliest", "#graph", "#moves"], ["1366x625"]);
    assert.ok((await page.locator("#moves").boundingBox()).height > 150);

    await you.give("paste", "nonsense");
    await you.shows(".notice", "No game");
    await check(you, "notice", [".notice", "#last"]);

    await you.press("Learn");
    await you.press("Earning another turn");
    await check(you, "lesson", ["#detail"], PHONES, ["#board", "#dice"]);
    await page.getByLabel("Record").check();
    await page.waitForSelector("#record circle");
    await check(you, "record", ["#record svg"], PHONES, []);
    await you.press("New game");
    await check(you, "new", ["#new .primary"], PHONES, []);

    const moves = "1.(6)e4 (6)e5 2.(6)Nf3 (6)Nc6 3.(6)d4 (5)exd4 4.(5)Nxd4 (5)Nxd4 5.(5)Qxd4 (6)a6";
    await you.give("paste", `[Variant "sixspells"]\n${moves} *`);
    await you.shows(".ply[aria-current]", "a6");
    you.dice = ["4"];
    await you.press("Play on");
    await you.holds("4");
    await check(you, "reserves", [".ply[aria-current]", "#take-back"], PHONES);
    assert.ok((await you.place("N").boundingBox()).width >= 36);
    await you.press("Analyse");
    await page.waitForSelector(".ranked");
    await check(you, "ranking", [".ply[aria-current]"], [...PHONES, "1280x800"]);
    await page.setViewportSize({ width: 360, height: 640 });
    await you.hold("rollout");
    await you.press("Roll out");
    await check(you, "rollout", ["#stop-probe", "#probe"], ["360x640"], ["#board"]);
  },
  { settings: { tutor: true } },
);
