//! What any UCI engine says, as far as a manager needs to understand it.

use super::reply::{BEST_MOVE, ERROR, READY_OK, TRACE, UCI_OK};
use super::{Declaration, first_word};

#[derive(Debug, PartialEq)]
pub enum EngineLine<'a> {
    UciOk,
    ReadyOk,
    /// The move as written, which need not be one.
    BestMove(&'a str),
    Option(Declaration),
    /// Why a command was refused, in our words or in Stockfish's.
    Refusal(&'a str),
    /// A line that says where a refusal arose.
    Trace(&'a str),
    /// An `info` line about the best move.
    Info(MainLine),
    Other,
}

/// What an engine thinks of its best move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MainLine {
    pub score: Option<UciScore>,
    /// The score is only an upper or a lower bound.
    pub is_bound: bool,
    pub expect: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UciScore {
    Centipawns(i32),
    /// In moves, and not above 0 for the loser.
    Mate(i32),
}

impl EngineLine<'_> {
    pub fn parse(line: &str) -> EngineLine<'_> {
        if let Some(cause) = line.strip_prefix(ERROR) {
            return EngineLine::Refusal(cause);
        }
        if let Some(place) = line.strip_prefix(TRACE) {
            return EngineLine::Trace(place);
        }
        match first_word(line) {
            (UCI_OK, _) => EngineLine::UciOk,
            (READY_OK, _) => EngineLine::ReadyOk,
            (BEST_MOVE, rest) => EngineLine::BestMove(first_word(rest).0),
            ("option", rest) => EngineLine::Option(Declaration::parse(rest)),
            ("info", rest) => MainLine::parse(rest).map_or(EngineLine::Other, EngineLine::Info),
            _ if line.starts_with("No such option") => EngineLine::Refusal(line),
            _ => EngineLine::Other,
        }
    }
}

impl MainLine {
    fn parse(fields: &str) -> Option<MainLine> {
        // Free text runs from `string` to the end of the line.
        let words = || fields.split_whitespace().take_while(|&word| word != "string");
        let after = |key| words().skip_while(move |&word| word != key).skip(1);
        if after("multipv").next().is_some_and(|rank| rank != "1") {
            return None;
        }
        let mut score = after("score");
        let score = match (score.next(), score.next().and_then(|number| number.parse().ok())) {
            (Some("mate"), moves) => moves.map(UciScore::Mate),
            (_, centipawns) => centipawns.map(UciScore::Centipawns),
        };
        let expect = after("expect").next().and_then(|text| text.parse().ok());
        Some(MainLine {
            score,
            is_bound: words().any(|word| word.ends_with("bound")),
            expect: expect.filter(|expect| (0.0..=1.0).contains(expect)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_best_lines_own_fields_count() {
        let main = |score, is_bound, expect| EngineLine::Info(MainLine { score, is_bound, expect });
        for (line, meaning) in [
            (
                "info depth 2 score mate -3 expect 0.0",
                main(Some(UciScore::Mate(-3)), false, Some(0.0)),
            ),
            (
                "info multipv 1 score cp 7 upperbound",
                main(Some(UciScore::Centipawns(7)), true, None),
            ),
            ("info depth 2 string score cp 7 expect 0.5", main(None, false, None)),
            ("info multipv 2 score cp 7", EngineLine::Other),
            ("bestmove\te2e4 ponder e7e5", EngineLine::BestMove("e2e4")),
        ] {
            assert_eq!(EngineLine::parse(line), meaning, "{line}");
        }
    }
}
