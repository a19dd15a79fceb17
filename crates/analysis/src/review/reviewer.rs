//! Asking the engine about each turn.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use aleator_base::{Result, refuse};
use aleator_engine::{Analysis, Engine, Limits};
use aleator_record::{Record, RollStyle, Turn};
use aleator_rules::{Color, Effect, Game, Move, Step};

use super::{MoveMark, Review, ReviewedTurn, earlier};
use crate::judgement::{Shortfall, before_roll};
use crate::{Explanation, luck_in};

/// A smaller loss would be shown as 0.0 points, and counts as none.
const LEAST_LOSS: f64 = 0.0005;
/// A search needs more than the 2 MB that a new thread is given.
const STACK: usize = 8 << 20;

/// A loss, or 0 for one that is too small to speak of.
pub(super) fn noticeable(loss: f64) -> f64 {
    if loss > LEAST_LOSS { loss } else { 0.0 }
}

impl Review {
    /// The megabytes of table for each thread of a review.
    #[doc(hidden)]
    pub const HASH: usize = 16;

    /// Enough to review a game in some seconds. No time is among them, so that a review comes out
    /// the same on every machine.
    pub fn default_limits() -> Limits {
        Limits::default().with_nodes(200_000)
    }

    /// Judges every turn, searching each position within `limits`, and tells `progress` how many
    /// turns are done and how many there are. Gives `None` if `limits.stop` is set before the end.
    ///
    /// It uses the engine's evaluation, tables and number of threads, at full strength. Unless a
    /// time is among the limits, it comes out the same on any number of threads.
    pub fn new(
        record: &Record,
        engine: &Engine,
        limits: &Limits,
        progress: impl FnMut(usize, usize),
    ) -> Result<Option<Review>> {
        let mut engines: Vec<_> = (0..engine.threads()).map(|_| engine.repeatable_copy()).collect();
        engines.iter_mut().try_for_each(|engine| engine.set_hash(Review::HASH))?;
        Review::with_engines(record, &mut engines, limits, progress)
    }

    /// The same, with the turns shared out among engines that each work on a thread of their own.
    /// Every turn is searched afresh, so their number makes no difference to the review.
    #[doc(hidden)]
    pub fn with_engines(
        record: &Record,
        engines: &mut [Engine],
        limits: &Limits,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Option<Review>> {
        let Some((own, others)) = engines.split_first_mut() else {
            refuse!(Limit, "a review needs an engine")
        };
        let turns = record.turns();
        let work = Work { game: &record.game, turns: &turns, limits, next: AtomicUsize::new(0) };
        let mut findings = thread::scope(|scope| -> Result<_> {
            // The share of a thread that cannot be started falls to the others.
            let helpers: Vec<_> = (others.iter_mut().take(turns.len()))
                .filter_map(|engine| {
                    let helper = thread::Builder::new().stack_size(STACK);
                    helper.spawn_scoped(scope, || work.share(engine, &mut |_| {})).ok()
                })
                .collect();
            let mut findings = work.share(own, &mut |done| progress(done, turns.len()))?;
            for helper in helpers {
                findings.extend(
                    helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?,
                );
            }
            Ok(findings)
        })?;
        if limits.stop.is_stopped() {
            return Ok(None);
        }
        progress(turns.len(), turns.len());
        findings.sort_by_key(|finding| finding.index);
        let roughness = own.roughness(record.game.variant());
        Ok(Some(Review { roughness, ..Review::of(record, turns, &findings) }))
    }

    /// `findings` are those for each turn that is no skip, and then for the last position.
    fn of(record: &Record, turns: Vec<Turn>, findings: &[Finding]) -> Review {
        let mut done = 0;
        let review = |turn: Turn| {
            let own = (!turn.is_skip()).then(|| findings[done].clone());
            done += usize::from(own.is_some());
            let Finding { better, loss, luck, unforced, with_skip, explanation, .. } =
                own.unwrap_or_default();
            let white_expect = findings[done].white_expect;
            let given_up = with_skip.map_or(0.0, |promised| promised - white_expect);
            let skip_loss = noticeable(turn.side().pick(given_up, -given_up));
            let (best_moves, loss) =
                (better.unwrap_or_else(|| turn.moves.clone()), loss + skip_loss);
            let mut reviewed = ReviewedTurn {
                turn,
                best: best_moves.first().copied(),
                best_moves,
                loss,
                skip_loss,
                luck,
                unforced,
                white_expect,
                rollout: None,
                explanation: None,
            };
            reviewed.explain(explanation);
            reviewed
        };
        Review {
            turns: turns.into_iter().map(review).collect(),
            record: earlier::cleared(record),
            start: findings[0].white_expect,
            end: findings[done].white_expect,
            roll_style: RollStyle::Letters,
            bottom: Color::White,
            roughness: None,
        }
    }
}

impl ReviewedTurn {
    /// Finds the reason for a loss that was measured in another way than by [`Review::new`]. `game`
    /// is as it stood before the turn's last roll.
    pub(super) fn explain_anew(
        &mut self,
        engine: &mut Engine,
        game: &Game,
        depth: u32,
    ) -> Result<()> {
        let mut of_move = None;
        if let Some((roll, best)) =
            self.turn.roll.zip(self.better()).filter(|_| self.move_mark().is_some())
        {
            let limits = Review::default_limits();
            // The search finishes a turn that the record has only begun.
            let begun = limits.clone().with_depth(1).among(vec![self.turn.moves.clone()]);
            let played = engine.search(game, Some(roll), &begun, |_| {})?.lines[0].play();
            let (best, cost) = (best.iter().copied().collect(), self.loss - self.skip_loss);
            let best_expect =
                self.turn.side().pick(self.white_expect, 1.0 - self.white_expect) + self.loss;
            let found = Shortfall { roll, best, played, best_expect, cost, depth };
            of_move = Some(Explanation::find(engine, game, &found, &limits)?);
        }
        self.explain(of_move);
        Ok(())
    }
}

/// What the searches of one turn show.
#[derive(Clone, Default)]
struct Finding {
    /// The turn's place in the game.
    index: usize,
    /// White's expected score before it.
    white_expect: f64,
    better: Option<Vec<Move>>,
    loss: f64,
    luck: f64,
    unforced: bool,
    /// White's expected score after it, had an overlooked skip been taken.
    with_skip: Option<f64>,
    /// Why the better turn is better, if the turn may get a mark.
    explanation: Option<Explanation>,
}

/// A game's turns and then its last position, which the engines take one at a time.
struct Work<'a> {
    game: &'a Game,
    turns: &'a [Turn],
    limits: &'a Limits,
    next: AtomicUsize,
}

impl Work<'_> {
    fn share(&self, engine: &mut Engine, progress: &mut dyn FnMut(usize)) -> Result<Vec<Finding>> {
        let (steps, limits) = (self.game.steps(), self.limits);
        let mut reviewer =
            Reviewer { engine, limits, game: Game::from_position(*self.game.start()) };
        let mut findings = Vec::new();
        loop {
            let index = self.next.fetch_add(1, Ordering::Relaxed);
            if index > self.turns.len() || limits.stop.is_stopped() {
                return Ok(findings);
            }
            progress(index);
            let turn = self.turns.get(index);
            if turn.is_some_and(Turn::is_skip) {
                continue;
            }
            let own = turn.map_or(steps.len()..steps.len(), |turn| turn.steps.clone());
            for step in &steps[reviewer.game.steps().len()..own.start] {
                reviewer.game.replay(step)?;
            }
            let finding = match turn {
                Some(_) => reviewer.turn(&steps[own])?,
                None => Finding { white_expect: reviewer.white_expect()?, ..Finding::default() },
            };
            findings.push(Finding { index, ..finding });
        }
    }
}

struct Reviewer<'a> {
    engine: &'a mut Engine,
    limits: &'a Limits,
    game: Game,
}

impl Reviewer<'_> {
    /// Every roll is valued before it is known which fell, so luck averages to exactly nothing.
    fn before_roll(&mut self) -> Result<(Analysis, f64)> {
        let analysis = before_roll(self.engine, &self.game, self.limits)?;
        let expect = analysis.score.expect();
        Ok((analysis, self.game.position().turn().pick(expect, 1.0 - expect)))
    }

    fn white_expect(&mut self) -> Result<f64> {
        match self.game.outcome() {
            Some(outcome) => Ok(outcome.points(Color::White)),
            None => Ok(self.before_roll()?.1),
        }
    }

    fn turn(&mut self, steps: &[Step]) -> Result<Finding> {
        let mut finding = Finding::default();
        for (index, step) in steps.iter().enumerate() {
            if index > 0 && step.before.is_mid_turn() {
                self.game.replay(step)?;
                continue;
            }
            self.game.play_on();
            let (analysis, white_expect) = self.before_roll()?;
            if index == 0 {
                finding.white_expect = white_expect;
            }
            if let Some(roll) = step.roll {
                finding.luck += luck_in(self.game.variant(), &analysis, roll);
                let played: Vec<Move> = steps[index..].iter().map_while(|step| step.mv).collect();
                if !played.is_empty() {
                    finding.unforced = step.before.first_plays(roll, 2).len() > 1;
                    let (turn, searched) = ((&self.game, roll), Some(analysis));
                    let found = Shortfall::find(self.engine, turn, &played, self.limits, searched)?;
                    found.map_or(Ok(()), |found| self.blame(&mut finding, step, &found))?;
                }
            }
            finding.with_skip = step.overlooks_skip().then(|| self.with_skip(step)).transpose()?;
            self.game.replay(step)?;
        }
        Ok(finding)
    }

    /// White's expected score after `step`, had the skip that it earned been taken.
    fn with_skip(&mut self, step: &Step) -> Result<f64> {
        let mut skipping = *step;
        skipping.effect = Effect::Skip;
        self.game.replay(&skipping)?;
        let expect = self.white_expect();
        self.game.undo();
        expect
    }

    fn blame(&mut self, finding: &mut Finding, step: &Step, found: &Shortfall) -> Result<()> {
        finding.loss = noticeable(found.cost);
        finding.better = (finding.loss > 0.0).then(|| found.best.to_vec());
        if MoveMark::of(finding.loss).is_some() || step.overlooks_skip() {
            finding.explanation =
                Some(Explanation::find(self.engine, &self.game, found, self.limits)?);
        }
        Ok(())
    }
}
