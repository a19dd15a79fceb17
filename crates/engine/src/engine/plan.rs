//! The rest of a turn that has been searched, so that its later moves are played at once.

use std::time::Duration;

use aleator_rules::{Game, Position, Roll};

use crate::search::{Analysis, Limits, Line};

pub(super) struct Plan {
    /// Each position on the way, with the line from there.
    steps: Vec<(Position, Line)>,
    depth: u32,
    /// What the search was allowed.
    limits: Limits,
}

impl Plan {
    /// The plan that a search has made, if its best turn goes on after the first move.
    pub fn of(game: &Game, limits: &Limits, analysis: &Analysis) -> Option<Plan> {
        let (mut position, mut line) = (*game.position(), analysis.lines.first()?.clone());
        let mut steps = Vec::new();
        while line.play().len() > 1 {
            position = position.after_move(Some(line.roll), line.mv?, false);
            line.pv.remove(0);
            (line.roll, line.mv) = (line.pv[0].roll, line.pv[0].mv);
            steps.push((position, line.clone()));
        }
        (!steps.is_empty() && limits.turns.is_empty()).then(|| Plan {
            steps,
            depth: analysis.depth,
            limits: limits.clone(),
        })
    }

    /// The answer, if the game has followed the plan and no more is asked than the search gave.
    pub fn answer(&self, game: &Game, roll: Option<Roll>, limits: &Limits) -> Option<Analysis> {
        fn within<T: Ord>(asked: Option<T>, given: Option<T>) -> bool {
            asked.zip(given).is_some_and(|(asked, given)| asked <= given)
        }
        let (_, line) = self.steps.iter().find(|step| step.0 == *game.position())?;
        let plain = limits.lines <= 1 && limits.moves.is_empty() && limits.turns.is_empty();
        let covered = limits.clock.is_some()
            || limits.depth.is_some_and(|depth| depth > 0)
                && within(limits.depth, self.limits.depth)
            || within(limits.nodes, self.limits.nodes)
            || within(limits.time, self.limits.time);
        (plain && covered && roll.is_none_or(|roll| roll == line.roll)).then(|| Analysis {
            depth: self.depth,
            nodes: 0,
            time: Duration::ZERO,
            score: line.score,
            lines: vec![line.clone()],
            from_tables: line.from_tables,
            exact: line.exact,
        })
    }
}
