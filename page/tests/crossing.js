// A seeded run of edits, double clicks and undos in two tabs that have the same game open.
// ALEATOR_SEED gives another run.

import assert from "node:assert/strict";
import { seeded } from "./random.js";
import { scene } from "./scene.js";

const ROUNDS = process.env.ALEATOR_EVERY_SCENE ? 300 : 40;
const GAME =
  "1. e4 {[%roll 51] Kept.} (1. d4 {[%roll 51] Also kept.} d5 {[%roll 51]}) e5 {[%roll 51]} 0-1";

/** Each move by the way to it, and each comment with its move. */
function contents({ tree: { comment, nodes } }) {
  const paths = [];
  for (const { parent, step } of nodes)
    paths.push(`${paths[parent] ?? ""} ${step.roll}:${step.move}`);
  return new Map([["", comment], ...paths.map((path, at) => [path, nodes[at].comment ?? ""])]);
}

/** Clicks one of what a selector finds, if any of it can be clicked. */
async function clickAny({ page }, selector, fraction, clickCount = 1) {
  const spot = await page.evaluate(
    ([selector, fraction]) => {
      const found = [...document.querySelectorAll(selector)].filter((it) => it.offsetParent);
      const { x, y, width, height } =
        found[Math.floor(fraction * found.length)]?.getBoundingClientRect() ?? {};
      return width && [x + width / 2, y + height / 2];
    },
    [selector, fraction],
  );
  if (spot) await page.mouse.click(...spot, { clickCount });
}

/** Presses Undo or Redo so often, or until it is off, and gives how often. */
function travel({ page }, way, most) {
  const press = async ([way, most]) => {
    const button = document.getElementById(way);
    let count = 0;
    for (; count < most && button.ariaDisabled !== "true"; count++) {
      button.click();
      await new Promise((done) => setTimeout(done));
    }
    return count;
  };
  return page.evaluate(press, [way, most]);
}

scene(`${ROUNDS} rounds of edits in two tabs at once lose nothing`, async (first, open, t) => {
  const random = seeded(Number(process.env.ALEATOR_SEED ?? 1));
  await first.give("paste", GAME);
  await first.hasPlayed("e4 e5");
  const [start] = await first.stored();
  const tabs = [first, await open()];
  for (const tab of tabs) await tab.press("Analyse");
  /** Each letter is typed once, so that it can be looked for. */
  const letters = [];

  const acts = {
    walk: (tab, [a]) => clickAny(tab, "#moves .ply", a),
    async move(tab, [a, b]) {
      await clickAny(tab, '.roll-cell[data-key="21"]', 0);
      await clickAny(tab, ".movable", a);
      await clickAny(tab, ".to-ordinary", b);
    },
    async type(tab) {
      const letter = String.fromCodePoint(0x4e00 + letters.length);
      letters.push(letter);
      await tab.page.focus("#comment");
      await tab.page.keyboard.insertText(letter);
    },
    // Whatever a click or two has removed, one undo must bring back.
    async deleteAndUndo(tab, [a]) {
      await clickAny(tab, "#moves .variation .ply", a);
      await clickAny(tab, "#delete-line", 0, 2);
      await clickAny(tab, ".notice .link", 0);
    },
    promote: (tab) => clickAny(tab, "#promote", 0, 2),
    async undoAndRedo(tab, [a]) {
      await travel(tab, "redo", await travel(tab, "undo", 1 + 5 * a));
    },
  };
  const names = ["move", "move", "type", ...Object.keys(acts)];
  const seen = new Set();
  for (let round = 0; round < ROUNDS; round++) {
    const plans = tabs.map(() => [
      names[Math.floor(random() * names.length)],
      [random(), random()],
    ]);
    await Promise.all(plans.map(([name, numbers], at) => acts[name](tabs[at], numbers)));
    const now = contents((await first.stored())[0]);
    const text = [...now.values()].join("");
    const lost = [
      ...[...seen].filter((path) => !now.has(path)),
      ...letters.filter((it) => !text.includes(it)),
    ];
    assert.deepEqual(lost, [], `after round ${round}: ${plans.map(([name]) => name)}`);
    for (const path of now.keys()) seen.add(path);
  }
  t.diagnostic(`${seen.size} moves and ${letters.length} letters`);
  assert.ok(seen.size > 6 && letters.length > 3);

  // With all undone, the game has all that it began with, and its result as a main line or a former one.
  for (const tab of tabs) assert.ok((await travel(tab, "undo", 1e6)) > 0);
  await first.reload();
  const [end] = await first.stored();
  for (const [path, comment] of contents(start))
    assert.ok(contents(end).get(path).includes(comment), path);
  assert.ok([end, ...(end.formerLines ?? [])].some(({ line }) => line.ending?.winner === "black"));
});
