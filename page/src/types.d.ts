// The page's own types, and those of the API. Only `tsc` reads this.

import type { GameLine, GameState, Side } from "./api-types.js";

export type * from "./api-types.js";

/** A person has no level. */
export type Player = { name: string; level: number | null };

/** A game as the browser keeps it. */
export type SavedGame = GameState & {
  id: string;
  players: Record<Side, Player>;
  /** PGN tags other than the players' names. */
  tags: [string, string][];
  ownDice: boolean;
  bottom: Side;
  savedAt: number;
};

export type Arrow = { move: string; side: Side; tone: "best" | "other" | "bad" };

/** One of the page's ways of working. */
export type Mode = {
  enter: (ply?: number) => void;
  leave: () => void;
  goTo: (ply: number) => void;
  /** What the board is showing. */
  line: () => GameLine;
};
