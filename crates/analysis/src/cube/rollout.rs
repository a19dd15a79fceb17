//! Checking cube advice by playing the game out, with both players doubling by a look one turn ahead.

use aleator_base::{Result, Stop, refuse};
use aleator_engine::Engine;
use aleator_rules::{Dice, Game};

use super::forecast::Forecaster;
use super::{Cube, CubeAction, Equities, check};
use crate::Sample;
use crate::rollout::MAX_GAMES;

/// Games are played in batches of this size, and a batch that is stopped does not count.
const BATCH: u64 = 16;
/// So near a result, the guess at the equities is as good as playing on.
const DECIDED: f64 = 0.998;

/// What games that were played out make of a cube decision. Equities are in stakes, as those of
/// [`CubeAdvice`](super::CubeAdvice) are, and margins are 95%.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct CubeRollout {
    /// What the equities call for.
    pub action: CubeAction,
    /// The equity of rolling on.
    pub no_double: f64,
    /// Its margin.
    pub no_double_margin: f64,
    /// The equity of a double that is taken.
    pub take: f64,
    /// Its margin.
    pub take_margin: f64,
    /// How many games were played. Each serves for both equities, since they share its moves.
    pub games: u64,
}

impl CubeRollout {
    /// Plays so many `games` with the luck taken out, on the engine's threads, and tells `progress`
    /// how many are done. Gives `None` if `stop` is set before there are two.
    pub fn new(
        engine: &Engine,
        game: &Game,
        cube: Cube,
        (games, seed): (u64, u64),
        stop: &Stop,
        mut progress: impl FnMut(u64),
    ) -> Result<Option<CubeRollout>> {
        check(game)?;
        if !(2..=MAX_GAMES).contains(&games) {
            refuse!(Limit, "a rollout of the cube has from 2 to {MAX_GAMES} games, not {games}");
        }
        let forecaster = Forecaster::new(engine, game.position(), None, stop)?;
        let (mut done, mut samples) = (0, [Sample::default(); 2]);
        while done < games {
            let batch: Vec<u64> = (done..games.min(done + BATCH)).collect();
            let play = |&number: &u64| {
                play(&forecaster, game, cube, Dice::with_stream(seed, number), stop)
            };
            let played = engine.map(&batch, play).into_iter().collect::<Result<Vec<_>>>()?;
            if stop.is_stopped() {
                break;
            }
            for values in played {
                samples.iter_mut().zip(values).for_each(|(sample, value)| sample.add(value, 1.0));
            }
            done += batch.len() as u64;
            progress(done);
        }
        let [Some(no_double_margin), Some(take_margin)] = samples.map(|sample| sample.margin(0.0))
        else {
            return Ok(None);
        };
        let [no_double, take] = samples.map(|sample| sample.mean());
        let action = CubeAction::best(no_double, take);
        Ok(Some(CubeRollout {
            action,
            no_double,
            no_double_margin,
            take,
            take_margin,
            games: done,
        }))
    }
}

/// The money on one game, seen by the player to roll in the position that is rolled out.
struct Account {
    stake: f64,
    /// Whether that player owns the cube, or `None` while it is in the centre.
    owns: Option<bool>,
    /// The luck of the rolls so far, in money.
    luck: f64,
    /// The winnings, once a double has been passed.
    result: Option<f64>,
}

impl Account {
    /// What it is worth, if these are the equities of that player or else of the opponent.
    fn worth(&self, equities: Equities, are_own: bool) -> f64 {
        let own = if are_own { equities } else { equities.opposed() };
        self.stake * self.owns.map_or(own.centre, |owns| if owns { own.mine } else { own.theirs })
    }

    fn offer(&mut self, equities: Equities, is_own_turn: bool) {
        let cube = match self.owns {
            None => Cube::Centre,
            Some(owns) if owns == is_own_turn => Cube::Mine,
            Some(_) => return,
        };
        match equities.action(cube) {
            CubeAction::NoDouble => {}
            CubeAction::DoubleTake => {
                (self.stake, self.owns) = (2.0 * self.stake, Some(!is_own_turn))
            }
            CubeAction::DoublePass => {
                self.result = Some(if is_own_turn { self.stake } else { -self.stake })
            }
        }
    }
}

/// One game's winnings less its luck, without a double and with one that is taken.
fn play(
    forecaster: &Forecaster,
    start: &Game,
    cube: Cube,
    mut dice: Dice,
    stop: &Stop,
) -> Result<[f64; 2]> {
    let open = |stake, owns| Account { stake, owns, luck: 0.0, result: None };
    let mut accounts = [open(1.0, (cube == Cube::Mine).then_some(true)), open(2.0, Some(false))];
    let mut game = start.clone();
    while accounts.iter().any(|account| account.result.is_none()) && !stop.is_stopped() {
        let is_own_turn = game.position().turn() == start.position().turn();
        let is_first = game.steps().len() == start.steps().len();
        let forecast = forecaster.forecast(&game, 1)?;
        let (expected, branch) = (forecast.equities(), forecast.throw(&mut dice));
        branch.play(&mut game)?;
        let ends = branch.next.is_none() || branch.equities.cubeless.abs() > DECIDED;
        for account in accounts.iter_mut().filter(|account| account.result.is_none()) {
            if !is_first {
                account.offer(expected, is_own_turn);
            }
            if account.result.is_none() {
                let worth = account.worth(branch.equities, is_own_turn);
                account.luck += worth - account.worth(expected, is_own_turn);
                account.result = ends.then_some(worth);
            }
        }
    }
    Ok(accounts.map(|account| account.result.unwrap_or_default() - account.luck))
}
