// Generated from crates/web/src/api by `ALEATOR_WRITE_TYPES=1 cargo test -p aleator-web typescript`.

export type Action = { "roll": string } | { "move": string } | "advance" | "takeBack" | { "resign": Side } | { "offerDraw": Side } | "agreeDraw";

export type BySide<T> = { white: T, black: T, };

/**
 * The advice for each place of the cube from which the player to roll may double.
 */
export type CubeAnswer = { centre: CubeRow, mine: CubeRow, };

/**
 * Equities are the player's, in stakes.
 */
export type CubeRow = { says: string, noDouble: number, take: number, pass: number, };

export type DiagramAnswer = { svg: string, };

export type DiagramRequest = { bottom: Side,
/**
 * Moves to draw, in coordinates.
 */
arrows: Array<string>, line: GameLine, roll: string | null, };

/**
 * What the faces of the dice show. Pieces run from 1 for a pawn to 6 for a king.
 */
export type DieFaces = "pips" | "pieces";

/**
 * An end that the rules do not give, such as a resignation.
 */
export type Ending = { winner: Side | null, reason: string, };

export type ExportAnswer = { pgn: string, };

export type GameFigures = { date: string | null, decisions: number, loss: number, };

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
export type GameRecord = { line: GameLine, white: string, black: string, tags: Array<[string, string]>,
/**
 * Comments and variations. It holds the line's steps too.
 */
tree?: MoveTree, };

/**
 * All that changes as a game is played.
 */
export type GameState = { line: GameLine,
/**
 * Thrown, and not yet played. In mid-turn there is none: the position has the dice left.
 */
roll: string | null,
/**
 * Rolls that were taken back, and so come again.
 */
coming: BySide<Array<string>>, };

/**
 * A refereed line. `positions[i]` stands before `played[i]`, and there is one more at the end.
 */
export type GameView = { variant: string,
/**
 * The game, if it is not among those on offer.
 */
house: VariantInfo | null, title: string, dice: number, faces: DieFaces, rolls: Array<RollInfo>, positions: Array<PositionView>, played: Array<StepView>, outcome: OutcomeView | null,
/**
 * What had to be assumed about the starting position.
 */
note: string | null, };

export type HouseAnswer = { variant: VariantInfo, fields: Array<HouseField>, };

/**
 * A rule that can be changed.
 */
export type HouseField = { key: string, label: string,
/**
 * One value, or one for each face.
 */
values: Array<string>,
/**
 * Each value that it can have, with its words. With none, it is text.
 */
choices: Array<[string, string]>, };

/**
 * A built-in game, and what is changed in it.
 */
export type HouseRequest = { base: string, title: string,
/**
 * The values of each field, by its key. One that is left out keeps those of the base.
 */
values: { [key in string]: Array<string> }, };

export type IdentifyAnswer = {
/**
 * One for each game, or none for a game that cannot be replayed.
 */
games: Array<Identity | null>, };

export type IdentifyRequest = { games: Array<GameRecord>, };

export type Identity = {
/**
 * The same for every record of the game.
 */
key: string,
/**
 * The same for every spelling of the player's name.
 */
white: string, black: string,
/**
 * Written with the year first, so that it sorts as text.
 */
date: string | null, };

export type ImportAnswer = { games: Array<ImportedGame>,
/**
 * Whether the file has more games than are listed.
 */
more: boolean, };

/**
 * One game of a file, or why it could not be read.
 */
export type ImportedGame = { result: string, warnings: Array<string>, line: GameLine, white: string, black: string, tags: Array<[string, string]>,
/**
 * Comments and variations. It holds the line's steps too.
 */
tree?: MoveTree, } | { fault: string, };

/**
 * Why a turn was wrong, as the page shows and keeps it.
 */
export type KeptReason = { kind: string, why: string, threat: KeptThreat | null, };

/**
 * What must be kept of a review besides its game.
 */
export type KeptReview = {
/**
 * White's expected score before the first roll.
 */
start: number,
/**
 * One for each turn that was not skipped.
 */
turns: Array<KeptTurn>, };

export type KeptThreat = { roll: string,
/**
 * In coordinates.
 */
moves: Array<string>,
/**
 * The roll and the moves for people.
 */
text: string, };

export type KeptTurn = { bestMoves: Array<string>, loss: number, skipLoss: number, luck: number, unforced: boolean, white: number,
/**
 * Reviews that earlier releases kept have none.
 */
reason?: KeptReason | null, };

export type LearnAnswer = { lesson: Array<LessonPart>, themes: Array<string>, puzzles: Array<PuzzleInfo>, openings: Array<OpeningInfo>, };

export type LearnRequest = { variant: string, };

export type LegalMove = { move: string, kind: MoveKind,
/**
 * In castling, the rook's square, to which people also bring the king.
 */
rook?: string, };

export type LessonPart = { title: string, fen: string, roll: string, task: string,
/**
 * The right ways to begin the turn, each some moves in coordinates. With none, any will do.
 */
answers: Array<Array<string>>,
/**
 * The position that the answer leads to. Any other way to it is as good.
 */
outcome: string | null,
/**
 * What to say once it is done.
 */
moral: string, };

export type LineStep = { roll: string | null,
/**
 * In coordinates or SAN.
 */
move: string | null,
/**
 * The move earned a skip, and the players did not take it.
 */
overlooked?: boolean, };

/**
 * The chance of the side to move, for each length of mate from 1 that has been worked out.
 */
export type MateAnswer = { mates: Array<MateChance>, };

export type MateChance = { within: number, fraction: string, chance: number,
/**
 * With a roll, the moves that attain it.
 */
keys: Array<string>, };

export type MoveKind = "ordinary" | "spell" | "skip";

export type MoveTree = {
/**
 * What is said before the first move.
 */
comment: string,
/**
 * Each comes after its parent. Of those with one parent, the first carries on its line.
 */
nodes: Array<TreeNode>, };

export type NodeView = { played: StepView, after: PositionView,
/**
 * How the rules end the game here, if they do.
 */
outcome: OutcomeView | null, };

export type ObjectionAnswer = {
/**
 * None if the rules allow it.
 */
reason: string | null, };

export type ObjectionRequest = { from: string,
/**
 * With none, it asks why the man has no move at all.
 */
to?: string, line: GameLine, roll: string | null, };

/**
 * First rolls that allow the same turns.
 */
export type OpeningInfo = { rolls: Array<string>,
/**
 * The rolls, the best turn and the runner-up, for people.
 */
cells: [string, string, string],
/**
 * The best turn, in coordinates.
 */
solution: Array<string>,
/**
 * The board, as in a FEN, after each turn that may be the best.
 */
outcomes: Array<string>,
/**
 * What to say once it is found.
 */
moral: string, };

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
 * Thrown, and not yet played. In mid-turn there is none: the position has the dice left.
 */
roll: string | null,
/**
 * Rolls that were taken back, and so come again.
 */
coming: BySide<Array<string>>, };

export type PlayerRecord = { player: string,
/**
 * What `aleator stats` says, as headings and their texts.
 */
rows: Array<[string, string]>, history: Array<GameFigures>, };

export type PlayerSummary = { luck: number, loss: number, decisions: number, loss_per_decision: number, inaccuracies: number, mistakes: number, blunders: number, };

/**
 * The position at the end of a line, with a roll or before it.
 */
export type PositionRequest = { line: GameLine, roll: string | null, };

export type PositionView = { fen: string, turn: Side, number: number,
/**
 * The square of a king in check.
 */
check: string | null,
/**
 * The dice that are left, in mid-turn.
 */
roll: string | null, };

/**
 * What the game waits for. An engine's turn and a roll with no move are played by `advance`.
 */
export type Prompt = { "need": "roll", says: string, } | { "need": "move", turn: TurnAnswer, } | { "need": "engineMove", turn: TurnAnswer, } | { "need": "noMove", turn: TurnAnswer, } | { "need": "nothing" };

export type PuzzleInfo = { themes: Array<string>,
/**
 * From 1 to 10.
 */
difficulty: number, fen: string, roll: string, task: string,
/**
 * The right ways to begin the turn, each some moves in coordinates. With none, any will do.
 */
answers: Array<Array<string>>,
/**
 * The position that the answer leads to. Any other way to it is as good.
 */
outcome: string | null,
/**
 * What to say once it is done.
 */
moral: string, };

export type RankedMove = { roll: string, move: string | null, san: string, expect: number, loss: number, mark: string | null, sequel: string,
/**
 * The rest of the turn, from this move on.
 */
steps: Array<LineStep>,
/**
 * The position after them.
 */
fen: string,
/**
 * Why there is no move, or on how many of the opponent's rolls it wins.
 */
remark: string | null, exact: boolean, tables: boolean, };

export type ReviewAnswer = { summary: ReviewSummary, turns: Array<TurnReview>, html: string, pgn: string, };

/**
 * How many turns have been judged.
 */
export type ReviewProgress = { done: number, total: number, };

export type ReviewSummary = { white: PlayerSummary, black: PlayerSummary, start: number, end: number, unexplained: number, verdict: string, };

/**
 * A game with what the page has kept of its review.
 */
export type ReviewedGame = { record: GameRecord, review: KeptReview, };

export type RollInfo = { roll: string, chance: number, meaning: string, };

/**
 * Scores are for the side to move, and margins are 95%.
 */
export type RolloutAnswer = { expect: number, margin: number, games: number,
/**
 * With a roll, the best first.
 */
moves: Array<RolloutRow>, };

export type RolloutRequest = {
/**
 * The turns to compare, each as its moves in coordinates. With none, the search chooses.
 */
turns: Array<Array<string>>, line: GameLine, roll: string | null, };

export type RolloutRow = { san: string, expect: number, margin: number, behind: number, behindMargin: number,
/**
 * It is behind the best by no more than the margin of that gap.
 */
rival: boolean, };

export type SearchAnswer = { depth: number, nodes: number,
/**
 * The expected score of the side to move.
 */
expect: number, exact: boolean, tables: boolean,
/**
 * Whether the game is played with another game's network.
 */
rough: boolean, lines: Array<RankedMove>, };

/**
 * With a level, asks for the move that the engine plays. Without, asks for every move of the roll
 * ranked, or with no roll either for the best move of each.
 */
export type SearchRequest = { line: GameLine, roll: string | null, ms: number, level?: number,
/**
 * The most positions to visit.
 */
nodes?: number,
/**
 * Goes on from the last search that had this set, if it was of the same position.
 */
resume?: boolean, };

export type Side = "white" | "black";

export type StatsAnswer = { players: Array<PlayerRecord>, };

export type StatsRequest = {
/**
 * The earliest first.
 */
games: Array<ReviewedGame>, };

export type StepView = { step: LineStep, says: string, san: string, effect: "move" | "skip" | "pass" | "reroll" | "continue", spell: boolean,
/**
 * The name of the spell that allowed the move, or in words why there was no move.
 */
remark: string | null, };

export type TreeNode = {
/**
 * The place of the node before it, or none at the start.
 */
parent: number | null, step: LineStep,
/**
 * What is said before the step, at the start of a variation.
 */
intro?: string, comment?: string,
/**
 * PGN's numeric annotation glyphs.
 */
glyphs?: Array<number>, };

export type TreeRequest = { line: GameLine, tree: MoveTree, };

export type TreeView = {
/**
 * The main line.
 */
main: GameView,
/**
 * One for each of the tree's nodes.
 */
nodes: Array<NodeView>, };

export type TurnAnswer = { roll: string, meaning: string,
/**
 * What the player must know first: a check, or that the roll allows no move.
 */
says: string | null,
/**
 * What a spell comes to in this position.
 */
advice: string | null, choices: Array<LegalMove>, };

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
ply: number, side: Side, best: string | null,
/**
 * The whole of the best turn, in coordinates.
 */
bestMoves: Array<string>, bestSan: string, loss: number,
/**
 * The part of the loss that came of overlooking a skip.
 */
skipLoss: number, luck: number, unforced: boolean, mark: string | null, slip: string | null, fortune: string | null,
/**
 * White's expected score after the turn.
 */
white: number, reason: KeptReason | null, };

export type TutorAnswer = {
/**
 * None unless a review would call the whole turn a mistake or a blunder.
 */
costly: Warning | null, };

export type TutorRequest = { line: GameLine, roll: string | null, move: string, };

/**
 * A game, as its file in `rules` describes it.
 */
export type VariantInfo = {
/**
 * The name of a built-in game, or else its rules on one line.
 */
name: string, title: string, fullTitle: string, summary: string, credit: string,
/**
 * How many dice are thrown.
 */
dice: number, faces: DieFaces, reserves: boolean,
/**
 * What each face of the die does, from 1 up, if the faces have rules of their own.
 */
faceRules: Array<string>, rules: Array<string>, };

export type Warning = { san: string, expect: number, bestExpect: number, reason: KeptReason, };
