// Measures a static build against the program, for docs/hosting.md. Build both for release, and run
//   ALEATOR=target/release/aleator ALEATOR_SITE=site node page/tests/measure.js

import { startBrowser, startHost, startServer } from "./launch.js";

const [NODES, ROUNDS, CLICKS] = [400_000, 5, 40];

const [server, host, browser] = await Promise.all([startServer(), startHost(), startBrowser()]);
const page = await browser.newPage();
await page.goto(host.url);
await page.waitForSelector("#squares .piece");

async function natively(route, request) {
  const sent = await fetch(`${server.url}api/${route}`, {
    method: "POST",
    body: JSON.stringify(request),
  });
  return JSON.parse((await sent.text()).trim().split("\n").at(-1));
}

function inBrowser(route, request) {
  const ask = async ([route, request]) =>
    (await import(new URL("api.js", location.href).href)).call(
      route,
      request,
      new AbortController().signal,
    );
  return page.evaluate(ask, [route, request]);
}

async function seconds(ask, request) {
  const began = performance.now();
  await ask("search", request);
  return (performance.now() - began) / 1000;
}

// The quickest of several runs is the one that other programs disturbed least.
for (const { name } of (await natively("variants", {})).variants.filter(({ dice }) => dice)) {
  const request = { line: { variant: name }, ms: 30_000, nodes: NODES };
  let [native, wasm] = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    native = Math.min(native, await seconds(natively, request));
    wasm = Math.min(wasm, await seconds(inBrowser, request));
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
await Promise.all([browser.close(), host.stop(), server.stop()]);
