//! Three-dice games for money between ways of using the cube.
//!
//! Both players choose their turns alike and without regard to the cube. So a game is played once, to
//! its end, and any two ways of doubling are then tried on it, from either seat.

use aleator::{Color, Cube, CubeAction, Dice, Engine, Game, Stop, Variant};
use aleator_analysis::cube::{Equities, Forecaster};

/// A turn, with the mover's equities by a look one turn ahead and after the roll.
pub struct Turn {
    mover: Color,
    expected: Equities,
    rolled: Equities,
}

#[derive(Clone, Copy, Debug)]
pub enum Player {
    /// Follows the advice at depth 1.
    Advised,
    /// Doubles, redoubles and passes from these expected scores of the doubler's, in points, as the
    /// same look ahead gives them.
    Thresholds([u8; 3]),
}

impl Player {
    fn action(self, equities: Equities, cube: Cube) -> (bool, bool) {
        let (action, score) = (equities.action(cube), 50.0 * (equities.cubeless + 1.0));
        match self {
            Player::Advised => (action != CubeAction::NoDouble, action == CubeAction::DoublePass),
            Player::Thresholds(bars) => {
                (score >= bars[cube as usize].into(), score >= bars[2].into())
            }
        }
    }
}

pub fn games(seed: u64, count: usize) -> Vec<Vec<Turn>> {
    let start = Game::new(Variant::ThreeDice);
    let forecaster =
        Forecaster::new(&Engine::new(), start.position(), None, &Stop::default()).unwrap();
    let play = |number| {
        let (mut game, mut dice, mut turns) =
            (start.clone(), Dice::with_stream(seed, number), Vec::new());
        while game.outcome().is_none() {
            let (mover, forecast) =
                (game.position().turn(), forecaster.forecast(&game, 1).unwrap());
            let branch = forecast.throw(&mut dice);
            branch.play(&mut game).unwrap();
            turns.push(Turn { mover, expected: forecast.equities(), rolled: branch.equities });
        }
        turns
    };
    (0..count as u64).map(play).collect()
}

/// White's winnings. Each roll's luck averages to nothing, so `adjusted` for it they are as fair.
fn settle(turns: &[Turn], players: [Player; 2], adjusted: bool) -> f64 {
    let (mut stake, mut owner, mut luck, mut result) = (1.0, None, 0.0, 0.0);
    for &Turn { mover, expected, rolled } in turns {
        let sign = mover.pick(1.0, -1.0);
        if owner != Some(!mover) {
            let cube = if owner.is_some() { Cube::Mine } else { Cube::Centre };
            let [own, other] =
                [mover, !mover].map(|side| players[side.index()].action(expected, cube));
            if own.0 && other.1 {
                result = sign * stake;
                break;
            } else if own.0 {
                (stake, owner) = (2.0 * stake, Some(!mover));
            }
        }
        let worth = |it: Equities| {
            sign * stake
                * owner.map_or(it.centre, |side| if side == mover { it.mine } else { it.theirs })
        };
        luck += worth(rolled) - worth(expected);
        result = worth(rolled);
    }
    if adjusted { result - luck } else { result }
}

/// What `player` wins a game from `rival`, with its 95% margin.
pub fn winnings(games: &[Vec<Turn>], player: Player, rival: Player, adjusted: bool) -> (f64, f64) {
    let pair = |turns: &Vec<Turn>| {
        (settle(turns, [player, rival], adjusted) - settle(turns, [rival, player], adjusted)) / 2.0
    };
    let (results, count) = (Vec::from_iter(games.iter().map(pair)), games.len() as f64);
    let mean = results.iter().sum::<f64>() / count;
    let variance =
        results.iter().map(|result| (result - mean).powi(2)).sum::<f64>() / (count - 1.0);
    (mean, 1.96 * (variance / count).sqrt())
}

/// The thresholds that do best against the advice in these games, found one at a time.
pub fn best_thresholds(games: &[Vec<Turn>]) -> Player {
    let mut bars = [70, 72, 78];
    for which in (0..3).cycle().take(9) {
        let tried = (55..=90).map(|bar| {
            bars[which] = bar;
            (winnings(games, Player::Thresholds(bars), Player::Advised, true).0, bar)
        });
        let best = tried.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1;
        bars[which] = best;
    }
    Player::Thresholds(bars)
}
