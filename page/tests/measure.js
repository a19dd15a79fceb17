// Measures a static build against the program, for docs/hosting.md. Build both for release, and run
//   ALEATOR=target/release/aleator ALEATOR_SITE=site node page/tests/measure.js

import { execFileSync } from "node:child_process";
import { startBrowser, startHost } from "./launch.js";

const [NODES, ROUNDS, CLICKS] = [1_000_000, 4, 20];

const [host, browser] = await Promise.all([startHost(), startBrowser()]);
const page = await browser.newPage();
await page.goto(host.url);
await page.waitForSelector("#squares .piece");

function natively(variant) {
  const limits = ["--nodes", NODES, "--hash", 16, "--threads", 1].map(String);
  execFileSync(process.env.ALEATOR, ["analyse", "--variant", variant, "--json", ...limits]);
}

function inBrowser(route, request) {
  const ask = async ([route, request]) =>
    (await import(new URL("game/api.js", location.href).href)).call(
      route,
      request,
      new AbortController().signal,
    );
  return page.evaluate(ask, [route, request]);
}

async function seconds(job) {
  const began = performance.now();
  await job();
  return (performance.now() - began) / 1000;
}

// The quickest of several runs is the one that other programs disturbed least.
for (const { name } of (await inBrowser("variants", {})).variants.filter(({ dice }) => dice)) {
  const request = { line: { variant: name }, ms: 30_000, nodes: NODES };
  let [native, wasm] = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    native = Math.min(native, await seconds(() => natively(name)));
    wasm = Math.min(wasm, await seconds(() => inBrowser("search", request)));
  }
  const share = (native / wasm).toFixed(2);
  console.log(
    `${name}: ${native.toFixed(2)} s natively, ${wasm.toFixed(2)} s in the browser: ${share}`,
  );
}

/** The time from a click on a step button to the frame that shows the new position. */
function timeClick(id) {
  const [fen, began] = [document.getElementById("fen"), performance.now()];
  const before = fen.value;
  document.getElementById(id).click();
  return new Promise((done) => {
    const look = () =>
      fen.value === before ? requestAnimationFrame(look) : done(performance.now() - began);
    requestAnimationFrame(look);
  });
}

await page.click("#open-games");
await page.fill("#pasted", "1.(QP)e4 (KP)e5 2.(BN)Nf3 *");
await page.click("#load-text");
await page.waitForSelector("#moves .ply");
await page.click("[data-tab=analyse]");
const waits = [];
for (let click = 0; click < CLICKS; click++) {
  await page.waitForSelector('#analysis[aria-busy="true"] :is(.ranked, .lucky)');
  waits.push(await page.evaluate(timeClick, click % 2 ? "next" : "previous"));
}
waits.sort((a, b) => a - b);
const [median, worst] = [waits[CLICKS / 2], waits.at(-1)].map(Math.round);
console.log(`a click while the engine thinks: ${median} ms, and ${worst} at worst`);
await Promise.all([browser.close(), host.stop()]);
