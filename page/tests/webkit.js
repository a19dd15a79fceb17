// The main paths in a real WebKit, as one visit. The dice are the players' own, and so need no script.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SITE, startHost, startServer } from "./launch.js";
import { sample } from "./samples.js";
import { PATIENCE_MS, Visitor } from "./visitor.js";
import { startWebKit } from "./webdriver.js";

test("WebKit plays, keeps, analyses, undoes, reviews, copies, links and restores", async (t) => {
  const place = await (SITE ? startHost : startServer)();
  t.after(place.stop);
  const { page, stop } = await startWebKit(PATIENCE_MS);
  t.after(stop);
  const you = Object.assign(new Visitor(), { page });
  const roll = async (side, dice) => {
    await you.shows("#headline", `What did ${side} roll?`);
    await page.keyboard.type(dice);
  };
  await page.goto(place.url);
  await page.waitForSelector("#squares .piece");
  await page.evaluate((game) => {
    localStorage["aleator.settings"] = '{"pace": "instant", "sound": false}';
    localStorage["aleator.game.sample"] = game;
  }, sample("game-1.json"));
  await you.reload();
  await you.hasPlayed("e4");

  await you.newGame(["I roll my own dice"], "", { level: "1" });
  await roll("White", "21");
  await you.moves("d2d4");
  await roll("Black", "21");
  await roll("White", "31");
  await you.holds("31");
  await you.reload();
  await you.holds("31");
  await page.keyboard.type("mh3\n");
  await you.shows("#moves", "h3");

  await you.press("Analyse");
  await you.press("First position");
  await you.moves("g1f3");
  await you.shows("#moves .variation", "Nf3");
  await page.evaluate(() => document.getElementById("comment").focus());
  await page.keyboard.type("quiet");
  await you.shows("#moves .comment", "quiet");
  await page.waitForSelector(".roll-cell.lucky");
  await you.look("webkit");
  await you.press("Delete from here");
  await you.sees("rnbqkbnr/pppppppp/8/8/8/8");
  await you.press("Undo");
  await you.shows("#moves .comment", "quiet");
  const link = await you.link("game-link");

  // A quick build takes long over the review of a real game.
  await you.give("paste", '[FEN "6k1/8/6K1/8/8/8/7n/3R4 w - - 99 80"]\n1.(RP)Rd8# 1-0');
  await you.press("Review the game");
  await page.waitForSelector("#graph svg");
  await you.press("Games");
  await you.press("Copy PGN");
  await you.shows(".notice", "PGN copied.");
  await you.give("drop", sample("backup-1.json").replace('"sample"', '"other"'));
  await you.shows("#games-news", "Restored 1 game.");
  await you.give("paste", link);
  await page.waitForSelector("body[data-mode=analyse]");
  await you.reload();
  await you.shows("#moves .comment", "quiet");
  assert.equal((await you.stored()).length, 4);
  assert.equal((await you.listed()).filter((row) => row.includes("reviewed")).length, 2);
});
