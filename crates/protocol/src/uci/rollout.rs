//! `go rollout`: values with margins, from games played out.

use std::time::{Duration, Instant};

use aleator_analysis::rollout::{MAX_GAMES, RolledMove, Rollout, RolloutOptions, rollout};
use aleator_base::Result;
use aleator_rules::{Game, Position, Roll};

use super::UciSession;
use super::go::supervise;
use crate::message::{Go, Reply, RolloutInfo};

/// The least time between two reports of progress.
const REPORT_INTERVAL: Duration = Duration::from_millis(500);

impl UciSession<'_> {
    pub(super) fn roll_out(&mut self, go: &Go, game: &Game) -> Result<()> {
        let (roll, transport) = (self.state.roll()?, self.transport);
        let candidates = self.chosen_moves(go, game.position(), roll)?;
        let limits = self.limits(go, game)?;
        self.warn_if_rough(game.variant());
        // The usual margin would end a rollout that is meant to use its time, or to go on.
        let runs_on = go.infinite || go.ponder && limits.allowance().is_some();
        supervise(transport, go, limits, |limits| {
            let games = go.games.into_iter().chain(limits.nodes).min();
            let games = games.map(|games| games.clamp(1, MAX_GAMES));
            let mut options = RolloutOptions::default();
            options.candidates = candidates;
            options.games = games.or(runs_on.then_some(MAX_GAMES));
            options.margin = go.margin;
            options.time = limits.allowance();
            options.stop = limits.stop.clone();
            options.seed = go.seed.unwrap_or(options.seed);
            options.cutoff = go.depth;
            let started = Instant::now();
            let mut next_report = started;
            let found = rollout(&self.engine, game, roll, &options, |found| {
                if Instant::now() >= next_report {
                    next_report = Instant::now() + REPORT_INTERVAL;
                    transport.send(report(game.position(), roll, found, started.elapsed()));
                }
            })?;
            transport.send(report(game.position(), roll, &found, started.elapsed()));
            let best =
                found.moves.first().map(|best| Reply::BestMove { mv: best.mv, ponder: None });
            Ok(best.unwrap_or(Reply::NoBestMove))
        })
    }
}

/// A line for each candidate, or before the roll one for the position.
fn report(position: &Position, roll: Option<Roll>, found: &Rollout, time: Duration) -> String {
    let Some(roll) = roll else {
        let Rollout { expect, margin, games, .. } = *found;
        return RolloutInfo { expect, margin, games, time, candidate: None, pv: &[] }.to_string();
    };
    let lines = found.moves.iter().zip(1..).map(|(rolled, rank)| {
        let RolledMove { expect, margin, games, .. } = *rolled;
        let pv = &position.tokens(roll, &rolled.moves);
        RolloutInfo { expect, margin, games, time, candidate: Some((rank, rolled)), pv }.to_string()
    });
    lines.collect::<Vec<_>>().join("\n")
}
