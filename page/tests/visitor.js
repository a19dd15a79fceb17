// A person at the page, with scripted dice.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

export const PATIENCE_MS = Number(process.env.ALEATOR_PATIENCE ?? 120_000);

/** Keeps all that the dice panel says, since at the instant pace nothing stays long enough to look for. */
function recordDicePanel() {
  window.said = [];
  addEventListener("DOMContentLoaded", () => {
    const text = (id) => document.getElementById(id).textContent;
    const record = () => window.said.push(`${text("headline")} ${text("detail")}`);
    const panel = document.getElementById("dice-panel");
    if (panel) new MutationObserver(record).observe(panel, { childList: true, subtree: true });
  });
}

/**
 * Stands between the page and the engine. Whenever the dice have been thrown it asks again with the
 * next scripted roll in their place, and it keeps analyses short.
 */
async function interpose() {
  if (!location.protocol.startsWith("http") || location.pathname === "/blog") return;
  await new Promise((done) => addEventListener("DOMContentLoaded", done));
  const start = document.querySelector("script[src]")?.src;
  window.pageModule = (path) => import(new URL(path, start).href);
  const { backend } = await window.pageModule("backend.js").catch(() => ({}));
  if (!backend) return;
  const send = backend.send;
  const ask = async (route, request, signal, onLine) =>
    send(route, new Blob([JSON.stringify(request)]), signal, onLine);
  const unplayed = ({ roll, coming }) =>
    Number(roll !== null) + coming.white.length + coming.black.length;
  const relay = async (route, body, signal, onLine) => {
    const given = await window.held?.[route];
    if (given) onLine(JSON.stringify(given));
    if (given) return true;
    if (route !== "play" && route !== "search") return send(route, body, signal, onLine);
    const request = { seed: 41, ...JSON.parse(await body.text()) };
    if (route === "search") {
      const ms = Math.min(request.ms, window.searchMs ?? 60);
      return ask(route, { ...request, ...window.searchFields, ms }, signal, onLine);
    }
    let line;
    if (!(await ask(route, request, signal, (answer) => (line = answer)))) return false;
    const { state, view } = JSON.parse(line);
    const thrown = (steps) => steps.filter((_, at) => !view.positions[at]?.roll).length;
    const before = state && thrown(request.line.steps) + unplayed(request);
    const isNew = state && !request.ownDice && request.action !== "takeBack";
    const roll =
      isNew && thrown(state.line.steps) + unplayed(state) > before && (await window.nextRoll());
    if (roll) return ask(route, { ...request, ...state, roll, action: undefined }, signal, onLine);
    onLine(line);
    return true;
  };
  window.unanswered = 0;
  backend.send = (route, ...rest) => {
    const count = Number(["play", "tree", "turn"].includes(route));
    window.unanswered += count;
    return relay(route, ...rest).finally(() => (window.unanswered -= count));
  };
}

/**
 * The middle of the first element that a selector finds, and that has the name if one is given,
 * once it can be clicked. This costs far less than asking Playwright.
 */
function spotOf([selector, name]) {
  const nameOf = (element) => element.ariaLabel ?? element.textContent.trim();
  for (const element of document.querySelectorAll(selector)) {
    if (name && nameOf(element) !== name) continue;
    element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    const spot = [x + width / 2, y + height / 2];
    if (width && element.contains(document.elementFromPoint(...spot))) return String(spot);
  }
  return false;
}

function fillInNewGame([choices, fields]) {
  const form = document.getElementById("new-form");
  if (!form.parentElement.open) document.getElementById("open-new").click();
  form.elements["own-dice"].checked = false;
  for (const choice of choices) {
    [...form.querySelectorAll("label")].find((label) =>
      label.textContent.trim().startsWith(choice),
    ).control.checked = true;
  }
  for (const [name, value] of Object.entries(fields)) form.elements[name].value = value;
  form.querySelector(".primary").click();
}

function onDatabase(method) {
  return new Promise((done) => {
    indexedDB.open("aleator").onsuccess = ({ target: { result: database } }) => {
      const names = ["games", "summaries"];
      const transaction = database.transaction(names, "readwrite");
      const [games] = names.map((name) => transaction.objectStore(name)[method]());
      transaction.oncomplete = () => done(games.result, database.close());
    };
  });
}

export class Visitor {
  /** The rolls to come. When they run out the engine throws its own, from a fixed seed. */
  dice = [];
  faults = [];

  static async arrive(context, url, starts) {
    const visitor = new Visitor();
    const page = (visitor.page = await context.newPage());
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => visitor.faults.push(`${error} ${error.stack}`));
    page.on("dialog", (dialog) => visitor.faults.push(`a script said ${dialog.message()}`));
    page.on("console", (line) => line.type() === "error" && visitor.faults.push(line.text()));
    await page.exposeFunction("nextRoll", () => visitor.dice.shift());
    await page.addInitScript(interpose);
    await page.addInitScript(recordDicePanel);
    await page.goto(url);
    if (starts && !url.endsWith("/blog")) await page.waitForSelector("#squares .piece");
    return visitor;
  }

  /** Fills in the dialog, opening it if it is not open. `choices` are the labels to pick. */
  async newGame(choices, dice = "", fields = {}) {
    this.dice = dice.split(" ").filter(Boolean);
    await this.page.evaluate(fillInNewGame, [choices, fields]);
  }

  async #clickOn(...wanted) {
    const spot = await (await this.#until(spotOf, wanted)).jsonValue();
    await this.page.mouse.click(...spot.split(",").map(Number));
  }

  press(name) {
    return this.#clickOn("button:not([aria-disabled=true])", name);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true }).first();
  }

  place(name, state = "") {
    return this.page.locator(`#position [data-place="${name}"]${state}`);
  }

  async centre(locator) {
    const { x, y, width, height } = await locator.boundingBox();
    return [x + width / 2, y + height / 2];
  }

  async click(name, state = "") {
    await this.#clickOn(`#position [data-place="${name}"]${state}`);
  }

  /** Moves by two clicks, as soon as the piece can move. The target must be marked as `kind`. */
  async move(from, to, kind = "ordinary") {
    await this.click(from, ".movable");
    await this.click(to, `.to-${kind}`);
  }

  async moves(text) {
    for (const move of text.split(" ")) await this.move(move.slice(0, 2), move.slice(2));
  }

  async drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(...(await this.centre(from)));
    await mouse.down();
    await mouse.move(...(await this.centre(to)), { steps: 2 });
    await mouse.up();
  }

  async load(text) {
    await this.press("Games");
    // Playwright would type a long text for minutes.
    await this.page.evaluate((text) => (document.getElementById("pasted").value = text), text);
    await this.press("Load");
  }

  /** Pastes text, or drops a file, on the page itself. */
  async give(kind, text) {
    await this.page.evaluate(
      ([kind, text]) => {
        const event = new Event(kind, { bubbles: true, cancelable: true });
        event.clipboardData = { getData: () => text };
        event.dataTransfer = { files: [new File([text], "game.pgn")] };
        document.body.dispatchEvent(event);
      },
      [kind, text],
    );
  }

  openFile(content) {
    const file = { name: "file", mimeType: "text/plain", buffer: Buffer.from(content) };
    return this.page.setInputFiles("#file", file);
  }

  /** Starts a game from a position. */
  async playFrom(fen, choices, dice) {
    await this.give("paste", fen);
    await this.sees(fen.split(" ")[0]);
    await this.press("Play from here");
    await this.newGame(choices, dice);
  }

  /** Waits until some element that a selector finds has this text, or text that matches. */
  shows(selector, text) {
    const hasText = ([selector, text, isPattern]) =>
      [...document.querySelectorAll(selector)].some(({ textContent }) =>
        isPattern ? new RegExp(text).test(textContent) : textContent.includes(text),
      );
    return this.#until(hasText, [selector, text.source ?? text, text instanceof RegExp]);
  }

  /**
   * Keeps the engine from answering on a route, until the function that is given back is called. If
   * an answer is given, that is sent in place of the engine's.
   */
  async hold(route, answer) {
    const hold = ([route, answer]) => {
      window.held = { [route]: new Promise((done) => (window.release = () => done(answer))) };
    };
    await this.page.evaluate(hold, [route, answer]);
    return () => this.page.evaluate(() => window.release());
  }

  /** Saves a picture, if a folder for them has been named. */
  async look(name) {
    const folder = process.env.ALEATOR_SHOTS;
    if (folder) await this.page.screenshot({ path: `${folder}/${name}.png` });
  }

  async reload() {
    await this.page.reload();
    await this.page.waitForSelector("#squares .piece");
  }

  /** Every game in the browser's database, once all changes have reached it. */
  async stored() {
    const isSaved = () => !Object.keys(localStorage).some((key) => key.includes(".journal."));
    await this.#until(isSaved, "all to be saved");
    return (await this.page.evaluate(onDatabase, "getAll")).map(({ game }) => JSON.parse(game));
  }

  /** As if this were another browser. */
  async clearGames() {
    await this.stored();
    await this.page.evaluate(onDatabase, "clear");
  }

  /** The rows of Games. */
  async listed() {
    await this.press("Games");
    await this.shows("#games-list li", "");
    const rows = await this.page.evaluate(() =>
      [...document.querySelectorAll("#games-list .open")].map((row) => row.textContent),
    );
    await this.press("Close");
    return rows;
  }

  async link(id) {
    await this.press("Share");
    await this.#until((id) => document.getElementById(id).value, id);
    const link = await this.page.inputValue(`#${id}`);
    await this.press("Close");
    return link;
  }

  /** The moves that are listed in variations. */
  variations() {
    return this.page.locator("#moves .variation .san").allTextContents();
  }

  /** Waits until the box for the comment has this. */
  hasComment(text) {
    return this.#until((text) => document.getElementById("comment").value === text, text);
  }

  async download(button) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return readFile(await file.path(), "utf8");
  }

  /** Waits until the dice panel has said this. */
  async hears(words) {
    await this.#until((words) => window.said.some((line) => line.includes(words)), words);
  }

  /** Waits until the FEN under the board starts like this. */
  async sees(fen) {
    await this.#until((fen) => document.getElementById("fen").value.startsWith(fen), fen);
  }

  /** Waits until a person is to move with this roll. */
  async holds(roll) {
    const held = `body:has(.movable) #dice[data-roll="${roll}"]`;
    await this.#until((selector) => document.querySelector(selector) !== null, held);
  }

  /** The moves of the main line. */
  sans() {
    return this.page.locator("#moves .turn .san").allTextContents();
  }

  /** Waits until the main line is this. */
  async hasPlayed(sans) {
    const isListed = (sans) =>
      [...document.querySelectorAll("#moves .turn .san")]
        .map((san) => san.textContent)
        .join(" ") === sans;
    await this.#until(isListed, sans);
  }

  #until(condition, expected) {
    return this.page.waitForFunction(condition, expected, { polling: 40 }).catch(async () => {
      const said = await this.page.evaluate(() => [...new Set(window.said)].slice(-4));
      const fen = await this.page.inputValue("#fen");
      await this.look("failure");
      assert.fail(`waited for "${expected}" at ${fen}, after: ${said.join(" | ")}`);
    });
  }
}
