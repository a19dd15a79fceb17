//! The game as it would stand in a blog: runs of moves, with the author's words, the review's, and
//! diagrams between them.

use aleator_engine::play::narration;
use aleator_record::diagram::{Arrow, ArrowColor, Diagram};
use aleator_record::{AnnotatedTurn, Variation, annotated_turns};
use aleator_rules::{Color, Move};
use maud::{Markup, html};

use super::anchor;
use crate::Threat;
use crate::review::{HIGHLIGHTS, MoveMark, Review, ReviewedTurn, capitalised};

/// The most diagrams of one game's errors.
const DIAGRAMS: usize = 6;

impl Review {
    pub(super) fn game_text(&self, number: usize) -> Markup {
        let (opening, annotated) = annotated_turns(self.record.turns(), &self.record.annotations);
        let turns: Vec<_> = annotated.iter().enumerate().collect();
        let drawn: Vec<_> = self.costliest(DIAGRAMS).into_iter().skip(HIGHLIGHTS).collect();
        let ends_run = |&(index, annotated): &(usize, &AnnotatedTurn)| {
            !words(&annotated.comment).is_empty()
                || !annotated.variations.is_empty()
                || drawn.contains(&index)
                || criticism(&self.turns[index]).is_some()
        };
        html! {
            (paragraph(&opening))
            @for run in turns.split_inclusive(ends_run) {
                p.moves {
                    @for &(index, annotated) in run {
                        @let reviewed = &self.turns[index];
                        span id=(anchor(number, index)) title=(self.tooltip(reviewed)) {
                            (self.written(annotated, index == run[0].0))
                            @if let Some(mark) = reviewed.move_mark() {
                                // An author's `!` and our `?` must not be read as `!?`.
                                @if !annotated.signs().is_empty() { " " }
                                span class={ "mark " (mark.name()) } { (mark.suffix()) }
                            }
                        }
                        " "
                    }
                }
                @let (index, last) = run[run.len() - 1];
                (paragraph(&last.comment))
                @for variation in &last.variations { p.variation { span.quiet { "Instead: " } (self.variation(variation)) } }
                (self.note(&self.turns[index], drawn.contains(&index)))
            }
            (self.ending())
        }
    }

    /// The costliest turns, each with its diagram.
    pub(super) fn highlights(&self, number: usize) -> Markup {
        html! {
            @for index in self.costliest(HIGHLIGHTS) {
                @let reviewed = &self.turns[index];
                h3 {
                    a href={ "#" (anchor(number, index)) } { (self.heading(reviewed)) }
                    " " span.quiet { (self.record.player(reviewed.turn.side())) }
                }
                (self.note(reviewed, true))
            }
        }
    }

    /// A turn with the author's marks: `9.(51)Qd5!`
    fn written(&self, annotated: &AnnotatedTurn, is_first: bool) -> Markup {
        let turn = &annotated.turn;
        let rolls = if turn.rolls.is_empty() {
            String::new()
        } else {
            turn.bracketed_rolls(self.roll_style)
        };
        html! {
            @if is_first || turn.side() == Color::White { (turn.label()) }
            @if !rolls.is_empty() { span.dice { (rolls) } }
            (turn.san()) (annotated.signs())
        }
    }

    fn variation(&self, variation: &Variation) -> Markup {
        let (opening, turns) = annotated_turns(variation.turns(), &variation.annotations);
        let is_plain = |turn: &AnnotatedTurn| turn.comment.is_empty() && turn.variations.is_empty();
        html! {
            (words(&opening))
            @for (index, turn) in turns.iter().enumerate() {
                " " b { (self.written(turn, index == 0 || !is_plain(&turns[index - 1]))) }
                @if !turn.comment.is_empty() { " " (words(&turn.comment)) }
                @for inner in &turn.variations { " (" (self.variation(inner)) " )" }
            }
        }
    }

    /// What the review says of a turn, beside the position before it if that is `drawn`.
    fn note(&self, reviewed: &ReviewedTurn, drawn: bool) -> Markup {
        let said = if drawn { reviewed.criticism() } else { criticism(reviewed) };
        html! {
            @if let Some((said, mark)) = said.zip(reviewed.move_mark()) {
                figure class={ "note " (mark.name()) } {
                    @if drawn { (self.diagram(reviewed)) }
                    figcaption {
                        (said)
                        @if let Some(check) = reviewed.rollout { " (" (capitalised(&check.remark())) ".)" }
                        @if let Some(why) = reviewed.why() { " " (why) }
                        @if let Some(threat) = threat(reviewed) {
                            " The threat is " (threat) @if drawn { " (in yellow)" } "."
                        }
                        @if drawn {
                            span.quiet {
                                "Before " (reviewed.turn.label()) (reviewed.turn.san())
                                (if reviewed.turn.moves.len() > 1 { " (the red arrows). " } else { " (the red arrow). " })
                                @if let Some(roll) = reviewed.turn.roll.filter(|_| !reviewed.turn.rolls.is_empty()) {
                                    (narration::meaning(reviewed.turn.before.variant(), roll))
                                }
                            }
                        }
                    }
                }
            }
        }
    }

    /// The position before a turn, with arrows for the move played, a better one and the threat.
    fn diagram(&self, reviewed: &ReviewedTurn) -> Markup {
        let mut diagram = Diagram::new(reviewed.turn.before);
        (diagram.bottom, diagram.roll) = (self.bottom, reviewed.turn.rolls.last().copied());
        let played = reviewed.turn.moves.iter().map(|&mv| Arrow::of_move(mv, ArrowColor::Red));
        let better = reviewed.better().into_iter().flatten();
        diagram.arrows.extend(played.chain(better.map(|&mv| Arrow::of_move(mv, ArrowColor::Blue))));
        let threat = threat(reviewed).into_iter().flat_map(|threat| &threat.moves);
        let yellow =
            |mv: &Move| Arrow::new(mv.from().unwrap_or(mv.to()), mv.to(), ArrowColor::Yellow);
        diagram.arrows.extend(threat.map(yellow));
        diagram.to_shared_svg()
    }

    /// The last position, and how the game ended.
    fn ending(&self) -> Markup {
        let game = &self.record.game;
        let mut diagram = Diagram::new(*game.position());
        (diagram.bottom, diagram.last_move) =
            (self.bottom, game.steps().iter().rev().find_map(|step| step.mv));
        html! {
            figure.note.last {
                (diagram.to_shared_svg())
                figcaption {
                    @match game.outcome() {
                        Some(outcome) => { b { (outcome.result()) } " " (narration::ending(game, outcome)) }
                        None => (narration::situation(game, None)),
                    }
                }
            }
        }
    }
}

/// What is said in the game's text. For an inaccuracy the mark is enough.
fn criticism(reviewed: &ReviewedTurn) -> Option<String> {
    reviewed.criticism().filter(|_| reviewed.move_mark() >= Some(MoveMark::Mistake))
}

fn threat(reviewed: &ReviewedTurn) -> Option<&Threat> {
    reviewed.why()?.threat.as_ref()
}

fn paragraph(comment: &str) -> Markup {
    let words = words(comment);
    html! { @if !words.is_empty() { p { (words) } } }
}

/// A comment less its commands, such as `[%clk 0:05]`, which are meant for programs.
fn words(comment: &str) -> String {
    let mut parts = comment.split("[%");
    let first = parts.next().unwrap_or_default();
    let rest: String = parts.filter_map(|part| Some(part.split_once(']')?.1)).collect();
    format!("{first}{rest}").trim().to_owned()
}
