//! What follows a turn, roll by roll: all that each roll can do, and what the search does with it.

use std::collections::HashMap;

use aleator_base::Result;
use aleator_engine::search::{SearchConfig, TranspositionTable, roll_values};
use aleator_engine::{Engine, Limits};
use aleator_rules::{Bitboard, Color, Game, Move, Piece, Play, Position, Roll, Sequel, Square};

use crate::judgement::before_roll;

/// A roll with this many turns is not counted through. Only a board full of queens has one.
const MAX_TURNS: usize = 20_000;

/// In pawns. Nothing is traded for a king.
pub(super) fn worth(piece: Piece) -> u32 {
    [1, 3, 3, 5, 9, 100][piece.index()]
}

/// What a turn does. Men are known by the squares on which they stood before it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Deeds {
    pub taken: Bitboard,
    /// The same, unless a man that captured is left attacked and is worth as much as they are.
    pub won: Bitboard,
    /// The material that it wins, in pawns.
    pub gain: u32,
    pub promotes: bool,
    pub moves: usize,
    /// If it gives check, in how many of their ways the dice allow an answer.
    pub escapes: Option<u32>,
    /// The opponent's men that it leaves under threat, and the mover's own.
    pub threatens: Bitboard,
    pub threatened: Bitboard,
}

impl Deeds {
    pub fn of(before: &Position, roll: Roll, moves: &[Move]) -> Deeds {
        let (side, after) = (before.turn(), before.after(Some(roll), moves, false));
        let (old, new) = (before.board(), after.board());
        let taken = old.side(!side) & !new.side(!side);
        let is_attacked = |at| new.attackers(at, !side, new.occupied()).any();
        let steps = before.along(Some(roll), moves).enumerate();
        let captures = steps.filter(|(_, (position, _, mv))| position.victim(*mv).is_some());
        let capturers = captures.map(|(n, (.., mv))| moves[n + 1..].iter().fold(mv.to(), moved));
        let price =
            || capturers.filter(|&at| is_attacked(at)).map(|at| worth(new.occupant(at))).max();
        let booty: u32 = taken.into_iter().map(|at| worth(old.occupant(at))).sum();
        let arrival =
            |mv: &Move| mv.promotion().map(|it| worth(it) - 1).or(mv.dropped().map(worth));
        let is_over = after.has_lost_king();
        let under_threat = |men: Bitboard, now: &dyn Fn(Square) -> Square| {
            let men = men.into_iter().filter(|&at| !is_over && is_threatened(&after, now(at)));
            men.fold(Bitboard::EMPTY, |set, at| set | at.bit())
        };
        Deeds {
            taken,
            won: if taken.is_empty() || is_over || price() < Some(booty) {
                taken
            } else {
                Bitboard::EMPTY
            },
            gain: booty + moves.iter().filter_map(arrival).sum::<u32>(),
            promotes: moves.iter().any(|mv| mv.promotion().is_some()),
            moves: moves.len(),
            escapes: (after.in_check() && !moves.is_empty())
                .then(|| after.rules().weight(after.movable())),
            threatens: under_threat(new.side(!side), &|at| at),
            threatened: under_threat(old.side(side), &|at| follow(before, moves, at)),
        }
    }
}

fn moved(at: Square, mv: &Move) -> Square {
    if mv.from() == Some(at) { mv.to() } else { at }
}

/// Where the mover's man on `square` stands after a turn's `moves`.
pub(super) fn follow(before: &Position, moves: &[Move], square: Square) -> Square {
    let board = before.board();
    moves.iter().fold(square, |at, mv| {
        let (king, to) = (board.king(before.turn()), mv.to());
        let corner = Square::at(if to.file() > king.file() { 7 } else { 0 }, king.rank());
        match at == corner && mv.from() == Some(king) && board.is_castling(*mv) {
            true => Square::at((king.file() + to.file()) / 2, king.rank()),
            false => moved(at, mv),
        }
    })
}

/// Whether the man on `square` is attacked, and either unguarded or attacked by a lesser man.
pub(super) fn is_threatened(position: &Position, square: Square) -> bool {
    let board = position.board();
    let Some((side, piece)) = board.piece_at(square) else { return false };
    let attackers = board.attackers(square, !side, board.occupied()).into_iter();
    attackers.map(|at| worth(board.occupant(at))).min().is_some_and(|least| {
        piece == Piece::King
            || least < worth(piece)
            || board.attackers(square, side, board.occupied()).is_empty()
    })
}

/// One of the rolls after a turn.
pub(super) struct Reply {
    pub roll: Roll,
    /// In how many ways it falls. A roll that is simply thrown again has none.
    pub ways: u32,
    /// Whether it allows no answer to a check.
    pub fails: bool,
    /// The search's choice, and what that does.
    pub best: Play,
    pub done: Deeds,
    /// What each of its turns would do.
    pub possible: Vec<Deeds>,
    /// The most material that the same roll can win after the other of two turns.
    pub gain_elsewhere: u32,
    /// The expected score of the player whose turn came before.
    pub value: f64,
}

/// The position after a turn, with its rolls.
pub(super) struct Aftermath {
    pub position: Position,
    pub replies: Vec<Reply>,
    /// Whether they list all that is possible, so that facts can be counted.
    pub is_whole: bool,
    /// The expected score of the player who took the turn.
    pub value: f64,
}

impl Aftermath {
    /// `game` is not over, and `mover` has just had a turn in it.
    pub fn new(
        engine: &mut Engine,
        game: &Game,
        mover: Color,
        limits: &Limits,
    ) -> Result<Aftermath> {
        let (position, analysis) = (*game.position(), before_roll(engine, game, limits)?);
        let own = |expect: f64| if position.turn() == mover { expect } else { 1.0 - expect };
        let (mut replies, mut is_whole) = (Vec::new(), true);
        for line in &analysis.lines {
            let (roll, best) = (line.roll, line.play());
            is_whole &= !limits.stop.is_stopped();
            let plays = if is_whole { position.first_plays(roll, MAX_TURNS) } else { Vec::new() };
            is_whole &= plays.len() < MAX_TURNS;
            let mut possible: Vec<_> =
                plays.iter().map(|play| Deeds::of(&position, roll, play)).collect();
            possible.sort_unstable_by_key(|it| (it.taken.0, it.threatens.0, it.threatened.0));
            possible.dedup();
            let fails = best.is_empty() && position.in_check();
            let is_void = best.is_empty() && !fails && position.sequel(roll) == Sequel::RollAgain;
            replies.push(Reply {
                roll,
                ways: if is_void { 0 } else { position.variant().ways(roll) },
                fails,
                best,
                done: Deeds::of(&position, roll, &best),
                possible,
                gain_elsewhere: 0,
                value: own(line.score.expect()),
            });
        }
        Ok(Aftermath { position, replies, is_whole, value: own(analysis.score.expect()) })
    }

    /// The mover's own next rolls, as they would be if the opponent passed in `game`. Their values
    /// are not those of a pass: each is averaged over the opponent's rolls and best replies.
    pub fn next_turn(
        &self,
        engine: &mut Engine,
        game: &Game,
        limits: &Limits,
    ) -> Result<Option<Aftermath>> {
        let (mover, mut passed) = (!self.position.turn(), game.clone());
        if !self.is_whole
            || self.position.in_check()
            || passed.play_null().is_err()
            || passed.outcome().is_some()
        {
            return Ok(None);
        }
        let mut next = Aftermath::new(engine, &passed, mover, &limits.clone().with_depth(1))?;
        next.replies.iter_mut().for_each(|own| own.value = 0.0);
        let (evaluator, table) =
            (engine.evaluator(game.variant())?, TranspositionTable::smallest());
        let mut known = HashMap::new();
        for reply in self.replies.iter().filter(|reply| reply.ways > 0 && !limits.stop.is_stopped())
        {
            let mut game = game.clone();
            game.play_moves(reply.roll, &reply.best)?;
            let search =
                || roll_values(SearchConfig::new(&table, &evaluator), &game, 1, &limits.stop);
            let rolls = game.outcome().is_none() && game.position().turn() == mover;
            let values =
                rolls.then(|| known.entry(game.position().table_key()).or_insert_with(search));
            let chance = f64::from(reply.ways) / f64::from(self.outcomes());
            for (index, own) in next.replies.iter_mut().enumerate() {
                own.value += chance * values.as_ref().map_or(reply.value, |values| values[index].1);
            }
        }
        Ok(Some(next))
    }

    /// The ways in which the dice can fall.
    pub fn outcomes(&self) -> u32 {
        self.replies.iter().map(|reply| reply.ways).sum()
    }
}
