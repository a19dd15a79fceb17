//! The few letters and digits of a diagram, as strokes.

use maud::{Markup, html};

/// Each is 8 wide, and stands on a line 14 below the top of the digits.
const STROKES: [(char, &str); 18] = [
    ('0', "M4 0C1.3 0 0 3 0 7s1.3 7 4 7 4-3 4-7-1.3-7-4-7"),
    ('1', "M1.5 2.5 5 0v14"),
    ('2', "M.3 3.3C.8-1.1 7.7-1.1 7.7 3.6 7.7 7 3 10 0 14h8"),
    (
        '3',
        "M.5 2.3C2-1.2 7.5-.6 7.5 3.3c0 2.3-2 3.3-4 3.3 2.5 0 4.5 1.2 4.5 3.6C8 14.8 1.3 15.2 0 11.5",
    ),
    ('4', "M6.3 14V0L-.3 10h9"),
    ('5', "M7.3 0h-6L.7 6.3C3.5 4.3 8 5.5 8 9.6 8 14.7 1.5 15.2 0 11.7"),
    ('6', "M7.3 1.5C4-1.7 0 .5 0 7.5 0 12 1.5 14 4 14s4-2 4-4.4C8 4.5 1 3.8 0 9"),
    ('7', "M0 0h8L2.7 14"),
    ('8', "M4 6.5C-.7 6.5-.7 0 4 0s4.7 6.5 0 6.5C-1.4 6.5-1.4 14 4 14s5.4-7.5 0-7.5"),
    ('9', "M.7 12.5C4 15.7 8 13.5 8 6.5 8 2 6.5 0 4 0S0 2 0 4.4C0 9.5 7 10.2 8 5"),
    ('a', "M.8 5.5C2.5 3.2 7.5 3.3 7.5 7v7m0-5.7C4 8.3 0 8.5 0 11.4c0 3.6 6.5 3.4 7.5-.7"),
    ('b', "M0 0v14m0-5c0-6.7 8-6.7 8 0s-8 6.7-8 0"),
    ('c', "M7.8 5.8C5.8 2.8 0 3.6 0 9s5.8 6.2 7.8 3.2"),
    ('d', "M8 0v14m0-5c0-6.7-8-6.7-8 0s8 6.7 8 0"),
    ('e', "M0 8.8h8C8 2.4 0 2.4 0 9c0 5.4 5.5 6.1 7.6 3.4"),
    ('f', "M7 .2C4.5-.5 3.3.5 3.3 3v11M1 4.5h5.7"),
    ('g', "M8 4v10c0 4.7-5.5 4.7-7.3 2.6M8 8.7c0-6.3-8-6.3-8 0s8 6.3 8 0"),
    ('h', "M0 0v14m0-5.5c0-5.7 7.7-6.3 7.7-.7V14"),
];
const PITCH: i32 = 11;

/// Text with its centre at a point.
pub(super) fn text(text: &str, (x, y): (i32, i32), color: &str) -> Markup {
    let strokes = text.chars().filter_map(|c| STROKES.iter().find(|glyph| glyph.0 == c));
    let left = -4 - PITCH * (text.len() as i32 - 1) / 2;
    html! {
        g transform={ "translate(" (x) " " (y) ") scale(1.25)" }
            fill="none" stroke=(color) stroke-width="2" {
            @for (offset, (_, stroke)) in (left..).step_by(PITCH as usize).zip(strokes) {
                path transform={ "translate(" (offset) " -7)" } d=(stroke) {}
            }
        }
    }
}
