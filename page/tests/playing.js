// Whole games by mouse, and the controls of a game.

import assert from "node:assert/strict";
import { seeded } from "./random.js";
import { scene } from "./scene.js";

scene("Diced: a pass, a skip, a promotion, three rolls in check and a forfeit", async (you) => {
  await you.newGame(["Two people"], "54 21 11 31 41 61 21 21 21 21 21 51 21 43 54");
  await you.hears("A queen or a rook may move. White has no such move, so the turn passes.");
  await you.holds("21");
  await you.shows("#events", "White has no such move, so the turn passes.");
  await you.moves("g8f6");
  await you.move("e2", "e4", "skip");
  await you.holds("31");
  await you.shows("#events", "Black skips a turn");
  await you.moves("e4e5 h7h6 e5f6 a7a6 f6g7 e7e6");
  await you.drag(you.place("g7", ".movable"), you.place("h8"));
  await you.press("white rook");
  await you.sees("rnbqkb1R/");
  await you.moves("f7f6 d1h5");
  await you.hears("on try 1 of 3, so rolls again.");
  await you.hears("on try 2 of 3, so rolls again.");
  await you.hears("on try 3 of 3, so forfeits.");
  await you.hears("White wins by forfeit");
  assert.equal(await you.place("e8", ".check").count(), 1);
  assert.deepEqual(await you.page.locator("#moves .idle").allTextContents(), [
    "no move",
    "skipped",
    "no escape",
  ]);

  await you.press("Review the game");
  await you.page.waitForSelector("#graph svg");
  assert.match(await you.page.textContent("#totals"), /Luck/);
});

scene(
  "Six Spells: every spell, a drop, and mate by the roll",
  async (you) => {
    await you.newGame(["Six Spells", "Two people"], "6 6 1 2 3 5 4 6 6 2 5 6");
    await you.moves("e2e4 d7d5");
    await you.move("e4", "f4", "spell");
    await you.move("d8", "c6", "spell");
    await you.move("a1", "a7", "spell");
    await you.holds("5");
    assert.equal(await you.page.locator(".movable").count(), 2, "only the rook and queen can take");
    await you.moves("a8a7");
    await you.drag(you.place("R", ".movable"), you.place("e5"));
    await you.click("c6", ".movable");
    assert.equal(await you.place("c3", ".to-ordinary").count(), 1);
    assert.equal(await you.place("c2", ".to-ordinary").count(), 0, "a 6 allows no capture");
    await you.moves("b8d7 h2h3");
    await you.move("c6", "d8", "spell");
    await you.moves("e5e7");
    await you.hears("White mates: Black rolled 6");
    const sans = "e4 d5 e4f4 Qc6 Rxa7 Rxa7 R@e5 Nd7 h3 Qd8 Rxe7+";
    assert.equal((await you.sans()).join(" "), sans);
  },
  { main: true },
);

/** Fair enough dice, and the same at every run. */
function scriptedDice(count, dice) {
  const random = seeded(7);
  const die = () => 1 + Math.floor(6 * random());
  return Array.from({ length: count }, () => Array.from({ length: dice }, die).join("")).join(" ");
}

/** Where to click next. Marching the king up the board makes for a short game. */
function nextClick() {
  if (document.querySelector("[data-tone=result]")) return "over";
  const wanted = [
    "#promotion button",
    "#position :is(.to-ordinary, .to-spell, .to-skip)",
    '#position .movable[aria-label*="king"]',
    '#position .movable[data-place^="e"]',
    "#position .movable",
  ];
  const element = wanted.map((selector) => document.querySelector(selector)).find(Boolean);
  const box = element?.getBoundingClientRect();
  return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

for (const [variant, dice, colour] of [
  ["Diced", 2, "White"],
  ["Six Spells", 1, "Black"],
]) {
  scene(
    `${variant}: a whole game against the engine as ${colour}`,
    async (you) => {
      await you.newGame([variant, colour], scriptedDice(1000, dice), { level: "7" });
      const { page } = you;
      for (;;) {
        const spot = await (await page.waitForFunction(nextClick)).jsonValue();
        if (spot === "over") break;
        await page.mouse.click(spot.x, spot.y);
      }
      assert.match(await page.textContent("#moves .result"), /^(1-0|0-1|1\/2-1\/2)$/);
      assert.equal(await page.getAttribute("#position", "data-bottom"), colour.toLowerCase());
    },
    { main: dice === 2 },
  );
}

scene(
  "a take-back brings the same rolls again; hint, flip, stepping and resigning",
  async (you) => {
    await you.newGame([], "21 31 52 66 66");
    await you.moves("e2e4");
    await you.holds("52");
    await you.button("Take back").press("Enter");
    await you.holds("21");
    assert.equal(await you.page.getAttribute(":focus", "id"), "take-back");
    assert.deepEqual(await you.sans(), []);
    await you.moves("d2d4");
    await you.holds("52");
    assert.deepEqual(you.dice, ["66", "66"], "no new roll was thrown");

    await you.press("Hint");
    const hinted = await you.page.locator(".arrow.best").getAttribute("data-move");
    assert.match(hinted, /^(d1|b1|g1)/);
    await you.press("Flip the board");
    assert.equal(await you.page.locator(".square").first().getAttribute("data-place"), "h1");
    await you.press("Step back");
    await you.sees("rnbqkbnr/pppppppp/8/8/3P4");
    assert.equal(await you.page.locator(".movable").count(), 0);
    await you.press("Back to the game");
    await you.holds("52");
    await you.press("Resign");
    await you.press("Yes, resign");
    await you.hears("Black wins White resigned.");
    await you.press("Take back");
    await you.holds("52");
    assert.equal((await you.sans()).length, 2, "only the resignation was taken back");
  },
);

scene("own dice are entered, and can be put right without losing a move", async (you) => {
  const { page } = you;
  await you.newGame(["Two people", "I roll my own dice"], "66");
  await you.press("Die shows 2");
  await you.button("Die shows 3").dblclick();
  await you.holds("32");
  await you.press("Change the roll");
  await page.waitForSelector(".die-key");
  await page.keyboard.type("15");
  await you.holds("51");
  // The digits come before they are asked for.
  await page.keyboard.type("me4\n21");
  await you.holds("21");
  assert.equal(await page.inputValue("#typed-move"), "");
  await you.moves("e7e5");

  for (const callOff of [() => you.press("Take back"), () => page.keyboard.press("Escape")]) {
    await you.press("Die shows 6");
    await page.waitForSelector("#dice .face");
    await callOff();
    await page.waitForSelector("#dice:not(:has(.face))");
  }
  assert.deepEqual(await you.sans(), ["e4", "e5"]);
  assert.deepEqual(you.dice, ["66"]);
});

scene(
  "with own dice, a take-back during a pass or the engine's thought removes only the roll",
  async (you) => {
    await you.newGame(["I roll my own dice"]);
    await you.page.waitForSelector(".die-key");
    await you.page.keyboard.type("21");
    await you.moves("e2e4");
    for (const [roll, words] of [
      ["54", "the turn passes"],
      ["21", "is thinking"],
    ]) {
      await you.shows("#headline", "What did Black roll?");
      await you.page.keyboard.type(roll);
      await you.shows("#detail", words);
      await you.page.keyboard.type("63");
      await you.shows(".notice", "3 was not entered");
      await you.page.keyboard.press("t");
    }
    await you.shows("#headline", "What did Black roll?");
    assert.deepEqual(await you.sans(), ["e4"]);

    await you.newGame(["Watch", "I roll my own dice"]);
    await you.shows("#headline", "What did White roll?");
    await you.page.keyboard.type("54");
    await you.shows("#detail", "the turn passes");
    await you.press("Take back");
    await you.shows("#headline", "What did White roll?");
  },
  { settings: { pace: "slow" } },
);

scene("the tutor warns of a costly move; a take-back then keeps the one before", async (you) => {
  const { page } = you;
  await you.playFrom("6k1/5ppp/8/8/8/q7/1P3PPP/6K1 b - -", ["Two people"], "21 21 21");
  await you.moves("h7h6");
  await you.hasPlayed("h6");
  await you.press("Settings");
  await page.getByLabel("Tutor").check();
  await you.press("Close");
  await you.moves("b2b3");
  await you.shows("#headline", "b3 looks costly");
  await you.press("Take back");
  await you.holds("21");
  assert.deepEqual(await you.sans(), ["h6"]);
  await you.moves("b2b3");
  await you.press("Show the best");
  await page.waitForSelector('.arrow[data-move="b2a3"]');

  await page.keyboard.type("mb3\n");
  await you.shows("#headline", "b3 looks costly");
  await you.button("Play it").press("Enter");
  await you.hasPlayed("h6 b3");
  assert.equal(await page.getAttribute(":focus", "id"), "typed-move");
});

scene("of two people either may resign, and they can agree a draw", async (you) => {
  await you.newGame(["Two people"], "21");
  await you.holds("21");
  await you.press("Resign");
  await you.page.keyboard.press("Escape");
  await you.holds("21");
  await you.press("Resign");
  await you.press("Black resigns");
  await you.hears("White wins Black resigned.");
  await you.press("Take back");
  await you.holds("21");
  await you.press("Draw");
  await you.press("Agree a draw");
  await you.shows("#moves .result", "1/2-1/2");
});

scene("the panel says what a spell comes to, and why a piece cannot move", async (you) => {
  await you.newGame(["Six Spells", "Two people"], "3 2 4");
  await you.hears("Ordinary moves are allowed too.");
  await you.move("a1", "a7", "spell");
  await you.moves("a8a7");
  await you.hears("Pick one from the reserve beside your name");
  await you.newGame(["Six Spells", "Two people"], "4 2 6");
  await you.hears("That changes nothing here, so make an ordinary move.");
  await you.click("c1");
  await you.shows("#objection", /bishop on c1/);
  await you.click("e2");
  await you.click("e5");
  await you.shows("#objection", "the pawn on e2 cannot reach e5");
  await you.moves("e2e4");
  await you.move("d8", "c6", "spell");
  await you.shows("#detail", "Black plays Qc6, by the spell (knight jump).");
});

scene(
  "the game waits behind a dialog, and a failed hint says so",
  async (you) => {
    const { page } = you;
    await you.newGame([], "21 21 31");
    await you.holds("21");
    await page.evaluate(() => (window.searchFields = { level: 11 }));
    await you.press("Hint");
    await you.shows("#detail", "There is no hint.");
    await you.moves("e2e4");
    await page.keyboard.press("?");
    await you.hears("is thinking");
    await page.waitForTimeout(800);
    assert.deepEqual(await you.sans(), ["e4"]);
    await page.keyboard.press("Escape");
    await you.holds("31");
  },
  { settings: { pace: "quick" } },
);

scene(
  "dice, moves and check have sounds, until they are switched off",
  async (you) => {
    const tones = () => you.page.evaluate(() => window.tones.splice(0));
    await you.playFrom("4k3/pp6/8/8/8/8/PP6/1K5R w - -", ["Two people"], "41 61 21 21");
    await you.holds("41");
    assert.ok((await tones()).includes(1500));
    await you.moves("h1h8");
    await you.holds("61");
    assert.ok((await tones()).includes(880));
    await you.press("Settings");
    await you.page.getByLabel("Sounds").uncheck();
    await you.press("Close");
    await you.moves("e8e7");
    await you.holds("21");
    assert.deepEqual(await tones(), []);
  },
  {
    settings: { sound: true },
    prepare: () => {
      window.tones = [];
      OscillatorNode.prototype.start = OscillatorNode.prototype.stop = function () {
        window.tones.push(this.frequency.value);
      };
    },
  },
);

scene(
  "the engine plays itself with its own dice, which are seen to roll",
  async (you) => {
    await you.newGame(["Six Spells", "Watch"], "", { level: "1" });
    await you.page.waitForSelector(".cube .face:nth-child(6)", { state: "attached" });
    await you.hears("Black plays");
    await you.press("Pause");
    await you.button("Go on").waitFor();
    await you.page.waitForTimeout(200);
    const sans = await you.sans();
    await you.page.waitForTimeout(1000);
    assert.deepEqual(await you.sans(), sans);
  },
  { settings: { pace: "quick" }, reducedMotion: "no-preference" },
);
