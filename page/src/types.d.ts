// The page's own types, and those of the API. Only `tsc` reads this.

import type {
  GameState,
  Identity,
  MoveTree,
  ReviewSummary,
  Side,
  TurnReview,
} from "./api-types.js";

export type * from "./api-types.js";

/** Where the engine runs. */
export type Backend = {
  isInBrowser: boolean;
  /** What to say while it cannot be reached. */
  absence: string;
  /** Gives `onLine` each line of the answer. False if the engine was out of reach. */
  send: (
    route: string,
    body: Blob,
    signal: AbortSignal,
    onLine: (line: string) => void,
  ) => Promise<boolean>;
};

/** A person has no level. */
export type Player = { name: string; level: number | null };

/** A game as the page holds it. Its `line` is the main line, and is always in its `tree`. */
export type SavedGame = GameState & {
  id: string;
  /** Only a live game throws dice and moves by itself. A study is a position with no players. */
  kind: "live" | "held" | "study";
  tree: MoveTree;
  players: Record<Side, Player>;
  /** PGN tags other than the players' names. */
  tags: [string, string][];
  ownDice: boolean;
  bottom: Side;
  /** As PGN has it. Empty if it is not known yet. */
  result: string;
  /** When a move or a comment last changed. */
  savedAt: number;
  /** When it was begun here, or first opened. */
  begunAt: number;
  /** Main lines that gave way to a variation, with their endings and dice. The latest is first. */
  formerLines?: GameState[];
  /** It is not worth listing for as long as it has no move or comment. */
  scratch?: boolean;
};

export type Entry = { game: SavedGame; review?: SavedReview };

/** What lists need of a game, so that thousands can be listed without reading any. */
export type Summary = Pick<
  SavedGame,
  "id" | "kind" | "players" | "result" | "savedAt" | "begunAt"
> & {
  variant: string;
  fen: string | null;
  steps: number;
  event?: string;
  round?: string;
  date?: string;
  isScratch: boolean;
  /** The keys of each side's mistakes, if the game has been reviewed. */
  mistakes?: Record<Side, string[]>;
  /** What the engine makes of it, once that has been asked. `null` if it cannot replay it. */
  identity?: Identity | null;
};

export type SavedReview = {
  /** The fingerprint of the line that was reviewed. */
  of: string;
  summary: ReviewSummary;
  turns: Omit<TurnReview, "best">[];
};

export type Arrow = { move: string; side: Side; tone: "best" | "other" | "bad" | "threat" };

/** One of the page's ways of working. */
export type Mode = {
  enter: () => void;
  leave: () => void;
  /** The place has changed, or another tab has played on in the game. */
  refresh: (isPlayedElsewhere: boolean) => void;
  /** Only comments or variations have changed. */
  relist: () => void;
  takeFen?: (fen: string) => void;
};
