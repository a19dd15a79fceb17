//! The graph of a game.

use aleator_rules::Color;
use maud::{Markup, html};

use super::anchor;
use crate::review::{MoveMark, Review, ReviewedTurn, points};

/// The size of the graph, in its own units.
const WIDTH: f64 = 800.0;
const HEIGHT: f64 = 220.0;

impl Review {
    /// White's expected score as a light area under a dark one, with a dot for each mark.
    pub(super) fn graph(&self, number: usize) -> Markup {
        let step = WIDTH / self.turns.len().max(1) as f64;
        let x = |turns: usize| rounded(turns as f64 * step);
        let y = |expect: f64| rounded((1.0 - expect) * HEIGHT);
        let mut outline = format!("0,{HEIGHT} 0,{}", y(self.start));
        for (reviewed, turns) in self.turns.iter().zip(1..) {
            outline += &format!(" {},{}", x(turns), y(reviewed.white_expect));
        }
        outline += &format!(" {WIDTH},{} {WIDTH},{HEIGHT}", y(self.end));
        let labelled = 5 * (1 + self.turns.len() as u32 / 100);
        html! {
            figure {
                svg.graph viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img"
                    aria-label="White's expected score, turn by turn" {
                    polygon points=(outline) {}
                    line x2=(WIDTH) y1=(y(0.5)) y2=(y(0.5)) {}
                    @for (index, reviewed) in self.turns.iter().enumerate() {
                        a href={ "#" (anchor(number, index)) } tabindex="-1" {
                            title { (self.tooltip(reviewed)) }
                            rect x=(rounded(x(index) + step / 2.0)) width=(rounded(step)) height=(HEIGHT) {}
                            @if let Some(class) = dot(reviewed) {
                                circle class=(class) cx=(x(index + 1)) cy=(y(reviewed.white_expect)) r="4.5" {}
                            }
                        }
                        @let move_number = reviewed.turn.before.board().move_number;
                        @if reviewed.turn.side() == Color::White && move_number.is_multiple_of(labelled) {
                            text x=(x(index + 1)) y=(HEIGHT - 5.0) { (move_number) }
                        }
                    }
                }
                figcaption.quiet {
                    "White's expected score, by move number. "
                    b.blunder { "●" } " blunder "
                    b.mistake { "●" } " mistake "
                    b.roll { "●" } " a roll far from the average"
                }
            }
        }
    }

    pub(super) fn tooltip(&self, reviewed: &ReviewedTurn) -> String {
        let (label, san, rolls) =
            (reviewed.turn.label(), reviewed.marked_san(), reviewed.rolls(self.roll_style));
        let expect = points(reviewed.white_expect);
        let said = reviewed.criticism().unwrap_or_else(|| reviewed.remarks());
        format!("{label} {rolls} {san}: White {expect}%. {said}")
    }
}

/// The class of a turn's dot, if it has one.
fn dot(reviewed: &ReviewedTurn) -> Option<&'static str> {
    let mark = reviewed.move_mark().filter(|&mark| mark >= MoveMark::Mistake);
    mark.map(MoveMark::name).or(reviewed.luck_mark().map(|_| "roll"))
}

fn rounded(coordinate: f64) -> f64 {
    (10.0 * coordinate).round() / 10.0
}
