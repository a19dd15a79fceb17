// Moving to the database the games that earlier releases kept in the simple storage.

/** @import { Texts } from "./formats.js" */
import { unpackEntry } from "./formats.js";
import { askToPersist, holdUnstored, storeAll } from "./library.js";
import { lastingKeys, read, storedText, write } from "./local.js";

const [GAME, REVIEW] = ["game.", "review."];

function oldIds() {
  return lastingKeys(GAME).map((key) => key.slice(GAME.length));
}

/** @param {string} id @returns {Texts} */
function textsOf(id) {
  const [game, review] = [GAME, REVIEW].map((start) => storedText("localStorage", start + id));
  return { game: game ?? "", review };
}

/** @param {string} id */
function oldEntry(id) {
  try {
    const entry = unpackEntry(textsOf(id));
    return { ...entry, game: { ...entry.game, id } };
  } catch {
    return undefined;
  }
}

/** A game leaves the old place only once the database has it, and only if it is still the same. */
export async function moveOldGames() {
  const entries = oldIds().flatMap((id) => oldEntry(id) ?? []);
  if (entries.length === 0) return;
  const moved = entries.map(({ game: { id } }) => ({ id, text: textsOf(id).game }));
  try {
    await storeAll(entries);
  } catch {
    return holdUnstored(entries);
  }
  askToPersist();
  for (const { id } of moved.filter((old) => textsOf(old.id).game === old.text)) {
    for (const start of [GAME, REVIEW]) write("localStorage", start + id, null);
  }
}

/** @returns {Texts[]} The games that cannot be read. What is not even JSON is given as a string. */
export function unreadableGames() {
  const json = (/** @type {string} */ key) =>
    JSON.stringify(read("localStorage", key) ?? storedText("localStorage", key));
  const ids = oldIds().filter((id) => !oldEntry(id));
  return ids.map((id) => ({ game: json(GAME + id), review: json(REVIEW + id) }));
}
