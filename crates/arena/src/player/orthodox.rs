//! An ordinary chess engine, given its best shot at a game that it does not know.
//!
//! It searches the ordinary moves that the roll allows. A move that it cannot name, a spell or one
//! that earns a skip, is valued by a short search of the position that follows. Where a king can be
//! taken, it takes one if it can, and leaves its own attacked only if the roll gives it no choice.

use std::time::{Duration, Instant};

use aleator_engine::eval::handmade::gain;
use aleator_protocol::{Command, Go, PositionCommand, UciScore};
use aleator_rules::{Dice, Effect, Game, Move, Position, Variant};

use super::connection::{Connection, Launch};
use super::response::Response;
use super::stand_in::{MAX_ODD_NODES, StandIn, is_odd};
use super::{ChosenMove, Failure, MoveRequest, Player};

/// The depth for the position after a move that the engine cannot name.
const PROBE_DEPTH: u32 = 5;
/// A queen is there for the taking, so only an engine that obeys `searchmoves` plays one of these.
const OBEDIENCE_TEST: (&str, [&str; 2]) =
    ("6k1/5pp1/7p/3q4/4P3/8/5PPP/3R2K1 w - - 0 30", ["h2h3", "g2g3"]);

/// Centipawns for the side to move, or near [`MATE`] a mate, less one for each ply on the way.
type Merit = i64;
const MATE: Merit = 1 << 40;

/// A move, and its value if the engine gave one.
type Valued = (Move, Option<Merit>);

pub(super) struct Orthodox<'a> {
    launch: Launch<'a>,
    connection: Connection,
    obeys_searchmoves: bool,
    /// Takes the odd positions for the rest of a game in which the engine died on one.
    stand_in: Option<StandIn>,
}

/// A legal move and where it leads.
struct Successor {
    mv: Move,
    after: Position,
    /// Whether ordinary chess has this move, with the same result.
    nameable: bool,
}

/// One search that the engine is asked for.
struct Question<'a> {
    position: Position,
    /// An earlier position, and the moves that lead from it.
    history: (Position, String),
    go: Go,
    /// The moves to choose from; none if only the value is wanted.
    moves: &'a [Move],
    /// The most that the search may take, and what it should.
    time: Option<[Duration; 2]>,
}

impl<'a> Orthodox<'a> {
    pub fn start(launch: Launch<'a>) -> Result<Orthodox<'a>, Failure> {
        let mut connection = Connection::open(&launch)?;
        let (fen, moves) = OBEDIENCE_TEST;
        let position = Command::Position(PositionCommand { fen: Some(fen), tokens: "" });
        let go = Go { depth: Some(2), moves: moves.map(String::from).into(), ..Go::default() };
        let response = connection.search(&[position, Command::Go(go)], launch.spec.patience())?;
        let offered: Vec<_> = moves.iter().filter_map(|mv| mv.parse().ok()).collect();
        let obeys_searchmoves = response.best_move(&offered).is_ok();
        Ok(Orthodox { launch, connection, obeys_searchmoves, stand_in: None })
    }

    /// The best move, and the time of the part that runs on the clock.
    fn best(&mut self, request: &MoveRequest) -> Result<(Move, Duration), Failure> {
        let successors = successors(request);
        if let [only] = &successors[..] {
            return Ok((only.mv, Duration::ZERO));
        }
        let wins = |successor: &&Successor| {
            successor.after.has_lost_king() || successor.after.is_checkmate()
        };
        if let Some(win) = successors.iter().find(wins) {
            return Ok((win.mv, Duration::ZERO));
        }
        // No ordinary engine can be asked about a position whose mover could take the king.
        let safe = successors.iter().filter(|successor| !successor.after.board().exposes_king());
        let (nameable, others): (Vec<_>, Vec<_>) = safe.partition(|s| s.nameable);
        if nameable.is_empty() && others.is_empty() {
            return Ok((least_risky(request, &successors), Duration::ZERO));
        }
        let asked = Instant::now();
        let mut best = self.search_among(request, &nameable)?;
        if best.is_none() {
            let (go, time) = self.share_of_limits(request, nameable.len());
            best = self.try_each(request, &nameable, None, &go, time)?;
        }
        let charged = asked.elapsed();

        let probe = Go { depth: Some(PROBE_DEPTH), ..Go::default() };
        if let Some((mv, None)) = best.filter(|_| !others.is_empty()) {
            // A search cut very short may give no score to compare the other moves with.
            let chosen: Vec<_> = nameable.iter().copied().filter(|s| s.mv == mv).collect();
            best = self.try_each(request, &chosen, None, &probe, None)?;
        }
        let best = self.try_each(request, &others, best, &probe, None)?;
        Ok((best.map_or(request.legal[0], |best| best.0), charged))
    }

    /// The engine's choice in one search, if it can be held to these moves.
    fn search_among(
        &mut self,
        request: &MoveRequest,
        successors: &[&Successor],
    ) -> Result<Option<Valued>, Failure> {
        if successors.is_empty() {
            return Ok(None);
        }
        let position = as_chess(request.game.position());
        let moves: Vec<Move> = successors.iter().map(|successor| successor.mv).collect();
        let mut go = request.go(self.launch.spec);
        if self.obeys_searchmoves {
            go.moves = moves.iter().map(Move::to_string).collect();
        } else if moves.len() < position.moves_for(None).len() {
            return Ok(None);
        }
        let time = request.timer().map(|timer| timer.remaining()).zip(time_to_spend(request));
        let (history, time) = (history(request.game), time.map(<[_; 2]>::from));
        let (mv, value) = self.ask(&Question { position, history, go, moves: &moves, time })?;
        Ok(mv.filter(|mv| moves.contains(mv)).map(|mv| (mv, value)))
    }

    /// The limits for each of `count` positions one move on, which together match those of a move.
    fn share_of_limits(&self, request: &MoveRequest, count: usize) -> (Go, Option<Duration>) {
        let (spec, count) = (self.launch.spec, count.max(1) as u32);
        let time = time_to_spend(request).map(|time| (time / count).max(Duration::from_millis(1)));
        let depth = spec.depth.map(|depth| (depth - 1).max(1));
        let nodes = spec.nodes.map(|nodes| nodes.div_ceil(count.into()));
        (Go { depth, nodes, move_time: time, ..Go::default() }, time)
    }

    /// Values each move by a search of the position after it. A tie goes to the earlier one.
    fn try_each(
        &mut self,
        request: &MoveRequest,
        successors: &[&Successor],
        mut best: Option<Valued>,
        go: &Go,
        time: Option<Duration>,
    ) -> Result<Option<Valued>, Failure> {
        for successor in successors {
            let position = as_chess(&successor.after);
            // Some engines cannot cope with a position that has no move.
            let value = if position.movable().is_empty() {
                Some(if position.in_check() { -MATE } else { 0 })
            } else {
                let nodes = go.nodes.or(is_odd(&position).then_some(MAX_ODD_NODES));
                let (history, go) = ((position, String::new()), Go { nodes, ..go.clone() });
                let time = time.map(|time| [time; 2]);
                self.ask(&Question { position, history, go, moves: &[], time })?.1
            };
            let moves_again = position.turn() == request.game.position().turn();
            let value = value.map(|value| a_ply_earlier(if moves_again { value } else { -value }));
            if best.is_none_or(|best| value > best.1) {
                best = Some((successor.mv, value));
            }
        }
        Ok(best)
    }

    /// An engine need not survive a position that chess cannot reach. If it does not, it is
    /// started again at no cost to it.
    fn ask(&mut self, question: &Question) -> Result<(Option<Move>, Option<Merit>), Failure> {
        let odd = is_odd(&question.position);
        if let Some(stand_in) = self.stand_in.as_mut().filter(|_| odd) {
            let time = question.time.map(|[_, usual]| usual);
            let found = stand_in.search(question.position, question.moves, time);
            let (mv, score) = found.map_err(|error| Failure::Fatal(error.into()))?;
            return Ok((mv, Some(value_of(score))));
        }
        match self.ask_engine(question) {
            Err(Failure::Fault(cause) | Failure::Silent(cause)) if odd => {
                let note = format!("{cause} in {}, which chess cannot reach", question.position);
                self.launch.log.write('#', &note);
                self.connection = Connection::open(&self.launch)?;
                self.stand_in = Some(StandIn::new(self.launch.stop.clone()));
                self.ask(question)
            }
            answer => answer,
        }
    }

    /// Any move of ordinary chess is a fair answer, even one that was not offered.
    fn ask_engine(
        &mut self,
        question: &Question,
    ) -> Result<(Option<Move>, Option<Merit>), Failure> {
        let (fen, tokens) = (question.history.0.to_string(), &question.history.1);
        let position = Command::Position(PositionCommand { fen: Some(&fen), tokens });
        let limit = question.time.unwrap_or_default()[0] + self.launch.spec.patience();
        let response =
            self.connection.search(&[position, Command::Go(question.go.clone())], limit)?;
        let wanted = !question.moves.is_empty();
        let mv = wanted.then(|| response.best_move(&question.position.moves_for(None)));
        Ok((mv.transpose()?, value_in(&response)))
    }
}

impl Player for Orthodox<'_> {
    fn new_game(&mut self, _: Dice) -> Result<(), Failure> {
        self.stand_in = None;
        self.connection.new_game()
    }

    fn choose(&mut self, request: &MoveRequest) -> Result<ChosenMove, Failure> {
        let asked = Instant::now();
        let (mv, charged) = self.best(request)?;
        Ok(ChosenMove { mv, charged, taken: asked.elapsed(), expect: None })
    }

    fn warnings(&self) -> Vec<String> {
        let mut warnings = self.connection.warnings(self.launch.spec);
        if !self.obeys_searchmoves && self.launch.variant != Variant::ORTHODOX {
            let cause =
                "ignores searchmoves, so each move is tried by itself, with a share of the limit";
            warnings.push(cause.to_owned());
        }
        warnings
    }
}

/// What our own engine would give to the move.
fn time_to_spend(request: &MoveRequest) -> Option<Duration> {
    request.timer()?.limits(Duration::ZERO).allowance()
}

fn successors(request: &MoveRequest) -> Vec<Successor> {
    let position = request.game.position();
    let ordinary = chess_moves(position);
    let roll = position.variant().index_of(request.roll);
    let allowed = position.rules().choices(position.board()).into_iter();
    (allowed.filter(|choice| roll.as_ref().is_ok_and(|&roll| choice.rolls.contains(roll))))
        .map(|choice| Successor {
            mv: choice.mv,
            after: position.after_move(None, choice.mv, choice.again),
            nameable: !choice.again && ordinary.contains(&choice.mv),
        })
        .collect()
}

/// Of moves that all leave the king to be taken, the one that the fewest rolls punish, and then the greediest.
fn least_risky(request: &MoveRequest, successors: &[Successor]) -> Move {
    let board = request.game.position().board();
    let risk = |it: &Successor| (it.after.king_capture_chance(), -gain(board, it.mv));
    let risks = successors.iter().map(|successor| (risk(successor), successor.mv));
    let least = risks.reduce(|least, next| if next.0 < least.0 { next } else { least });
    least.map_or(request.legal[0], |least| least.1)
}

/// The moves that ordinary chess has here. It has none if the mover attacks the other king.
fn chess_moves(position: &Position) -> Vec<Move> {
    if position.board().exposes_king() { Vec::new() } else { as_chess(position).moves_for(None) }
}

/// The position with check, and without its reserves and failed rolls, as far as its FEN and moves go.
fn as_chess(position: &Position) -> Position {
    let mut board = *position.board();
    board.failed_rolls = 0;
    board.settle(board.turn(), board.castling(), board.en_passant());
    Position::new(Variant::ORTHODOX, board)
}

/// The last run of ordinary quiet moves and the position before it, so that the engine can see
/// repetitions coming.
fn history(game: &Game) -> (Position, String) {
    let mut start = game.position();
    let mut moves = Vec::new();
    for step in game.steps().iter().rev().filter(|step| step.effect != Effect::Reroll) {
        let Some(mv) = step.mv.filter(|_| step.effect == Effect::Move) else { break };
        if start.board().halfmove_clock == 0 || !chess_moves(&step.before).contains(&mv) {
            break;
        }
        start = &step.before;
        moves.push(mv.to_string());
    }
    moves.reverse();
    (as_chess(start), moves.join(" "))
}

/// The last exact score of a search, or failing that the last bound.
fn value_in(response: &Response) -> Option<Merit> {
    let exact = response.main_lines().filter(|line| !line.is_bound);
    exact.chain(response.main_lines()).find_map(|line| line.score).map(value_of)
}

fn value_of(score: UciScore) -> Merit {
    match score {
        UciScore::Centipawns(centipawns) => centipawns.into(),
        UciScore::Mate(moves) => mate_in(moves),
    }
}

/// The value of UCI's `score mate`, which counts moves and is not above 0 for the loser.
fn mate_in(moves: i32) -> Merit {
    let plies = 2 * Merit::from(moves);
    if moves > 0 { MATE - (plies - 1) } else { -MATE - plies }
}

fn a_ply_earlier(value: Merit) -> Merit {
    if value.abs() > MATE / 2 { value - value.signum() } else { value }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mate_found_after_a_move_ranks_with_one_found_before_it() {
        assert_eq!(a_ply_earlier(-mate_in(0)), mate_in(1));
        assert_eq!(a_ply_earlier(-mate_in(-2)), mate_in(3));
        assert_eq!(a_ply_earlier(-mate_in(2)), mate_in(-2));
        // After a skip the mover mates with the next move: sooner than any mate in two.
        assert!((mate_in(2) + 1..mate_in(1)).contains(&a_ply_earlier(mate_in(1))));
        assert!(mate_in(-9) > mate_in(-1) && mate_in(-9) < i32::MIN.into());
    }

    #[test]
    fn the_history_reaches_back_to_the_last_thing_that_chess_lacks() {
        let command = |variant, tokens: &str| {
            let mut game = Game::new(variant);
            game.play_all(tokens.split(' ')).unwrap();
            let (start, moves) = history(&game);
            format!("position fen {start} moves {moves}")
        };
        assert_eq!(
            command(Variant::SixSpells, "2:d1c3 6:g8f6 6:g1f3"),
            "position fen rnbqkbnr/pppppppp/8/8/8/2Q5/PPPPPPPP/RNB1KBNR b KQkq - 1 1 moves g8f6 g1f3"
        );
        assert_eq!(
            command(Variant::Diced, "22:g1f3 21:f3g1"),
            "position fen rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 1 2 moves f3g1"
        );
    }
}
