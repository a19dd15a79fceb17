// Reads one game of PGN from standard input with two well-known parsers, and prints the moves that
// each found. `tests/cli/parsers.rs` runs it.

import { readFileSync } from "node:fs";
import pgnParser from "@mliebelt/pgn-parser";
import { Chess } from "chess.js";

const pgn = readFileSync(0, "utf8");
const chess = new Chess();
chess.loadPgn(pgn, { strict: true });
const parsed = pgnParser.parseGame(pgn).moves.map((move) => move.notation.notation);
console.log(JSON.stringify({ "chess.js": chess.history(), "pgn-parser": parsed }));
