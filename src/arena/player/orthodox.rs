//! An ordinary chess engine, given its best shot at a game that it does not know.
//!
//! It searches the ordinary moves that the roll allows. A move that it cannot name, a spell or one
//! that earns a skip, is valued by a short search of the position that follows.

use std::fmt::Write;
use std::time::{Duration, Instant};

use super::process::Reply;
use super::session::{self, Session, Setup};
use super::{Choice, Failure, Player, Turn};
use crate::board::{Color, Move, Piece};
use crate::engine::{Engine, Limits};
use crate::game::{Effect, Game};
use crate::rules::{Dice, Position, Roll, Variant};

/// The `go` for the position after a move that the engine cannot name.
const PROBE: &str = "go depth 5";
/// How deep our own chess search looks, in a position that the engine cannot survive.
const STAND_IN_DEPTH: u32 = 3;

/// Centipawns for the side to move, or near [`MATE`] a mate, less one for each ply on the way.
type Value = i64;
const MATE: Value = 1 << 40;

pub(super) struct Orthodox<'a> {
    setup: Setup<'a>,
    session: Session,
    /// Takes the odd positions for the rest of a game in which the engine died on one.
    stand_in: Option<Engine>,
}

/// A legal move and where it leads.
struct Candidate {
    mv: Move,
    after: Position,
    /// Whether ordinary chess has this move, with the same result.
    nameable: bool,
}

/// One search that the engine is asked for.
struct Question<'a> {
    position: Position,
    /// The commands that set the position and start the search.
    commands: String,
    /// The moves to choose from; none if only the value is wanted.
    moves: &'a [Move],
    time: Duration,
}

impl<'a> Orthodox<'a> {
    pub fn start(setup: Setup<'a>) -> Result<Orthodox<'a>, Failure> {
        Ok(Orthodox { session: Session::start(&setup)?, setup, stand_in: None })
    }

    /// The best move, and the time of the one search that runs on the clock.
    fn best(&mut self, turn: &Turn) -> Result<(Move, Duration), Failure> {
        let candidates = candidates(turn);
        if let [only] = &candidates[..] {
            return Ok((only.mv, Duration::ZERO));
        }
        if let Some(mate) = candidates.iter().find(|candidate| candidate.after.is_checkmate()) {
            return Ok((mate.mv, Duration::ZERO));
        }
        let asked = Instant::now();
        let mut best = self.best_nameable(turn, &candidates)?;
        let charged = asked.elapsed();
        for candidate in candidates.iter().filter(|candidate| !candidate.nameable) {
            let value = self.probe(turn, candidate)?;
            if best.is_none_or(|best| value > best.1) {
                best = Some((candidate.mv, value));
            }
        }
        Ok((best.map_or(turn.legal[0], |best| best.0), charged))
    }

    fn best_nameable(
        &mut self,
        turn: &Turn,
        candidates: &[Candidate],
    ) -> Result<Option<(Move, Option<Value>)>, Failure> {
        let moves: Vec<Move> = candidates.iter().filter(|c| c.nameable).map(|c| c.mv).collect();
        if moves.is_empty() {
            return Ok(None);
        }
        let go = session::go(self.setup.spec, turn);
        let mut commands = format!("{}\n{go} searchmoves", position_command(turn.game));
        for mv in &moves {
            let _ = write!(commands, " {mv}");
        }
        commands.push('\n');
        let position = as_chess(turn.game.position());
        let time = turn.clock().allowance().unwrap_or_default();
        let (mv, mut value) = self.ask(&Question { position, commands, moves: &moves, time })?;
        let Some(chosen) = candidates.iter().find(|candidate| Some(candidate.mv) == mv) else {
            return Ok(None);
        };
        if value.is_none() && moves.len() < candidates.len() {
            // A search cut very short may give no score to compare the other moves with.
            value = self.probe(turn, chosen)?;
        }
        Ok(Some((chosen.mv, value)))
    }

    /// A move's value for its player, from the position after it.
    fn probe(&mut self, turn: &Turn, candidate: &Candidate) -> Result<Option<Value>, Failure> {
        let position = as_chess(&candidate.after);
        // Some engines cannot cope with a position that has no move.
        let value = if position.movable().is_empty() {
            Some(if position.in_check() { -MATE } else { 0 })
        } else {
            let commands = format!("position fen {position}\n{PROBE}\n");
            self.ask(&Question { position, commands, moves: &[], time: Duration::ZERO })?.1
        };
        let moves_again = position.turn() == turn.game.position().turn();
        Ok(value.map(|value| a_ply_earlier(if moves_again { value } else { -value })))
    }

    /// An engine need not survive a position that chess cannot reach. If it does not, it is
    /// started again at no cost to it.
    fn ask(&mut self, question: &Question) -> Result<(Option<Move>, Option<Value>), Failure> {
        let odd = is_odd(&question.position);
        if let Some(stand_in) = self.stand_in.as_mut().filter(|_| odd) {
            return ask_stand_in(stand_in, question).map_err(|error| Failure::Fatal(error.into()));
        }
        match self.ask_engine(question) {
            Err(Failure::Fault(cause) | Failure::Silent(cause)) if odd => {
                let note = format!("{cause} in {}, which chess cannot reach", question.position);
                self.setup.log.write('#', &note);
                self.session = Session::start(&self.setup)?;
                self.stand_in = Some(Engine::new());
                self.ask(question)
            }
            answer => answer,
        }
    }

    fn ask_engine(
        &mut self,
        question: &Question,
    ) -> Result<(Option<Move>, Option<Value>), Failure> {
        let limit = question.time + self.setup.spec.patience();
        let reply = self.session.search(&question.commands, limit)?;
        let mv = (!question.moves.is_empty()).then(|| session::best_move(&reply, question.moves));
        Ok((mv.transpose()?, value_in(&reply)))
    }
}

impl Player for Orthodox<'_> {
    fn new_game(&mut self, _: Dice) -> Result<(), Failure> {
        self.stand_in = None;
        self.session.new_game()
    }

    fn choose(&mut self, turn: &Turn) -> Result<Choice, Failure> {
        let asked = Instant::now();
        let (mv, charged) = self.best(turn)?;
        Ok(Choice { mv, charged, taken: asked.elapsed(), expect: None })
    }

    fn doubts(&self) -> Vec<String> {
        self.session.doubts(self.setup.spec)
    }
}

fn candidates(turn: &Turn) -> Vec<Candidate> {
    let position = turn.game.position();
    let ordinary = as_chess(position).moves_for(None);
    let roll = position.variant.index_of(turn.roll);
    let allowed = position.choices().into_iter();
    (allowed.filter(|choice| roll.as_ref().is_ok_and(|&roll| choice.rolls.contains(roll))))
        .map(|choice| Candidate {
            mv: choice.mv,
            after: position.after(choice.mv, choice.again),
            nameable: !choice.again && ordinary.contains(&choice.mv),
        })
        .collect()
}

/// The position without its reserves and failed rolls, as far as its FEN and moves go.
fn as_chess(position: &Position) -> Position {
    let mut board = position.board;
    board.failed_rolls = 0;
    Position { variant: Variant::Chess, board }
}

/// Sets the game's position with the last run of ordinary quiet moves, so that the engine can see
/// repetitions coming.
fn position_command(game: &Game) -> String {
    let mut start = game.position();
    let mut moves = Vec::new();
    for step in game.steps().iter().rev().filter(|step| step.effect != Effect::Reroll) {
        let Some(mv) = step.mv.filter(|_| step.effect == Effect::Move) else { break };
        if start.board.halfmove_clock == 0 || !as_chess(&step.before).moves_for(None).contains(&mv)
        {
            break;
        }
        start = &step.before;
        moves.push(mv);
    }
    let mut command = format!("position fen {}", as_chess(start));
    command += if moves.is_empty() { "" } else { " moves" };
    for mv in moves.iter().rev() {
        let _ = write!(command, " {mv}");
    }
    command
}

/// Whether the men or the checks are more than ordinary chess can produce.
fn is_odd(position: &Position) -> bool {
    let board = &position.board;
    let overmanned = |color| {
        let count = |piece| board.of(color, piece).len();
        let bishops = board.of(color, Piece::Bishop).into_iter();
        let light =
            bishops.filter(|square| (square.file() + square.rank()) % 2 == 1).count() as u32;
        let promoted = count(Piece::Queen).saturating_sub(1)
            + count(Piece::Rook).saturating_sub(2)
            + count(Piece::Knight).saturating_sub(2)
            + light.saturating_sub(1)
            + (count(Piece::Bishop) - light).saturating_sub(1);
        count(Piece::Pawn) + promoted > 8
    };
    // Spells give double checks that no ordinary move could; they are not told from the others.
    Color::ALL.into_iter().any(overmanned) || board.checkers().len() > 1
}

fn ask_stand_in(
    engine: &mut Engine,
    question: &Question,
) -> crate::error::Result<(Option<Move>, Option<Value>)> {
    let game = Game::from_position(question.position);
    if game.outcome().is_some() {
        return Ok((question.moves.first().copied(), Some(0)));
    }
    let limits =
        Limits { depth: Some(STAND_IN_DEPTH), moves: question.moves.to_vec(), ..Limits::default() };
    let analysis = engine.search(&game, Some(Roll::CERTAIN), &limits, |_| {})?;
    let value = analysis.score.mate().map_or(analysis.score.centipawns().into(), mate_in);
    Ok((analysis.lines.first().and_then(|line| line.mv), Some(value)))
}

/// The last exact score of a search, or failing that the last bound.
fn value_in(reply: &Reply) -> Option<Value> {
    let exact = session::main_lines(reply).filter(|line| !line.contains("bound"));
    exact.chain(session::main_lines(reply)).find_map(|line| {
        let unit = session::word_after(line, "score")?;
        let number: i32 = session::word_after(line, unit)?.parse().ok()?;
        Some(if unit == "mate" { mate_in(number) } else { number.into() })
    })
}

/// The value of UCI's `score mate`, which counts moves and is not above 0 for the loser.
fn mate_in(moves: i32) -> Value {
    let plies = 2 * Value::from(moves);
    if moves > 0 { MATE - (plies - 1) } else { -MATE - plies }
}

fn a_ply_earlier(value: Value) -> Value {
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
            position_command(&game)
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

    #[test]
    fn only_what_chess_cannot_reach_is_odd() {
        let odd = |fen| is_odd(&Position::from_fen(Variant::Chess, fen).unwrap());
        assert!(!odd("rnbqkbnr/pppppppp/8/8/8/Q7/1PPPPPPP/RNBQKBNR w"));
        assert!(odd("rnbqkbnr/pppppppp/8/8/8/Q7/PPPPPPPP/RNBQKBNR w"));
        assert!(odd("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w"));
        assert!(odd("4k3/8/8/8/8/B7/PPPPPPPP/2B1K3 w"));
    }
}
