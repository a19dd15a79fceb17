//! A position drawn in plain text.

use crate::Position;
use crate::board::{Color, Piece, Square};

#[doc(hidden)]
impl Position {
    /// The board with `bottom`'s side nearest, then the reserves. Every line ends in a newline.
    pub fn diagram(&self, bottom: Color) -> String {
        let seen = |index: u8| bottom.pick(index, 7 - index);
        let border = "  +-----------------+\n";
        let mut text = border.to_owned();
        for rank in (0..8).rev().map(seen) {
            text += &format!("{} |", rank + 1);
            for file in (0..8).map(seen) {
                let man = self.piece_at(Square::at(file, rank));
                text.extend([' ', man.map_or('.', |(color, piece)| piece.letter_for(color))]);
            }
            text += " |\n";
        }
        text += border;
        text += bottom.pick("    a b c d e f g h\n", "    h g f e d c b a\n");
        if self.variant.rules().has_reserves() {
            for color in Color::ALL {
                let letters = self.reserve_letters(color);
                let held = if letters.is_empty() { "none" } else { &letters };
                text += &format!("{color}'s reserve: {held}\n");
            }
        }
        text
    }

    /// One side's reserve as FEN writes it.
    pub fn reserve_letters(&self, color: Color) -> String {
        let run = |&piece: &Piece| {
            std::iter::repeat_n(piece.letter_for(color), self.reserve(color, piece))
        };
        Piece::RESERVE.iter().flat_map(run).collect()
    }
}
