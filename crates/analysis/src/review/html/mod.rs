//! A review as a web page that needs no other file and no script.

mod game;
mod graph;

use aleator_engine::play::narration;
use aleator_record::diagram::shared_pieces;
use aleator_rules::Color;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{HEADINGS, MoveMark, Review};

/// What comes before the sections of a page, and what comes after them. `style` adds to the usual one.
pub fn html_page(title: &str, style: &'static str) -> [String; 2] {
    const END: &str = "</body></html>";
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { (title) }
                style { (PreEscaped(include_str!("style.css"))) (PreEscaped(style)) }
            }
            body { (shared_pieces()) }
        }
    };
    let start = page.0.strip_suffix(END).expect("the page ends with its body");
    [start.replacen("DOCTYPE", "doctype", 1) + "\n", format!("{END}\n")]
}

impl Review {
    /// A whole web page: the verdict, the costliest turns, a graph, the game with all that is said
    /// of it, and the figures.
    pub fn to_html(&self) -> String {
        let [start, end] = html_page(&self.headline(), "");
        start + &self.html_section(1) + &end
    }

    /// The event and the players, as far as they are known.
    #[doc(hidden)]
    pub fn headline(&self) -> String {
        match (self.record.tags.known("Event"), self.has_names()) {
            (Some(event), true) => format!("{event}: {}", self.title()),
            (Some(event), false) => event.to_owned(),
            (None, true) => self.title(),
            (None, false) => {
                format!("A game of {}", self.record.game.variant().full_title())
            }
        }
    }

    fn has_names(&self) -> bool {
        ["White", "Black"].iter().any(|side| self.record.tags.known(side).is_some())
    }

    /// A page's part for this game, whose `number` tells its links from those of the others.
    #[doc(hidden)]
    pub fn html_section(&self, number: usize) -> String {
        let section = html! {
            section {
                @match self.record.tags.known("Event").filter(|_| self.has_names()) {
                    Some(event) => { h1 { (event) } p.names { (self.title()) } }
                    None => h1 { (self.headline()) },
                }
                p.quiet { (self.particulars()) }
                p.verdict { (self.verdict()) }
                (self.highlights(number))
                h2 { "White's expected score" }
                (self.graph(number))
                h2 { "The game" }
                p.quiet { "Marks in boxes, and notes beside a line, are Aleator's. A game is 100 points." }
                (self.game_text(number))
                h2 { "Luck and errors" }
                (self.players_table())
                p.quiet { (self.account()) }
                @for warning in &self.record.warnings {
                    p.quiet { "Note: " (warning) "." }
                }
                details {
                    summary { "Every turn in figures" }
                    (self.turns_table())
                }
            }
        };
        section.0 + "\n"
    }

    /// The variant, the place and date, and how the game ended.
    fn particulars(&self) -> String {
        let (game, tags) = (&self.record.game, &self.record.tags);
        let ending = game
            .outcome()
            .map_or("Unfinished".to_owned(), |outcome| narration::ending_in_brief(game, outcome));
        let title = game.variant().full_title();
        let parts = [Some(title), tags.known("Site"), tags.known("Date"), Some(&ending)];
        Vec::from_iter(parts.into_iter().flatten()).join(" · ")
    }

    fn players_table(&self) -> Markup {
        html! {
            table.players {
                tr { td {} @for color in Color::ALL { th scope="col" { (self.record.player(color)) } } }
                @for (heading, figures) in self.comparison() {
                    tr { th scope="row" { (heading) } @for figure in figures { td { (figure) } } }
                }
            }
        }
    }

    fn turns_table(&self) -> Markup {
        html! {
            table.turns {
                tr { @for heading in HEADINGS { th { (heading) } } th { "Marks" } }
                @for reviewed in &self.turns {
                    tr class=[reviewed.move_mark().map(MoveMark::name)] {
                        @for cell in reviewed.cells(self.roll_style) { td { (cell) } }
                        td { (reviewed.remarks()) }
                    }
                }
            }
        }
    }
}

/// The id of a turn in the game's text.
fn anchor(game: usize, turn: usize) -> String {
    format!("g{game}t{turn}")
}
