//! Positions that ordinary chess cannot reach, and our own search for when an engine dies on one.

use std::time::Duration;

use aleator_base::{Result, Stop};
use aleator_engine::{Engine, Limits};
use aleator_protocol::UciScore;
use aleator_rules::{Color, Game, Move, Piece, Position, Roll};

const DEPTH: u32 = 3;
/// With a board full of queens no depth ever ends, not even the first.
pub(super) const MAX_ODD_NODES: u64 = 20_000;

/// Whether the men or the checks are more than ordinary chess can produce.
pub(super) fn is_odd(position: &Position) -> bool {
    let board = position.board();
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

pub(super) struct StandIn {
    engine: Engine,
    stop: Stop,
}

impl StandIn {
    pub fn new(stop: Stop) -> StandIn {
        StandIn { engine: Engine::new(), stop }
    }

    /// The best of `moves`, or of all if there are none, and its score.
    pub fn search(
        &mut self,
        position: Position,
        moves: &[Move],
        time: Option<Duration>,
    ) -> Result<(Option<Move>, UciScore)> {
        let game = Game::from_position(position);
        if game.outcome().is_some() {
            return Ok((moves.first().copied(), UciScore::Centipawns(0)));
        }
        let limits = Limits::default()
            .with_depth(DEPTH)
            .with_nodes(MAX_ODD_NODES)
            .with_time(time)
            .with_moves(moves.to_vec())
            .with_stop(&self.stop);
        let analysis = self.engine.search(&game, Some(Roll::CERTAIN), &limits, |_| {})?;
        let estimate = UciScore::Centipawns(analysis.score.centipawns());
        Ok((analysis.lines[0].mv, analysis.score.mate().map_or(estimate, UciScore::Mate)))
    }
}

#[cfg(test)]
mod tests {
    use aleator_rules::Variant;

    use super::*;

    #[test]
    fn only_what_chess_cannot_reach_is_odd() {
        let odd = |fen| is_odd(&Position::from_fen(Variant::Chess, fen).unwrap());
        assert!(!odd("rnbqkbnr/pppppppp/8/8/8/Q7/1PPPPPPP/RNBQKBNR w"));
        assert!(odd("rnbqkbnr/pppppppp/8/8/8/Q7/PPPPPPPP/RNBQKBNR w"));
        assert!(odd("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w"));
        assert!(odd("4k3/8/8/8/8/B7/PPPPPPPP/2B1K3 w"));
    }
}
