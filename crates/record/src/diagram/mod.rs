//! Pictures of positions, drawn with the page's pieces.
//!
//! A picture uses no font and no style sheet, so it looks the same wherever it is shown.

mod arrow;
mod glyphs;
mod pieces;
#[cfg(feature = "png")]
mod png;

use aleator_rules::{Color, Move, Piece, Position, Roll, Square};
use maud::{Markup, html};

pub use self::arrow::{Arrow, ArrowColor};
use self::pieces::INK;
pub use self::pieces::{DRAWINGS, shared_pieces};

/// Lengths are in hundredths of a square, from the board's top left corner.
const SQUARE: i32 = 100;
const BOARD: i32 = 8 * SQUARE;
/// Room for the coordinates, and for the mark of the side to move.
const MARGIN: i32 = 40;
/// The height of a side's reserve and dice, and their distance from the margin's outer edge.
const STRIP: i32 = 80;
const STRIP_GAP: i32 = 14;
/// The width of an SVG, in pixels, when nothing else sizes it.
const SVG_WIDTH: u32 = 440;
/// How every diagram in SVG begins.
#[cfg(feature = "png")]
const SVG_START: &str = r#"<svg class="aleator-diagram" "#;

const PAPER: &str = "#f8f5ee";
const LIGHT_SQUARE: &str = "#efe6d0";
const DARK_SQUARE: &str = "#7ba39c";
const FAINT_INK: &str = "#636b6c";

/// A picture of a position, with the side to move, any reserves, and a king in check marked.
///
/// ```
/// # mod aleator { pub use {aleator_record::diagram::*, aleator_rules::*}; }
/// use aleator::{Arrow, ArrowColor, Diagram, Position, Variant};
///
/// let position = Position::start(Variant::Diced);
/// let roll = Variant::Diced.parse_roll("QP")?;
/// let mut diagram = Diagram::new(position);
/// diagram.roll = Some(roll);
/// diagram.arrows.push(Arrow::of_move(position.parse_move(roll, "e4")?, ArrowColor::Blue));
/// assert!(diagram.to_svg().starts_with("<svg"));
/// # Ok::<(), aleator_base::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagram {
    /// The position.
    pub position: Position,
    /// The dice, which lie on the side of the player to move. With none, any dice that the
    /// position has left are shown.
    pub roll: Option<Roll>,
    /// The side that sits nearest. At first, White.
    pub bottom: Color,
    /// Whether files and ranks are labelled. At first they are.
    pub coordinates: bool,
    /// A move whose squares are tinted.
    pub last_move: Option<Move>,
    /// The arrows, the first lying on top.
    pub arrows: Vec<Arrow>,
}

impl Diagram {
    /// The position from White's side, with coordinates and nothing else added.
    pub fn new(position: Position) -> Diagram {
        let (bottom, arrows) = (Color::White, Vec::new());
        Diagram { position, roll: None, bottom, coordinates: true, last_move: None, arrows }
    }

    /// The picture as an SVG document that needs no other file.
    pub fn to_svg(&self) -> String {
        self.to_svg_of_width(SVG_WIDTH)
    }

    #[doc(hidden)]
    pub fn to_svg_of_width(&self, width: u32) -> String {
        self.draw(width, pieces::definitions()).into_string() + "\n"
    }

    /// The picture for a web page that has [`shared_pieces`] somewhere in it.
    #[doc(hidden)]
    pub fn to_shared_svg(&self) -> Markup {
        self.draw(SVG_WIDTH, html! {})
    }

    /// Whether a file that begins so is a diagram, as it was written.
    #[cfg(feature = "png")]
    #[doc(hidden)]
    pub fn begins(file: &[u8]) -> bool {
        file.starts_with(SVG_START.as_bytes()) || png::is_signed(file)
    }

    fn draw(&self, width: u32, definitions: Markup) -> Markup {
        let has_strips = self.position.rules().has_reserves() || self.faces().next().is_some();
        let (above, below) = match has_strips {
            true => (STRIP + 2 * STRIP_GAP, MARGIN + STRIP + STRIP_GAP),
            false => (MARGIN, MARGIN),
        };
        let (across, down) = (BOARD + 2 * MARGIN, above + BOARD + below);
        let height = (f64::from(width) * f64::from(down) / f64::from(across)).round();
        html! {
            svg class="aleator-diagram" xmlns="http://www.w3.org/2000/svg"
                width=(width) height=(height) viewBox={ "0 0 " (across) " " (down) }
                role="img" stroke-linecap="round" stroke-linejoin="round" {
                title { (self.caption()) }
                (definitions)
                rect width=(across) height=(down) fill=(PAPER) {}
                g transform={ "translate(" (MARGIN) " " (above) ")" } {
                    (self.squares())
                    @if self.coordinates { (self.labels()) }
                    (self.men())
                    @for arrow in self.arrows.iter().rev() { (arrow.draw(self)) }
                    @for side in Color::ALL { (self.reserve(side)) }
                    (self.turn_mark())
                    (self.dice())
                }
            }
        }
    }

    /// For those who cannot see the picture.
    fn caption(&self) -> String {
        let roll =
            self.roll.or(self.position.dice_left()).filter(|_| self.faces().next().is_some());
        let roll = roll.map_or(String::new(), |roll| {
            format!(", roll {}", self.position.variant().write_roll(roll))
        });
        format!("{}: {}{roll}", self.position.variant().full_title(), self.position)
    }

    fn faces(&self) -> impl Iterator<Item = u8> {
        self.roll.or(self.position.dice_left()).into_iter().flat_map(Roll::faces)
    }

    /// A square's top left corner.
    fn corner(&self, square: Square) -> (i32, i32) {
        let (file, rank) = (i32::from(square.file()), i32::from(square.rank()));
        let (column, row) = self.bottom.pick((file, 7 - rank), (7 - file, rank));
        (SQUARE * column, SQUARE * row)
    }

    /// A path round some squares.
    fn outline(&self, squares: impl Iterator<Item = Square>) -> String {
        let corners = squares.map(|square| self.corner(square));
        corners.map(|(x, y)| format!("M{x} {y}h{SQUARE}v{SQUARE}h-{SQUARE}z")).collect()
    }

    fn squares(&self) -> Markup {
        let dark = Square::all().filter(|square| square.file() % 2 == square.rank() % 2);
        html! {
            rect width=(BOARD) height=(BOARD) fill=(LIGHT_SQUARE) {}
            path d=(self.outline(dark)) fill=(DARK_SQUARE) {}
            @if let Some(mv) = self.last_move {
                @let touched = mv.from().into_iter().chain([mv.to()]);
                path d=(self.outline(touched)) fill="#f7d154" opacity=".63" {}
            }
            @if self.position.in_check() {
                @let (x, y) = self.corner(self.position.board().king(self.position.turn()));
                circle cx=(x + SQUARE / 2) cy=(y + SQUARE / 2) r="48" fill="#f01e14" opacity=".6" {}
            }
            rect width=(BOARD) height=(BOARD) fill="none" stroke=(FAINT_INK) stroke-width="2" {}
        }
    }

    fn labels(&self) -> Markup {
        html! {
            @for square in (0..8).map(|line| Square::at(line, line)) {
                @let (x, y) = self.corner(square);
                @let (file, rank) = (square.file_char(), square.rank_char());
                (glyphs::text(&file.to_string(), (x + SQUARE / 2, BOARD + MARGIN / 2), FAINT_INK))
                (glyphs::text(&rank.to_string(), (-MARGIN / 2, y + SQUARE / 2), FAINT_INK))
            }
        }
    }

    fn men(&self) -> Markup {
        html! {
            @for square in Square::all() {
                @if let Some((side, piece)) = self.position.piece_at(square) {
                    (pieces::man(side, piece, self.corner(square), SQUARE))
                }
            }
        }
    }

    fn strip_top(&self, side: Color) -> i32 {
        if side == self.bottom { BOARD + MARGIN } else { -STRIP - STRIP_GAP }
    }

    fn reserve(&self, side: Color) -> Markup {
        let counts = Piece::RESERVE.map(|piece| (piece, self.position.reserve(side, piece)));
        let held = counts.into_iter().filter(|&(_, count)| count > 0);
        let y = self.strip_top(side);
        html! {
            @for (x, (piece, count)) in (0..).step_by(SQUARE as usize).zip(held) {
                (pieces::man(side, piece, (x, y), STRIP))
                @if count > 1 {
                    circle cx=(x + 76) cy=(y + 60) r="18" fill=(INK) stroke=(PAPER) stroke-width="2" {}
                    (glyphs::text(&count.to_string(), (x + 76, y + 60), PAPER))
                }
            }
        }
    }

    fn turn_mark(&self) -> Markup {
        let turn = self.position.turn();
        let y = if turn == self.bottom { BOARD - MARGIN / 2 } else { MARGIN / 2 };
        html! {
            circle cx=(BOARD + MARGIN / 2) cy=(y) r="11" fill=(pieces::fill(turn))
                stroke=(INK) stroke-width="2.5" {}
        }
    }

    fn dice(&self) -> Markup {
        let (side, pitch) = (self.position.turn(), STRIP + STRIP_GAP);
        let left = BOARD + STRIP_GAP - pitch * self.faces().count() as i32;
        let shows_pieces = self.position.rules().shows_pieces();
        html! {
            @for (x, face) in (left..).step_by(pitch as usize).zip(self.faces()) {
                (pieces::die(side, face, shows_pieces, (x, self.strip_top(side)), STRIP))
            }
        }
    }
}
