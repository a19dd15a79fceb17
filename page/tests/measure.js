// Measures the page, for the docs. Build for release, and run
//   ALEATOR=target/release/aleator ALEATOR_SITE=site node page/tests/measure.js
// Without a static build it measures only the list of games, under `aleator serve`.

import { execFileSync } from "node:child_process";
import assert from "node:assert/strict";
import { readFile, rm, writeFile, mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SITE, startBrowser, startHost, startServer } from "./launch.js";
import { FIRST_GAME } from "./samples.js";

const [NODES, ROUNDS, CLICKS, GAMES] = [1_000_000, 4, 20, 5000];

const [host, browser] = await Promise.all([SITE ? startHost() : startServer(), startBrowser()]);
const page = await browser.newPage();
page.setDefaultTimeout(300_000);
await page.goto(host.url);
await page.waitForSelector("#squares .piece");

function natively(variant) {
  const limits = ["--nodes", NODES, "--hash", 16, "--threads", 1].map(String);
  execFileSync(process.env.ALEATOR, ["analyse", "--variant", variant, "--json", ...limits]);
}

function inBrowser(route, request) {
  const ask = async ([route, request]) =>
    (await import(new URL("game/api.js", document.querySelector("script[src]").src).href)).call(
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

async function measureSearch() {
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

async function measureClicks() {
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
}

/** The time from a click on Games to the frame that shows the list. */
function timeListing() {
  const began = performance.now();
  document.getElementById("open-games").click();
  return new Promise((done) => {
    const look = () =>
      document.querySelector("#games-list .open")
        ? setTimeout(() => done(performance.now() - began))
        : requestAnimationFrame(look);
    requestAnimationFrame(look);
  });
}

/** Restores copies of the first Diced Chess game and its review, each with other players. */
async function measureGames() {
  await page.click("#open-games");
  await page.fill("#pasted", FIRST_GAME);
  await page.click("#load-text");
  await page.getByText("Review the game").click();
  await page.waitForSelector("#graph svg");
  await page.click("#open-games");
  const [saved] = await Promise.all([page.waitForEvent("download"), page.click("#save-backup")]);
  const backup = JSON.parse(await readFile(await saved.path(), "utf8"));
  const { game, review } = backup.games.find((entry) => entry.review);
  const games = Array.from({ length: GAMES }, (_, at) => {
    const players = { ...game.players, black: { name: `Rival ${at}`, level: null } };
    return { game: { ...game, id: `copy-${at}`, players }, review };
  });
  const folder = await mkdtemp(join(tmpdir(), "aleator-"));
  const text = JSON.stringify({ ...backup, games });
  await writeFile(join(folder, "backup.json"), text);
  const restoring = await seconds(async () => {
    await page.setInputFiles("#file", join(folder, "backup.json"));
    await page.getByText(`Restored ${GAMES} games.`).waitFor();
  });
  await rm(folder, { recursive: true });
  const waits = [];
  for (let round = 0; round < 5; round++) {
    await page.reload();
    await page.waitForSelector("#squares .piece");
    waits.push(Math.round(await page.evaluate(timeListing)));
  }
  assert.match(await page.textContent("#list-kept"), new RegExp(`${GAMES + backup.games.length}`));
  console.log(
    `${GAMES} reviewed games, ${Math.round(text.length / 1e6)} MB: restored in ${restoring.toFixed(1)} s`,
  );
  console.log(`listed after each of five reloads in ${waits.join(", ")} ms`);
}

if (SITE) {
  await measureSearch();
  await measureClicks();
}
await measureGames();
await Promise.all([browser.close(), host.stop()]);
