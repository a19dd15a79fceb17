// Debian's WebKit, which Playwright cannot drive. This gives a `Visitor` what it needs of a page.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const KEYS = { "\n": "\ue007" };

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((done) => server.close(done));
  return port;
}

async function poll(look, patience) {
  for (const end = Date.now() + patience; Date.now() < end; await sleep(40)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error("out of patience");
}

export async function startWebKit(patience) {
  const port = await freePort();
  const env = { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: "1", NO_AT_BRIDGE: "1" };
  const command = [
    "--auto-servernum",
    "--server-args=-screen 0 1300x900x24",
    "WebKitWebDriver",
    `--port=${port}`,
  ];
  // With a group of its own, the screen and the browser end with the driver.
  const child = spawn("xvfb-run", command, { env, detached: true, stdio: "ignore" });
  await once(child, "spawn");
  const end = () => process.kill(-child.pid);
  let base = `http://127.0.0.1:${port}`;
  const send = async (path, body, method = body ? "POST" : "GET") => {
    const { value } = await (
      await fetch(base + path, { method, body: JSON.stringify(body) })
    ).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  try {
    await poll(() => send("/status").catch(() => {}), patience);
    const { sessionId } = await send("/session", { capabilities: {} });
    base += `/session/${sessionId}`;
    await send("/window/rect", { width: 1200, height: 850 });
  } catch (cause) {
    end();
    throw new Error("WebKit did not start: install webkit2gtk-driver and xvfb", { cause });
  }

  const evaluate = (job, input) =>
    send("/execute/sync", { script: `return (${job})(arguments[0])`, args: [input ?? null] });
  const perform = (type, actions) => send("/actions", { actions: [{ type, id: type, actions }] });
  const waitForFunction = async (job, input) => {
    const value = await poll(() => evaluate(job, input), patience);
    return { jsonValue: () => value };
  };
  const page = {
    evaluate,
    waitForFunction,
    waitForSelector: (selector) =>
      waitForFunction(
        (it) => Boolean(document.querySelector(it)?.getClientRects().length),
        selector,
      ),
    inputValue: (selector) => evaluate((it) => document.querySelector(it).value, selector),
    goto: (url) => send("/url", { url }),
    reload: () => send("/refresh", {}),
    screenshot: async ({ path }) => writeFile(path, await send("/screenshot"), "base64"),
    mouse: {
      click: (x, y) =>
        perform("pointer", [
          { type: "pointerMove", x: Math.round(x), y: Math.round(y) },
          { type: "pointerDown", button: 0 },
          { type: "pointerUp", button: 0 },
        ]),
    },
    keyboard: {
      type: (text) =>
        perform(
          "key",
          [...text].flatMap((key) =>
            ["keyDown", "keyUp"].map((type) => ({ type, value: KEYS[key] ?? key })),
          ),
        ),
    },
  };
  return { page, stop: () => send("", undefined, "DELETE").finally(end) };
}
