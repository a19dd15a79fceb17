// The stored game, the backup and the link: their samples, their limits, and seeded mutations.
// This needs no browser. ALEATOR_FUZZ says how many mutations to try.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import {
  isBackup,
  packBackup,
  packEntry,
  packGame,
  unpackBackup,
  unpackGame,
} from "../src/storage/formats.js";
import { fingerprint } from "../src/game/lines.js";
import { readLink, writeLink } from "../src/storage/links.js";
import { nodesAlong } from "../src/game/tree.js";
import { seeded } from "./random.js";
import { sample } from "./samples.js";

const ROUNDS = Number(process.env.ALEATOR_FUZZ ?? 300);
const ODD = [
  "null",
  "-1",
  "0",
  "1e999",
  "99999",
  "0.5",
  '""',
  '"__proto__"',
  "[]",
  "{}",
  "true",
  "[[]]",
];

const stored = (value) => JSON.parse(JSON.stringify(value));

function mutated(text, random) {
  const below = (bound) => Math.floor(random() * bound);
  const values = [
    ...text.matchAll(/(?<=[:[,]\s*)("[^"]*"(?!:)|[\d.-]+|null|true|false)|(?<==)[^&]*/g),
  ];
  const [value, at] = [values[below(values.length)], below(text.length)];
  const changes = [
    () =>
      text.slice(0, value.index) +
      ODD[below(ODD.length)] +
      text.slice(value.index + value[0].length),
    () => text.slice(0, at) + String.fromCharCode(below(128)) + text.slice(at + 1),
    () => text.slice(0, at) + text.slice(at + below(40)),
  ];
  return changes[Math.max(0, below(5) - 2)]();
}

/** Each mutation is refused with a plain error, or else `check` holds of what is read. */
async function fuzz(text, read, check) {
  const random = seeded(Number(process.env.ALEATOR_SEED ?? 7));
  let accepted = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const input = mutated(text, random);
    let value;
    try {
      value = await read(input);
    } catch (error) {
      assert.ok(
        error.constructor === Error || error instanceof SyntaxError,
        `${error.stack}\n${input}`,
      );
      continue;
    }
    await check(value);
    accepted++;
  }
  assert.ok(accepted > ROUNDS / 20 && accepted < ROUNDS, `${accepted} were accepted`);
}

function checkGame(game) {
  assert.equal(nodesAlong(game.tree, game.line.steps).length, game.line.steps.length);
  assert.deepEqual(unpackGame(stored(packGame(game))).line, game.line);
  assert.equal(unpackGame(stored(packGame(game))).tree.nodes.length, game.tree.nodes.length);
}

test("a stored game of each format reads whole", () => {
  const first = JSON.parse(sample("game-1.json"));
  assert.deepEqual(stored(packGame(unpackGame(first))), {
    ...first,
    version: 3,
    begunAt: first.savedAt,
    kind: "live",
    result: "",
  });
  const second = JSON.parse(sample("game-2.json"));
  assert.deepEqual(stored(packGame(unpackGame(second))), {
    ...second,
    version: 3,
    begunAt: second.savedAt,
  });
  const third = JSON.parse(sample("game-3.json"));
  assert.deepEqual(stored(packGame(unpackGame(third))), third);
  assert.throws(() => unpackGame({ ...second, version: 4 }), /from a later release/);
  const nodes = Array(20_001).fill(second.tree.nodes[0]);
  assert.throws(() => unpackGame({ ...second, tree: { comment: "", nodes } }), /at most 20000/);
});

test("a backup reads whole, and a damaged game hides no other", async () => {
  const file = JSON.parse(sample("backup-1.json"));
  const { games, solved, faults } = unpackBackup(sample("backup-1.json"));
  const again = await packBackup(games.map(packEntry), solved).text();
  const [{ game, review }] = file.games;
  const latest = { game: { ...game, version: 3, begunAt: game.savedAt }, review };
  assert.deepEqual([JSON.parse(again), faults], [{ ...file, games: [latest] }, []]);
  assert.equal(games[0].review.of, fingerprint(games[0].game.line));
  assert.ok(isBackup(sample("backup-1.json").slice(0, 100)) && !isBackup(sample("game-2.json")));

  const damaged = unpackBackup(
    JSON.stringify({ ...file, games: [{ game: { id: 1 } }, ...file.games] }),
  );
  assert.deepEqual([damaged.games.length, damaged.faults], [1, ["game 1.id is not text"]]);
  assert.throws(
    () => unpackBackup(JSON.stringify({ ...file, version: 2 })),
    /from a later release/,
  );
});

test("a link reads whole, within its limits", async () => {
  const link = await readLink(sample("link-1.txt"));
  assert.match(link.pgn, /Calmer/);
  assert.deepEqual([link.at, link.via, link.roll], [0, [{ roll: "51", move: "d2d4" }], "21"]);
  await assert.rejects(readLink("#v=3&pgn=x"), /from a later release/);
  await assert.rejects(readLink(`#v=1&pgn=${"x".repeat(100_000)}`), /at most 100000/);
  await assert.rejects(writeLink({ pgn: " ".repeat((4 << 20) + 1) }), /at most 4 MB/);
  const swelling = deflateSync(Buffer.alloc(20 << 20)).toString("base64url");
  await assert.rejects(readLink(`#v=1&pgn=${swelling}`), /at most 4 MB/);
});

test("a link keeps paragraphs, a failed roll's comment, and the lines of a game with no moves", async () => {
  const { game } = await readLink(sample("link-2.txt"));
  assert.deepEqual(game.tree, unpackGame(JSON.parse(sample("game-3.json"))).tree);
  const nodes = [
    { parent: null, step: { roll: "54", move: null }, comment: "No way out {yet}." },
    { parent: 0, step: { roll: "61", move: "e1e2" }, comment: "One.\n\n  Two." },
    { parent: null, step: { roll: "61", move: "e1d1" }, intro: "Or", glyphs: [1, 2] },
  ];
  const study = { ...game, line: { ...game.line, steps: [] }, tree: { comment: "", nodes } };
  assert.deepEqual((await readLink(await writeLink({ game: study }))).game, study);
});

test("the copy of idb is the package's, with its licence", () => {
  const text = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
  for (const part of ["build/index.js", "LICENSE"]) {
    assert.ok(text("../src/vendor/idb.js").includes(text(`../node_modules/idb/${part}`)), part);
  }
});

test("mutated games", () =>
  fuzz(sample("game-3.json"), (text) => unpackGame(JSON.parse(text)), checkGame));

test("mutated backups", () =>
  fuzz(sample("backup-1.json"), unpackBackup, ({ games }) =>
    games.forEach(({ game }) => checkGame(game)),
  ));

test("mutated links", () =>
  fuzz(sample("link-1.txt"), readLink, async (link) => {
    assert.deepEqual(await readLink(await writeLink(link)), link);
  }));

test("mutated games in links", () => {
  const link = (text) => `#v=2&game=${deflateSync(text).toString("base64url")}`;
  return fuzz(
    sample("game-3.json"),
    (text) => readLink(link(text)),
    ({ game }) => checkGame(game),
  );
});
