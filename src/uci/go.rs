//! `go`: searching, solving and counting, while `isready`, `stop` and `quit` are still obeyed.

use std::time::Instant;

use super::{UciSession, verb_of};
use crate::board::Move;
use crate::engine::{self, Analysis, Clock, Limits, MAX_DEPTH, MAX_MATE, Score, Solution, Stop};
use crate::error::{Result, refuse};
use crate::game::Game;
use crate::notation::is_null_move;
use crate::play::Timer;
use crate::protocol::{Go, Info, InfoScore, Reaction, Reply, Task, Transport, Verb, Watching};
use crate::rules::{Position, Roll, Token, check_perft_depth};

fn react(line: &str) -> Reaction {
    match verb_of(line) {
        Some(Verb::IsReady) => Reaction::Answer(Some("readyok".to_owned())),
        Some(Verb::Stop | Verb::Quit) => Reaction::Interrupt,
        _ => Reaction::Wait,
    }
}

fn watch<'a>(transport: &'a Transport, go: &Go, stop: &Stop) -> Watching<'a> {
    let stop = stop.clone();
    transport.watch(go.is_endless(), move || stop.stop(), react)
}

/// Ends a `go`. Under `infinite` the client has to ask for the answer, however soon it was known.
fn answer(transport: &Transport, go: &Go, watching: Watching, reply: Reply) {
    if go.infinite {
        watching.wait();
    }
    drop(watching);
    transport.send(reply);
}

impl UciSession<'_> {
    pub(super) fn go(&mut self, arguments: &str) -> Result<()> {
        let go = Go::parse(arguments)?;
        let over = self.state.game()?.outcome().is_some();
        match go.task {
            Task::Mate(moves) if !(1..=MAX_MATE).contains(&moves) => {
                refuse!(Limit, "mate takes a number from 1 to {MAX_MATE}, not {moves}")
            }
            Task::Perft(depth) => check_perft_depth(depth).and_then(|()| self.perft(&go, depth)),
            _ if over => {
                let watching = watch(self.transport, &go, &Stop::default());
                answer(self.transport, &go, watching, Reply::NoBestMove);
                Ok(())
            }
            Task::Mate(moves) => self.solve(&go, moves),
            Task::Move | Task::Preroll => self.search(&go),
        }
    }

    fn search(&mut self, go: &Go) -> Result<()> {
        let mut limits = self.limits(go)?;
        let roll = if go.task == Task::Move { Some(self.roll_or_throw()?) } else { None };
        let (transport, game) = (self.transport, self.state.game()?);
        limits.moves = chosen_moves(game.position(), roll, &go.moves)?;

        let watching = watch(transport, go, &limits.stop);
        let (ranked, mut told) = (limits.lines > 1, None);
        let mut tell = |analysis: &Analysis| {
            let state = Some((analysis.depth, analysis.nodes));
            if std::mem::replace(&mut told, state) != state {
                transport.send(report(analysis, roll.is_none(), ranked));
            }
        };
        // A table of all the rolls is long, so it comes once, unless there is no end to wait for.
        let progress = roll.is_some() || go.is_endless();
        let analysis = self.engine.search(game, roll, &limits, |analysis| {
            if progress {
                tell(analysis);
            }
        })?;
        tell(&analysis);
        let best = roll.and(analysis.lines.first()).map(|line| Reply::BestMove(line.mv));
        answer(transport, go, watching, best.unwrap_or(Reply::NoBestMove));
        Ok(())
    }

    fn roll_or_throw(&mut self) -> Result<Roll> {
        if let Some(roll) = self.state.roll()? {
            return Ok(roll);
        }
        let roll = self.state.throw()?;
        self.transport.send(Reply::Note(&Reply::Rolled(roll).to_string()));
        Ok(roll)
    }

    fn limits(&self, go: &Go) -> Result<Limits> {
        let turn = self.state.game()?.position().turn();
        let [own, other] = [turn, !turn].map(|color| go.remaining[color.index()]);
        if own.is_none() && other.is_some() {
            refuse!(Syntax, "{turn} is to move, but there is no {}", turn.pick("wtime", "btime"));
        }
        let (increment, moves_to_go) = (go.increment[turn.index()], go.moves_to_go);
        let timer =
            own.map(|remaining| Timer::showing(Clock { remaining, increment, moves_to_go }));
        let timed = timer.map(|timer| timer.limits(self.options.overhead)).unwrap_or_default();
        let depth = go.depth.map(|depth| depth.min(MAX_DEPTH));
        let (nodes, time, lines) = (go.nodes, go.move_time, self.options.lines);
        Ok(Limits { depth, nodes, time, lines, ..timed })
    }

    fn solve(&mut self, go: &Go, moves: u32) -> Result<()> {
        let (game, roll) = (self.state.game()?, self.state.roll()?);
        let (position, stop, started) = (game.position(), Stop::default(), Instant::now());
        let watching = watch(self.transport, go, &stop);
        let work = || deepen(position, roll, moves, &stop);
        let solved = go.move_time.map_or_else(work, |limit| watching.within(limit, work))?;

        let winning = solved.iter().filter(|(_, solution)| solution.chance() > 0.0);
        let key = winning.flat_map(|(_, solution)| &solution.keys).next().map(|key| key.mv);
        let best = match (roll, key) {
            (None, _) => None,
            (Some(roll), Some(mv)) => Some(Token { roll, mv: Some(mv) }),
            // No move wins in time, or none was found before the stop. The client still needs one.
            (Some(roll), None) => {
                let limits = Limits { depth: Some(1), ..Limits::default() };
                let analysis = self.engine.search(game, Some(roll), &limits, |_| {})?;
                analysis.lines.first().map(|line| Token { roll, mv: line.mv })
            }
        };
        match solved.filter(|(depth, solution)| *depth == moves || is_certain(solution)) {
            Some((moves, solution)) => {
                self.transport.send(Reply::Info(proof(
                    game,
                    moves,
                    &solution,
                    started,
                    best.as_slice(),
                )));
            }
            None => self.transport.send(Reply::Note("stopped before the chance was known")),
        }
        answer(
            self.transport,
            go,
            watching,
            best.map_or(Reply::NoBestMove, |t| Reply::BestMove(t.mv)),
        );
        Ok(())
    }

    fn perft(&self, go: &Go, depth: u32) -> Result<()> {
        let (transport, position) = (self.transport, self.state.game()?.position());
        let stop = Stop::default();
        let watching = watch(transport, go, &stop);
        let report = |token, count| transport.send(format_args!("{token}: {count}"));
        let total = position.perft_by_token(depth, stop.flag(), report)?;
        drop(watching);
        match total {
            Some(total) => transport.send(format_args!("\nNodes searched: {total}")),
            None => {
                transport.send(Reply::Note("stopped before the count was known"));
                transport.send(Reply::NoBestMove);
            }
        }
        Ok(())
    }
}

/// Reads `searchmoves`. A client that lets the engine throw cannot know the roll, so a move that
/// only another roll allows is passed over.
fn chosen_moves(position: &Position, roll: Option<Roll>, words: &[String]) -> Result<Vec<Move>> {
    if words.is_empty() {
        return Ok(Vec::new());
    }
    let allowed = position.moves_for(roll);
    let mut moves = Vec::new();
    for word in words.iter().filter(|word| !is_null_move(word)) {
        let read = position.read_move(roll, word).or_else(|_| position.read_move(None, word));
        let mv = read.map_err(|error| error.at("searchmoves"))?;
        if allowed.contains(&mv) && !moves.contains(&mv) {
            moves.push(mv);
        }
    }
    if moves.is_empty() && !allowed.is_empty() {
        refuse!(Illegal, "searchmoves names no move that the roll allows");
    }
    Ok(moves)
}

fn is_certain(solution: &Solution) -> bool {
    solution.fraction() == "1"
}

/// Solves for ever more moves, so that a certain win is found at its shortest and a stopped search
/// has a move to give. Gives the last number of moves that was finished, with its solution.
fn deepen(
    position: &Position,
    roll: Option<Roll>,
    moves: u32,
    stop: &Stop,
) -> Result<Option<(u32, Solution)>> {
    let mut last: Option<(u32, Solution)> = None;
    for depth in 1..=moves {
        let solved = engine::solve(position, roll, position.turn(), depth, stop)?;
        let Some(mut solution) = solved else { break };
        solution.nodes += last.map_or(0, |(_, shorter)| shorter.nodes);
        let certain = is_certain(&solution);
        last = Some((depth, solution));
        if certain {
            break;
        }
    }
    Ok(last)
}

fn proof<'a>(
    game: &Game,
    moves: u32,
    solution: &Solution,
    started: Instant,
    pv: &'a [Token],
) -> Info<'a> {
    let mate = (is_certain(solution) && !game.may_be_drawn_within(2 * moves - 1)).then_some(moves);
    Info {
        depth: 2 * moves,
        rank: None,
        roll: None,
        score: InfoScore::Exact { win_chance: solution.chance(), mate },
        nodes: solution.nodes,
        time: started.elapsed(),
        pv,
    }
}

/// The `info` lines for one state of the search.
fn report(analysis: &Analysis, preroll: bool, ranked: bool) -> String {
    let info = |score: Score| Info {
        depth: analysis.depth,
        rank: None,
        roll: None,
        score: InfoScore::Estimate {
            expect: score.expect(),
            centipawns: score.centipawns(),
            mate: score.mate(),
        },
        nodes: analysis.nodes,
        time: analysis.time,
        pv: &[],
    };
    let lines = analysis.lines.iter().zip(1..).map(|(line, rank)| Info {
        rank: (ranked && !preroll).then_some(rank),
        roll: preroll.then_some(line.roll),
        pv: &line.pv,
        ..info(line.score)
    });
    let whole = preroll.then(|| info(analysis.score));
    lines.chain(whole).map(|info| info.to_string()).collect::<Vec<_>>().join("\n")
}
