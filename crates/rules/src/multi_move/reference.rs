//! A slow generator written straight from the rules, which shares no move logic with the fast one.

use std::collections::BTreeSet;

use super::{Hand, TurnState};
use crate::board::{CASTLES, Color, Move, Piece, Square};

/// A position as a list of squares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plain {
    men: [Option<(Color, Piece)>; 64],
    turn: Color,
    castling: u8,
    /// Each pawn that may capture en passant, with its victim.
    rights: BTreeSet<(Square, Square)>,
    /// The mover's pawns that have just made a double step.
    double_steps: Vec<Square>,
    dice: Vec<Piece>,
    won: bool,
}

/// What tells the results of turns apart: the men, castling rights and en passant rights.
pub type Outline = (Vec<Option<(bool, Piece)>>, u8, BTreeSet<(Square, Square)>);

impl Plain {
    /// The position before a roll, given `hand`.
    pub fn new(state: &TurnState, hand: Hand) -> Plain {
        let (board, turn) = (state.board(), state.turn());
        let rights = Square::all().flat_map(|pawn| {
            let targets = state.en_passant.targets(turn, pawn.bit()).into_iter();
            targets.map(move |target| (pawn, Square::at(target.file(), pawn.rank())))
        });
        Plain {
            men: std::array::from_fn(|index| board.piece_at(Square::new(index as u8))),
            turn,
            castling: board.castling(),
            rights: rights.collect(),
            double_steps: Vec::new(),
            dice: hand.pieces().collect(),
            won: false,
        }
    }

    pub fn outline(&self) -> Outline {
        let men =
            self.men.iter().map(|man| man.map(|(color, piece)| (color == Color::White, piece)));
        (men.collect(), self.castling, self.rights.clone())
    }

    fn at(&self, square: Square) -> Option<(Color, Piece)> {
        self.men[square.index()]
    }

    fn is_clear(&self, from: Square, to: Square) -> bool {
        let (files, ranks) = offset(from, to);
        let mut squares = (1..files.abs().max(ranks.abs()))
            .filter_map(|n| from.step(n * files.signum(), n * ranks.signum()));
        squares.all(|square| self.at(square).is_none())
    }

    fn can_go(&self, piece: Piece, from: Square, to: Square) -> bool {
        let (files, ranks) = offset(from, to);
        let (straight, diagonal) = (files == 0 || ranks == 0, files.abs() == ranks.abs());
        let target = self.at(to).map(|(color, _)| color);
        target != Some(self.turn)
            && match piece {
                Piece::Knight => (files * ranks).abs() == 2,
                Piece::Bishop => diagonal && self.is_clear(from, to),
                Piece::Rook => straight && self.is_clear(from, to),
                Piece::Queen => (straight || diagonal) && self.is_clear(from, to),
                Piece::King => files.abs().max(ranks.abs()) == 1,
                Piece::Pawn => match (files.abs(), self.turn.pick(ranks, -ranks), target) {
                    (0, 1, None) | (1, 1, Some(_)) => true,
                    (0, 2, None) => from.rank() == self.turn.pick(1, 6) && self.is_clear(from, to),
                    (1, 1, None) => {
                        self.rights.contains(&(from, Square::at(to.file(), from.rank())))
                    }
                    _ => false,
                },
            }
    }

    /// Every move that the dice pay for, with the position after it.
    fn moves(&self) -> Vec<(Move, Plain)> {
        let mut moves = Vec::new();
        for from in Square::all().filter(|_| !self.won) {
            let Some((color, piece)) = self.at(from) else { continue };
            if color != self.turn || !self.dice.contains(&piece) {
                continue;
            }
            for to in Square::all().filter(|&to| self.can_go(piece, from, to)) {
                let next = self.moved(piece, from, to);
                if piece == Piece::Pawn && matches!(to.rank(), 0 | 7) && !next.won {
                    for promotion in Piece::PROMOTIONS {
                        let mut next = next.clone();
                        next.men[to.index()] = Some((color, promotion));
                        moves.push((Move::promoting(from, to, promotion), next));
                    }
                } else {
                    moves.push((Move::new(from, to), next));
                }
            }
        }
        for castle in CASTLES.iter().filter(|castle| castle.color == self.turn && !self.won) {
            if self.castling & castle.right != 0
                && self.is_clear(castle.king, castle.rook)
                && [Piece::King, Piece::Rook].iter().all(|piece| self.dice.contains(piece))
            {
                let crossed = Square::at((4 + castle.king_to.file()) / 2, castle.king.rank());
                let next = self.moved(Piece::King, castle.king, castle.king_to);
                let next = next.moved(Piece::Rook, castle.rook, crossed);
                moves.push((Move::new(castle.king, castle.king_to), next));
            }
        }
        moves
    }

    fn moved(&self, piece: Piece, from: Square, to: Square) -> Plain {
        let mut next = self.clone();
        let mut touched = vec![from, to];
        if piece == Piece::Pawn && from.file() != to.file() && self.at(to).is_none() {
            touched.push(Square::at(to.file(), from.rank()));
        }
        for square in touched {
            next.men[square.index()] = None;
            next.rights.retain(|&(pawn, victim)| pawn != square && victim != square);
            next.double_steps.retain(|&pawn| pawn != square);
            for castle in CASTLES.iter().filter(|c| c.king == square || c.rook == square) {
                next.castling &= !castle.right;
            }
        }
        next.men[to.index()] = Some((self.turn, piece));
        if piece == Piece::Pawn && from.rank().abs_diff(to.rank()) == 2 {
            next.double_steps.push(to);
        }
        let die = self.dice.iter().position(|&die| die == piece);
        next.dice.remove(die.expect("the move was paid for"));
        next.won = self.at(to) == Some((!self.turn, Piece::King));
        next
    }

    fn ended(&self) -> Plain {
        let beside = |&victim: &Square| {
            [-1, 1].into_iter().filter_map(move |files| Some((victim.step(files, 0)?, victim)))
        };
        let rights = self.double_steps.iter().flat_map(beside);
        let rights = rights.filter(|&(pawn, _)| self.at(pawn) == Some((!self.turn, Piece::Pawn)));
        Plain { rights: rights.collect(), turn: !self.turn, ..self.clone() }
    }

    /// Whether some sequence takes the king.
    pub fn wins(&self) -> bool {
        self.won || self.moves().iter().any(|(_, next)| next.wins())
    }

    fn fewest_dice_left(&self) -> usize {
        let after = self.moves().into_iter().map(|(_, next)| next.fewest_dice_left());
        after.min().unwrap_or(self.dice.len())
    }

    pub fn legal_moves(&self) -> Vec<(Move, Plain)> {
        let fewest = self.fewest_dice_left();
        let mut moves = self.moves();
        moves.retain(|(_, next)| next.fewest_dice_left() == fewest || next.wins());
        moves
    }

    /// The result of every legal sequence, equal or not.
    pub fn results(&self) -> Vec<Outline> {
        let moves = self.legal_moves();
        if moves.is_empty() {
            return vec![self.ended().outline()];
        }
        moves.iter().flat_map(|(_, next)| next.results()).collect()
    }
}

fn offset(from: Square, to: Square) -> (i8, i8) {
    (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8)
}
