//! Arrows and rings over the board.

use aleator_rules::{Move, Piece, Square};
use maud::{Markup, html};

use super::{Diagram, SQUARE, pieces};

/// The colour of an [`Arrow`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ArrowColor {
    /// As for the best move on the page.
    Blue,
    /// As for a mistake.
    Red,
    /// Green.
    Green,
    /// Yellow.
    Yellow,
}

/// A mark on a [`Diagram`]: an arrow, or a ring round a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrow {
    from: Square,
    to: Square,
    /// A piece of the mover's that appears on the last square.
    arrival: Option<Piece>,
    color: ArrowColor,
}

impl Arrow {
    /// An arrow between any two squares, or a ring if they are the same.
    pub fn new(from: Square, to: Square, color: ArrowColor) -> Arrow {
        Arrow { from, to, arrival: None, color }
    }

    /// A move of the side to move. A piece that is put back or promoted to is shown in a disc.
    pub fn of_move(mv: Move, color: ArrowColor) -> Arrow {
        let (to, arrival) = (mv.to(), mv.dropped().or(mv.promotion()));
        Arrow { from: mv.from().unwrap_or(to), to, arrival, color }
    }

    /// The marks that a comment of PGN has in commands such as `[%cal Gd2d4,Re2e4]` and `[%csl Yd5]`.
    pub fn in_comment(comment: &str) -> Vec<Arrow> {
        let commands =
            comment.split("[%").skip(1).filter_map(|rest| rest.split_once(']')?.0.split_once(' '));
        let lists = commands.filter(|command| {
            ["cal", "csl"].iter().any(|name| command.0.eq_ignore_ascii_case(name))
        });
        let read = |mark: &str| {
            let color = match mark.chars().next()?.to_ascii_uppercase() {
                'R' => ArrowColor::Red,
                'G' => ArrowColor::Green,
                'Y' => ArrowColor::Yellow,
                _ => ArrowColor::Blue,
            };
            let from = mark.get(1..3)?.parse().ok()?;
            let to = if mark.len() == 3 { from } else { mark.get(3..)?.parse().ok()? };
            Some(Arrow::new(from, to, color))
        };
        lists.flat_map(|command| command.1.split([',', ' '])).filter_map(read).collect()
    }

    pub(super) fn draw(&self, diagram: &Diagram) -> Markup {
        let color = match self.color {
            ArrowColor::Blue => "#1766d1",
            ArrowColor::Red => "#d8342c",
            ArrowColor::Green => "#1f7d42",
            ArrowColor::Yellow => "#e8a013",
        };
        let centre = |square| {
            let (x, y) = diagram.corner(square);
            (x + SQUARE / 2, y + SQUARE / 2)
        };
        let (start, (x, y)) = (centre(self.from), centre(self.to));
        html! {
            g fill=(color) opacity=".82" {
                @if self.from != self.to { (shaft(start, (x, y))) }
                @if let Some(piece) = self.arrival {
                    circle cx=(x) cy=(y) r="42" {}
                    (pieces::man(diagram.position.turn(), piece, (x - 30, y - 30), 60))
                } @else if self.from == self.to {
                    circle cx=(x) cy=(y) r="45" fill="none" stroke=(color) stroke-width="8" {}
                }
            }
        }
    }
}

fn shaft((x, y): (i32, i32), end: (i32, i32)) -> Markup {
    let (across, down) = (f64::from(end.0 - x), f64::from(end.1 - y));
    let tip = across.hypot(down).round() - 8.0;
    let (neck, degrees) = (tip - 40.0, down.atan2(across).to_degrees());
    html! {
        path d=(format!("M25-9H{neck}V-27L{tip} 0L{neck} 27V9H25z"))
            transform=(format!("translate({x} {y}) rotate({degrees:.2})")) {}
    }
}
