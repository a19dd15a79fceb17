//! `go` for a move or for every roll, and `eval`.

use aleator_base::Result;
use aleator_engine::Analysis;
use aleator_rules::{Game, Roll, Token};

use super::UciSession;
use super::go::supervise;
use crate::message::{Go, Info, Reply, Task};

impl UciSession<'_> {
    pub(super) fn evaluate(&mut self) -> Result<()> {
        self.warn_if_rough(self.state.game()?.variant());
        let game = self.state.game()?;
        self.transport.send(match game.outcome() {
            Some(outcome) => Info::of_outcome(outcome),
            None => Info::unsearched(self.engine.evaluate(game.position())?.into()),
        });
        Ok(())
    }

    pub(super) fn search(&mut self, go: &Go, game: &Game) -> Result<()> {
        let mut limits = self.limits(go, game)?;
        self.warn_if_rough(game.variant());
        let roll = if go.task == Task::Move { Some(self.roll_or_throw()?) } else { None };
        limits.moves = self.chosen_moves(go, game.position(), roll)?;
        if roll.is_none() {
            // Dice that are left are a roll, whose other turns do not belong in a table of rolls.
            limits.lines = 1;
        }
        let transport = self.transport;
        let mut played = None;
        supervise(transport, go, limits, |limits| {
            let mut told = None;
            let mut tell = |analysis: &Analysis| {
                let state = Some((analysis.depth, analysis.nodes));
                if std::mem::replace(&mut told, state) != state {
                    transport.send(report(analysis, roll.is_none(), limits.lines > 1));
                }
            };
            // A table of all the rolls is long, so it comes once, unless there is no end to wait for.
            let progress = roll.is_some() || go.is_endless();
            let analysis = self.engine.search(game, roll, limits, |analysis| {
                if progress {
                    tell(analysis);
                }
            })?;
            tell(&analysis);
            let Some(best) = roll.and(analysis.lines.first()) else { return Ok(Reply::NoBestMove) };
            // With dice, the opponent's move depends on a roll that has not fallen.
            let guesses = self.options.pondering && !game.variant().has_dice();
            let ponder = best.pv.get(1).filter(|_| guesses).and_then(|token| token.mv);
            played = Some(Token { roll: best.roll, mv: best.mv });
            Ok(Reply::BestMove { mv: best.mv, ponder })
        })?;
        if let Some(token) = played.filter(|_| self.options.pondering && game.variant().has_dice())
        {
            self.ponder(game.clone(), token);
        }
        Ok(())
    }

    /// Thinks in silence on all the opponent's rolls after `token`, until there is more to do.
    fn ponder(&mut self, mut game: Game, token: Token) {
        let mover = game.position().turn();
        if game.play(token).is_ok() && game.position().turn() != mover {
            self.transport.while_idle(|stop| self.engine.ponder(&game, None, stop));
        }
    }

    fn roll_or_throw(&mut self) -> Result<Roll> {
        if let Some(roll) = self.state.roll()? {
            return Ok(roll);
        }
        let roll = self.state.throw()?;
        self.transport.send(Reply::Note(&Reply::Rolled(roll).to_string()));
        Ok(roll)
    }
}

/// The `info` lines for one state of the search.
fn report(analysis: &Analysis, preroll: bool, ranked: bool) -> String {
    let Analysis { depth, nodes, time, score, exact, .. } = *analysis;
    let whole = Info { depth, nodes, time, exact, ..Info::unsearched(score.into()) };
    let lines = analysis.lines.iter().zip(1..).map(|(line, rank)| Info {
        rank: (ranked && !preroll).then_some(rank),
        roll: preroll.then_some(line.roll),
        score: line.score.into(),
        exact: line.exact,
        pv: &line.pv,
        ..whole
    });
    let lines = lines.chain(preroll.then_some(whole));
    lines.map(|info| info.to_string()).collect::<Vec<_>>().join("\n")
}
