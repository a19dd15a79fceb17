//! An engine that knows the dice, this one included.

use std::fmt::Write;
use std::time::{Duration, Instant};

use super::process::Reply;
use super::session::{self, Session, Setup};
use super::{Choice, Failure, Player, Turn};
use crate::arena::clock::TimeControl;
use crate::arena::spec::Spec;
use crate::rules::{Dice, Position, Roll, Variant};

/// How long an engine that is out of time has to obey `stop`, and so show that it has not hung.
const TIME_TO_STOP: Duration = Duration::from_secs(1);

pub(super) struct Guest<'a> {
    spec: &'a Spec,
    session: Session,
    variant: Variant,
    /// The usual start, which is sent by name.
    start: Position,
}

impl<'a> Guest<'a> {
    pub fn start(setup: Setup<'a>) -> Result<Guest<'a>, Failure> {
        let Setup { spec, variant, .. } = setup;
        Ok(Guest {
            spec,
            session: Session::start(&setup)?,
            variant,
            start: Position::start(variant),
        })
    }

    fn commands(&self, turn: &Turn) -> String {
        let mut commands = match turn.game.start() {
            start if *start == self.start => "position startpos".to_owned(),
            start => format!("position fen {start}"),
        };
        if !turn.tokens.is_empty() {
            commands.extend([" moves", turn.tokens]);
        }
        if turn.roll != Roll::CERTAIN {
            let _ = write!(commands, "\nroll {}", turn.roll);
        }
        let _ = writeln!(commands, "\n{}", session::go(self.spec, turn));
        commands
    }

    /// Searches against a time control, which the answer may overrun by the margin.
    fn search_within(&mut self, commands: &str, allowance: Duration) -> Result<Reply, Failure> {
        let margin = self.spec.margin.or(self.spec.time.map(TimeControl::default_margin));
        let margin = margin.unwrap_or_default();
        let asked = Instant::now();
        let reply = match self.session.search(commands, allowance + margin) {
            Err(silence @ Failure::Silent(_)) => {
                match self.session.search("stop\n", TIME_TO_STOP) {
                    Err(Failure::Silent(_)) => return Err(silence),
                    stopped => stopped?,
                }
            }
            reply => reply?,
        };
        let taken = reply.arrived.saturating_duration_since(asked);
        if taken > allowance + margin {
            let [taken, allowance, margin] = [taken, allowance, margin].map(|t| t.as_millis());
            let cause = format!("took {taken} ms, with {allowance} ms and a margin of {margin} ms");
            return Err(Failure::Late(cause));
        }
        Ok(reply)
    }
}

impl Player for Guest<'_> {
    fn new_game(&mut self, _: Dice) -> Result<(), Failure> {
        self.session.new_game()
    }

    fn choose(&mut self, turn: &Turn) -> Result<Choice, Failure> {
        let commands = self.commands(turn);
        let asked = Instant::now();
        let reply = match turn.clock().allowance() {
            Some(allowance) => self.search_within(&commands, allowance)?,
            None => self.session.search(&commands, self.spec.patience())?,
        };
        let taken = reply.arrived.saturating_duration_since(asked);
        let expect =
            session::main_lines(&reply).find_map(|line| session::word_after(line, "expect"));
        let expect = expect.and_then(|text| text.parse().ok()).filter(|e| (0.0..=1.0).contains(e));
        Ok(Choice { mv: session::best_move(&reply, turn.legal)?, charged: taken, taken, expect })
    }

    fn doubts(&self) -> Vec<String> {
        let mut doubts = self.session.doubts(self.spec);
        if self.variant != Variant::Chess && self.session.omits("UCI_Variant") {
            doubts
                .push("lists no UCI_Variant; an ordinary chess engine needs proto=orthodox".into());
        }
        doubts
    }
}
