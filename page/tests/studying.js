// Analysis, variations, the editor and review.

import assert from "node:assert/strict";
import { FIRST_GAME } from "./samples.js";
import { scene } from "./scene.js";

scene("analysis maps the rolls, and a double click on one only ranks its moves", async (you) => {
  const { page } = you;
  await you.newGame(["Two people"], "21");
  await you.holds("21");
  await you.press("Analyse");
  await page.waitForSelector(".arrow.best");
  assert.equal(await page.locator(".ranked").count(), 20);
  await you.press("All rolls");
  await page.waitForSelector(".roll-cell.unlucky");
  assert.equal(await page.locator(".roll-cell:is(.lucky, .unlucky)").count(), 21);
  assert.equal(await page.textContent('.roll-cell[data-key="54"] .idle'), "no move");

  await page.click('.roll-cell[data-key="31"]');
  await page.waitForSelector('#analysis[aria-busy="false"] .ranked');
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  assert.equal(await page.locator("#moves .ply").count(), 0);
  const best = await page.getAttribute(".arrow.best", "data-move");
  assert.equal(best.slice(2), await page.textContent(".ranked .san"));

  await page.evaluate(() => (window.searchMs = 300));
  const depth = await page.textContent("#depth");
  await you.press("Think longer");
  assert.ok((await page.textContent("#depth")) >= depth, "what was found stays in view");
});

scene(
  "lines that were tried stay, can be promoted or deleted, and survive a link",
  async (you) => {
    const { page } = you;
    await you.newGame(["Two people"], "21 31 21");
    await you.moves("e2e4");
    await you.holds("31");
    await you.press("Take back");
    await you.moves("d2d4");
    await you.hasPlayed("d4");
    await you.press("Analyse");
    await you.sees("rnbqkbnr/pppppppp/8/8/3P4");
    assert.deepEqual(await you.variations(), ["e4"]);

    await page.keyboard.press("ArrowUp");
    await page.click('.roll-cell[data-key="21"]');
    await you.moves("g8f6");
    await you.sees("rnbqkb1r/pppppppp/5n2/8/4P3");
    await page.fill("#comment", "Alekhine <b>");
    await you.reload();
    await you.sees("rnbqkb1r/pppppppp/5n2/8/4P3");
    await you.shows("#moves .comment", "Alekhine <b>");
    await you.press("Delete from here");
    await you.sees("rnbqkbnr/pppppppp/8/8/4P3");
    assert.deepEqual(await you.variations(), ["e4"]);
    await you.press("Undo");
    await you.shows(".ply[aria-current]", "Nf6");
    await you.press("Make main line");
    await you.hasPlayed("e4 Nf6");
    await page.click("#moves .variation .ply");
    await you.press("Game line");
    await you.sees("rnbqkbnr/pppppppp/8/8/8/8");

    const listed = await page.textContent("#moves");
    const link = await you.link("game-link");
    await you.clearGames();
    await page.goto(link);
    await page.waitForFunction(() => !location.hash);
    await you.reload();
    assert.equal(await page.textContent("#moves"), listed);
    assert.equal((await you.stored()).length, 1);
  },
  { main: true },
);

scene(
  "a position outlasts a reload and the game's moves, and its game can be chosen",
  async (you, open) => {
    await you.newGame(["Six Spells", "Two people"], "1");
    await you.holds("1");
    const other = await open();
    await other.holds("1");
    await you.give("paste", "4k3/pp6/8/8/8/8/PP6/R3K3 w - - 7 30");
    await you.shows("#variant-name", "Diced");
    await other.moves("e2e4");
    await other.hasPlayed("e4");
    await you.reload();
    await you.sees("4k3/pp6/8/8/8/8/PP6/R3K3 w - - 7 30");
    await you.page.selectOption("#study-variant", "Six Spells");
    await you.shows("#variant-name", "Six Spells");
    await you.page.selectOption("#study-variant", "Chess");
    await you.sees("4k3/pp6/8/8/8/8/PP6/R3K3 w - - 7 30");
    await you.press("Play");
    await you.press("Back to your game");
    await you.hasPlayed("e4");
  },
);

scene(
  "the engine's move leaves the FEN box alone while it is typed in",
  async (you) => {
    await you.newGame(["Watch"], "", { level: "1" });
    await you.page.fill("#fen", "4k3/8/8");
    const moves = await you.page.locator("#moves .ply").count();
    await you.page.locator("#moves .ply").nth(moves).waitFor();
    assert.equal(await you.page.inputValue("#fen"), "4k3/8/8");
    await you.page.keyboard.press("Enter");
    await you.shows("#fen-error", "FEN");
  },
  { settings: { pace: "quick" } },
);

scene(
  "the editor keeps what is not touched, drags reserves, and outlasts a reload",
  async (you) => {
    const { page } = you;
    const fen = "4k3/8/8/3pP3/8/8/8/4K3[Q] w - d6 0 40";
    await you.give("paste", fen);
    await you.sees(fen);
    await you.press("Edit position");
    await page.click("#editor .primary");
    await page.waitForSelector("body[data-mode=analyse]");
    await you.sees(fen);

    await you.press("Edit position");
    await page.click('#palette [data-place="new-p"]');
    await you.drag(you.place("e8"), you.place("h8"));
    for (const square of ["g7", "h7", "a1"]) await you.click(square);
    await you.drag(you.place("Q"), you.place("d5"));
    await you.drag(you.place("d5"), page.locator("h1"));
    await you.drag(page.locator('#palette [data-place="new-R"]'), you.place("white-reserve"));
    await you.reload();
    await you.sees("7k/6pp/8/4P3/8/8/8/p3K3[R] w - - 0 40");
    await page.click("#editor .primary");
    await you.shows("#editor-error", "pawn on a1");
    await you.drag(you.place("a1"), you.place("black-reserve"));
    await page.click("#editor .primary");
    await you.sees("7k/6pp/8/4P3/8/8/8/4K3[Rp] w");
    await page.waitForSelector('.roll-cell.lucky[data-key="4"]:has-text("R@")');
  },
);

scene("a closer look: a mate's fraction, a diagram, a rollout and exact values", async (you) => {
  const { page } = you;
  await you.give("paste", "kbK5/pp6/1P6/8/8/8/8/R7[] w");
  await page.click('.roll-cell[data-key="6"]');
  await you.shows(".ranked", "Ra6");
  await you.press("Mate");
  await you.shows("#probe", "125/216 (57.9%)Ra6");
  assert.match(await you.download("Diagram"), /^<svg.*roll 6/);
  await you.give("paste", "7k/6pp/8/8/8/8/PP6/K2R4[] w");
  await you.sees("7k/6pp");
  await page.click('.roll-cell[data-key="6"]');
  await you.shows(".ranked", "wins on 5 rolls of 6");

  await page.evaluate(() => (window.searchMs = 20_000));
  await you.give("paste", "8/8/8/4k3/8/8/8/R3K3 w - - 90 60");
  await you.shows("#depth", "tables");
  assert.equal(await page.textContent("#verdict"), "White 68.8%");
  assert.equal(await page.getAttribute("#chance", "aria-valuenow"), "68.8");
  await page.evaluate(() => (window.searchMs = 60));
  await you.give("paste", "3q2k1/5ppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQ -");
  await you.sees("3q2k1");
  await you.press("Roll out");
  await you.shows("#probe", /Played out \d+ times.*% ± \d/);
});

scene("a rollout compares the ticked moves and the one played, and can be stopped", async (you) => {
  const { page } = you;
  await you.give("paste", '[FEN "6k1/8/6K1/8/8/8/7n/3R4 w - - 99 80"]\n1.(RP)Rd2 *');
  await you.hasPlayed("Rd2");
  await you.press("Analyse");
  await you.press("Step back");
  await page.waitForSelector('#analysis[aria-busy="false"] .ranked.played');
  assert.ok(await page.getByLabel("Roll out Rd2").isChecked());
  await page.evaluate(() => {
    for (const box of document.querySelectorAll(".candidate :checked")) {
      if (!/Rd[28]/.test(box.ariaLabel)) box.click();
    }
  });
  await you.press("Roll out");
  await you.shows("#probe", "Rd8# is the best of these.");
  await you.look("rollout");
  assert.deepEqual(await page.locator("#probe th").allTextContents(), ["Rd8#", "Rd2"]);

  const release = await you.hold("rollout");
  await you.press("Roll out");
  await you.press("Stop");
  assert.equal(await page.getAttribute("#analysis", "aria-busy"), "false");
  await release();
});

scene(
  "the editor takes a typed FEN, the game chosen and the dice left, and can undo",
  async (you) => {
    const { page } = you;
    await you.give("paste", "4k3/8/8/8/8/8/4P3/R3K3 w - - 0 1 PR");
    await you.holds("41");
    await you.press("Edit position");
    await you.drag(you.place("e8"), you.place("h8"));
    await you.drag(you.place("a1"), you.place("b1"));
    await you.press("Undo");
    await you.sees("7k/8/8/8/8/8/4P3/R3K3 w - - 0 1 PR");
    await page.click("#editor .primary");
    await you.holds("41");
    await you.sees("7k/");

    for (const [game, finish] of [
      ["Six Spells", () => page.click("#editor .primary")],
      [
        "Diced",
        () =>
          page.keyboard
            .press("Enter")
            .then(() => you.sees("k7/8/8/8/8/8/8/KQ6 b - - 0 1"))
            .then(() => page.click("#editor .primary")),
      ],
    ]) {
      await you.press("Edit position");
      await page.locator("#editor").getByLabel(game).check();
      await page.fill("#fen", "k7/8/8/8/8/8/8/KQ6 b");
      await finish();
      await page.waitForSelector("body[data-mode=analyse]");
      await you.shows("#variant-name", game);
      await you.sees("k7/8/8/8/8/8/8/KQ6");
    }
    assert.match((await you.listed()).join(), /Position: KQ against K.*Position: KRP against K/);
  },
);

scene("an analysis waits for those of other tabs, says so, and holds up no game", async (you) => {
  await you.newGame(["Two people"], "21 31");
  await you.holds("21");
  await you.page.evaluate(() => {
    const held = new Promise((done) => (window.finishThinking = done));
    for (const lane of [1, 2, 3]) navigator.locks.request(`aleator.lane.${lane}`, () => held);
  });
  await you.moves("e2e4");
  await you.holds("31");
  await you.press("Analyse");
  await you.shows("#waiting", "waiting for other tabs");
  await you.page.evaluate(() => window.finishThinking());
  await you.page.waitForSelector(".ranked");
});

scene("a review names an overlooked skip and an unknown roll, and is kept", async (you) => {
  const { page } = you;
  await you.give("paste", FIRST_GAME);
  await you.shows(".notice.warning", "15");
  await page.locator("#moves .turn.black").nth(13).locator(".ply").last().click();
  await you.button("Back to the game").waitFor();
  const [fen, moves] = [await page.inputValue("#fen"), FIRST_GAME.match(/15\.[^]*?(?=16\.)/)[0]];
  await you.give("paste", `[White "You"]\n[FEN "${fen}"]\n\n${moves} 16.(?)h3 0-1`);
  await you.shows("#white-name", "You");
  await you.press("Review the game");
  await page.waitForSelector("#graph svg");
  await you.hears("The roll is not known");
  assert.match(await page.textContent("#review-verdict"), /^You were outplayed/);
  await you.press("Costliest move");
  await you.shows("#headline", "Bc1??");
  assert.match(await page.textContent("#detail"), /It earned a skip, and overlooking that costs/);
  assert.doesNotMatch(await page.textContent("#detail"), /Bc1 was best/);
  assert.match(await you.download("Save annotated PGN"), /overlooking\sthe\sskip/);
  assert.match(await you.download("Save report"), /^<!doctype html>/i);

  // The button goes to the same move from anywhere, itself included.
  await you.press("Costliest move");
  await you.shows("#headline", "Bc1??");
  assert.deepEqual(
    await page.locator(".turn:has(.ply[aria-current]) :is(.san, .verdict-mark)").allTextContents(),
    ["Bc1!?", "??"],
  );

  await you.press("Analyse this turn");
  await you.press("All rolls");
  await you.press("Review");
  await you.press("Costliest move");
  await you.press("Analyse this turn");
  await you.holds("33");
  await you.press("Review");
  await you.press("Costliest move");
  await you.shows("#headline", "Bc1??");

  // It is not made anew.
  await page.addInitScript(() => (window.held = { review: new Promise(() => {}) }));
  await you.reload();
  await you.shows("#review-verdict", /outplayed/);
  await you.shows("#headline", "Bc1??");
});
