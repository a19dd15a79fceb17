// What only the static build must do.

import assert from "node:assert/strict";
import { IS_FIREFOX, SITE, startHost, startServer } from "./launch.js";
import { scene } from "./scene.js";

/** Asks the page's engine, and gives its last answer. */
function ask(you, route, request) {
  return you.page.evaluate(
    async ([route, request]) => {
      const { call } = await window.pageModule("game/api.js");
      window.searchMs = Infinity;
      return call(route, request, new AbortController().signal);
    },
    [route, request],
  );
}

if (SITE) {
  scene(
    "the engine in the browser gives the server's values at the same nodes",
    async (you, _, t) => {
      const server = await startServer();
      t.after(server.stop);
      for (const { name } of (await ask(you, "variants", {})).variants) {
        const request = {
          line: { variant: name },
          ms: 30_000,
          nodes: process.env.ALEATOR_QUICK ? 1500 : 30_000,
        };
        const sent = await fetch(`${server.url}api/search`, {
          method: "POST",
          body: JSON.stringify(request),
        });
        const native = JSON.parse((await sent.text()).trim().split("\n").at(-1));
        assert.ok(native.lines.length > 0);
        assert.deepEqual(await ask(you, "search", request), native, name);
      }
    },
    { main: true },
  );

  scene(
    "little is loaded before the first move; then it works offline, and takes a new build",
    async (first, open, t) => {
      await first.page.close();
      const host = await startHost();
      t.after(host.stop);
      const you = await open(host.url);
      let arrive;
      const arrival = new Promise((done) => (arrive = done));
      host.alter = (name, file) => (name.startsWith("networks/") ? arrival.then(() => file) : file);
      await you.newGame([], "21 21 31");
      await you.moves("e2e4");
      await you.page.waitForSelector("#arriving");
      await you.look("arriving");
      await you.press("Take back");
      await you.moves("d2d4");
      arrive();
      await you.holds("31");
      const loaded = [...host.sent.values()].reduce((sum, size) => sum + size);
      t.diagnostic(`${loaded} bytes before the engine's first move was shown`);
      const networks = [...host.sent].filter(([name]) => name.startsWith("networks/"));
      const [[, network], engine] = [networks[0], host.sent.get("aleator.wasm.gz")];
      assert.ok(networks.length === 1 && network < 4e6 && loaded - network - engine < 0.5e6);
      // A quick build's engine is three times the size of the real one.
      assert.ok(process.env.ALEATOR_QUICK || engine < 2e6);

      host.alter = (name, file) => (name === "icon.png" ? null : file);
      await you.page.evaluate(() => window.allowOfflineUse());
      await you.shows(".notice", "does not work offline yet");
      host.alter = (_, file) => file;
      await you.shows("#offline-use", "The board works offline.");
      await you.page.waitForFunction(() => navigator.serviceWorker.controller);
      const session = await you.page.context().newCDPSession(you.page);
      assert.deepEqual((await session.send("Page.getAppManifest")).errors, []);

      const isVersioned = (name) => !["index.html", "offline.js"].includes(name);
      host.alter = (name, file) =>
        isVersioned(name) ? file : String(file).replace(/build-\d+/g, "$&0");
      const script = () => you.page.getAttribute("script[src]", "src");
      const before = await script();
      await you.reload();
      await you.page.evaluate(() => window.allowOfflineUse());
      await Promise.all([you.page.waitForEvent("load"), you.press("Load it")]);
      assert.equal(await script(), before.replace("/", "0/"));

      await host.stop();
      await you.reload();
      await you.holds("31");
      await you.newGame(["Six Spells", "Black"], "2 3");
      await you.holds("3");
      you.faults = you.faults.filter((fault) => !/404|ERR_CONNECTION/.test(fault));
    },
    {
      main: !IS_FIREFOX,
      serviceWorkers: "allow",
      prepare: () => {
        // Or else a slow machine would count the files for offline use among the first.
        const allowed = new Promise((allow) => (window.allowOfflineUse = allow));
        const { register } = ServiceWorkerContainer.prototype;
        navigator.serviceWorker.register = function (file) {
          return allowed.then(() => register.call(this, file));
        };
      },
    },
  );

  scene(
    "a missing or damaged file is named",
    async (you, _, t) => {
      const host = await startHost();
      t.after(host.stop);
      for (const [broken, bytes, words] of [
        ["game/tree.js", null, /lacks its file .*game.tree\.js/],
        ["board/board.css", null, /lacks its file .*board\.css/],
        ["aleator.wasm.gz", null, /lacks its file aleator\.wasm/],
        ["aleator.wasm.gz", "<!doctype html>", /the engine's file is damaged/],
        ["worker.js", null, /lacks its file worker\.js/],
      ]) {
        host.alter = (name, file) => (name === broken ? bytes : file);
        await you.page.goto(host.url);
        await you.shows("#failure", words);
      }
      await you.look("failure-to-start");
      host.alter = (name, file) => (name.startsWith("networks/") ? null : file);
      await you.page.goto(host.url);
      await you.page.waitForSelector("#squares .piece");
      await you.newGame(["Black"], "21");
      await you.shows("#detail", "The site lacks its file networks/");
      you.faults = [];
    },
    { main: !IS_FIREFOX },
  );
}
