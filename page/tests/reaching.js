// The page without a mouse, and on a phone.

import assert from "node:assert/strict";
import { PHONE, scene } from "./scene.js";

scene(
  "a game is played by keys, on the board or typed, and every control has a name",
  async (you) => {
    const { page } = you;
    await you.newGame(["Two people"], "21 31 21");
    await you.holds("21");
    await page.getByRole("button", { name: "e2, white pawn, can move" }).focus();
    for (const key of ["Enter", "ArrowUp", "ArrowUp"]) await page.keyboard.press(key);
    assert.equal(await page.getAttribute(":focus", "aria-label"), "e4, empty, move here");
    await page.keyboard.press("Enter");
    await you.holds("31");
    await page.keyboard.type("mNf6\n");
    await page.waitForSelector("#typed-error:has-text('does not allow the knight move')");
    await page.fill("#typed-move", "e5");
    await page.keyboard.press("Enter");
    await you.holds("21");
    assert.deepEqual(await you.sans(), ["e4", "e5"]);
    assert.doesNotMatch(
      await page.locator("body").ariaSnapshot(),
      /- (button|textbox)( \[.*)?:?$/m,
    );
  },
);

scene(
  "on a phone the board and the dice fit the screen, and taps move and promote",
  async (you) => {
    const { page } = you;
    await you.newGame(["Two people"], "21 21");
    await you.load("4k3/P7/8/8/8/8/8/4K3[Rq] w - -");
    await page.waitForSelector(".roll-cell");
    await page.tap('.roll-cell[data-key="6"]');
    await you.place("a7", ".movable").tap();
    await you.place("a8").tap();
    await page.getByRole("button", { name: "white knight" }).tap();
    await you.sees("N3k3/");
    for (const mode of ["Analyse", "Review", "Play"]) {
      await you.press(mode);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, mode);
    }
    const panel = await page.locator("#dice-panel").boundingBox();
    assert.ok(panel.y + panel.height <= (await page.locator(".steps").boundingBox()).y);
  },
  PHONE,
);

scene(
  "the theme follows the system until one is chosen",
  async (you) => {
    const isDark = () =>
      you.page.evaluate(
        () => getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 128,
      );
    await you.page.keyboard.press("Escape");
    await you.hears("White");
    assert.ok(await isDark());
    await you.press("Settings");
    await you.page.getByLabel("Light").check();
    await you.page.reload();
    await you.page.waitForSelector("#squares .piece");
    assert.ok(!(await isDark()));
  },
  { colorScheme: "dark" },
);
