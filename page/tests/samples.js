import { readFileSync } from "node:fs";

export function sample(name) {
  return readFileSync(new URL(`samples/${name}`, import.meta.url), "utf8").trim();
}

/** The first Diced Chess game, which the program's own tests read too. */
export const FIRST_GAME = readFileSync(
  new URL("../../tests/data/diced-first-game.txt", import.meta.url),
  "utf8",
);
