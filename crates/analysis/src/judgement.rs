//! What a turn cost. The review and the tutor both ask here, and so cannot disagree.

use aleator_base::Result;
use aleator_engine::search::turn_cost;
use aleator_engine::{Analysis, Engine, Limits};
use aleator_rules::{Game, Move, Play, Roll};

/// A turn that was played, beside a better one.
pub(crate) struct Shortfall {
    pub roll: Roll,
    pub best: Play,
    /// The turn as played, finished in the best way if it was only begun.
    pub played: Play,
    /// The mover's expected score after the better turn, and how much less it is after the other.
    pub best_expect: f64,
    pub cost: f64,
    /// How deep the two were searched.
    pub depth: u32,
}

/// A turn of several moves needs three searches, and two more if it is to be explained. So each gets only
/// one in so many of the nodes: that of every roll, that of the roll which fell, and that of two turns.
const EVERY_ROLL: u64 = 10;
const ONE_ROLL: u64 = 10;
const TWO_TURNS: u64 = 5;

fn share(limits: &Limits, game: &Game, parts: u64) -> Limits {
    let parts = if turn_cost(game.variant()) > 1 { parts } else { 1 };
    limits.clone().with_nodes(limits.nodes.map(|nodes| nodes.div_ceil(parts)))
}

/// Searches every roll, with no memory of earlier searches.
pub(crate) fn before_roll(engine: &mut Engine, game: &Game, limits: &Limits) -> Result<Analysis> {
    engine.new_game();
    engine.search(game, None, &share(limits, game, EVERY_ROLL), |_| {})
}

impl Shortfall {
    /// Compares `played` with the best turn, and gives `None` if that is no better. `searched` is
    /// what [`before_roll`] gave, if that was the engine's last search.
    pub fn find(
        engine: &mut Engine,
        (game, roll): (&Game, Roll),
        played: &[Move],
        limits: &Limits,
        searched: Option<Analysis>,
    ) -> Result<Option<Shortfall>> {
        let Analysis { lines, depth, .. } = match searched {
            // A roll's share of a search of them all is too small to choose among a hundred turns.
            _ if turn_cost(game.variant()) > 1 => {
                engine.new_game();
                engine.search(game, Some(roll), &share(limits, game, ONE_ROLL), |_| {})?
            }
            Some(searched) => searched,
            None => before_roll(engine, game, limits)?,
        };
        let Some(found) = lines.iter().find(|line| line.roll == roll).map(|line| line.moves())
        else {
            return Ok(None);
        };
        if found.starts_with(played) || game.position().is_same_turn(roll, &found, played) {
            return Ok(None);
        }
        // In that search, a turn that is not the best got only a bound.
        let depth = if turn_cost(game.variant()) > 1 { limits.depth } else { Some(depth.max(1)) };
        let both = share(limits, game, TWO_TURNS).with_depth(depth).with_lines(2);
        let both = both.among(vec![found.clone(), played.to_vec()]);
        let Analysis { lines, depth, .. } = engine.search(game, Some(roll), &both, |_| {})?;
        let line = |start: &[Move]| lines.iter().find(|line| line.moves().starts_with(start));
        let pair =
            line(&found).zip(line(played)).filter(|(best, played)| best.score > played.score);
        Ok(pair.map(|(best, played)| Shortfall {
            roll,
            best: best.play(),
            played: played.play(),
            best_expect: best.score.expect(),
            cost: best.score.expect() - played.score.expect(),
            depth,
        }))
    }
}
