// Starting the server or a host, and the browser.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium, firefox } from "playwright-core";

/** The folder of a static build, if that is to be tested in place of `aleator serve`. */
export const SITE = process.env.ALEATOR_SITE;
export const IS_FIREFOX = process.env.ALEATOR_BROWSER === "firefox";

export async function startServer(port = "0") {
  const args = ["serve", "--no-open", "--port", port];
  const child = spawn(process.env.ALEATOR, args, { stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(child, "exit");
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), exited]);
  if (typeof url !== "string") throw new Error(`${process.env.ALEATOR} serve did not start`);
  const stop = () => {
    child.kill("SIGKILL");
    return exited;
  };
  return { url, stop };
}

const KINDS = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
};

/**
 * The plainest of hosts for the static build: under a sub-path, with no compression and no header
 * but the type. `sent` has the size of each file that has been asked for, by its name within the build.
 * A test can set `alter`, which gets each name and its bytes and gives what to send, or `null`.
 */
export async function startHost(port = "0") {
  const [base, place] = ["/some/where/", { sent: new Map(), alter: (_, file) => file }];
  const build = /build-\d+/.exec(await readFile(join(SITE, "index.html"), "utf8"))[0];
  const host = createServer(async ({ url }, response) => {
    const name = url.slice(base.length) || "index.html";
    // A later build, as `alter` makes it, has its files under the same name and a 0.
    const path = join(SITE, name.replace(`${build}0/`, `${build}/`));
    const bytes = url.startsWith(base) && (await readFile(path).catch(() => null));
    const short = name.replace(/^build-\d+\//, "");
    const file = bytes && (await place.alter(short, bytes));
    if (url === "/blog")
      return response
        .setHeader("content-type", "text/html")
        .end("<!doctype html><link rel=icon href=data:,>");
    if (!file) return response.writeHead(404).end();
    place.sent.set(short, file.length);
    response
      .setHeader("content-type", KINDS[extname(name)] ?? "application/octet-stream")
      .end(file);
  });
  await once(host.listen(Number(port), "127.0.0.1"), "listening");
  const stop = () => {
    host.closeAllConnections();
    return new Promise((done) => host.close(done));
  };
  return Object.assign(place, { url: `http://127.0.0.1:${host.address().port}${base}`, stop });
}

/** The program that a variable names, or else the first of these on the PATH. */
function find(variable, names) {
  const folders = process.env.PATH.split(delimiter);
  const onPath = names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  const path = process.env[variable] ?? onPath;
  if (!path) throw new Error(`install ${names[0]}, or set ${variable} to its path`);
  return path;
}

export function startBrowser() {
  if (IS_FIREFOX) {
    // This channel drives an ordinary Firefox, by WebDriver BiDi. From 1.65 on, Playwright sends a
    // command that Firefox 153 lacks, so its version is pinned.
    const executablePath = find("FIREFOX", ["firefox-esr", "firefox"]);
    return firefox.launch({ channel: "moz-firefox", executablePath });
  }
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  const executablePath = find("CHROMIUM", [
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
  ]);
  return chromium.launch({ executablePath, args });
}
