// All that the browser keeps, to and from one file.

/** @import { Entry } from "../types.js" */
import { download } from "../base/dom.js";
import { batches } from "../base/lists.js";
import { counted, listed, sentences, today } from "../base/words.js";
import { MAX_BACKUP_MB, packBackup, readText, unpackBackup } from "../storage/formats.js";
import { askToPersist, bothEntries, keptSummaries, keptTexts } from "../storage/library.js";
import { storeAll, wasListWhole } from "../storage/library.js";
import { unreadableGames } from "../storage/moving.js";
import { markSolved, solvedExercises } from "../storage/solved.js";
import { placesFor } from "../storage/twins.js";

/** So many games are stored at a time. If room runs out, those before are kept. */
const BATCH = 100;

export async function saveBackup() {
  const idle = new Set((await keptSummaries()).filter((it) => it.isScratch).map(({ id }) => id));
  const games = (await keptTexts()).filter(({ id }) => !idle.has(id));
  const content = packBackup([...games, ...unreadableGames()], [...solvedExercises()]);
  download(`aleator-${today().replaceAll(".", "-")}.json`, content);
  if (wasListWhole()) return;
  throw new Error("the browser's storage cannot be read, so the backup has only this tab's games");
}

/**
 * Adds a backup's games to those here. One that is here already gains what only the backup has.
 * @param {Blob} file
 * @param {AbortSignal} signal
 * @param {(words: string) => void} onProgress
 * @returns {Promise<{ news: string, trouble: string }>} What came of it.
 */
export async function restore(file, signal, onProgress) {
  if (file.size > MAX_BACKUP_MB << 20) {
    throw new Error(`a backup may have at most ${MAX_BACKUP_MB} MB`);
  }
  onProgress("Reading the backup…");
  const { games, solved, faults } = unpackBackup(await readText(file));
  const places = await placesFor(
    games.map(({ game }) => game),
    signal,
  );
  /** @type {Map<string, { entry: Entry, isHere: boolean, count: number }>} */
  const wanted = new Map();
  games.forEach(({ game, review }, at) => {
    const [{ id, isHere }, same] = [places[at], wanted.get(places[at].id)];
    const entry = bothEntries(same?.entry, { game: { ...game, id }, review });
    wanted.set(id, { entry, isHere, count: (same?.count ?? 0) + 1 });
  });
  let [added, known] = [0, 0];
  askToPersist();
  try {
    for (const batch of batches([...wanted.values()], BATCH)) {
      await storeAll(batch.map(({ entry }) => entry));
      for (const { isHere, count } of batch) {
        if (isHere) known += count;
        else added += count;
      }
      onProgress(`Restoring: ${added + known} of ${games.length}…`);
    }
  } catch {
    // The counts say how far it got.
  }
  const lost = games.length - added - known;
  const isMarked = solved.length === 0 || markSolved(solved);
  const cause = "since the browser's storage is full or switched off. Keep the file.";
  return {
    news: sentences(`Restored ${counted(added, "game")}.`, known > 0 && `Already here: ${known}.`),
    trouble: sentences(
      lost > 0 && `Not restored: ${counted(lost, "game")}, ${cause}`,
      !isMarked && `The solved exercises are not restored, ${cause}`,
      faults.length > 0 && `Left out:\n${listed(faults)}`,
    ),
  };
}
