//! A typical game, as the page shows it.

use aleator_engine::play::narration;
use aleator_record::diagram::Diagram;
use aleator_record::{Record, RollStyle};
use aleator_rules::Color;
use maud::{Markup, html};

use super::plot;
use crate::findings::TypicalGame;

impl TypicalGame {
    /// Its course, its moves, and the board halfway and at the end.
    pub(super) fn to_html(&self, column: usize) -> Markup {
        let game = &self.game;
        let turns = Record::new(game.clone()).turns();
        let course = self.course.iter().map(|&(time, expect)| (time, 100.0 * expect)).collect();
        let halfway = turns.iter().skip(turns.len() / 2).find(|turn| turn.mv.is_some());
        let mut last = Diagram::new(*game.position());
        last.last_move = game.steps().iter().rev().find_map(|step| step.mv);
        html! {
            figure { (plot::lines(&[(column, course)], [0.0, 100.0], ["Move number", "White's expected score, in %"])) }
            p.moves {
                @for (index, turn) in turns.iter().enumerate() {
                    span {
                        @if index == 0 || turn.side() == Color::White { (turn.label()) }
                        span.dice { (turn.bracketed_rolls(RollStyle::Letters)) }
                        (turn.san())
                    }
                    " "
                }
            }
            div.boards {
                @if let Some(turn) = halfway {
                    figure {
                        (Diagram::new(turn.before).to_shared_svg())
                        figcaption { "Halfway, before " (turn.label()) (turn.san()) }
                    }
                }
                figure {
                    (last.to_shared_svg())
                    figcaption {
                        @match game.outcome() {
                            Some(outcome) => { b { (outcome.result()) } " " (narration::ending(game, outcome)) }
                            None => "The game was given up here.",
                        }
                    }
                }
            }
        }
    }
}
