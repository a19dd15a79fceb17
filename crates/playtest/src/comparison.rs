//! The figures of several games side by side, and which of their differences are real.

use std::collections::BTreeSet;

use aleator_rules::{Piece, Reason};

use crate::figure::{Figure, Unit};
use crate::findings::Findings;

/// A difference is real if it is so many times its margin, which makes three standard errors. With one
/// margin, some of the twenty figures would differ by chance in most playtests; with this, in one of twenty.
const REAL: f64 = 1.53;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Topic {
    Results,
    Turns,
    Endings,
    Pieces,
}

/// One figure, for each game.
pub(crate) struct Row {
    pub topic: Topic,
    /// Its name in JSON.
    pub key: String,
    pub label: String,
    /// How to say that it is lower in one game than in another, and that it is higher.
    phrases: [String; 2],
    pub unit: Unit,
    pub figures: Vec<Option<Figure>>,
}

/// How one game differs from another in one row.
pub(crate) struct Difference<'a> {
    pub row: &'a Row,
    values: [f64; 2],
    pub change: Figure,
}

/// Every row of the table, in order.
pub(crate) fn rows(games: &[Findings]) -> Vec<Row> {
    use Topic::{Endings, Pieces, Results, Turns};
    use Unit::{Elo, Number, Percent, Points};
    let mut rows = Vec::new();
    let mut add = |topic,
                   key: &str,
                   label: &str,
                   [before, less, more, after]: [&str; 4],
                   unit,
                   figure: &dyn Fn(&Findings) -> Option<Figure>| {
        let phrases = [less, more].map(|word| format!("{before} {word} {after}").trim().to_owned());
        let (key, label) = (key.to_owned(), label.to_owned());
        rows.push(Row {
            topic,
            key,
            label,
            phrases,
            unit,
            figures: games.iter().map(figure).collect(),
        });
    };
    let fewer = |what| ["", "Fewer", "More", what];
    add(
        Results,
        "white",
        "White's score",
        ["White scores", "less", "more", ""],
        Percent,
        &Findings::white,
    );
    add(Results, "draws", "Draws", fewer("games are drawn"), Percent, &|it| {
        Figure::share(&it.tally.draws)
    });
    add(
        Results,
        "turns",
        "Turns in a game",
        ["Games have", "fewer", "more", "turns"],
        Number,
        &|it| Figure::mean(&it.tally.turns),
    );
    add(
        Results,
        "skill",
        "Span of skill, in Elo",
        ["Skill counts for", "less", "more", ""],
        Elo,
        &Findings::skill,
    );
    add(Turns, "passes", "Turns passed", fewer("turns are passed"), Percent, &|it| {
        Figure::mean(&it.tally.passes)
    });
    add(Turns, "skips", "Turns skipped", fewer("turns are skipped"), Percent, &|it| {
        Figure::mean(&it.tally.skips)
    });
    add(Turns, "forced", "Turns forced", fewer("turns are forced"), Percent, &|it| {
        Figure::mean(&it.tally.forced)
    });
    add(
        Turns,
        "choices",
        "Ways to play a roll",
        ["A roll has", "fewer", "more", "ways to play it"],
        Number,
        &|it| Figure::mean(&it.tally.choices),
    );
    let endings: BTreeSet<_> = games
        .iter()
        .flat_map(|it| it.tally.endings.keys())
        .map(|word| (Reason::from_word(word), word))
        .collect();
    for (reason, word) in endings {
        let (label, deed) = ending_words(reason);
        add(
            Endings,
            word,
            label,
            ["", "Fewer", "More", &format!("games {deed}")],
            Percent,
            &|it| it.ending(word),
        );
    }
    for (kind, piece) in Piece::RESERVE.into_iter().enumerate() {
        let subject = format!("A {piece} is worth");
        add(
            Pieces,
            &piece.to_string(),
            &format!("A {piece}"),
            [&subject, "less", "more", ""],
            Points,
            &|it| Figure::mean(&it.tally.pieces[kind]),
        );
    }
    rows
}

/// An ending's label, and what games do that end so.
fn ending_words(reason: Option<Reason>) -> (&'static str, &'static str) {
    match reason {
        Some(Reason::Checkmate) => ("Checkmate", "end in checkmate"),
        Some(Reason::Forfeit) => ("Forfeit in check", "are forfeited in check"),
        Some(Reason::KingCaptured) => ("King captured", "end with the king's capture"),
        Some(Reason::Stalemate) => ("Stalemate", "end in stalemate"),
        Some(Reason::Material) => ("Bare kings", "end with bare kings"),
        Some(Reason::Repetition) => ("Repetition", "end by repetition"),
        Some(Reason::FiftyMoves) => ("Fifty moves", "end by the fifty moves"),
        _ => ("Unfinished", "do not end"),
    }
}

impl Topic {
    pub const ALL: [Topic; 4] = [Topic::Results, Topic::Turns, Topic::Endings, Topic::Pieces];

    pub fn heading(self) -> &'static str {
        ["Results", "Turns", "How games end", "What a piece is worth, in points"][self as usize]
    }
}

impl Row {
    /// How the game in one column differs from that in another, if both have this figure.
    pub fn difference(&self, column: usize, reference: usize) -> Option<Difference<'_>> {
        let (own, other) = (self.figures[column]?, self.figures[reference]?);
        Some(Difference { row: self, values: [own.value, other.value], change: own.minus(other) })
    }

    /// Whether it has nothing to say of any game, as of skips where there are none.
    pub fn is_blank(&self) -> bool {
        self.topic != Topic::Results
            && self.figures.iter().flatten().all(|figure| figure.value == 0.0)
    }
}

impl Difference<'_> {
    pub fn is_real(&self) -> bool {
        self.change.value.abs() > REAL * self.change.margin
    }

    /// `Games have fewer turns: 61.0 against 72.4 (-11.4 ± 0.9).`
    pub fn sentence(&self) -> String {
        let (phrase, unit) =
            (&self.row.phrases[usize::from(self.change.value > 0.0)], self.row.unit);
        let [own, other] = self.values.map(|value| unit.value(value));
        let name = match unit {
            Unit::Points => " points",
            Unit::Elo => " Elo",
            _ => "",
        };
        format!("{phrase}: {own}{name} against {other} ({}).", unit.write_change(self.change))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difference_is_real_only_well_beyond_its_margin() {
        let figures = [0.52, 0.526, 0.51].map(|value| Some(Figure { value, margin: 0.003 })).into();
        let phrases = ["White scores less", "White scores more"].map(String::from);
        let (key, label) = (String::new(), String::new());
        let row = Row { topic: Topic::Results, key, label, phrases, unit: Unit::Percent, figures };
        let [slight, real] = [1, 2].map(|column| row.difference(column, 0).unwrap());
        assert!(slight.change.value > slight.change.margin && !slight.is_real() && real.is_real());
        assert_eq!(real.sentence(), "White scores less: 51.0% against 52.0% (-1.0 ± 0.5).");
    }
}
