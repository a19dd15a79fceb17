// Lessons, puzzles, one's own mistakes and one's record.

import assert from "node:assert/strict";
import { scene } from "./scene.js";

const pick = (you, label) => you.page.locator("#learn").getByLabel(label, { exact: true }).check();

scene("a lesson has each rule tried on the board, and remembers what is done", async (you) => {
  await you.press("Take a lesson");
  await you.moves("g1f3");
  await you.press("Next");
  await you.press("I have no move");
  await you.press("Next");
  await you.moves("a2a3");
  await you.shows("#detail", "Not a3.");
  await you.press("Show me");
  await you.page.waitForSelector('.arrow[data-move="e4d5"]');
  await you.moves("e4d5");
  await you.hears("One roll in six");
  await you.reload();
  await you.shows("#headline", "Earning another turn");
  assert.equal(await you.page.locator("#lesson .done").count(), 3);

  await pick(you, "Six Spells");
  await you.move("e4", "d4", "spell");
  await you.hears("Spell moves are marked");
  assert.deepEqual(await you.stored(), []);
});

scene("puzzles are set by theme and difficulty", async (you) => {
  await you.press("Learn");
  await pick(you, "Puzzles");
  await you.shows("#tally", "Solved: 0 of 300");
  await you.moves("d1d8");
  await you.shows("#tally", "Solved: 1 of 300");
  await you.page.selectOption("[name=theme]", "Skip");
  await you.page.selectOption("[name=difficulty]", "Medium");
  await you.move("d4", "d1", "skip");
  await you.shows("#detail", "Qxd1 is 13 points better");
  await you.press("Analyse it");
  await you.holds("55");
});

scene("a mistake comes back until it is solved, and counts in the record", async (you) => {
  const names = '[White "Ann"]\n[Black "Ann"]';
  await you.give(
    "paste",
    `${names}\n[FEN "6k1/5ppp/8/8/7r/8/PP6/1K1R4 w"]\n\n1.(RP)Rd4 (RP)Rxd4 0-1`,
  );
  await you.press("Review the game");
  await you.shows("#review-verdict", "Ann (White) was outplayed");
  await you.press("Learn");
  await pick(you, "Mistakes");
  await you.shows("#tally", "Solved: 0 of 1");
  await you.moves("d1d4");
  await you.shows("#detail", "Not Rd4.");
  await you.moves("d1d8");
  await you.hears("It will come back");
  await you.reload();
  await you.moves("d1d8");
  await you.shows("#tally", "Solved: 1 of 1");
  await you.press("Next");
  await you.hears("All solved");

  await pick(you, "Record");
  await you.shows("#record", "Cost per decision");
  await you.look("record");
  assert.equal(await you.page.locator("#record circle").count(), 2);
});
