// Whole games by mouse, and the controls of a game.

import assert from "node:assert/strict";
import { scene } from "./scene.js";

scene("Diced: a pass, a skip, a promotion, three rolls in check and a forfeit", async (you) => {
  await you.newGame(["Two people"], "54 21 11 31 41 61 21 21 21 21 21 51 21 43 54");
  await you.hears("A queen or a rook may move. White has no such move, so the turn passes.");
  await you.moves("g8f6");
  await you.move("e2", "e4", "skip");
  await you.hears("Black skips a turn");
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

scene("Six Spells: every spell, a drop, and mate by the roll", async (you) => {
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
});

/** Fair enough dice, and the same at every run. */
function scriptedDice(count, dice) {
  let state = 7;
  const die = () => 1 + ((state = (state * 48271) % 2147483647) % 6);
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
  scene(`${variant}: a whole game against the engine as ${colour}`, async (you) => {
    await you.newGame([variant, colour], scriptedDice(1000, dice), { level: "7" });
    const { page } = you;
    for (;;) {
      const spot = await (await page.waitForFunction(nextClick)).jsonValue();
      if (spot === "over") break;
      await page.mouse.click(spot.x, spot.y);
    }
    assert.match(await page.textContent("#moves .result"), /^(1-0|0-1|1\/2-1\/2)$/);
    assert.equal(await page.getAttribute("#position", "data-bottom"), colour.toLowerCase());
  });
}

scene(
  "a take-back brings the same rolls again; hint, flip, stepping and resigning",
  async (you) => {
    await you.newGame([], "21 31 52 66 66");
    await you.moves("e2e4");
    await you.holds("52");
    await you.press("Take back");
    await you.holds("21");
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

scene("own dice are entered, and can be put right", async (you) => {
  await you.newGame(["Two people", "I roll my own dice"], "66");
  await you.press("Die shows 2");
  await you.press("Die shows 3");
  await you.holds("32");
  await you.press("Change the roll");
  await you.page.waitForSelector(".die-key");
  await you.page.keyboard.type("15");
  await you.holds("51");
  await you.moves("e2e4");
  await you.hears("What did Black roll?");
  assert.deepEqual(you.dice, ["66"]);
});

scene(
  "the tutor warns of a costly move, and shows a better one",
  async (you) => {
    await you.newGame(["Two people"], "21");
    await you.holds("21");
    await you.page.fill("#fen", "6k1/5ppp/8/8/8/q7/1P3PPP/6K1 w - -");
    await you.page.keyboard.press("Enter");
    await you.sees("6k1");
    await you.press("Play from here");
    await you.newGame(["Two people"], "21 21");
    await you.moves("b2b3");
    await you.hears("b3 looks costly");
    await you.press("Show the best");
    await you.page.waitForSelector('.arrow[data-move="b2a3"]');
    await you.moves("b2a3");
    await you.page.waitForSelector(".movable");
    assert.deepEqual(await you.sans(), ["bxa3"]);
  },
  { settings: { tutor: true } },
);

scene(
  "the engine plays itself with the server's dice, which are seen to roll",
  async (you) => {
    await you.newGame(["Six Spells", "Watch"], "", { level: "1" });
    await you.page.waitForSelector(".cube .face:nth-child(6)", { state: "attached" });
    await you.hears("Black plays");
    await you.press("Pause");
    await you.page.getByRole("button", { name: "Go on" }).waitFor();
    const sans = await you.sans();
    await you.page.waitForTimeout(1000);
    assert.deepEqual(await you.sans(), sans);
  },
  { settings: { pace: "quick" } },
);
