// The history of edits, and two tabs at work on one game.

import assert from "node:assert/strict";
import { scene } from "./scene.js";

const GAME =
  "1. e4 {[%roll 51]} (1. d4 {[%roll 51]} d5 {[%roll 51]} 2. c4 {[%roll 51]}) e5 {[%roll 51]} 0-1";

async function analyse(you, pgn, sans) {
  await you.give("paste", pgn);
  await you.hasPlayed(sans);
  await you.press("Analyse");
}

async function goTo(you, san) {
  await you.page.locator("#moves .ply", { hasText: san }).click();
  await you.shows(".ply[aria-current]", san);
}

scene("a double click deletes once, and every edit can be undone and redone", async (you) => {
  const { page } = you;
  await analyse(you, GAME, "e4 e5");
  const [start] = await you.stored();
  await goTo(you, "c4");
  await page.dblclick("#delete-line");
  await you.shows(".ply[aria-current]", "d5");
  assert.deepEqual(await you.variations(), ["d4", "d5"]);

  // The second press comes before the first has been shown, and the board is then in the main line.
  await goTo(you, "d4");
  await page.evaluate(() => [1, 2].forEach(() => document.getElementById("delete-line").click()));
  await you.shows(".notice", "Nothing was done");
  await goTo(you, "e4");
  await page.locator("#comment").pressSequentially("Best.");
  const [end] = await you.stored();
  assert.equal(end.tree.nodes.length, 2);

  for (let edit = 0; edit < 3; edit++) await page.keyboard.press("Control+z");
  await you.shows(".ply[aria-current]", "c4");
  assert.deepEqual((await you.stored())[0].tree, start.tree);
  for (let edit = 0; edit < 3; edit++) await you.press("Redo");
  await you.hasComment("Best.");
  assert.deepEqual((await you.stored())[0].tree, end.tree);

  for (let edit = 0; edit < 3; edit++) await you.press("Undo");
  await you.shows(".ply[aria-current]", "c4");
  await you.press("Make main line");
  await you.hasPlayed("d4 d5 c4");
  await you.reload();
  await goTo(you, "e4");
  await you.press("Make main line");
  await you.hasPlayed("e4 e5");
  await you.shows("#moves .result", "0-1");
});

scene("marks stay apart, and a comment's commands stay out of its box", async (you) => {
  await analyse(you, "1. e4 $1 $2 {[%roll 51] [%luck +0.2] Bold.} *", "e4! ?");
  await you.hasComment("Bold.");
  await you.page.fill("#comment", "Rash.");
  assert.equal((await you.stored())[0].tree.nodes[0].comment, "[%luck +0.2] Rash.");
});

scene("two tabs keep each other's comments, moves, settings and deletions", async (you, open) => {
  await you.newGame(["Watch"], "", { level: "1" });
  await you.shows("#moves .turn.black", "");
  const other = await open();
  await other.press("Analyse");
  await other.press("First position");
  await other.shows("#analysis", "");
  await you.press("Play");
  const text = "Typed while the engine moves in the other tab.";
  await other.page.locator("#comment").pressSequentially(text);
  await you.press("Analyse");
  await you.press("First position");
  await you.hasComment(text);
  await other.hasComment(text);
  const [{ line, tree }] = await you.stored();
  assert.ok(line.steps.length > 2);
  assert.equal(tree.comment, text);

  for (const [tab, setting] of [
    [you, "Tutor"],
    [other, "Dark"],
  ]) {
    await tab.press("Settings");
    await tab.page.getByLabel(setting).check();
    await tab.press("Close");
  }
  await you.page.waitForSelector("html[data-theme=dark]", { state: "attached" });
  assert.ok(await other.page.isChecked("[name=tutor]"));

  await you.give("paste", '[White "Ann"]\n1. e4 {[%roll 51]} 1-0');
  await you.press("Review the game");
  await you.page.waitForSelector("#graph svg");
  await other.press("Games");
  await other.shows("#games-list", "reviewed");
  await other.page.click('#games-list [aria-label^="Delete Ann"]');
  await you.shows(".notice", "deleted in another tab");
  assert.equal((await you.stored()).length, 1);
  await you.press("Undo");
  await other.shows("#games-list .open", /Ann.*reviewed/);
});
