// The shapes that the page exchanges with the server and keeps in the browser. Only `tsc` reads this.

/** @typedef {"white" | "black"} Side */

/**
 * One roll and what was played with it. `overlooked` marks a skip that the players did not take.
 * @typedef {{ roll: string | null, move: string | null, overlooked?: boolean }} Step
 */

/**
 * All that the server needs to referee. `ending` is one that the rules do not give.
 * @typedef {object} Line
 * @property {string} variant
 * @property {string | null} fen
 * @property {Step[]} steps
 * @property {{ winner: Side | null, reason: string } | null} ending
 */

/** @typedef {{ name: string, level: number | null }} Player A person has no level. */

/**
 * A game as the browser keeps it.
 * @typedef {object} Game
 * @property {string} id
 * @property {Line} line
 * @property {Record<Side, Player>} players
 * @property {[string, string][]} tags PGN tags other than the players' names.
 * @property {boolean} ownDice
 * @property {string | null} roll Thrown, and not yet played.
 * @property {Record<Side, string[]>} coming Rolls that were taken back, and so come again.
 * @property {Side} bottom
 * @property {number} savedAt
 */

/** @typedef {{ fen: string, turn: Side, number: number, check: string | null }} Position */

/**
 * A step as the referee saw it.
 * @typedef {object} Played
 * @property {Step} step
 * @property {string} san
 * @property {"move" | "skip" | "pass" | "reroll"} effect
 * @property {boolean} spell
 * @property {string} says
 */

/** @typedef {{ roll: string, chance: number, meaning: string }} RollInfo */

/**
 * A refereed line. `positions[i]` stands before `played[i]`, and there is one more at the end.
 * @typedef {object} View
 * @property {string} variant
 * @property {string} title
 * @property {number} dice
 * @property {RollInfo[]} rolls
 * @property {Position[]} positions
 * @property {Played[]} played
 * @property {{ winner: Side | null, result: string, headline: string, says: string } | null} outcome
 * @property {string | null} note
 */

/** @typedef {{ move: string, kind: "ordinary" | "spell" | "skip" }} Choice */

/** @typedef {{ roll: string, meaning: string, says: string | null, choices: Choice[] }} Turn */

/**
 * @typedef {object} Ranked
 * @property {string} roll
 * @property {string | null} move
 * @property {string} san
 * @property {number} expect The mover's expected score.
 * @property {number} loss
 * @property {string | null} mark
 * @property {string} sequel
 */

/** @typedef {{ depth: number, expect: number, lines: Ranked[] }} Analysis */

/**
 * One turn of a review. Losses and luck are in expected score, for the side that took the turn.
 * @typedef {object} Judged
 * @property {number} ply The steps played by the end of the turn.
 * @property {string | null} best
 * @property {string} bestSan
 * @property {number} loss
 * @property {number} luck
 * @property {boolean} unforced
 * @property {string | null} mark
 * @property {string | null} slip
 * @property {string | null} fortune
 * @property {number} white White's expected score after the turn.
 */

/**
 * @typedef {object} Totals
 * @property {number} luck
 * @property {number} loss
 * @property {number} loss_per_decision
 * @property {number} inaccuracies
 * @property {number} mistakes
 * @property {number} blunders
 */

/**
 * @typedef {object} Review
 * @property {Record<Side, Totals> & { start: number, unexplained: number, verdict: string }} summary
 * @property {Judged[]} turns
 * @property {string} html
 * @property {string} pgn
 */

/** @typedef {{ move: string, side: Side, tone: "best" | "other" | "bad" }} Arrow */

/**
 * One of the page's ways of working.
 * @typedef {object} Mode
 * @property {(ply?: number) => void} enter
 * @property {() => void} leave
 * @property {(ply: number) => void} goTo
 * @property {() => Line} line What the board is showing.
 */

export {};
