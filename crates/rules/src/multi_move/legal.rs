//! Which moves the dice left allow: as many as possible must be spent, unless the king is taken.

use std::collections::HashSet;

use super::TurnState;
use crate::Play;
use crate::board::{Move, Piece};

/// What a move did to the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The same player has a die left that can be spent.
    Continues,
    /// The opponent rolls next, unless [`TurnState::is_drawn`].
    Ended,
    KingCaptured,
}

/// A way to play a turn, or the rest of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WholeTurn {
    /// None for a pass.
    pub moves: Play,
    /// The position before the opponent's roll.
    pub end: TurnState,
}

/// The most that can be done with some dice.
#[derive(Clone, Copy, Default)]
struct Reach {
    dice: u32,
    /// Whether the king can be taken. It may be missed where every die can be spent.
    wins: bool,
}

impl TurnState {
    /// The moves that some die left pays for, legal or not.
    pub fn paid_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for piece in self.hand.kinds() {
            self.moves_of(piece, |mv| moves.push(mv));
        }
        if self.hand.pays_for_castling() {
            moves.extend(self.castlings());
        }
        moves
    }

    /// Whether some die left can be spent. Castling never is the only way, since the king could step.
    pub fn can_move(&self) -> bool {
        let moves = |piece| {
            self.of(self.turn(), piece).into_iter().any(|from| self.targets(piece, from).any())
        };
        self.hand.kinds().any(moves)
    }

    /// The legal moves for the dice left. With none, the turn passes.
    pub fn legal_moves(&self) -> Vec<Move> {
        let moves: Vec<_> = self.paid_moves().into_iter().map(|mv| (mv, self.reach(mv))).collect();
        let most = moves.iter().map(|(_, reach)| reach.dice).max();
        let legal = moves.into_iter().filter(|(_, reach)| reach.wins || Some(reach.dice) == most);
        legal.map(|(mv, _)| mv).collect()
    }

    /// The position after a legal move, or after a pass. When the turn ends, also by the king's
    /// capture, the other side is to move and has no dice.
    pub fn play(&self, mv: Option<Move>) -> (TurnState, Progress) {
        let Some(mv) = mv else { return (self.ended(), Progress::Ended) };
        let next = self.spend(mv);
        if self.takes_king(mv) {
            (next.ended(), Progress::KingCaptured)
        } else if next.can_move() {
            (next, Progress::Continues)
        } else {
            (next.ended(), Progress::Ended)
        }
    }

    /// A shortest legal way to each distinct end of the turn, or to the `most` that are found first.
    /// Unlike [`TurnLister`](super::TurnLister), it also lists those that turn down a win.
    pub fn whole_turns(&self, most: usize) -> Vec<WholeTurn> {
        let (mut turns, mut seen) = (Vec::new(), HashSet::new());
        let mut begun = vec![(*self, Play::PASS)];
        while !begun.is_empty() {
            for (state, before) in std::mem::take(&mut begun) {
                for mv in state.legal_moves() {
                    let (next, progress) = state.play(Some(mv));
                    let moves = before.then(mv);
                    if !seen.insert(next.key()) {
                        continue;
                    }
                    match progress {
                        Progress::Continues => begun.push((next, moves)),
                        _ => turns.push(WholeTurn { moves, end: next }),
                    }
                    if turns.len() == most {
                        return turns;
                    }
                }
            }
        }
        if turns.is_empty() {
            turns.push(WholeTurn { moves: Play::PASS, end: self.ended() });
        }
        turns
    }

    /// A shortest way to take the king with the dice left, if there is one.
    pub fn winning_turn(&self) -> Option<WholeTurn> {
        (1..=self.hand.len()).find_map(|moves| self.win_in(moves))
    }

    fn win_in(&self, moves: u32) -> Option<WholeTurn> {
        let king = self.of(!self.turn(), Piece::King);
        if moves == 1 && king.any() {
            let posts = self.posts(king.first());
            self.hand
                .kinds()
                .find(|&kind| (posts[kind.index()] & self.of(self.turn(), kind)).any())?;
        }
        self.paid_moves().into_iter().find_map(|mv| {
            let mut turn = match (self.takes_king(mv), moves) {
                (true, _) => WholeTurn { moves: Play::PASS, end: self.spend(mv).ended() },
                (false, 1) => return None,
                (false, _) => self.spend(mv).win_in(moves - 1)?,
            };
            turn.moves = turn.moves.iter().copied().fold(mv.into(), Play::then);
            Some(turn)
        })
    }

    fn takes_king(&self, mv: Move) -> bool {
        self.of(!self.turn(), Piece::King).contains(mv.to())
    }

    fn spend(&self, mv: Move) -> TurnState {
        self.after(self.occupant(mv.origin()), mv).rolled(self.hand.without(self.cost(mv)))
    }

    /// The most that a sequence beginning with `mv` does.
    fn reach(&self, mv: Move) -> Reach {
        let (cost, wins) = (self.cost(mv).len(), self.takes_king(mv));
        let mut most = Reach { dice: cost, wins };
        if wins || self.hand.len() == cost {
            return most;
        }
        let next = self.spend(mv);
        for mv in next.paid_moves() {
            let reach = next.reach(mv);
            most = Reach { dice: most.dice.max(cost + reach.dice), wins: most.wins | reach.wins };
            if most.dice == self.hand.len() {
                break;
            }
        }
        most
    }
}
