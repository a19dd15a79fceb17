// Links to positions and games, and the board in another page.

import assert from "node:assert/strict";
import { IS_FIREFOX, SITE } from "./launch.js";
import { sample } from "./samples.js";
import { scene, shared } from "./scene.js";

const SAMPLE = sample("link-1.txt");

scene("a link opens its game at its place, once; a damaged one is explained", async (you, open) => {
  const reader = await open(shared.url + SAMPLE);
  await reader.sees("rnbqkbnr/pppppppp/8/8/3P4");
  await reader.holds("21");
  await reader.shows("#moves .comment", "Calmer.");
  assert.equal(reader.page.url(), shared.url);
  await you.give("paste", `https://elsewhere.example/${SAMPLE}`);
  await you.holds("21");
  assert.equal((await you.stored()).length, 1);

  const position = await you.link("position-link");
  assert.match(position, /#v=1&variant=diced&fen=rnbqkbnr\/pppppppp\/8\/8\/3P4.*&roll=21$/);
  await reader.page.goto(position);
  await reader.page.waitForSelector("#study-variant");
  await reader.holds("21");
  await reader.page.goto(shared.url + SAMPLE.slice(0, -9));
  await reader.shows(".notice.error", "The link is damaged or cut short");
});

scene("house rules make a game that is saved, and that a link carries", async (you, open) => {
  await you.page.click("#open-new");
  await you.page.click("#open-house");
  await you.shows("#house-card", "up to three rolls");
  await you.page.selectOption("#house [name=faces] >> nth=0", "drop");
  await you.shows("#house-error", "spells need");
  await you.page.selectOption("#house [name=faces] >> nth=0", "pawn");
  await you.page.selectOption("#house [name=check_rolls]", "2");
  await you.page.fill("#house [name=title]", "<b>Ours</b>");
  await you.shows("#house-card", "<b>Ours</b>");
  await you.shows("#house-card", "up to two rolls");
  await you.look("house-rules");
  await you.page.click("#house-use");
  await you.page.keyboard.press("Escape");
  await you.newGame(["Two people"], "51 51");
  await you.move("e2", "e4");
  await you.sees("rnbqkbnr/pppppppp/8/8/4P3");
  await you.reload();
  await you.shows("#variant-name", "<b>Ours</b>");
  const link = await you.link("game-link");
  await you.clearGames();
  const reader = await open(link);
  await reader.sees("rnbqkbnr/pppppppp/8/8/4P3");
  await reader.shows("#variant-name", "<b>Ours</b>");
});

if (SITE) {
  scene(
    "a blog embeds a small board, which keeps nothing",
    async (you, open) => {
      await you.give("paste", "1. e4! {[%roll 51]} (1. d4 {[%roll 51] Calmer.}) *");
      await you.page.click("#moves .variation .ply");
      await you.hears("White plays d4");
      const code = await you.link("embed-code");
      await you.clearGames();
      await you.page.close();
      const reader = await open(new URL("/blog", shared.url).href);
      const { page } = reader;
      await page.evaluate((html) => {
        localStorage.clear();
        document.body.innerHTML = html;
      }, code);
      const board = page.frameLocator("iframe");
      await board.getByText("Calmer.").first().waitFor();
      await board.getByLabel("Step back").click();
      await board.getByText("The starting position").waitFor();
      assert.match(await board.locator("#open-whole[href*='at=0']").getAttribute("href"), /game=/);
      await board.getByRole("button", { name: /e4!$/ }).click();
      await board.getByText("White plays e4!").waitFor();
      await board.getByLabel("Step back").click();
      await board.getByRole("button", { name: /d4$/ }).click();
      await board.getByText("Calmer.").first().waitFor();
      await reader.look("embedded");
      assert.deepEqual(await reader.stored(), []);
      assert.ok(await board.locator("header").isHidden());
      assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), ["aleator.settings"]);
    },
    { main: !IS_FIREFOX },
  );
}
