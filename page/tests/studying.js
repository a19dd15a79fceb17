// Analysis, the editor and review.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { scene } from "./scene.js";

scene("analysis maps the rolls, ranks a roll's moves, and leaves the game alone", async (you) => {
  const { page } = you;
  await you.newGame(["Two people"], "21");
  await you.holds("21");
  await you.press("Analyse");
  await page.waitForSelector(".arrow.best");
  assert.equal(await page.locator(".ranked").count(), 20);
  await you.press("All rolls");
  await page.waitForSelector(".roll-cell.unlucky");
  assert.equal(await page.locator(".roll-cell:is(.lucky, .unlucky)").count(), 21);
  assert.equal(await page.textContent('.roll-cell[data-key="54"] .san'), "--");

  await page.click('.roll-cell[data-key="31"]');
  await you.moves("e2e4");
  await you.sees("rnbqkbnr/pppppppp/8/8/4P3");
  await page.reload();
  await you.sees("rnbqkbnr/pppppppp/8/8/4P3");
  await you.press("Play");
  await you.holds("21");
  assert.deepEqual(await you.sans(), []);
});

scene("the editor sets up a position with reserves, and hears why one is illegal", async (you) => {
  const { page } = you;
  await you.newGame(["Six Spells", "Two people"], "1");
  await you.holds("1");
  await you.press("Analyse");
  await you.press("Edit position");
  await you.press("Clear");
  await you.drag(you.place("e8"), you.place("h8"));
  await page.click('#palette [data-place="p"]');
  for (const square of ["g7", "h7", "a1"]) await you.click(square);
  await page.getByLabel("white rooks in reserve").fill("1");
  await page.click("#editor .primary");
  await page.waitForSelector("#editor-error:has-text('pawn on a1')");
  await you.click("a1");
  await page.click("#editor .primary");
  await you.sees("7k/6pp/8/8/8/8/8/4K3[R] w");
  await page.waitForSelector('.roll-cell.lucky[data-key="4"]:has-text("R@")');
  assert.equal(await page.locator(".roll-cell").count(), 6);
  assert.ok(Number(await page.getAttribute("#chance", "aria-valuenow")) > 0);
});

scene("a review of a loaded game marks its errors and luck, and can be saved", async (you) => {
  const { page } = you;
  const record = await readFile(
    new URL("../../tests/data/diced-first-game.txt", import.meta.url),
    "utf8",
  );
  await you.newGame(["Two people"], "21");
  await you.load(record.slice(0, record.indexOf("17.")) + " 0-1");
  await page.waitForSelector(".notice.warning:has-text('15')");
  await you.press("Review the game");
  await page.waitForSelector("#graph svg");
  assert.ok((await page.locator("#moves .luck-mark").count()) > 0);
  await page.locator("#moves .verdict-mark").first().click();
  await page.waitForSelector(".arrow.best");
  await page.waitForSelector(".arrow.bad");
  assert.match(await page.textContent("#detail"), /was best/);
  assert.match(await you.download("Save annotated PGN"), /\[%roll 51\]/);
  assert.match(await you.download("Save report"), /^<!doctype html>/i);
});
