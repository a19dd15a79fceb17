// No game is lost: reloads, restarts, other tabs, and files.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { startServer } from "./launch.js";
import { scene } from "./scene.js";

const AFTER_E4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b";

scene("a reload keeps the game and its roll; a second tab gets a copy", async (you, open) => {
  await you.newGame(["Two people"], "21 31 66");
  await you.moves("e2e4");
  await you.holds("31");
  await you.page.reload();
  await you.sees(AFTER_E4);
  await you.holds("31");
  assert.deepEqual(you.dice, ["66"]);

  const other = await open();
  await other.moves("e7e5");
  await other.sees("rnbqkbnr/pppp1ppp");
  await you.page.reload();
  await you.sees(AFTER_E4);
  await you.press("Games");
  const kept = you.page.locator("#games-list li");
  await you.page.click("#games-list .delete");
  assert.equal(await kept.count(), 2, "deleting takes a second press");
  await you.page.click("#games-list .delete");
  await you.page.reload();
  await you.sees(AFTER_E4);
  await you.press("Games");
  assert.equal(await kept.count(), 1);
});

scene("a move made while the server is down is played when it is back", async (_, open, t) => {
  let server = await startServer();
  t.after(() => server.stop());
  const you = await open(server.url);
  await you.newGame(["Two people"], "21 31");
  await you.holds("21");
  await server.stop();
  await you.moves("e2e4");
  await you.page.waitForSelector("#offline");
  server = await startServer(new URL(server.url).port);
  await you.sees(AFTER_E4);
  await you.holds("31");
  assert.ok(await you.page.isHidden("#offline"));
  you.faults = you.faults.filter((fault) => !fault.includes("net::ERR_CONNECTION"));
});

scene(
  "a game kept by the first release opens, and damaged entries are passed over",
  async (you) => {
    const kept = await readFile(new URL("kept-game.json", import.meta.url), "utf8");
    await you.page.evaluate((text) => {
      localStorage["aleator.game.sample"] = text;
      localStorage["aleator.game.cut"] = text.slice(0, 40);
      localStorage["aleator.game.other"] = "[]";
    }, kept);
    await you.page.reload();
    await you.holds("21");
    assert.deepEqual(await you.sans(), ["e4"]);
    await you.moves("e7e5");
    await you.holds("52");
  },
);

scene(
  "PGN and FEN go out and come back, and a player called <script> stays text",
  async (you) => {
    const name = "<script>alert(1)</script><img src=x>";
    await you.newGame(["Six Spells", "Two people"], "2 6", { white: name });
    await you.move("d1", "c3", "spell");
    await you.holds("6");
    await you.press("Copy the FEN");
    await you.page.waitForSelector(".notice");
    const fen = await you.page.evaluate(() => navigator.clipboard.readText());
    assert.equal(fen, "rnbqkbnr/pppppppp/8/8/8/2Q5/PPPPPPPP/RNB1KBNR[] b KQkq - 1 1");
    await you.press("Games");
    const pgn = await you.download("Save PGN");
    assert.ok(pgn.includes(`[White "${name}"]`) && pgn.includes("1. Qc3 {[%roll 2]}"), pgn);

    await you.newGame(["Diced"], "21");
    await you.holds("21");
    const file = { name: "game.pgn", mimeType: "text/plain", buffer: Buffer.from(pgn) };
    await you.page.setInputFiles("#file", file);
    await you.sees(fen);
    assert.equal(await you.page.textContent("#white-name"), name);
    await you.press("Review");
    assert.ok(!(await you.download("Save report")).includes(name));
    assert.ok((await you.page.textContent("#totals")).includes(name));
    await you.press("Games");
    assert.ok((await you.page.textContent("#games-list")).includes(name));
    assert.equal(await you.page.locator("body script, body img[src=x]").count(), 0);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

scene("a FEN is read from a tag, a label or a web address", async (you) => {
  await you.newGame(["Two people"], "21");
  for (const [text, shown] of [
    ['[FEN "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1"]', "4k3/8/8/8/8/8/8/R3K3 w Q"],
    ["FEN: 4k3/8/8/8/8/8/8/4K2R%20w%20K%20-%200%201", "4k3/8/8/8/8/8/8/4K2R w K"],
    ["https://chess.example/?fen=4k3%2F8%2F8%2F8%2F8%2F8%2F8%2FQ3K3+b", "4k3/8/8/8/8/8/8/Q3K3 b"],
  ]) {
    await you.load(text);
    await you.sees(shown);
    assert.equal(await you.page.getAttribute("body", "data-mode"), "analyse");
  }
});

scene("what cannot be loaded is explained, and the game stays", async (you) => {
  await you.newGame(["Two people"], "21");
  await you.load("1.(QR)e4");
  await you.page.waitForSelector("#games-error:has-text('does not allow')");
  await you.page.fill("#pasted", "8/8/8/8/8/8/8/4K3 w - -");
  await you.press("Load");
  await you.page.waitForSelector("#games-error:has-text('Black has no king')");
  const file = { name: "big.pgn", mimeType: "text/plain", buffer: Buffer.alloc((4 << 20) + 1) };
  await you.page.setInputFiles("#file", file);
  await you.page.waitForSelector("#games-error:has-text('4 MB')");
  await you.press("Close");
  await you.holds("21");
});
