// Lessons, puzzles, one's own mistakes and one's record.

import assert from "node:assert/strict";
import { sample } from "./samples.js";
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
  await you.press("Show me");
  await you.press("Play");
  await you.press("Learn");
  await you.move("d4", "d1", "skip");
  await you.hears("It will come back");
  await you.shows("#detail", "Qxd1 is 12 points better");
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
  await you.reload();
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

scene("the record follows the games' own dates, which a search finds too", async (you) => {
  const { page } = you;
  const file = JSON.parse(sample("backup-1.json"));
  const [{ game, review }] = file.games;
  const games = [
    ["2026-03-01", "Ann"],
    ["2026.01.01", "ann "],
    ["2026.02.01", "Ann"],
    ["2026.02.01", "Ann"],
  ].map(([date, name], at) => {
    const players = { ...game.players, white: { name, level: null } };
    return { game: { ...game, id: `g${at}`, players, tags: [["Date", date]] }, review };
  });
  await you.openFile(JSON.stringify({ ...file, games }));
  await you.shows("#list-kept", "(4)");
  for (const date of ["2026.03.01", "2026-01-01"]) {
    await page.fill("#games-search", date);
    assert.equal(await page.locator("#games-list .open").count(), 1);
  }
  await you.press(await page.textContent("#games-list .open"));
  await you.press("Analyse");
  await you.holds("21");
  await page.fill("#comment", "Long ago.");
  await you.press("Learn");
  await pick(you, "Record");
  await you.hears("From 3 reviewed games");
  const dates = (await page.locator("#record circle").allTextContents()).map((title) =>
    title.slice(5, 7),
  );
  assert.deepEqual(dates, ["01", "02", "03"]);
  assert.equal(await page.locator("[name=player] option").count(), 1);
});
