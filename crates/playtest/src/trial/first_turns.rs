//! The first turns that are worth playing out.

use aleator_base::Result;
use aleator_engine::Limits;
use aleator_engine::eval::Evaluator;
use aleator_engine::search::{SearchConfig, TranspositionTable, search};
use aleator_rules::{Effect, Game, Play, Roll, Variant};

/// How many are played out, and how many of those one roll may put forward.
const CANDIDATES: usize = 8;
const OF_ONE_ROLL: usize = 3;

pub(crate) struct FirstTurn {
    /// In SAN.
    pub moves: String,
    /// Whether it makes the opponent skip a turn.
    pub skips: bool,
    /// The rolls with which it can be played.
    pub rolls: Vec<Roll>,
    /// The game after it.
    pub game: Game,
}

impl FirstTurn {
    /// The turns that look best to a short search, whichever rolls they need.
    pub(super) fn likeliest(variant: Variant, evaluator: &Evaluator) -> Result<Vec<FirstTurn>> {
        let (start, table) = (Game::new(variant), TranspositionTable::smallest());
        let after = |roll: Roll, play: &Play| {
            let mut game = start.clone();
            game.play_moves(roll, play).map(|()| game)
        };
        let limits = Limits::default().with_depth(1).with_lines(OF_ONE_ROLL);
        let mut lines = Vec::new();
        for &roll in variant.rolls().iter().filter(|_| start.outcome().is_none()) {
            let config = SearchConfig::new(&table, evaluator);
            lines.extend(search(config, &start, Some(roll), &limits, &mut |_| {})?.lines);
        }
        lines.sort_by(|a, b| b.score.expect().total_cmp(&a.score.expect()));
        let mut found: Vec<FirstTurn> = Vec::new();
        for line in lines.iter().filter(|line| line.mv.is_some()) {
            let game = after(line.roll, &line.play())?;
            let is_same =
                |other: &Game| other.position().board().key() == game.position().board().key();
            if found.len() == CANDIDATES || found.iter().any(|known| is_same(&known.game)) {
                continue;
            }
            let allows = |&roll: &Roll| {
                let plays = start.position().plays(roll);
                plays.iter().any(|play| after(roll, play).is_ok_and(|other| is_same(&other)))
            };
            found.push(FirstTurn {
                moves: start.position().write_turn(Some(line.roll), &line.play()),
                skips: game.steps()[0].effect == Effect::Skip,
                rolls: variant.rolls().iter().copied().filter(allows).collect(),
                game,
            });
        }
        Ok(found)
    }

    /// The chance of a first throw that allows it.
    pub fn chance(&self) -> f64 {
        self.rolls.iter().map(|&roll| self.game.variant().chance(roll)).sum()
    }
}
