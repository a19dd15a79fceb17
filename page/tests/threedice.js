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
    await you.press("Taking the king");
    await you.moves("d1h5 h5e8");
    await you.hears("So count the rolls");
    await you.look("lesson");
  },
);
