//! Asking the engine about each turn.

use std::time::Duration;

use super::{Review, ReviewedTurn};
use crate::board::{Color, Move};
use crate::engine::{Analysis, Engine, Limits};
use crate::error::Result;
use crate::game::{Effect, Game, Step};
use crate::record::{Record, Turn, replay_step};
use crate::rules::Roll;

/// Enough to review a game of a hundred turns in some seconds. The count of nodes normally ends a
/// search, so that a review comes out the same each time; the time is for a slow machine.
pub(crate) fn default_limits() -> Limits {
    Limits { nodes: Some(200_000), time: Some(Duration::from_millis(200)), ..Limits::default() }
}

/// Judges every turn, searching each position within `limits`, and tells `progress` how many turns
/// are done and how many there are. Gives `None` if `limits.stop` is set before the end.
pub(crate) fn review<'a>(
    record: &'a Record,
    engine: &mut Engine,
    limits: &Limits,
    mut progress: impl FnMut(usize, usize),
) -> Result<Option<Review<'a>>> {
    engine.new_game();
    let game = Game::from_position(*record.game.start());
    let mut judge = Judge { engine, limits, game, outlook: None };
    let start = judge.white_expect()?;
    let (steps, turns) = (record.game.steps(), record.turns());
    let (total, mut judged) = (turns.len(), Vec::new());
    for turn in turns {
        progress(judged.len(), total);
        judged.push(judge.turn(&steps[turn.steps.clone()], turn)?);
        if limits.stop.is_stopped() {
            return Ok(None);
        }
    }
    progress(total, total);
    Ok(Some(Review { record, turns: judged, start, end: judge.white_expect()? }))
}

struct Judge<'a> {
    engine: &'a mut Engine,
    limits: &'a Limits,
    game: Game,
    /// The search of the game's position before the roll, once it has been made.
    outlook: Option<Analysis>,
}

impl Judge<'_> {
    /// Every roll is valued before it is known which fell, so luck averages to exactly nothing.
    fn outlook(&mut self) -> Result<&Analysis> {
        let outlook = match self.outlook.take() {
            Some(outlook) => outlook,
            None => self.engine.search(&self.game, None, self.limits, |_| {})?,
        };
        Ok(self.outlook.insert(outlook))
    }

    fn white_expect(&mut self) -> Result<f64> {
        if let Some(outcome) = self.game.outcome() {
            return Ok(outcome.points(Color::White));
        }
        let expect = self.outlook()?.score.expect();
        Ok(self.game.position().turn().pick(expect, 1.0 - expect))
    }

    fn turn(&mut self, steps: &[Step], turn: Turn) -> Result<ReviewedTurn> {
        let (mut best, mut loss, mut luck, mut unforced) = (turn.mv, 0.0, 0.0, false);
        for step in steps {
            let outlook = self.outlook()?;
            if let Some(line) = outlook.lines.iter().find(|line| Some(line.roll) == step.roll) {
                luck += line.score.expect() - outlook.score.expect();
                let (roll, depth) = (line.roll, outlook.depth);
                if let Some((played, found)) = step.mv.zip(line.mv) {
                    unforced = step.before.legal_moves(roll).len() > 1;
                    loss = self.shortfall(roll, depth, played, found)?;
                    best = Some(if loss > 0.0 { found } else { played });
                }
            }
            let promised = turn.skip_overlooked.then(|| self.with_skip(step)).transpose()?;
            replay_step(&mut self.game, step)?;
            self.outlook = None;
            if let Some(promised) = promised {
                let given_up = promised - self.white_expect()?;
                loss += turn.side().pick(given_up, -given_up).max(0.0);
            }
        }
        Ok(ReviewedTurn { turn, best, loss, luck, unforced, white_expect: self.white_expect()? })
    }

    /// White's expected score after `step`, had the skip that it earned been taken.
    fn with_skip(&mut self, step: &Step) -> Result<f64> {
        let mut game = self.game.clone();
        replay_step(&mut game, &Step { effect: Effect::Skip, ..*step })?;
        Judge { engine: self.engine, limits: self.limits, game, outlook: None }.white_expect()
    }

    /// How much worse `played` is than `found`, when the two are searched alike.
    fn shortfall(&mut self, roll: Roll, depth: u32, played: Move, found: Move) -> Result<f64> {
        if played == found {
            return Ok(0.0);
        }
        let moves = vec![found, played];
        let limits = Limits { depth: Some(depth), moves, lines: 2, ..self.limits.clone() };
        let lines = self.engine.search(&self.game, Some(roll), &limits, |_| {})?.lines;
        Ok(match &lines[..] {
            [first, second] if first.mv == Some(found) => {
                first.score.expect() - second.score.expect()
            }
            _ => 0.0,
        })
    }
}
