//! Valuing a position of a game whose turns have several moves.

use aleator_rules::multi_move::{HandSet, TurnState};
use aleator_rules::{Color, Piece};

use super::handmade::on_square;
use super::{Evaluator, FADE_FROM, LOGIT, Value, fifty, from_logit};

const _: () = assert!(TurnState::CLOCK_MATTERS == FADE_FROM + 1);

/// The hand-made evaluation's terms, in centipawns. Those for a threat are for each outcome in 216
/// that carries it out: the mover's, then the opponent's.
const TEMPO: i32 = 60;
const KING_THREAT: [i32; 2] = [4, 4];
const QUEEN_THREAT: [i32; 2] = [4, 2];
const CENTIPAWNS_PER_LOGIT: i32 = 1100;

impl Evaluator {
    /// The value before the roll, given that the roll is none of `captures`, which take the king.
    #[inline]
    pub fn without_king_capture(&mut self, state: &TurnState, captures: HandSet) -> Value {
        let value = from_logit(match self {
            Evaluator::HandMade => handmade(state, captures),
            Evaluator::Network(network) => network.turn_logit(state, captures),
        });
        if self.fades_at(state.halfmove_clock()) {
            fifty::fade(value, &state.board())
        } else {
            value
        }
    }
}

/// The mover's log-odds, from material and squares and the chances of taking each king and queen.
fn handmade(state: &TurnState, captures: HandSet) -> i32 {
    let waiting = state.ended();
    let men = |color: Color| -> i32 {
        let worth =
            |piece| state.of(color, piece).into_iter().map(move |at| on_square(color, piece, at));
        Piece::RESERVE.into_iter().flat_map(worth).sum()
    };
    let queen_captures = |state: &TurnState| {
        let queens = state.of(!state.turn(), Piece::Queen).into_iter();
        queens.map(|queen| state.captures_on(queen).weight() as i32).max().unwrap_or(0)
    };
    let centipawns = TEMPO + men(state.turn()) - men(!state.turn())
        + KING_THREAT[0] * captures.weight() as i32
        - KING_THREAT[1] * waiting.king_captures().weight() as i32
        + QUEEN_THREAT[0] * queen_captures(state)
        - QUEEN_THREAT[1] * queen_captures(&waiting);
    centipawns * (LOGIT / CENTIPAWNS_PER_LOGIT)
}
