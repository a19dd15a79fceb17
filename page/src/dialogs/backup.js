// All that the browser keeps, to and from one file.

import { download } from "../base/dom.js";
import { counted, listed, sentences, today } from "../base/words.js";
import { MAX_BACKUP_MB, packBackup, readText, unpackBackup } from "../storage/formats.js";
import { keep, keepReview, keptGames, keptIds, keptReview } from "../storage/library.js";
import { markSolved, newId, solvedExercises, storedEntry, substance } from "../storage/library.js";

export function saveBackup() {
  const content = packBackup(keptIds().map(storedEntry), [...solvedExercises()]);
  download(`aleator-${today().replaceAll(".", "-")}.json`, content);
}

/**
 * Adds a backup's games to those here. Nothing is replaced: of two forms of a game, both stay.
 * @param {Blob} file
 * @returns {Promise<string>} What came of it.
 */
export async function restore(file) {
  if (file.size > MAX_BACKUP_MB << 20) {
    throw new Error(`a backup may have at most ${MAX_BACKUP_MB} MB`);
  }
  const { games, solved, faults } = unpackBackup(await readText(file));
  const known = new Map(keptGames().map((game) => [substance(game), game]));
  const ids = new Set(keptIds());
  let added = 0;
  for (const { game, review } of games) {
    const twin = known.get(substance(game));
    const own = twin ?? { ...game, id: ids.has(game.id) ? newId() : game.id };
    if (!twin) {
      keep(own);
      ids.add(own.id);
      added++;
    }
    if (review && !keptReview(own)) keepReview(own.id, review);
  }
  markSolved(solved);
  return sentences(
    `Restored ${counted(added, "game")}.`,
    games.length > added && `Already here: ${games.length - added}.`,
    faults.length > 0 && `Left out:\n${listed(faults)}`,
  );
}
