//! `go`: its limits, and running a task while `isready`, `stop`, `ponderhit` and `quit` are obeyed.

use aleator_base::{ErrorKind, Result, quoted, refuse};
use aleator_engine::play::Timer;
use aleator_engine::{Clock, Limits, MAX_DEPTH, MAX_MATE};
use aleator_rules::{Game, Move, Position, Roll, check_perft_depth, is_null_move};

use super::{UciSession, split_command};
use crate::message::{Go, Info, Reply, Task, Verb};
use crate::transport::{Reaction, Transport};

/// Runs `task` within `limits` and sends the reply that ends it. Under `infinite` and `ponder` the
/// client has to ask for that reply, however soon it was known.
pub(super) fn supervise<'a>(
    transport: &Transport,
    go: &Go,
    mut limits: Limits,
    task: impl FnOnce(&Limits) -> Result<Reply<'a>>,
) -> Result<()> {
    let (endless, goes_on) = (go.is_endless(), go.goes_on_after_hit());
    let react = move |line: &str| match split_command(line).verb {
        Some(Verb::IsReady) => Reaction::Answer(Some(Reply::ReadyOk.to_string())),
        Some(Verb::Stop | Verb::Quit) => Reaction::Interrupt,
        Some(Verb::PonderHit) if goes_on => Reaction::Release,
        Some(Verb::PonderHit) if endless => Reaction::Interrupt,
        _ => Reaction::Wait,
    };
    let watching = transport.watch(endless, &limits.stop, react);
    let reply = match limits.allowance().filter(|_| go.ponder) {
        Some(allowance) => {
            (limits.time, limits.clock) = (None, None);
            watching.after_release(allowance, || task(&limits))
        }
        None => task(&limits),
    }?;
    if go.infinite || go.ponder {
        watching.wait();
    }
    drop(watching);
    transport.send(reply);
    Ok(())
}

impl UciSession<'_> {
    pub(super) fn go(&mut self, arguments: &str) -> Result<()> {
        let go = Go::parse(arguments)?;
        self.pass_over(go.unknown.iter().map(String::as_str));
        let game = self.state.game_to_search()?;
        match (go.task, game.outcome()) {
            (Task::Mate(moves), _) if !(1..=MAX_MATE).contains(&moves) => {
                refuse!(Limit, "mate takes a number from 1 to {MAX_MATE}, not {moves}")
            }
            (Task::Perft(depth), _) => self.perft(&go, game.position(), depth),
            (_, Some(outcome)) => supervise(self.transport, &go, Limits::default(), |_| {
                self.transport.send(Info::of_outcome(outcome));
                Ok(Reply::NoBestMove)
            }),
            (Task::Mate(moves), None) => self.solve(&go, &game, moves),
            (Task::Rollout, None) => self.roll_out(&go, &game),
            (Task::Move | Task::Preroll, None) => self.search(&go, &game),
        }
    }

    /// UCI has unknown words ignored. Saying so shows up a slip of the keyboard.
    pub(super) fn pass_over<'a>(&self, words: impl IntoIterator<Item = &'a str>) {
        let words: Vec<_> = words.into_iter().collect();
        if !words.is_empty() {
            self.transport.send(Reply::Note(&format!("passed over {}", quoted(&words.join(" ")))));
        }
    }

    /// The limits, but for `searchmoves`.
    pub(super) fn limits(&self, go: &Go, game: &Game) -> Result<Limits> {
        let turn = game.position().turn();
        let [own, other] = [turn, !turn].map(|color| go.remaining[color.index()]);
        if own.is_none() && other.is_some() && !go.has_fixed_limit() {
            refuse!(Syntax, "{turn} is to move, but there is no {}", turn.pick("wtime", "btime"));
        }
        let (increment, moves_to_go) = (go.increment[turn.index()], go.moves_to_go);
        let timer =
            own.map(|remaining| Timer::showing(Clock { remaining, increment, moves_to_go }));
        let timed = timer.map(|timer| timer.limits(self.options.overhead)).unwrap_or_default();
        let depth = go.depth.map(|depth| depth.min(MAX_DEPTH));
        let (nodes, time, lines) = (go.nodes, go.move_time, self.options.lines);
        Ok(timed.with_depth(depth).with_nodes(nodes).with_time(time).with_lines(lines))
    }

    /// Reads `searchmoves`. A client that lets the engine throw cannot know the roll, so a move
    /// that only another roll allows is passed over, as is a word that is no move at all.
    pub(super) fn chosen_moves(
        &self,
        go: &Go,
        position: &Position,
        roll: Option<Roll>,
    ) -> Result<Vec<Move>> {
        if go.moves.is_empty() {
            return Ok(Vec::new());
        }
        if roll.is_none() {
            refuse!(Syntax, "searchmoves needs a roll");
        }
        let allowed = position.moves_for(roll);
        let (mut moves, mut unknown) = (Vec::new(), Vec::new());
        for word in go.moves.iter().filter(|word| !is_null_move(word)) {
            match position.read_move(roll, word).or_else(|_| position.read_move(None, word)) {
                Ok(mv) if allowed.contains(&mv) && !moves.contains(&mv) => moves.push(mv),
                Ok(_) => {}
                Err(error) if error.kind() == ErrorKind::Syntax => unknown.push(word.as_str()),
                Err(error) => return Err(error.at("searchmoves")),
            }
        }
        self.pass_over(unknown);
        if moves.is_empty() && !allowed.is_empty() {
            refuse!(Illegal, "searchmoves names no move that the roll allows");
        }
        Ok(moves)
    }

    fn perft(&self, go: &Go, position: &Position, depth: u32) -> Result<()> {
        check_perft_depth(depth)?;
        supervise(self.transport, go, Limits::default(), |limits| {
            let report = |token, count| self.transport.send(format_args!("{token}: {count}"));
            let total = position.perft_by_token(depth, &limits.stop, report)?;
            Ok(total.map(Reply::Counted).unwrap_or_else(|| {
                self.transport.send(Reply::Note("stopped before the count was known"));
                Reply::NoBestMove
            }))
        })
    }
}
