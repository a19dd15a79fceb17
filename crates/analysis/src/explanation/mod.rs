//! Why a turn was wrong, in one sentence of counted facts.
//!
//! `aftermath` lists what every roll can do after the turn and after the better one, `fact` counts
//! things over those rolls, and `contrast` picks the fact whose rolls carry the cost. The search only
//! chooses among facts: what the sentence says follows from the rules alone.

mod aftermath;
mod contrast;
mod fact;
mod kind;

use std::fmt;

use aleator_base::Result;
use aleator_engine::{Engine, Limits};
use aleator_rules::{Color, Game, Move, Play, Position, Roll, Token};

use self::aftermath::{Aftermath, Deeds};
use self::contrast::{Branch, Contrast};
pub use self::kind::MistakeKind;
use crate::judgement::Shortfall;

/// Why a turn was worse than the best. It displays as its sentence.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The kind of mistake.
    pub kind: MistakeKind,
    /// One sentence, such as "It leaves White's king to be taken on 91 rolls in 216 (42%), and the
    /// better turn on 12 (6%)." It does not name the better turn's moves.
    pub why: String,
    /// The rolls that the sentence counts after either turn: the opponent's, or the mover's own
    /// next ones. They account for half the cost or more. There are none if the reason needs no roll, as a missed mate does not.
    pub rolls: Vec<Roll>,
    /// What the opponent can now do, if that is the reason.
    pub threat: Option<Threat>,
}

/// The opponent's reply to a mistake, with one of the rolls that allow it. It displays as
/// `(QBP) e6 Qh4 Qxe1`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Threat {
    /// The position after the mistake.
    pub position: Position,
    /// The roll.
    pub roll: Roll,
    /// The moves.
    pub moves: Vec<Move>,
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.why)
    }
}

impl fmt::Display for Threat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let variant = self.position.variant();
        if variant.has_dice() {
            write!(f, "({}) ", variant.write_roll(self.roll))?;
        }
        f.write_str(&self.position.write_turn(Some(self.roll), &self.moves))
    }
}

/// What a player calls a turn in this game.
pub(crate) fn noun(position: &Position) -> &'static str {
    if position.variant().moves_per_turn() > 1 { "turn" } else { "move" }
}

impl Explanation {
    pub(crate) fn plain(kind: MistakeKind, why: String) -> Explanation {
        Explanation { kind, why, rolls: Vec::new(), threat: None }
    }

    pub(crate) fn of_overlooked_skip(mover: Color) -> Explanation {
        let why = format!("The move earned a skip, but {} was allowed to play.", !mover);
        Explanation::plain(MistakeKind::OverlookedSkip, why)
    }

    /// Explains a turn in `game`, by searching what follows it and the better one as far as they
    /// were searched to find its cost, within `limits`.
    pub(crate) fn find(
        engine: &mut Engine,
        game: &Game,
        shortfall: &Shortfall,
        limits: &Limits,
    ) -> Result<Explanation> {
        let (before, &Shortfall { roll, best, played, cost, depth, .. }) =
            (game.position(), shortfall);
        let (mover, turn) = (before.turn(), noun(before));
        let limits = &limits.clone().with_depth(depth.saturating_sub(1).max(1));
        let after = |play: Play| -> Result<Game> {
            let mut game = game.clone();
            game.play_moves(roll, &play).map(|()| game)
        };
        let (after_played, after_best) = (after(played)?, after(best)?);
        if let Some(ending) = Explanation::of_ending(before, &after_played, &after_best) {
            return Ok(ending);
        }
        let mut branch = |play: Play, game: &Game| -> Result<Branch> {
            let after = Aftermath::new(engine, game, mover, limits)?;
            Ok(Branch { play, deeds: Deeds::of(before, roll, &play), after })
        };
        let (played, best) = (branch(played, &after_played)?, branch(best, &after_best)?);
        let skips = |game: &Game| game.position().turn() == mover;
        if skips(&after_best) && !skips(&after_played) {
            let mut unskipped = game.clone();
            unskipped.play_without_skip(Token { roll, mv: Some(best.play[0]) })?;
            let without = match unskipped.outcome() {
                Some(outcome) => outcome.points(mover),
                None => 1.0 - engine.search(&unskipped, None, limits, |_| {})?.score.expect(),
            };
            if 2.0 * (best.after.value - without) >= cost {
                let why = format!(
                    "The better {turn} makes {} skip a turn, and this one does not.",
                    !mover
                );
                return Ok(Explanation::plain(MistakeKind::MissedSkip, why));
            }
        }
        let mut contrast = Contrast { before, played, best, cost, is_ahead: false };
        let mut found = contrast.explanation();
        // A search of one turn knows nothing of the next but what the network guesses.
        if found.is_none()
            && depth > 1
            && !skips(&after_played)
            && !skips(&after_best)
            && let Some(played) = contrast.played.after.next_turn(engine, &after_played, limits)?
            && let Some(best) = contrast.best.after.next_turn(engine, &after_best, limits)?
        {
            (contrast.played.after, contrast.best.after, contrast.is_ahead) = (played, best, true);
            found = contrast.explanation();
        }
        let why = "No simple reason accounts for half the cost.";
        Ok(found.unwrap_or_else(|| Explanation::plain(MistakeKind::Positional, why.to_owned())))
    }

    /// The reason, if either turn ends the game.
    fn of_ending(before: &Position, played: &Game, best: &Game) -> Option<Explanation> {
        let turn = noun(before);
        let (kind, why) = match (played.outcome(), best.outcome()) {
            (_, Some(_)) if best.position().has_lost_king() => {
                (MistakeKind::MissedKing, format!("The better {turn} takes the king."))
            }
            (_, Some(outcome)) if outcome.winner.is_some() => {
                (MistakeKind::MissedCheck, format!("The better {turn} mates."))
            }
            (Some(outcome), _) => (
                MistakeKind::MisjudgedDraw,
                format!("It draws the game at once ({}).", outcome.reason),
            ),
            (_, Some(outcome)) => (
                MistakeKind::MisjudgedDraw,
                format!("The better {turn} draws the game at once ({}).", outcome.reason),
            ),
            (None, None) => return None,
        };
        Some(Explanation::plain(kind, why))
    }
}
