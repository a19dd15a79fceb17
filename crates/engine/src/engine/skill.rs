//! Weaker play. A weak level looks less far ahead and misjudges each move a little, so it mostly
//! plays near-best moves and now and then overlooks something. It has no hand in the dice.

use aleator_rules::{Dice, Game};

use crate::search::{Analysis, Limits};

pub const MAX_SKILL: u8 = 10;

/// For levels 1 to 9: the turns looked ahead, and the spread of misjudgement in log-odds.
const LEVELS: [(u32, f64); 9] =
    [(1, 1.2), (1, 0.7), (1, 0.45), (1, 0.3), (1, 0.2), (1, 0.13), (1, 0.08), (1, 0.03), (2, 0.01)];

/// The spreads where a turn has several moves. Among a hundred turns a small error is enough, and
/// each of these levels looks one turn ahead.
const MULTI_MOVE_SPREADS: [f64; 9] = [1.0, 0.52, 0.38, 0.28, 0.205, 0.155, 0.115, 0.08, 0.03];

/// A level below the highest, counted from 0.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Handicap(usize);

impl Handicap {
    /// `None` at full strength.
    pub fn of(level: u8) -> Option<Handicap> {
        (level < MAX_SKILL).then(|| Handicap(usize::from(level) - 1))
    }

    fn depth_and_spread(self, game: &Game) -> (u32, f64) {
        match game.variant().rules().set.move_per_die {
            true => (1, MULTI_MOVE_SPREADS[self.0]),
            false => LEVELS[self.0],
        }
    }

    /// The search that ranks every move as far as this level sees.
    pub fn limits(self, game: &Game, asked: &Limits) -> Limits {
        let most = self.depth_and_spread(game).0;
        let depth = Some(asked.depth.map_or(most, |depth| depth.min(most)));
        Limits { depth, lines: usize::MAX, ..asked.clone() }
    }

    /// Puts first the move that looks best to this level. The errors follow from the position and
    /// the length of the game, so that a game can be played again exactly.
    pub fn misjudge(self, game: &Game, lines: usize, mut analysis: Analysis) -> Analysis {
        let mut errors =
            Dice::with_stream(game.position().board().key(), game.steps().len() as u64);
        let spread = self.depth_and_spread(game).1;
        let mut seeming = |expect: f64| {
            let gumbel = -(-errors.fraction().max(1e-12).ln()).ln();
            ((expect + 0.002) / (1.002 - expect)).ln() + spread * gumbel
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
