//! A colour as an argument.

use aleator_rules::Color;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(in crate::cli) enum Side {
    White,
    Black,
}

impl From<Side> for Color {
    fn from(side: Side) -> Color {
        match side {
            Side::White => Color::White,
            Side::Black => Color::Black,
        }
    }
}
