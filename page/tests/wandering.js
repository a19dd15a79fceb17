// A seeded run of random clicks, keys, reloads and second tabs. ALEATOR_SEED gives another run.

import assert from "node:assert/strict";
import { seeded } from "./random.js";
import { scene } from "./scene.js";

const ACTS = process.env.ALEATOR_EVERY_SCENE ? 1000 : 150;
const KEYS = "ArrowLeft ArrowRight ArrowUp ArrowDown Home End Escape Enter f h t m 1 3 6".split(
  " ",
);

/** The middle of something to click: from the first of `groups` past `wanted` that has any, or else anything. */
function target([wanted, fraction]) {
  // These remove moves on purpose, leave the page, or slow it down.
  const shunned =
    '#delete-line, #undo, #redo, .notice .link, [aria-label^="Delete"], #open-file, [id^="save-"], [id^="copy-"], #share .pair *, [name=pace]';
  const groups = [
    // Or else most of the run would be spent where no game is played.
    "dialog[open] :is(.primary, .close), #editor-cancel, " +
      ":is([data-mode=learn], [data-mode=review]) [data-tab=play]",
    ".to-ordinary, .to-spell, .to-skip, #promotion button",
    ".movable, .die-key, .roll-cell, #offers button",
  ];
  for (const selector of [
    ...groups.slice(wanted),
    "button:not(.square), dialog [type=radio], [name=own-dice]",
  ]) {
    const spots = [...document.querySelectorAll(selector)].flatMap((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      const spot = [x + width / 2, y + height / 2];
      const isOpen =
        width && !element.matches(shunned) && element.contains(document.elementFromPoint(...spot));
      return isOpen ? [spot] : [];
    });
    if (spots.length) return spots[Math.floor(fraction * spots.length)];
  }
  return [1, 1];
}

/** The way to every move of every stored game, and any failure that the page has owned up to. */
async function lines(isPatient) {
  for (let wait = 0; isPatient && wait < 50 && (wait === 0 || window.unanswered); wait++) {
    await new Promise((done) => setTimeout(done, 5));
  }
  const { keptTexts } = await window.pageModule("storage/library.js");
  const all = (await keptTexts()).flatMap(({ game }) => {
    const { id, line, tree } = JSON.parse(game);
    const paths = [];
    const nodes = tree?.nodes ?? line.steps.map((step, at) => ({ parent: at - 1, step }));
    for (const { parent, step } of nodes)
      paths.push(`${paths[parent] ?? id} ${step.roll}:${step.move}`);
    return paths;
  });
  const failure = /cannot go on|cannot be (analysed|shown)|no review|no hint/i;
  const said = [...window.said, document.getElementById("notices").textContent];
  return {
    all,
    failures: said.filter(
      (words) => failure.test(words) || /engine has failed|undefined/.test(words),
    ),
  };
}

scene(`${ACTS} random acts lose no move and throw no error`, async (first, open, t) => {
  const random = seeded(Number(process.env.ALEATOR_SEED ?? 1));
  const pick = (list) => list[Math.floor(random() * list.length)];
  const [tabs, seen] = [[first], new Set()];
  await first.newGame([], "", { level: "1" });
  let you = first;
  for (let act = 0; act < ACTS; act++) {
    const chance = random();
    if (chance < 0.01) await you.reload();
    else if (chance < 0.015) {
      if (tabs.length > 1) await tabs.shift().page.close();
      tabs.push((you = await open()));
    } else if (chance < 0.04) await (you = pick(tabs)).page.bringToFront();
    else if (chance < 0.22) await you.page.keyboard.press(pick(KEYS));
    else {
      const spot = await you.page.evaluate(target, [
        chance < 0.45 ? 0 : chance < 0.75 ? 1 : 3,
        random(),
      ]);
      await you.page.mouse.click(...spot, { clickCount: chance > 0.97 ? 2 : 1 });
    }
    // Some acts come before the page has dealt with the last.
    const { all, failures } = await you.page.evaluate(lines, random() < 0.8);
    assert.deepEqual(failures, [], `after act ${act}`);
    for (const line of all) seen.add(line);
  }
  await you.reload();
  const kept = new Set((await you.page.evaluate(lines)).all);
  t.diagnostic(`${seen.size} moves were made`);
  assert.ok(seen.size > ACTS / 50);
  assert.deepEqual(
    [...seen].filter((line) => !kept.has(line)),
    [],
  );
});
