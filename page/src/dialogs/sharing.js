// What goes out: PGN, FEN, links, and the code that puts a board in another page.

/** @import { ExportAnswer } from "../types.js" */
/** @import { Link } from "../storage/links.js" */
import { backend } from "../backend.js";
import { copyText } from "../base/clipboard.js";
import { byId, closeDialogs, download, onClick, typed } from "../base/dom.js";
import { notify } from "../base/notice.js";
import { Task, messageOf } from "../base/task.js";
import { shownPosition } from "../board/position.js";
import { call } from "../game/api.js";
import { sharedLength } from "../game/lines.js";
import { recordOf } from "../game/saved.js";
import { writeLink } from "../storage/links.js";
import { currentGame, currentPlace } from "../storage/store.js";
import { complain } from "./opening.js";

const task = new Task();

/** @param {AbortSignal} signal */
async function gamePgn(signal) {
  const game = currentGame();
  /** @type {ExportAnswer} */
  const { pgn } = await call("export", { ...recordOf(game), tree: game.tree }, signal);
  return pgn;
}

/** @param {string} what @param {string | Promise<string>} text */
async function copy(what, text) {
  await copyText(text);
  closeDialogs();
  notify(`${what} copied.`);
}

/** @param {Link} link */
export async function addressOf(link) {
  return location.href.split("#")[0] + (await writeLink(link));
}

/** @returns {Link} The open game, at its place. */
export function gameLink() {
  const [game, place] = [currentGame(), currentPlace()];
  const at = sharedLength(place, game.line.steps);
  return { game, at, via: place.slice(at), flip: game.bottom === "black", embed: false };
}

/** @param {string} id @param {() => Promise<string>} make */
async function fill(id, make) {
  const box = typed(id, HTMLInputElement);
  box.value = "";
  box.value = await make().catch((error) => {
    byId("share-error").textContent = messageOf(error);
    return "";
  });
}

async function share() {
  const shown = shownPosition();
  if (!shown) return;
  const { variant, positions, played } = shown.view;
  const [{ fen, roll: left }, flip] = [positions[shown.ply], currentGame().bottom === "black"];
  // The dice may still show the roll that led here.
  const { roll: onTable, ply } = byId("dice").dataset;
  const fell = ply === String(shown.ply) ? onTable : played[shown.ply]?.step.roll;
  const roll = (!left && fell) || undefined;
  const game = { ...gameLink(), roll };
  byId("share-error").textContent = "";
  byId("share-local").hidden = backend.isInBrowser;
  byId("share-embed").hidden = !backend.isInBrowser;
  typed("share", HTMLDialogElement).showModal();
  await Promise.all([
    fill("position-link", () => addressOf({ variant, fen, roll, flip, embed: false })),
    fill("game-link", () => addressOf(game)),
    fill("embed-code", async () => {
      const source = (await addressOf({ ...game, embed: true })).replaceAll("&", "&amp;");
      const size = 'width="400" height="626" style="border:0;max-width:100%"';
      return `<iframe src="${source}" title="A game of chess with dice" ${size}></iframe>`;
    }),
  ]);
}

export function setUpSharing() {
  onClick("open-share", () => task.start(share));
  for (const box of byId("share").querySelectorAll("input")) {
    const refuse = (/** @type {string} */ message) => (byId("share-error").textContent = message);
    box.addEventListener("focus", () => box.select());
    box.nextElementSibling?.addEventListener("click", () => {
      if (box.value) task.start(() => copy(box.dataset.what ?? "", box.value), refuse);
    });
  }
  onClick("copy-fen", () => task.start(() => copy("FEN", typed("fen", HTMLInputElement).value)));
  onClick("copy-pgn", () => task.start((signal) => copy("PGN", gamePgn(signal)), complain));
  onClick("save-pgn", () =>
    task.start(async (signal) => {
      const { variant } = currentGame().line;
      download(`${variant.startsWith("{") ? "house-rules" : variant}.pgn`, await gamePgn(signal));
      closeDialogs();
    }, complain),
  );
}
