//! Puzzles: positions with a roll and one right move.
//!
//! `judge` decides whether a position is one, `themes` says what it is about, and `finder` looks
//! through games for them. `king_capture` has what differs where the key is a turn of several moves.

mod finder;
mod judge;
mod king_capture;
mod themes;

use aleator_base::{Result, refuse};
use aleator_rules::{Move, MovesJson, Position, Roll, Variant};
pub use finder::{PuzzleFinder, PuzzleKind};
use serde::{Deserialize, Serialize, Serializer};

/// A position with a roll and one right move. It is serialised as `aleator puzzles --json` has it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The position.
    pub position: Position,
    /// The roll that has fallen.
    pub roll: Roll,
    /// The right move.
    pub key: Move,
    /// The whole of the right turn, which begins with the key.
    pub moves: Vec<Move>,
    /// What that move achieves.
    pub goal: Goal,
    /// Some of [`Puzzle::themes_of`] its variant.
    pub themes: Vec<String>,
    /// From 1 to 10: the lowest of the engine's levels from which on all find the key.
    pub difficulty: u8,
}

/// What a [`Puzzle`]'s key achieves.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(untagged)]
pub enum Goal {
    /// The best chance of a mate, or of taking the king where that wins.
    Mate {
        /// The N of "mate in N".
        mate: u32,
        /// The exact chance, such as `5/6`.
        fraction: String,
    },
    /// The best expected score.
    BestMove {
        /// How far the next best move is behind, from 0 to 1.
        gap: f64,
    },
}

#[derive(Deserialize, Serialize)]
struct PuzzleLine {
    variant: String,
    fen: String,
    roll: Option<String>,
    key: String,
    san: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sans: Option<Vec<String>>,
    themes: Vec<String>,
    difficulty: u8,
    #[serde(flatten)]
    goal: Goal,
}

/// The built-in puzzles, as `aleator puzzles --json` writes them.
fn built_in_lines(variant: Variant) -> &'static str {
    match variant {
        Variant::Diced => include_str!("../../puzzles/diced.jsonl"),
        Variant::SixSpells => include_str!("../../puzzles/sixspells.jsonl"),
        Variant::ThreeDice => include_str!("../../puzzles/threedice.jsonl"),
        Variant::OneDie => include_str!("../../puzzles/onedie.jsonl"),
        Variant::TwoDice => include_str!("../../puzzles/twodice.jsonl"),
        _ => "",
    }
}

impl Puzzle {
    /// The puzzles that come with Aleator, from its own play. A game without dice has none.
    ///
    /// ```
    /// # mod aleator { pub use {aleator_analysis::*, aleator_rules::*}; }
    /// use aleator::{Puzzle, Variant};
    /// let puzzles = Puzzle::built_in(Variant::SixSpells);
    /// let jump = puzzles.iter().find(|puzzle| puzzle.has_theme("jump")).expect("there are many");
    /// assert!(jump.position.legal_moves(jump.roll).contains(&jump.key));
    /// ```
    pub fn built_in(variant: Variant) -> Vec<Puzzle> {
        let lines = built_in_lines(variant).lines();
        lines.map(|line| Puzzle::read(line).expect("a built-in puzzle is well formed")).collect()
    }

    /// The themes that a variant's puzzles can have.
    pub fn themes_of(variant: Variant) -> Vec<&'static str> {
        themes::possible(variant)
    }

    /// Whether `theme` is among its themes.
    pub fn has_theme(&self, theme: &str) -> bool {
        self.themes.iter().any(|own| own == theme)
    }

    /// The key in SAN, with the rest of its turn.
    pub fn san(&self) -> String {
        self.position.write_turn(Some(self.roll), &self.moves)
    }

    /// Which kind of puzzle it is.
    pub fn kind(&self) -> PuzzleKind {
        match self.goal {
            Goal::Mate { mate, .. } => PuzzleKind::Mate(mate),
            Goal::BestMove { .. } => PuzzleKind::BestMove,
        }
    }

    fn read(line: &str) -> Result<Puzzle> {
        let Ok(PuzzleLine { variant, fen, roll, key, moves, themes, difficulty, goal, .. }) =
            serde_json::from_str(line)
        else {
            refuse!(Syntax, "this is no puzzle in JSON")
        };
        let variant: Variant = variant.parse()?;
        let roll = roll.map_or(Ok(Roll::CERTAIN), |roll| variant.parse_roll(&roll))?;
        let (position, key) = (Position::from_fen(variant, &fen)?, key.parse()?);
        let moves =
            moves.map_or(Ok(vec![key]), |moves| moves.iter().map(|mv| mv.parse()).collect())?;
        Ok(Puzzle { position, roll, key, moves, goal, themes, difficulty })
    }
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let variant = self.position.variant();
        let whole = MovesJson::of(&self.position, Some(self.roll), &self.moves);
        let (moves, sans) = whole.map(|whole| (whole.moves, whole.sans)).unzip();
        let line = PuzzleLine {
            variant: variant.to_string(),
            fen: self.position.to_string(),
            roll: variant.has_dice().then(|| self.roll.to_string()),
            key: self.key.to_string(),
            san: self.position.write_san(Some(self.roll), Some(self.key)),
            moves,
            sans,
            themes: self.themes.clone(),
            difficulty: self.difficulty,
            goal: self.goal.clone(),
        };
        line.serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use aleator_base::Stop;
    use aleator_engine::search::enumerate;
    use aleator_engine::solve;

    use super::*;

    #[test]
    fn the_enumeration_confirms_every_built_in_mate_and_its_one_key() {
        let mut mates = 0;
        for puzzle in Variant::single_move().flat_map(Puzzle::built_in) {
            let Puzzle { position, roll, key, goal: Goal::Mate { mate, fraction }, .. } = puzzle
            else {
                continue;
            };
            let (above, below) = fraction.split_once('/').unwrap_or((&fraction, "1"));
            let claimed = above.parse::<f64>().unwrap() / below.parse::<f64>().unwrap();
            assert!(position.legal_moves(roll).contains(&key), "{position}");
            // Enumerating a longer mate's other moves takes far longer than its key does. So
            // the solver rules them out for all, and the enumeration again for a sample.
            let solved = solve(&position, Some(roll), position.turn(), mate, &Stop::default());
            assert!(solved.unwrap().unwrap().keys.iter().map(|key| key.mv).eq([key]), "{position}");
            let is_whole = mate == 1 || mates % 25 == 0;
            for mv in position.legal_moves(roll).into_iter().filter(|&mv| is_whole || mv == key) {
                let after = position.after_move(None, mv, position.earns_skip(roll, mv));
                let chance = enumerate(&after, None, position.turn(), 2 * mate - 1);
                match mv == key {
                    true => assert!((chance - claimed).abs() < 1e-12, "{position} {roll}"),
                    false => assert!(chance < claimed - 0.16, "{position} {roll} {mv}"),
                }
            }
            mates += 1;
        }
        assert!(mates >= 400);
    }

    #[test]
    fn built_in_puzzles_are_many_and_distinct_and_show_every_theme() {
        for (variant, count) in [
            (Variant::SixSpells, 300),
            (Variant::Diced, 300),
            (Variant::ThreeDice, 100),
            (Variant::OneDie, 60),
            (Variant::TwoDice, 60),
        ] {
            let puzzles = Puzzle::built_in(variant);
            let boards: HashSet<_> = puzzles.iter().map(|p| p.position.board().key()).collect();
            assert_eq!((puzzles.len(), boards.len()), (count, count));
            for theme in Puzzle::themes_of(variant) {
                assert!(puzzles.iter().any(|puzzle| puzzle.has_theme(theme)), "{variant} {theme}");
            }
            let written = puzzles.iter().map(|puzzle| serde_json::to_string(puzzle).unwrap());
            assert!(written.eq(built_in_lines(variant).lines()));
        }
    }
}
