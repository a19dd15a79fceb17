//! Pieces and dice.

use aleator_rules::{Color, Piece};
use maud::{Markup, PreEscaped, html};

use super::LIGHT_SQUARE;

/// The pieces as an SVG file, which the page uses too. Each fills a square of 100.
pub const DRAWINGS: &str = include_str!("pieces.svg");

pub(super) const INK: &str = "#262b30";

/// The pips of each face, as cells of a grid of three by three.
const PIPS: [&[i32]; 6] =
    [&[4], &[2, 6], &[2, 4, 6], &[0, 2, 6, 8], &[0, 2, 4, 6, 8], &[0, 2, 3, 5, 6, 8]];

/// The drawings' `defs` element.
pub(super) fn definitions() -> Markup {
    let inner = DRAWINGS.lines().skip_while(|line| line.trim() != "<defs>");
    PreEscaped(inner.take_while(|line| line.trim() != "</svg>").map(str::trim).collect())
}

/// The drawings, unseen, for all the diagrams of one web page.
pub fn shared_pieces() -> Markup {
    html! { svg width="0" height="0" style="position:absolute" aria-hidden="true" { (definitions()) } }
}

pub(super) fn fill(side: Color) -> &'static str {
    side.pick("#fdfaf2", "#30363d")
}

/// Makes a square of 100 one of `size`, with its top left corner at a point.
fn placed((x, y): (i32, i32), size: i32) -> String {
    format!("translate({x} {y}) scale({})", f64::from(size) / 100.0)
}

pub(super) fn man(side: Color, piece: Piece, corner: (i32, i32), size: i32) -> Markup {
    let (outline, detail) = side.pick((INK, INK), ("#14171a", "#c9cdd0"));
    html! {
        use href={ "#piece-" (piece) } transform=(placed(corner, size))
            fill=(fill(side)) stroke=(outline) color=(detail) stroke-width="3.2" {}
    }
}

pub(super) fn die(
    side: Color,
    face: u8,
    shows_piece: bool,
    corner: (i32, i32),
    size: i32,
) -> Markup {
    // A piece has its own colour, and either shows well on a light face.
    let (body, index) =
        (if shows_piece { LIGHT_SQUARE } else { fill(side) }, usize::from(face) - 1);
    html! {
        g transform=(placed(corner, size)) fill=(fill(!side)) {
            rect width="100" height="100" rx="20" fill=(body) stroke=(INK) stroke-width="3" {}
            @if shows_piece {
                (man(side, Piece::from_index(index), (9, 9), 82))
            } @else {
                @for cell in PIPS[index] {
                    circle cx=(27 + 23 * (cell % 3)) cy=(27 + 23 * (cell / 3)) r="9" {}
                }
            }
        }
    }
}
