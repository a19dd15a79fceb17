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
    await page.waitForSelector("#objection:has-text('does not allow the knight move')");
    await page.fill("#typed-move", "e5");
    await page.keyboard.press("Enter");
    await you.holds("21");
    assert.deepEqual(await you.sans(), ["e4", "e5"]);
    await you.place("d2").focus();
    await page.keyboard.press("f");
    assert.equal(await page.getAttribute(":focus", "data-place"), "d2");
    await page.keyboard.press("Enter");
    await page.waitForSelector(".selected");
    await page.keyboard.press("Escape");
    assert.equal(await page.locator(".selected").count(), 0);
    assert.doesNotMatch(
      await page.locator("body").ariaSnapshot(),
      /- (button|textbox)( \[.*)?:?$/m,
    );
  },
);

scene(
  "on a phone taps move, castle and promote, and the start of a scroll plays nothing",
  async (you) => {
    const { page } = you;
    await you.playFrom("4k3/P6p/8/8/8/8/8/4K2R w K -", ["Two people"], "61 61 61 61");
    await you.place("e1", ".movable").tap();
    const [x, y] = await you.centre(you.place("e2", ".to-ordinary"));
    const screen = await page.context().newCDPSession(page);
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    await screen.send("Input.dispatchTouchEvent", {
      type: "touchMove",
      touchPoints: [{ x, y: y - 90 }],
    });
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await you.place("h1").tap();
    await you.hasPlayed("O-O");
    await you.moves("h7h6");
    await you.place("a7", ".movable").tap();
    await you.place("a8").tap();
    await you.button("white knight").tap();
    await you.sees("N3k3/");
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
    assert.ok(await isDark());
    await you.press("Settings");
    await you.page.getByLabel("Light").check();
    await you.page.reload();
    await you.page.waitForSelector("#squares .piece");
    assert.ok(!(await isDark()));
  },
  { colorScheme: "dark" },
);

scene("text is copied without HTTPS too, and an old browser is told so", async (you) => {
  await you.give("paste", "1. e4 {[%roll 51]} *");
  await you.hasPlayed("e4");
  await you.page.evaluate(() => {
    delete Navigator.prototype.clipboard;
    addEventListener("copy", ({ target }) => (window.copied = target.value));
  });
  await you.press("Games");
  await you.press("Copy PGN");
  await you.shows(".notice", "PGN copied.");
  assert.match(await you.page.evaluate(() => window.copied), /1\. e4/);

  await you.page.addInitScript(() => (CSS.supports = (_, value) => !value?.includes("light-dark")));
  await you.page.reload();
  await you.shows("#failure", "This browser is too old");
});
