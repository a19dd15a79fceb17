//! A playtest's report, and the words that its text and its page share.

mod game;
mod html;
mod json;
mod plot;
mod text;

use aleator_base::listed;
use aleator_rules::Roll;

use crate::comparison::{Difference, Row, Topic, rows};
use crate::figure::Unit;
use crate::findings::{Findings, Opening};

/// What a playtest has found. It displays as text for a terminal.
pub struct Report {
    games: Vec<Findings>,
    /// The game that the others are compared with.
    reference: usize,
    rows: Vec<Row>,
}

/// How one game compares with the reference.
struct Verdict {
    /// `Beside Diced Chess, in Two Rolls:`
    heading: String,
    /// The real differences, a sentence each.
    real: Vec<String>,
    /// What is to be said of the rest.
    rest: Option<String>,
}

impl Report {
    pub(crate) fn new(games: Vec<Findings>, reference: usize) -> Report {
        Report { rows: rows(&games), games, reference }
    }

    fn rows_on(&self, topic: Topic) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(move |row| row.topic == topic && !row.is_blank())
    }

    /// A game's title, with its name or else its place if that is needed to tell it from another.
    fn title(&self, column: usize) -> String {
        let variant = self.games[column].variant;
        let title = variant.full_title();
        match self.games.iter().filter(|it| it.variant.full_title() == title).count() {
            _ if variant.is_built_in() => title.to_owned(),
            1 => title.to_owned(),
            _ => format!("{title} ({})", self.name(column)),
        }
    }

    fn name(&self, column: usize) -> String {
        let variant = self.games[column].variant;
        let name = variant.to_string();
        match self
            .games
            .iter()
            .filter(|it| it.variant.to_string() == name && it.variant != variant)
            .map(|it| it.variant.is_built_in())
            .collect::<Vec<_>>()[..]
        {
            _ if variant.is_built_in() => name,
            [] => name,
            // A copy of a built-in game's file keeps its name until that is edited too.
            [true] => format!("{name}, changed"),
            _ => format!("{name} {}", column + 1),
        }
    }

    fn differences(&self, column: usize) -> impl Iterator<Item = Difference<'_>> {
        let shown = self.rows.iter().filter(|row| !row.is_blank());
        shown.filter_map(move |row| row.difference(column, self.reference))
    }

    fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        (0..self.games.len()).filter(|&column| column != self.reference).map(|column| {
            let heading = format!("{}, beside {}", self.title(column), self.title(self.reference));
            let [own, other] = [column, self.reference].map(|it| self.games[it].variant.identity());
            let (real, slight): (Vec<_>, Vec<_>) =
                self.differences(column).partition(Difference::is_real);
            let doubt = |it: &Difference| {
                let label = &it.row.label;
                let label = if it.row.key == "white" {
                    label.clone()
                } else {
                    label[..1].to_lowercase() + &label[1..]
                };
                format!(
                    "{} ({})",
                    label.trim_end_matches(", in Elo"),
                    it.row.unit.write_change(it.change)
                )
            };
            let (main, others): (Vec<_>, Vec<_>) =
                slight.into_iter().partition(|it| it.row.topic == Topic::Results);
            let chance = main
                .iter()
                .map(doubt)
                .chain((!others.is_empty()).then(|| "the other figures".to_owned()));
            let rest = match listed(chance, "and") {
                _ if own == other => Some("The two have the very same rules.".to_owned()),
                figures if figures.is_empty() => None,
                figures => Some(format!("Any difference in {figures} could be chance.")),
            };
            Verdict { heading, real: real.iter().map(Difference::sentence).collect(), rest }
        })
    }

    /// How the figures came about.
    fn method(&self) -> String {
        let Findings { depth, seed, .. } = self.games[0];
        let ahead = if depth == 1 { "one turn".to_owned() } else { format!("{depth} turns") };
        format!(
            "Aleator played itself, looking {ahead} ahead, with the seed {seed}. Scores have the luck taken out, \
             a game is 100 points, and margins are 95%."
        )
    }
}

impl Findings {
    /// What came of learning the game, if it was learned.
    fn schooling(&self) -> Option<String> {
        let learned = self
            .learned
            .as_ref()
            .filter(|learned| learned.positions > 0 && self.lender.is_none())?;
        let result = learned.gain.map_or(String::new(), |gain| {
            let change = Unit::Elo.write_change(gain);
            let kept = if gain.value < 0.0 { ", which was therefore kept" } else { "" };
            format!(
                " The new network scored {change} Elo against the one that it started from{kept}."
            )
        });
        Some(format!(
            "It was learned from {} positions.{result}",
            grouped(learned.positions as f64)
        ))
    }

    /// A roll, with its meaning unless its letters say that.
    fn roll_label(&self, roll: Roll) -> String {
        let (variant, written) = (self.variant, self.variant.write_roll(roll));
        match variant.rules().shows_pieces() && variant.dice() > 1 {
            true => written,
            false => format!("{written} ({})", variant.brief(roll)),
        }
    }

    /// The rolls that a first turn needs.
    fn needs(&self, opening: &Opening) -> String {
        const MOST_NAMED: usize = 3;
        match opening.rolls.len() {
            count if count == self.variant.rolls().len() => "any roll".to_owned(),
            1..=MOST_NAMED => {
                listed(opening.rolls.iter().map(|&it| self.variant.write_roll(it)), "or")
            }
            _ => format!("{:.0}% of rolls", 100.0 * opening.chance),
        }
    }
}

impl Opening {
    fn label(&self) -> String {
        format!("{}{}", self.moves, if self.skips { " and a skip" } else { "" })
    }
}

/// `12,345`
fn grouped(count: f64) -> String {
    let digits = format!("{count:.0}");
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}
