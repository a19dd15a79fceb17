//! The part of `analyse` that says whether to double.

use aleator_analysis::cube::{self, Cube, CubeAction, CubeAdvice, CubeRollout};
use aleator_engine::{Engine, Limits};
use aleator_rules::{Color, Game, Roll};
use serde::Serialize;

use crate::cli::common::{Screen, progress_bar, spinner};

#[derive(clap::Args)]
#[command(next_help_heading = "The doubling cube")]
pub(super) struct CubeArgs {
    /// Say whether to double before the roll, with the cube in the centre or the mover's: centre or mine
    #[arg(long, value_name = "PLACE", conflicts_with_all = ["roll", "candidates", "lines"])]
    cube: Option<Cube>,
    /// Check that advice by playing out this many games
    #[arg(long, value_name = "GAMES", requires = "cube", num_args = 0..=1, default_missing_value = "1000",
        value_parser = clap::value_parser!(u64).range(2..=aleator_analysis::rollout::MAX_GAMES))]
    rollout: Option<u64>,
    /// The seed of those games' dice
    #[arg(long, value_name = "N", default_value_t = 1, requires = "rollout")]
    seed: u64,
}

#[derive(Serialize)]
pub(super) struct CubeAnswer {
    #[serde(skip)]
    cube: Cube,
    #[serde(flatten)]
    advice: CubeAdvice,
    #[serde(skip_serializing_if = "Option::is_none")]
    rollout: Option<CubeRollout>,
}

impl CubeArgs {
    /// Makes way for the advice, if it is wanted: it comes before any roll that a record has for the
    /// position, and gets half the time.
    pub fn prepare(
        &self,
        game: &Game,
        roll: &mut Option<Roll>,
        limits: &mut Limits,
    ) -> anyhow::Result<()> {
        if self.cube.is_some() {
            cube::check(game)?;
            (*roll, limits.time) = (None, limits.time.map(|time| time / 2));
        }
        Ok(())
    }

    pub fn answer(
        &self,
        engine: &Engine,
        game: &Game,
        limits: &Limits,
    ) -> anyhow::Result<Option<CubeAnswer>> {
        let Some(cube) = self.cube else { return Ok(None) };
        let waiting = spinner("Looking ahead with the cube");
        let advice = CubeAdvice::new(engine, game, cube, limits)?;
        drop(waiting);
        let Some(games) = self.rollout else {
            return Ok(Some(CubeAnswer { cube, advice, rollout: None }));
        };
        let bar = progress_bar(games, "games");
        let rollout =
            CubeRollout::new(engine, game, cube, (games, self.seed), &limits.stop, |done| {
                bar.set_position(done)
            });
        bar.finish_and_clear();
        Ok(Some(CubeAnswer { cube, advice, rollout: rollout? }))
    }
}

impl CubeAnswer {
    pub fn text(&self, screen: Screen, mover: Color) -> String {
        let CubeAdvice { action, no_double, take, pass, .. } = self.advice;
        let place = match self.cube {
            Cube::Centre => "in the centre".to_owned(),
            Cube::Mine => format!("{mover}'s"),
        };
        let mut text =
            format!("The cube is {place}. Equities are {mover}'s expected winnings, in stakes.\n");
        let rolled = self.rollout.map(|it| format!("   Rolled out ({} games)", it.games));
        text += &screen.bold(&format!("{:14}{:>7}{}", "", "Equity", rolled.unwrap_or_default()));
        let rows = [
            (
                CubeAction::NoDouble,
                no_double,
                self.rollout.map(|it| (it.no_double, it.no_double_margin)),
            ),
            (CubeAction::DoubleTake, take, self.rollout.map(|it| (it.take, it.take_margin))),
            (CubeAction::DoublePass, pass, None),
        ];
        for (name, equity, rolled) in rows {
            let rolled = rolled.map(|(equity, margin)| format!("   {equity:+.3} ± {margin:.3}"));
            text += &format!("\n{name:14}{equity:+7.3}{}", rolled.unwrap_or_default());
        }
        text += &format!("\n{}\n", screen.bold(&action.advice(mover)));
        if self.advice.solved {
            text += "This ending has been solved with the cube.\n";
        }
        match self.rollout.filter(|rollout| rollout.action != action) {
            Some(rollout) => format!("{text}By the rollout: {}\n", rollout.action.advice(mover)),
            None => text,
        }
    }
}
