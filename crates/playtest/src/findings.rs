//! All that a playtest has found out about one game.

use aleator_base::{Result, Stop};
use aleator_engine::playout::expectations;
use aleator_rules::{Game, Roll, Variant};

use crate::figure::Figure;
use crate::store::Learned;
use crate::tally::Tally;
use crate::trial::Trials;

pub(crate) struct Findings {
    pub variant: Variant,
    pub depth: u32,
    pub seed: u64,
    pub tally: Tally,
    /// For a game that is not built in.
    pub learned: Option<Learned>,
    /// The game whose network played, if there was no time to learn this one.
    pub lender: Option<Variant>,
    /// Best first.
    pub first_turns: Vec<Opening>,
    pub typical: Option<TypicalGame>,
}

/// A first turn, and what its player goes on to score.
pub(crate) struct Opening {
    pub moves: String,
    pub skips: bool,
    pub rolls: Vec<Roll>,
    pub chance: f64,
    pub score: Figure,
}

pub(crate) struct TypicalGame {
    pub game: Game,
    /// What White expected as it went on, by move number.
    pub course: Vec<(f64, f64)>,
}

impl Findings {
    /// Whether there are games enough for margins.
    pub fn suffices(tally: &Tally) -> bool {
        Figure::mean(&tally.white).is_some()
    }

    pub fn of(
        trials: &Trials,
        tally: Tally,
        learned: Option<Learned>,
        lender: Option<Variant>,
    ) -> Result<Findings> {
        let mut first_turns = Vec::new();
        for (place, turn) in trials.first_turns.iter().enumerate() {
            if let Some(score) = tally.first_turns.get(&place).and_then(Figure::mean) {
                let (moves, rolls) = (turn.moves.clone(), turn.rolls.clone());
                let score = Figure { value: score.value.clamp(0.0, 1.0), ..score };
                first_turns.push(Opening {
                    moves,
                    skips: turn.skips,
                    rolls,
                    chance: turn.chance(),
                    score,
                });
            }
        }
        first_turns.sort_by(|a, b| b.score.value.total_cmp(&a.score.value));
        let mut tester = trials.tester()?;
        let typical = tally.typical_game().map(|number| {
            let played = tester.whole_game(number, &Stop::default());
            let boards =
                played.turns.iter().map(|turn| &turn.board).chain([played.game.position().board()]);
            let times =
                boards.map(|board| f64::from(board.move_number) + board.turn().pick(0.0, 0.5));
            let course = times.zip(expectations(&played.turns, played.game.outcome())).collect();
            TypicalGame { course, game: played.game }
        });
        let Trials { variant, depth, seed, .. } = *trials;
        Ok(Findings { variant, depth, seed, tally, learned, lender, first_turns, typical })
    }

    pub fn white(&self) -> Option<Figure> {
        Figure::mean(&self.tally.white)
            .map(|white| Figure { value: white.value.clamp(0.0, 1.0), ..white })
    }

    /// The share of the games that ended in this way.
    pub fn ending(&self, word: &str) -> Option<Figure> {
        Figure::share(&self.tally.yeses(self.tally.endings.get(word).copied().unwrap_or(0.0)))
    }

    /// The Elo of each player on the ladder above the one that plays at random, who is left out.
    pub fn ladder(&self) -> Option<Vec<Figure>> {
        let mut height = Figure { value: 0.0, margin: 0.0 };
        let climb = |step| {
            height = height.plus(Figure::elo(step)?);
            Some(height)
        };
        self.tally.ladder.iter().map(climb).collect()
    }

    pub fn skill(&self) -> Option<Figure> {
        self.ladder()?.pop()
    }

    /// What each roll is worth above the average one, best first.
    pub fn rolls(&self) -> Vec<(Roll, Figure)> {
        let worth = |(place, &roll)| Some((roll, Figure::mean(self.tally.rolls.get(&place)?)?));
        let mut rolls: Vec<_> = self.variant.rolls().iter().enumerate().filter_map(worth).collect();
        rolls.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
        rolls
    }
}
