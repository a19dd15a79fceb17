// Generated from src/api by `ALEATOR_WRITE_TYPES=1 cargo test --lib typescript`.

export type Action = { "roll": string } | { "move": string } | "advance" | "takeBack" | { "resign": Side };

export type BySide<T> = { white: T, black: T, };

/**
 * What the faces of the dice show. Pieces run from 1 for a pawn to 6 for a king.
 */
export type DieFaces = "pips" | "pieces";

/**
 * An end that the rules do not give, such as a resignation.
 */
export type Ending = { winner: Side | null, reason: string, };

export type ExportAnswer = { pgn: string, };

/**
 * A starting position and what was played from it.
 */
export type GameLine = {
/**
 * Holds unless the form of the FEN shows another.
 */
variant: string, fen: string | null, steps: Array<LineStep>, ending: Ending | null, };

/**
 * A line with its players and other tags.
 */
export type GameRecord = { line: GameLine, white: string, black: string, tags: Array<[string, string]>, };

/**
 * All that changes as a game is played.
 */
export type GameState = { line: GameLine,
/**
 * Thrown, and not yet played.
 */
roll: string | null,
/**
 * Rolls that were taken back, and so come again.
 */
coming: BySide<Array<string>>, };

/**
 * A refereed line. `positions[i]` stands before `played[i]`, and there is one more at the end.
 */
export type GameView = { variant: string, title: string, dice: number, faces: DieFaces, rolls: Array<RollInfo>, positions: Array<PositionView>, played: Array<StepView>, outcome: OutcomeView | null,
/**
 * What had to be assumed about the starting position.
 */
note: string | null, };

export type ImportAnswer = { games: Array<ImportedGame>,
/**
 * Whether the file has more games than are listed.
 */
more: boolean, };

/**
 * One game of a file, or why it could not be read.
 */
export type ImportedGame = { warnings: Array<string>, line: GameLine, white: string, black: string, tags: Array<[string, string]>, } | { fault: string, };

export type LegalMove = { move: string, kind: MoveKind, };

export type LineStep = { roll: string | null,
/**
 * In coordinates or SAN.
 */
move: string | null,
/**
 * The move earned a skip, and the players did not take it.
 */
overlooked?: boolean, };

export type MoveKind = "ordinary" | "spell" | "skip";

export type OutcomeView = { winner: Side | null, result: string, headline: string, says: string, };

export type PlayAnswer = { state: GameState, view: GameView, prompt: Prompt, canTakeBack: boolean,
/**
 * The side that is meant when someone resigns.
 */
speaker: Side, };

export type PlayRequest = {
/**
 * The engine's level for each side that it plays.
 */
levels: BySide<number | null>,
/**
 * The players throw, and enter what they get.
 */
ownDice: boolean,
/**
 * Gives the dice that the same seed gives in the terminal.
 */
seed?: number,
/**
 * With none, the answer only says how the game stands.
 */
action?: Action, line: GameLine,
/**
 * Thrown, and not yet played.
 */
roll: string | null,
/**
 * Rolls that were taken back, and so come again.
 */
coming: BySide<Array<string>>, };

export type PlayerSummary = { luck: number, loss: number, decisions: number, loss_per_decision: number, inaccuracies: number, mistakes: number, blunders: number, };

export type PositionView = { fen: string, turn: Side, number: number,
/**
 * The square of a king in check.
 */
check: string | null, };

/**
 * What the game waits for. An engine's move and a roll with no move are played by `advance`.
 */
export type Prompt = { "need": "roll", says: string, } | { "need": "move", turn: TurnAnswer, } | { "need": "engineMove", turn: TurnAnswer, } | { "need": "noMove", turn: TurnAnswer, } | { "need": "nothing" };

export type RankedMove = { roll: string, move: string | null, san: string, expect: number, loss: number, mark: string | null, sequel: string, exact: boolean, };

export type ReviewAnswer = { summary: ReviewSummary, turns: Array<TurnReview>, html: string, pgn: string, };

/**
 * How many turns have been judged.
 */
export type ReviewProgress = { done: number, total: number, };

export type ReviewSummary = { white: PlayerSummary, black: PlayerSummary, start: number, end: number, unexplained: number, verdict: string, };

export type RollInfo = { roll: string, chance: number, meaning: string, };

export type SearchAnswer = { depth: number,
/**
 * The expected score of the side to move.
 */
expect: number, exact: boolean, lines: Array<RankedMove>, };

/**
 * With a level, asks for the move that the engine plays. Without, asks for every move of the roll
 * ranked, or with no roll either for the best move of each.
 */
export type SearchRequest = { line: GameLine, roll: string | null, ms: number, level?: number, };

export type Side = "white" | "black";

export type StepView = { step: LineStep, says: string, san: string, effect: "move" | "skip" | "pass" | "reroll", spell: boolean, };

export type TurnAnswer = { roll: string, meaning: string,
/**
 * What the player must know first: a check, or that the roll allows no move.
 */
says: string | null, choices: Array<LegalMove>, };

/**
 * Asks what a roll allows at the end of a line. With no roll, one is thrown.
 */
export type TurnRequest = { line: GameLine, roll: string | null, };

/**
 * Losses and luck are in expected score, for the side that took the turn.
 */
export type TurnReview = {
/**
 * The steps played by the end of the turn.
 */
ply: number, best: string | null, bestSan: string, loss: number, luck: number, unforced: boolean, mark: string | null, slip: string | null, fortune: string | null,
/**
 * White's expected score after the turn.
 */
white: number, };

/**
 * A game, as its file in `rules` describes it.
 */
export type VariantInfo = { name: string, title: string, fullTitle: string, summary: string, credit: string,
/**
 * How many dice are thrown.
 */
dice: number, faces: DieFaces, reserves: boolean,
/**
 * What each face of the die does, from 1 up, if the faces have rules of their own.
 */
faceRules: Array<string>, rules: Array<string>, };
