// The coach: reasons in the tutor, the review and the drills; the cube; and the openings.

import assert from "node:assert/strict";
import { scene } from "./scene.js";

const FEN = "k2r4/pp6/8/8/8/8/PP3PPP/R3K2R w - - 0 1 -";
const WHY = "It leaves White's king to be taken on 91 rolls in 216 (42%)";

scene(
  "the tutor says why a whole turn is costly, draws the threat and gives the turn back",
  async (you) => {
    await you.playFrom(FEN, ["Two people"], "631 111");
    await you.holds("631");
    await you.moves("e1d1 a2a3");
    await you.shows("#headline", "Kd1 a3 looks costly");
    await you.shows("#detail", WHY);
    await you.page.waitForSelector('.arrow.threat[data-move="d8d1"]');
    await you.look("tutor");
    await you.press("Show the best");
    await you.page.waitForSelector(".arrow.best");
    await you.holds("631");
    assert.deepEqual(await you.sans(), []);
  },
  { settings: { tutor: true } },
);

scene("a review begins with its costliest turns, and keeps their reasons", async (you) => {
  await you.give("paste", `[White "Ann"]\n[FEN "${FEN}"]\n1.(KBP)Kd1 a3 0-1`);
  await you.press("Review the game");
  await you.shows("#costliest", WHY);
  await you.page.reload();
  await you.press("Review");
  await you.page.locator("#costliest button").click();
  await you.shows("#detail", ") Rxd1.");
  await you.page.waitForSelector(".arrow.threat");
  await you.look("reason");
  await you.press("Learn");
  await you.page.getByLabel("Mistakes").check();
  await you.moves("e1d2 b2b3");
  await you.shows("#detail", "Not Kd2 b3. It leaves White's king");
});

scene("the cube is advised on, and the openings are drilled", async (you) => {
  await you.give("paste", "4k3/3QRB2/5N2/8/8/8/8/K7 w - - 0 1 -");
  await you.press("Analyse");
  await you.page.waitForSelector(".roll-cell");
  await you.page.getByRole("button", { name: "Cube", exact: true }).click();
  await you.shows("#probe", "White should double, and Black should pass.");
  await you.look("cube");
  await you.press("Learn");
  await you.page.getByLabel("Openings").check();
  await you.shows("#headline", "The first turn");
  await you.page.getByText("The whole table").click();
  await you.shows("#opening-table", "behind");
  await you.press("Show me");
  await you.look("openings");
  const arrows = await you.page.locator(".arrow.best").all();
  const moves = await Promise.all(arrows.map((arrow) => arrow.getAttribute("data-move")));
  await you.moves(moves.reverse().join(" "));
  await you.shows("#headline", "That is it");
});
