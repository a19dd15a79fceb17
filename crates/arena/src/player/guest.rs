//! An engine that knows the dice, this one included.

use std::time::{Duration, Instant};

use aleator_engine::options;
use aleator_protocol::{Command, PositionCommand};
use aleator_rules::{Dice, Position, Variant};

use super::connection::{Connection, Launch};
use super::response::Response;
use super::{ChosenMove, Failure, MoveRequest, Player};
use crate::spec::{NO_LIMIT, Spec};

/// How long an engine that is out of time has to obey `stop`, and so show that it has not hung.
const TIME_TO_STOP: Duration = Duration::from_secs(1);

pub(super) struct Guest<'a> {
    spec: &'a Spec,
    connection: Connection,
    variant: Variant,
    /// The usual start, which is sent by name.
    start: Position,
}

impl<'a> Guest<'a> {
    pub fn start(launch: Launch<'a>) -> Result<Guest<'a>, Failure> {
        let Launch { spec, variant, .. } = launch;
        let connection = Connection::open(&launch)?;
        if !spec.has_limit() && connection.uses_limits() {
            return Err(Failure::Fatal(anyhow::Error::msg(NO_LIMIT)));
        }
        Ok(Guest { spec, connection, variant, start: Position::start(variant) })
    }

    /// Searches against a time control, which the answer may overrun by the margin.
    fn search_within(
        &mut self,
        commands: &[Command],
        allowance: Duration,
    ) -> Result<Response, Failure> {
        let (margin, asked) = (self.spec.time_margin(), Instant::now());
        let response = match self.connection.search(commands, allowance + margin) {
            Err(silence @ Failure::Silent(_)) => {
                match self.connection.search(&[Command::Stop], TIME_TO_STOP) {
                    Err(Failure::Silent(_)) => return Err(silence),
                    stopped => stopped?,
                }
            }
            response => response?,
        };
        let taken = response.arrived.saturating_duration_since(asked);
        if taken > allowance + margin {
            let [taken, allowance, margin] = [taken, allowance, margin].map(|t| t.as_millis());
            let cause = format!("took {taken} ms, with {allowance} ms and a margin of {margin} ms");
            return Err(Failure::Late(cause));
        }
        Ok(response)
    }
}

impl Player for Guest<'_> {
    fn new_game(&mut self, _: Dice) -> Result<(), Failure> {
        self.connection.new_game()
    }

    fn choose(&mut self, request: &MoveRequest) -> Result<ChosenMove, Failure> {
        let start = request.game.start();
        let fen = (*start != self.start).then(|| start.to_string());
        let position = PositionCommand { fen: fen.as_deref(), tokens: request.tokens };
        let mut commands = vec![Command::Position(position)];
        commands.extend(self.variant.has_dice().then_some(Command::Roll(request.roll)));
        commands.push(Command::Go(request.go(self.spec)));

        let asked = Instant::now();
        let response = match request.timer() {
            Some(timer) => self.search_within(&commands, timer.remaining())?,
            None => self.connection.search(&commands, self.spec.patience())?,
        };
        let taken = response.arrived.saturating_duration_since(asked);
        let expect = response.main_lines().find_map(|line| line.expect);
        Ok(ChosenMove { mv: response.best_move(request.legal)?, charged: taken, taken, expect })
    }

    fn warnings(&self) -> Vec<String> {
        let mut warnings = self.connection.warnings(self.spec);
        if self.variant != Variant::ORTHODOX && self.connection.omits(options::VARIANT) {
            let option = options::VARIANT;
            warnings
                .push(format!("lists no {option}; an ordinary chess engine needs proto=orthodox"));
        }
        warnings
    }
}
