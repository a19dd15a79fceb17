// Edits as patches: undoing them, and making them in a game that has changed. This needs no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { bothComments, reedited } from "../src/game/comments.js";
import { inverse, patchBetween, patched } from "../src/game/patches.js";
import { joined, promote } from "../src/game/saved.js";
import { commentedAt, graft, holds, prune, stepsTo } from "../src/game/tree.js";
import { checked, unpackGame } from "../src/storage/formats.js";
import { seeded } from "./random.js";
import { sample } from "./samples.js";

const START = unpackGame(JSON.parse(sample("game-3.json")));
const step = (move) => ({ roll: "21", move });

function edited(game, edit) {
  const copy = structuredClone(game);
  edit(copy);
  return checked(copy);
}

function randomEdit(game, random) {
  const below = (bound) => Math.floor(random() * bound);
  const steps = stepsTo(game.tree, below(game.tree.nodes.length));
  const isMain = holds(
    { nodes: game.line.steps.map((it, at) => ({ parent: at ? at - 1 : null, step: it })) },
    steps,
  );
  const add = ({ tree }) => graft(tree, [...steps, step(`m${below(3)}`)]);
  const edits = [
    add,
    add,
    ({ tree }) => (commentedAt(tree, steps).comment = `c${below(99)}`),
    ({ tree }) => isMain || prune(tree, steps),
    (copy) => isMain || promote(copy, { ...game.line, steps, ending: null }, steps.length),
  ];
  return edited(game, edits[below(edits.length)]);
}

test("a thousand random edits are undone and redone exactly", () => {
  const [random, games, patches] = [seeded(3), [START], []];
  while (patches.length < 1000) {
    const next = randomEdit(games.at(-1), random);
    const patch = patchBetween(games.at(-1), next);
    // The journal holds patches as JSON.
    if (patch) games.push(next) && patches.push(JSON.parse(JSON.stringify(patch)));
  }
  patches.forEach((patch, at) => {
    assert.deepEqual(checked(patched(games[at], patch)), games[at + 1]);
    assert.deepEqual(checked(patched(games[at + 1], inverse(patch))), games[at]);
  });
});

test("a deletion spares what another tab has added, and a crossed move becomes a variation", () => {
  const line = stepsTo(START.tree, 1);
  const deletion = patchBetween(
    START,
    edited(START, ({ tree }) => prune(tree, line)),
  );
  const longer = edited(START, ({ tree }) => graft(tree, [...line, step("new")]));
  assert.ok(holds(patched(longer, deletion).tree, [...line, step("new")]));
  const noted = edited(START, ({ tree }) => (commentedAt(tree, line).comment = "Mine."));
  assert.equal(commentedAt(patched(noted, deletion).tree, line).comment, "Mine.");

  const [ours, theirs] = ["a", "b"].map((move) =>
    edited(START, (game) => game.line.steps.push(step(move))),
  );
  const both = patched(theirs, patchBetween(START, ours));
  assert.deepEqual(both.line, theirs.line);
  assert.ok(holds(both.tree, ours.line.steps));
});

test("a line that is made the main line again has its ending, or its dice, as before", () => {
  const resigned = edited(
    START,
    ({ line }) => (line.ending = { winner: "black", reason: "resignation" }),
  );
  for (const game of [resigned, START]) {
    const other = { ...game.line, steps: stepsTo(game.tree, 1), ending: null };
    const away = edited(game, (copy) => promote(copy, other, 1));
    const back = edited(away, (copy) => promote(copy, { ...game.line, ending: null }, 1));
    assert.deepEqual([back.line, back.roll, back.coming], [game.line, game.roll, game.coming]);
  }
});

test("two forms of a game join in the later main line, unless that was taken back", () => {
  const later = edited(START, (game) => game.line.steps.push(step("e7e5")));
  assert.deepEqual(joined(START, later).line, later.line);
  assert.deepEqual(checked(joined(later, START)), later);
  assert.deepEqual(joined({ ...later, line: START.line }, later).line, START.line);
});

test("texts that two have edited keep the letters of both", () => {
  assert.equal(reedited("a good move", "a very good move", "a good move!"), "a very good move!");
  assert.equal(reedited("a good move", "a move", "not a good move"), "not a move");
  assert.equal(reedited("😀", "😁", "😀😂"), "😁😂");
  assert.equal(bothComments("One.\n\nTwo.", "One. Two."), "One.\n\nTwo.");
  assert.equal(bothComments("Good.", "Bad."), "Good.\n\nBad.");
});
