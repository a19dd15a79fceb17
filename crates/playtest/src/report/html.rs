//! The report as a web page that needs no other file and no script.

use aleator_analysis::review::html_page;
use aleator_base::listed;
use aleator_engine::play::RulesCard;
use aleator_rules::Position;
use maud::{Markup, html};

use super::plot::{self, Bar, colour};
use super::{Report, grouped};
use crate::comparison::{Row, Topic};
use crate::figure::Unit;
use crate::findings::Findings;
use crate::trial::RANDOM_TURNS;

/// How the title of every such page begins.
const TITLE: &str = "A playtest of ";

impl Report {
    /// A whole web page: the verdict, the table, plots, and each game's rules, rolls, first turns and typical game.
    pub fn to_html(&self) -> String {
        let title =
            TITLE.to_owned() + &listed((0..self.games.len()).map(|it| self.title(it)), "and");
        let [start, end] = html_page(&title, include_str!("style.css"));
        let body = html! {
            section {
                h1 { (title) }
                p.quiet { (self.method()) }
                @for (column, game) in self.games.iter().enumerate() {
                    @for warning in game.warnings() { p.warning { b { (self.title(column)) ". " } (warning) } }
                }
                @for verdict in self.verdicts() {
                    h2 { (verdict.heading) }
                    @if !verdict.real.is_empty() { ul { @for sentence in &verdict.real { li { (sentence) } } } }
                    @if let Some(rest) = verdict.rest { p { (rest) } }
                }
                h2 { "The figures" }
                (self.table())
                (self.plots())
            }
            @for (column, game) in self.games.iter().enumerate() {
                section { h2.game { (self.key(column, &self.title(column))) } (game.to_html(column)) }
            }
        };
        start + &body.0 + "\n" + &end
    }

    /// Whether a file that begins so is such a page.
    pub fn begins(file: &[u8]) -> bool {
        String::from_utf8_lossy(file).contains(&format!("<title>{TITLE}"))
    }

    /// Some text behind a game's colour.
    fn key(&self, column: usize, text: &str) -> Markup {
        html! { i class={ "key " (colour(column)) } {} (text) }
    }

    fn table(&self) -> Markup {
        let columns = || 0..self.games.len();
        let is_real = |row: &Row, column| {
            row.difference(column, self.reference).is_some_and(|it| it.is_real())
        };
        html! {
            div.wide {
                table.figures {
                    tr { td {} @for column in columns() { th scope="col" { (self.key(column, &self.title(column))) } } }
                    tr { th scope="row" { "Games played" } @for game in &self.games { td { (grouped(game.tally.games())) small {} } } }
                    @for topic in Topic::ALL {
                        @for (place, row) in self.rows_on(topic).enumerate() {
                            @if place == 0 && topic != Topic::Results {
                                tr.topic { th colspan=(1 + self.games.len()) { (topic.heading()) } }
                            }
                            tr {
                                th scope="row" { (row.label) }
                                @for column in columns() {
                                    td.real[is_real(row, column)] {
                                        @if let Some(figure) = row.figures[column] {
                                            (row.unit.value(figure.value)) " " small { (row.unit.margin(figure)) }
                                        } @else { "–" small {} }
                                    }
                                }
                            }
                        }
                    }
                }
            }
            p.quiet {
                "The turns of both sides are counted. A forced turn has just one way to play it."
                @if self.games.len() > 1 {
                    " A figure in bold differs from that of " (self.title(self.reference))
                    " by more than three standard errors, which chance would hardly bring about."
                }
            }
        }
    }

    fn plots(&self) -> Markup {
        let legend = html! {
            @if self.games.len() > 1 {
                p.legend { @for column in 0..self.games.len() { span { (self.key(column, &self.title(column))) } } }
            }
        };
        let each = |line: fn(&Findings) -> Vec<(f64, f64)>| {
            Vec::from_iter(self.games.iter().map(line).enumerate())
        };
        let mut white = bars_of(self.rows.iter().filter(|row| row.key == "white"));
        white.iter_mut().for_each(|bar| bar.label = self.title(bar.column));
        let pieces = bars_of(self.rows_on(Topic::Pieces));
        html! {
            h2 { "Is it fair?" }
            p { "White's score, drawn from an even 50%. The thin line on a bar is its margin." }
            figure { (plot::bars(&white, 0.5)) }
            h2 { "How long do games last?" }
            figure { (legend) (plot::lines(&each(Findings::still_going), [0.0, 100.0], ["Turns of both sides", "Games still going, in %"])) }
            h2 { "How do they end?" }
            figure { (legend) (plot::bars(&bars_of(self.rows_on(Topic::Endings)), 0.0)) }
            @if self.games.iter().any(|game| game.skill().is_some()) {
                h2 { "How much does skill count?" }
                p {
                    "Six players chose some of their turns at random and the others as well as they could. Each played the next, "
                    "and the leads add up to the span of skill. A lead of 200 Elo scores three points in four."
                }
                figure { (legend) (plot::lines(&each(Findings::climb), [0.0, 100.0], ["Turns played as well as possible, in %", "Elo above random play"])) }
            }
            @if !pieces.is_empty() {
                h2 { "What is a piece worth?" }
                p { "In a level position from the first moves, one side lost a piece for nothing, and the game was played out. This is what that cost, in points." }
                figure { (legend) (plot::bars(&pieces, 0.0)) }
            }
        }
    }
}

fn bars_of<'a>(rows: impl Iterator<Item = &'a Row>) -> Vec<Bar> {
    let mut bars = Vec::new();
    for row in rows {
        let mut label = row.label.clone();
        for (column, figure) in row.figures.iter().enumerate() {
            let bar = |figure| Bar {
                label: std::mem::take(&mut label),
                column,
                figure,
                text: row.unit.write(figure),
            };
            bars.extend(figure.map(bar));
        }
    }
    bars
}

impl Findings {
    /// For each number of turns, the percentage of the games that went on, until few are left.
    fn still_going(&self) -> Vec<(f64, f64)> {
        let (tally, mut left) = (&self.tally, 100.0);
        let mut points = vec![(0.0, left)];
        for (&turns, count) in tally.lengths.range(..=tally.length_of(0.99)) {
            points.push((f64::from(turns.saturating_sub(1)), left));
            left = (left - 100.0 * count / tally.games()).max(0.0);
            points.push((turns.into(), left));
        }
        points
    }

    fn climb(&self) -> Vec<(f64, f64)> {
        let heights = self
            .ladder()
            .into_iter()
            .flat_map(|it| [0.0].into_iter().chain(it.into_iter().map(|it| it.value)));
        RANDOM_TURNS.iter().map(|random| 100.0 * (1.0 - random)).zip(heights).collect()
    }

    fn to_html(&self, column: usize) -> Markup {
        /// More rolls than this are set in two columns.
        const MOST_IN_A_COLUMN: usize = 12;
        let (variant, card) = (self.variant, RulesCard::of(self.variant));
        let bar = |(roll, figure)| Bar {
            label: self.roll_label(roll),
            column,
            figure,
            text: Unit::Points.write_change(figure),
        };
        let rolls: Vec<Bar> = self.rolls().into_iter().map(bar).collect();
        html! {
            @if !variant.credit().is_empty() { p.quiet { (variant.credit()) } }
            @if !card.by_face.is_empty() { ol { @for rule in &card.by_face { li { (rule) } } } }
            p { (card.general.join(" ")) }
            @if let Some(file) = variant.to_toml() { details { summary { "The game's file" } pre { (file) } } }
            @if let Some(schooling) = self.schooling() { p.quiet { (schooling) } }
            @if !rolls.is_empty() {
                h3 { "What a roll is worth" }
                p { "How many points each roll stands above the average one in a level position, as the engine judges it." }
                figure.columns[rolls.len() > MOST_IN_A_COLUMN] { (plot::bars(&rolls, 0.0)) }
            }
            @if !self.first_turns.is_empty() {
                h3 { "The best first turns" }
                p { "The turns that look best to the engine were played out. Where their margins overlap, their order could be chance." }
                table.openings {
                    tr { th { "Turn" } th { "It needs" } th { (Position::start(variant).turn()) " then scores" } }
                    @for opening in &self.first_turns {
                        tr { td { (opening.label()) } td { (self.needs(opening)) } td { (Unit::Percent.write(opening.score)) } }
                    }
                }
            }
            @if let Some(typical) = &self.typical {
                h3 { "A typical game" }
                p { "It has the commonest ending and a middling length. Each roll stands in brackets before its move, and “--” is a turn with no move." }
                (typical.to_html(column))
            }
        }
    }
}
