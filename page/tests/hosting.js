// What only the static build must do.

import assert from "node:assert/strict";
import { IS_FIREFOX, SITE, startHost, startServer } from "./launch.js";
import { scene } from "./scene.js";

/** Asks the page's engine, and gives its last answer. */
function ask(you, route, request) {
  return you.page.evaluate(
    async ([route, request]) => {
      const { call } = await import(new URL("game/api.js", location.href).href);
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
    "under 3 MB is loaded before the first move, and then it all works offline",
    async (first, open, t) => {
      await first.page.close();
      const host = await startHost();
      t.after(host.stop);
      const you = await open(host.url);
      await you.newGame(["Black"], "21 21");
      await you.holds("21");
      const loaded = [...host.sent.values()].reduce((sum, size) => sum + size);
      t.diagnostic(`${loaded} bytes before the engine's first move was shown`);
      // A quick build's engine is three times the size of the real one, for which 1.3 MB is allowed.
      const engine = host.sent.get("aleator.wasm.gz");
      assert.ok((process.env.ALEATOR_QUICK ? loaded - engine + 1.3e6 : loaded) < 3e6);
      assert.equal([...host.sent.keys()].filter((name) => name.startsWith("networks/")).length, 1);

      await you.page.evaluate(() => window.allowOfflineUse());
      await you.page.waitForFunction(() => navigator.serviceWorker.controller);
      const session = await you.page.context().newCDPSession(you.page);
      assert.deepEqual((await session.send("Page.getAppManifest")).errors, []);
      await host.stop();
      await you.reload();
      await you.holds("21");
      await you.newGame(["Six Spells", "Black"], "2 3");
      await you.holds("3");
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
}
