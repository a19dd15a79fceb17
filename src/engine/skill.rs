//! Weaker play. A weak level looks less far ahead and misjudges each move a little, so it mostly
//! plays near-best moves and now and then overlooks something. It has no hand in the dice.

use crate::game::Game;
use crate::rules::Dice;
use crate::search::{Analysis, Limits};

pub(crate) const MAX_SKILL: u8 = 10;

/// For levels 1 to 9: the turns looked ahead, and the spread of misjudgement in log-odds.
const LEVELS: [(u32, f64); 9] =
    [(1, 1.2), (1, 0.7), (1, 0.45), (1, 0.3), (1, 0.2), (1, 0.13), (1, 0.08), (1, 0.03), (2, 0.01)];

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Handicap {
    depth: u32,
    spread: f64,
}

impl Handicap {
    /// `None` at full strength.
    pub fn of(level: u8) -> Option<Handicap> {
        let &(depth, spread) = LEVELS.get(usize::from(level) - 1)?;
        Some(Handicap { depth, spread })
    }

    /// The search that ranks every move as far as this level sees.
    pub fn limits(self, asked: &Limits) -> Limits {
        let depth = Some(asked.depth.map_or(self.depth, |depth| depth.min(self.depth)));
        Limits { depth, lines: usize::MAX, ..asked.clone() }
    }

    /// Puts first the move that looks best to this level. The errors follow from the position and
    /// the length of the game, so that a game can be played again exactly.
    pub fn misjudge(self, game: &Game, lines: usize, mut analysis: Analysis) -> Analysis {
        let mut errors = Dice::with_stream(game.position().board.key(), game.steps().len() as u64);
        let mut seeming = |expect: f64| {
            let gumbel = -(-errors.fraction().max(1e-12).ln()).ln();
            ((expect + 0.002) / (1.002 - expect)).ln() + self.spread * gumbel
        };
        let seen = analysis.lines.iter().map(|line| seeming(line.score.expect())).enumerate();
        let chosen = seen.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index);
        // Even a beginner plays a mate in one.
        if analysis.score.mate() != Some(1) {
            analysis.lines[..=chosen].rotate_right(1);
        }
        analysis.lines.truncate(lines.max(1));
        analysis.score = analysis.lines[0].score;
        analysis
    }
}
