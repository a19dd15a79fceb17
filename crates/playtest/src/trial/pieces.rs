//! What a piece is worth: the score that a side loses with it, found by playing on without it.

use aleator_base::Stop;
use aleator_engine::search::evaluate;
use aleator_rules::{Color, Dice, Game, Piece, Position, Square};

use super::self_play::is_level;
use super::{SelfPlay, Tester};

/// The piece is taken after at most so many moves of the two sides.
const MOST_MOVES: usize = 40;

impl Tester<'_> {
    /// Plays some turns, takes such a piece from either side in the last level position, and plays on.
    ///
    /// The position's value with the piece is only the network's opinion. But whatever that has too
    /// much for one side it has too little for the other, so with the side drawn by lot it adds no bias.
    pub(super) fn worth_of(&mut self, piece: Piece, dice: Dice, stop: &Stop) -> Option<f64> {
        let variant = self.trials.variant;
        let mut play = SelfPlay::new(dice, self.trials.depth);
        let most_turns = play.most_turns;
        play.most_turns = 1 + play.dice.below(MOST_MOVES / variant.moves_per_turn());
        let opening = play.play(Game::new(variant), &mut self.playout, stop);
        let mut evaluator = self.trials.evaluator.clone();
        let (mover, expect, games) = opening.turns.iter().rev().find_map(|turn| {
            let position = Position::new(variant, turn.board);
            let expect = evaluate(&mut evaluator, &position).expect();
            let [white, black] =
                Color::ALL.map(|side| without(position, side, piece, &mut play.dice));
            is_level(expect).then_some((position.turn(), expect, [white?, black?]))
        })?;
        let loser = play.dice.color();
        let before = if loser == mover { expect } else { 1.0 - expect };
        play.most_turns = most_turns;
        let game = Game::from_position(games[loser.index()]);
        Some(before - play.play(game, &mut self.playout, stop).score(loser))
    }
}

/// The position after one such piece has been captured, unless a king would then stand attacked.
fn without(position: Position, side: Color, piece: Piece, dice: &mut Dice) -> Option<Position> {
    let mut board = *position.board();
    let squares: Vec<Square> = board.of(side, piece).into_iter().collect();
    board.toggle(side, piece, *squares.get(dice.below(squares.len().max(1)))?);
    if position.rules().has_reserves() {
        board.add_to_reserve(side, piece);
    }
    board.settle(board.turn(), board.castling(), None);
    (board.halfmove_clock, board.failed_rolls) = (0, 0);
    (!board.in_check() && !board.exposes_king()).then(|| Position::new(position.variant(), board))
}
