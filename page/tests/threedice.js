// A game whose turns have several moves.

import assert from "node:assert/strict";
import { scene } from "./scene.js";

const spent = (you) =>
  you.page
    .locator("#dice .spent .face")
    .evaluateAll((faces) => faces.map((face) => face.dataset.value));

scene(
  "three dice: spent dice are shown, and a turn goes back a move at a time",
  async (you) => {
    await you.newGame(["Three-Dice"], "531 211 421", { level: "1" });
    await you.moves("e2e4 f1c4");
    await you.holds("5");
    assert.deepEqual(await spent(you), ["3", "1"]);
    await you.reload();
    await you.holds("5");
    await you.press("Take back");
    await you.holds("53");
    assert.deepEqual(await spent(you), ["1"]);
    await you.moves("d1h5 f1c4");
    await you.holds("421");
    assert.equal(await you.page.locator("#moves .turn.black .san").count(), 3);
    assert.deepEqual(await spent(you), []);
    await you.press("Take back");
    await you.holds("3");
    await you.hasPlayed("e4 Qh5");
  },
  { main: true },
);

scene(
  "three dice: the map of 56 rolls, a whole turn from it, its review and a lesson",
  async (you) => {
    const { page } = you;
    await you.give("paste", "1.(QBP)e4 Bc4 Qh5 (PPP)a6 a5 a4");
    await you.hasPlayed("e4 Bc4 Qh5 a6 a5 a4");
    await you.press("Analyse");
    await page.waitForSelector(".roll-cell.lucky");
    assert.equal(await page.locator(".roll-cell").count(), 56);
    await you.look("map");
    await page.click('[data-key="face 5"]');
    assert.equal(await page.locator(".roll-cell").count(), 21);
    await page.click('.roll-cell[data-key="551"]');
    await you.shows(".ranked", "Qxe8");
    await you.look("ranking");
    await page.click(".ranked");
    await you.hears("White takes the king");

    await you.press("Review");
    await you.press("Costliest move");
    await you.shows("#headline", "Black plays a6 a5 a4?");
    assert.equal(await page.locator(".arrow.bad").count(), 3);
    await you.look("review");

    await you.press("Learn");
    await you.shows("#headline", "Three dice, three moves");
    await you.page.getByRole("button", { name: "Taking the king" }).click();
    await you.moves("d1h5 h5e8");
    await you.hears("So count the rolls");
    await you.look("lesson");
  },
);

scene(
  "three dice: the tutor waits for the turn's last move, and a whole turn can be typed",
  async (you) => {
    const { page } = you;
    await you.newGame(["Three-Dice", "Two people"], "221 421 421");
    await you.holds("221");
    const release = await you.hold("tutor", { costly: null });
    await you.moves("b1c3 g1f3 e2e3");
    await you.shows("#headline", "The tutor is checking that turn");
    await release();
    await you.hasPlayed("Nc3 Nf3 e3");

    await you.press("Settings");
    await page.getByLabel("Tutor").uncheck();
    await you.press("Close");
    await you.holds("421");
    await page.keyboard.type("m");
    await page.keyboard.type("e6, Nf6 Rg8 a6\n");
    await you.hasPlayed("Nc3 Nf3 e3 e6 Nf6 Rg8");
    await you.shows(".notice", "a6 was not played: the turn was over.");

    await you.newGame(["Three-Dice", "Two people"], "511 522 111");
    await you.holds("511");
    await you.click("d1");
    await you.shows("#objection", "The queen on d1 must first be freed");
    await you.moves("e2e3 a2a3 d1e2 b8c6 g8f6");
    await you.holds("111");
    await you.shows("#events", "with no move left for a queen");
  },
  { settings: { tutor: true } },
);

scene("three dice: a turn is known in any order, and drilled as a whole", async (you) => {
  for (const turn of ["Nf3 Nc3 e4", "e4 Nc3 Nf3"]) {
    await you.give("paste", `[White "${turn}"]\n1.(NNP)${turn} *`);
    await you.hasPlayed(turn);
    await you.press("Analyse");
    await you.press("First position");
    await you.shows(".ranked.played", /(?=.*Nf3)(?=.*Nc3)(?=.*e4)/);
  }

  await you.give(
    "paste",
    '[White "Ann"]\n[FEN "6k1/5ppp/8/8/3q4/8/PPP5/1K1R4 w - - 0 1 -"]\n1.(PPR)a3 a4 Rh1 0-1',
  );
  await you.press("Review the game");
  await you.page.waitForSelector("#graph svg");
  await you.press("Learn");
  await you.page.getByLabel("Mistakes").check();
  await you.moves("a2a3 b2b3 d1e1");
  await you.shows("#detail", "Not a3 b3 Re1.");
});
