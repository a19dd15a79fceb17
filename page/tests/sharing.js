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
