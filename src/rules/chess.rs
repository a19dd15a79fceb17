//! Ordinary chess: the game with one certain roll.

use super::ordinary::Safety;
use super::{Batch, Description, Faces, Roll, RollSet, Rules, RulesCard};
use crate::board::{Bitboard, Board, Color, Piece};

pub(crate) struct Chess;

impl Rules for Chess {
    const DESCRIPTION: &'static Description = &Description {
        name: "chess",
        title: "Chess",
        full_title: "Chess",
        aliases: &["standard", "normal"],
        code: 0,
        summary: "The ordinary game, with no dice",
        credit: "",
        faces: Faces::Pips,
        card: RulesCard { by_face: &[], general: &[] },
        network: None,
        puzzles: "",
    };
    const ROLLS: &'static [Roll] = &[Roll::CERTAIN];
    const OUTCOMES: u32 = 1;
    const WEIGHTS: &'static [u32] = &[1];
    const DRAWS_ARE_CLAIMED: bool = true;

    #[inline(always)]
    fn generate(board: &Board, mut sink: impl FnMut(Batch, RollSet)) {
        Safety::new(board).ordinary_moves(
            #[inline(always)]
            |batch| sink(batch, Self::ALL_ROLLS),
        );
    }

    /// No mate can be built from one knight, or from bishops that all keep to one colour.
    #[inline]
    fn is_dead(board: &Board) -> bool {
        let men = board.occupied() ^ board.pieces(Piece::King);
        let one_colour = (men & Bitboard::DARK).is_empty() || (men & !Bitboard::DARK).is_empty();
        men == board.pieces(Piece::Bishop) && one_colour
            || men == board.pieces(Piece::Knight) && !men.several()
    }

    /// One knight, or bishops of one colour, mate only a king that its own men can hem in.
    fn cannot_win(board: &Board, color: Color) -> bool {
        let men = |color| board.side(color) & !board.pieces(Piece::King);
        let (own, bishops) = (men(color), board.pieces(Piece::Bishop));
        let (knights, pawns) = (board.pieces(Piece::Knight), board.pieces(Piece::Pawn));
        let one_colour =
            (bishops & Bitboard::DARK).is_empty() || (bishops & !Bitboard::DARK).is_empty();
        let only_queens = (men(!color) & !board.pieces(Piece::Queen)).is_empty();
        own.is_empty()
            || (own & !knights).is_empty() && !own.several() && only_queens
            || (own & !bishops).is_empty() && one_colour && (knights | pawns).is_empty()
    }

    fn meaning(_roll: Roll) -> String {
        "any ordinary move".to_owned()
    }

    fn brief(_roll: Roll) -> String {
        String::new()
    }
}
