// A person at the page, with scripted dice.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

const PATIENCE_MS = 30_000;

/** Keeps all that the dice panel says, since at the instant pace nothing stays long enough to look for. */
function recordDicePanel() {
  window.said = [];
  addEventListener("DOMContentLoaded", () => {
    const text = (id) => document.getElementById(id).textContent;
    const record = () => window.said.push(`${text("headline")} ${text("detail")}`);
    const panel = document.getElementById("dice-panel");
    new MutationObserver(record).observe(panel, { childList: true, subtree: true });
  });
}

/** Whenever the server has thrown the dice, asks again with the next scripted roll in their place. */
function scriptDice() {
  const send = window.fetch;
  const rollsOf = ({ line, roll, coming }) =>
    line.steps.length + Number(roll !== null) + coming.white.length + coming.black.length;
  window.fetch = async (url, options) => {
    const response = await send(url, options);
    if (url !== "api/play") return response;
    const request = JSON.parse(options.body);
    const { state } = await response.clone().json();
    if (request.ownDice || !state || rollsOf(state) <= rollsOf(request)) return response;
    const roll = (await window.nextRoll()) ?? state.roll;
    const body = JSON.stringify({ ...request, ...state, roll, action: undefined });
    return send(url, { ...options, body });
  };
}

export class Visitor {
  /** The rolls to come. When they run out the server throws its own. */
  dice = [];
  faults = [];

  static async arrive(context, url) {
    const visitor = new Visitor();
    const page = (visitor.page = await context.newPage());
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => visitor.faults.push(error.stack));
    page.on("dialog", (dialog) => visitor.faults.push(`a script said ${dialog.message()}`));
    page.on("console", (line) => line.type() === "error" && visitor.faults.push(line.text()));
    page.on("request", (request) => {
      const isOwn = new URL(request.url()).origin === new URL(url).origin;
      if (!isOwn) visitor.faults.push(`a request to ${request.url()}`);
    });
    await page.exposeFunction("nextRoll", () => visitor.dice.shift());
    await page.addInitScript(scriptDice);
    await page.addInitScript(recordDicePanel);
    await page.goto(url);
    await page.waitForSelector("#squares .piece");
    return visitor;
  }

  /** Fills in the dialog, opening it if it is not open. `choices` are the labels to pick. */
  async newGame(choices, dice = "", fields = {}) {
    const dialog = this.page.locator("#new");
    if (!(await dialog.isVisible())) await this.press("New game");
    for (const choice of choices) await dialog.getByLabel(choice).first().check();
    for (const [name, value] of Object.entries(fields))
      await dialog.locator(`[name=${name}]`).fill(value);
    this.dice = dice.split(" ").filter(Boolean);
    await this.press("Start the game");
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).first().click();
  }

  place(name, state = "") {
    return this.page.locator(`#position [data-place="${name}"]${state}`);
  }

  async centre(locator) {
    const { x, y, width, height } = await locator.boundingBox();
    return [x + width / 2, y + height / 2];
  }

  async click(name, state = "") {
    await this.page.mouse.click(...(await this.centre(this.place(name, state))));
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
    await this.page.fill("#pasted", text);
    await this.press("Load");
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
    await this.page.waitForSelector(`body:has(.movable) #dice[data-roll="${roll}"]`);
  }

  sans() {
    return this.page.locator("#moves .san").allTextContents();
  }

  async #until(condition, expected) {
    await this.page.waitForFunction(condition, expected).catch(async () => {
      const said = await this.page.evaluate(() => [...new Set(window.said)].slice(-4));
      const fen = await this.page.inputValue("#fen");
      assert.fail(`waited for "${expected}" at ${fen}, after: ${said.join(" | ")}`);
    });
  }
}
