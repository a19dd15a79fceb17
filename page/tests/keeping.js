// No game is lost: reloads, restarts, other tabs, and files.

import assert from "node:assert/strict";
import { SITE, startServer } from "./launch.js";
import { sample } from "./samples.js";
import { scene } from "./scene.js";

const AFTER_E4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b";

scene(
  "a reload keeps the game and its roll; a second tab shares it",
  async (you, open) => {
    await you.newGame(["Two people"], "21 31 66");
    await you.moves("e2e4");
    await you.holds("31");
    await you.reload();
    await you.sees(AFTER_E4);
    await you.holds("31");
    assert.deepEqual(you.dice, ["66"]);

    // The row is drawn before the other tab's move, and must not undo it.
    await you.press("Games");
    const other = await open();
    other.dice = ["52"];
    await other.moves("e7e5");
    await other.holds("52");
    await you.page.bringToFront();
    await you.hasPlayed("e4 e5");
    await you.page.click("#games-list .open");
    await you.holds("52");
    assert.deepEqual(await you.sans(), ["e4", "e5"]);
    assert.equal((await you.stored()).length, 1);
  },
  { main: true },
);

scene(
  "a row of Games opens a watched game as it stands",
  async (you) => {
    await you.newGame(["Watch"], "", { level: "1" });
    await you.page.waitForSelector("#moves .turn");
    await you.press("Games");
    await you.page.waitForTimeout(700);
    const [{ line, roll }] = await you.stored();
    await you.page.click("#games-list .open");
    await you.press("Pause");
    const [after] = await you.stored();
    assert.deepEqual(after.line.steps.slice(0, line.steps.length), line.steps);
    assert.equal(after.line.steps[line.steps.length]?.roll ?? after.roll, roll);
  },
  { settings: { pace: "quick" } },
);

scene("a double click deletes one game, and that can be undone", async (you) => {
  for (const name of ["Ann", "Ben", "Cy"]) {
    await you.give("paste", `[White "${name}"]\n1. e4 {[%roll 51]} *`);
    await you.shows("#white-name", name);
  }
  await you.press("Games");
  await you.page.dblclick('#games-list [aria-label^="Delete Ben"]');
  await you.shows("#games-list", "Deleted: Ben");
  assert.equal((await you.stored()).length, 2);
  await you.press("Undo");
  await you.shows("#list-kept", "(3)");
  assert.equal((await you.stored()).length, 3);
  await you.page.keyboard.press("Control+y");
  await you.shows("#list-kept", "(2)");
});

if (!SITE) {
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
}

scene("what earlier releases kept moves over whole; damage is passed over", async (you) => {
  const [first, second] = ["game-1.json", "game-2.json"].map((name) => JSON.parse(sample(name)));
  const [{ game, review }] = JSON.parse(sample("backup-1.json")).games;
  const kept = {
    "game.sample": first,
    "game.second": { ...second, id: "second" },
    "game.third": { ...game, id: "third" },
    "review.third": review,
    "game.later": { version: 99 },
    open: "sample",
    settings: { theme: "dark", pace: "instant", tutor: false },
    new: { variant: "sixspells", opponent: "engine", side: "black", level: "7", name: "Ann" },
  };
  await you.page.evaluate((kept) => {
    for (const key in kept) localStorage[`aleator.${key}`] = JSON.stringify(kept[key]);
    localStorage["aleator.game.cut"] = '{"id": "cu';
  }, kept);
  await you.reload();
  await you.holds("21");
  assert.deepEqual(await you.sans(), ["e4"]);
  assert.equal(await you.page.getAttribute("html", "data-theme"), "dark");
  assert.equal(await you.page.inputValue("#new [name=name]"), "Ann");
  const moved = (old) => ({ kind: "live", result: "*", ...old, version: 3, begunAt: old.savedAt });
  const all = [first, kept["game.second"], kept["game.third"]];
  assert.deepEqual(await you.stored(), all.map(moved));
  const left = await you.page.evaluate(() =>
    Object.keys(localStorage).filter((key) => /game|review/.test(key)),
  );
  assert.deepEqual(left.sort(), ["aleator.game.cut", "aleator.game.later"]);

  await you.moves("e7e5");
  await you.holds("52");
  assert.notEqual((await you.stored())[0].savedAt, first.savedAt);
  await you.press("Games");
  await you.shows("#games-error", "Not listed: 2 games");
  await you.shows("#games-list", "reviewed");
  const { games } = JSON.parse(await you.download("Back up all"));
  assert.deepEqual(games.find((it) => it.game.id === "third").review, review);
  assert.equal(games.length, 5);
});

scene("all is backed up in one file, and restored with no game twice", async (you) => {
  await you.press("Games");
  await you.openFile(Buffer.from("\ufeff" + sample("backup-1.json"), "utf16le"));
  await you.shows("#games-news", "Restored 1 game.");
  await you.shows("#games-list", "reviewed");
  const backup = await you.download("Back up all");
  await you.page.evaluate(() => (document.getElementById("games-news").textContent = ""));
  const before = await you.stored();
  await you.clearGames();
  await you.openFile(backup);
  await you.shows("#games-news", "Restored 1 game.");
  await you.openFile(backup);
  await you.shows("#games-news", "Already here: 1.");
  assert.deepEqual(await you.stored(), before);
  await you.openFile(backup.slice(0, -20));
  await you.shows("#games-error", "damaged or cut short");
});

scene(
  "with storage blocked the page works, and says that nothing is kept",
  async (you) => {
    await you.newGame(["Two people"], "21 31");
    await you.moves("e2e4");
    await you.holds("31");
    await you.page.waitForSelector("#unsaved");
    await you.press("Analyse");
    await you.page.waitForSelector(".ranked");
    assert.equal((await you.listed()).length, 1);
  },
  {
    prepare: () => {
      const refuse = () => {
        throw new DOMException("denied", "SecurityError");
      };
      for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
        Object.defineProperty(window, name, { get: refuse });
      }
      navigator.locks.request = async () => refuse();
    },
  },
);

scene(
  "full storage is reported until there is room, and only what is stored is called restored",
  async (you) => {
    const leaveRoomFor = (count) => you.page.evaluate((count) => (window.room = count), count);
    const file = JSON.parse(sample("backup-1.json"));
    const [{ game, review }] = file.games;
    const games = Array.from({ length: 130 }, (_, at) => ({
      game: { ...game, id: `g${at}` },
      review,
    }));
    await leaveRoomFor(110);
    await you.openFile(JSON.stringify({ ...file, games }));
    await you.shows("#games-news", "Restored 100 games.");
    await you.shows("#games-error", "Not restored: 30 games");
    assert.equal((await you.stored()).length, 100);
    assert.ok(await you.page.evaluate(() => window.isAskedToPersist));
    await you.press("Close");

    await you.newGame(["Two people"], "21 31");
    await you.moves("e2e4");
    await you.holds("31");
    await you.page.waitForSelector("#unsaved");
    // The journal carries it over a reload, after which there is room.
    await you.reload();
    await you.holds("31");
    assert.ok(await you.page.isHidden("#unsaved"));
    assert.equal((await you.stored()).length, 101);
  },
  {
    prepare: () => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (value) {
        if (this.name === "games" && window.room-- <= 0)
          throw new DOMException("", "QuotaExceededError");
        return put.call(this, value);
      };
      StorageManager.prototype.persist = async () => (window.isAskedToPersist = true);
    },
  },
);

scene("one's own link, PGN or older backup opens the game that is here", async (you) => {
  await you.newGame(["Two people"], "21 31 21", { white: "Ann" });
  await you.moves("e2e4");
  await you.holds("31");
  const link = await you.link("game-link");
  await you.press("Games");
  const [backup, early] = [await you.download("Back up all"), await you.download("Save PGN")];
  await you.moves("e7e5");
  await you.holds("21");
  await you.press("Games");
  const pgn = await you.download("Save PGN");

  for (const text of [
    link,
    early,
    pgn,
    pgn.replace('"Ann"', '" ann"').replace("e5", "e5 {Solid.}"),
  ]) {
    await you.give("paste", "4k3/8/8/8/8/8/8/R3K3 w");
    await you.hasPlayed("");
    await you.give("paste", text);
    await you.hasPlayed("e4 e5");
  }
  await you.shows("#moves .comment", "Solid.");
  await you.openFile(backup);
  await you.shows("#games-news", "Restored 0 games. Already here: 1.");
  await you.shows("#list-kept", "(1)");
  assert.equal(
    await you.page.locator("#games-list .open").count(),
    1,
    "nor is a FEN that was only tried",
  );
  await you.press("Close");
  await you.holds("21");
});

scene("on a first visit a game can be dropped, and does not then play itself", async (you) => {
  await you.hears("Chess, with dice");
  const players = '[White "Aleator level 1"]\n[Black "Aleator level 1"]';
  await you.give("drop", `${players}\n\n1. e4 {[%roll 51]} *`);
  await you.hears("This game is unfinished");
  await you.reload();
  await you.hears("This game is unfinished");
  const [{ line, roll }] = await you.stored();
  assert.deepEqual([line.steps.length, roll], [1, null]);
  await you.press("Play on");
  await you.page.waitForSelector("#moves .turn.black");
});

scene(
  "a file's games are listed with results, searched, and still there after a pick",
  async (you) => {
    const { page } = you;
    const game = (round) => `[White "P${round}"]\n[Round "${round}"]\n\n1. e4 {[%roll 51]} 0-1\n\n`;
    await you.load(Array.from({ length: 230 }, (_, index) => game(index + 1)).join(""));
    await you.shows("#list-file", "230");
    await page.fill("#games-search", "p222");
    assert.match(await page.textContent("#games-list"), /^222\. P222 – Black0-1.*round 222/);
    await page.click("#games-list .open");
    await you.shows("#white-name", "P222");
    await you.press("Games");
    assert.equal(await page.inputValue("#pasted"), "");
    await you.press("In the file (230)");
    await you.press("Show more");
    assert.equal(await page.locator("#games-list .open").count(), 200);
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
    await you.openFile(pgn);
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
  await you.page.fill("#pasted", "4k3/8/8/8/8/8/4K3 w - -");
  await you.press("Load");
  await you.shows("#games-error", /^FEN .*rank/);
  await you.page.evaluate(() => {
    // So a browser presents a folder.
    const folder = { slice: () => ({ arrayBuffer: () => Promise.reject(new Error("not found")) }) };
    document.dispatchEvent(Object.assign(new Event("drop"), { dataTransfer: { files: [folder] } }));
  });
  await you.shows("#games-error", "not a folder");
  await you.openFile(Buffer.alloc((4 << 20) + 1));
  await you.page.waitForSelector("#games-error:has-text('4 MB')");
  await you.press("Close");
  await you.holds("21");
  await you.give("paste", "nonsense");
  await you.shows(".notice.error", "No game found");
  await you.newGame(["Two people"], "21");
  assert.equal(await you.page.locator(".notice").count(), 0);
});
