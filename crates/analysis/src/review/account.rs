//! Adding up a review, to say whether play or luck decided the game.

use aleator_rules::Color;

use super::{MoveMark, Review, points, signed_points};

/// A difference in total luck or errors that is too small to speak of.
const NEGLIGIBLE: f64 = 0.05;

/// One player's part in a game.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Totals {
    /// The sum of the player's luck, in expected score.
    pub luck: f64,
    /// The sum of the player's losses.
    pub loss: f64,
    /// The turns with a choice of moves.
    pub decisions: usize,
    marks: [usize; MoveMark::ALL.len()],
}

impl Totals {
    /// How many of the player's moves have this mark.
    pub fn marked(&self, mark: MoveMark) -> usize {
        self.marks[mark as usize]
    }

    /// The measure that compares games of different lengths.
    pub fn loss_per_decision(&self) -> f64 {
        self.loss / self.decisions.max(1) as f64
    }
}

impl Review {
    /// One player's luck and losses, added up.
    pub fn totals(&self, color: Color) -> Totals {
        let mut totals = Totals::default();
        for reviewed in self.turns.iter().filter(|reviewed| reviewed.turn.side() == color) {
            totals.luck += reviewed.luck;
            totals.loss += reviewed.loss;
            totals.decisions += usize::from(reviewed.unforced);
            reviewed.move_mark().into_iter().for_each(|mark| totals.marks[mark as usize] += 1);
        }
        totals
    }

    /// What `color` gained from both sides' luck, and from both sides' errors.
    fn gains(&self, color: Color) -> (f64, f64) {
        let (own, other) = (self.totals(color), self.totals(!color));
        (own.luck - other.luck, other.loss - own.loss)
    }

    /// The part of White's gain from start to end that neither luck nor errors account for. It is
    /// the engine changing its mind: it sees a position better on reaching it than a turn before.
    pub fn unexplained(&self) -> f64 {
        let (luck, play) = self.gains(Color::White);
        self.end - self.start - luck - play
    }

    /// A sentence on who had the better of the play and of the dice, told of the loser if any.
    pub fn verdict(&self) -> String {
        let verdict = self.play_and_dice();
        self.roughness.iter().fold(verdict, |verdict, warning| verdict + " " + warning)
    }

    fn play_and_dice(&self) -> String {
        if self.turns.is_empty() {
            return "There are no moves to judge.".to_owned();
        }
        let winner = self.record.game.outcome().and_then(|outcome| outcome.winner);
        let color = winner.map_or(Color::White, |winner| !winner);
        let (luck, play) = self.gains(color);
        let describe = |gain: f64, [worse, level, better]: [&str; 3]| match gain {
            _ if gain.abs() < NEGLIGIBLE => level.to_owned(),
            _ => format!(
                "{} by {:.0} points",
                if gain < 0.0 { worse } else { better },
                100.0 * gain.abs()
            ),
        };
        let (name, was) = match self.record.player(color) {
            name if name == self.record.player(!color) => (format!("{name} ({color})"), "was"),
            name if name.eq_ignore_ascii_case("you") => (name.to_owned(), "were"),
            name => (name.to_owned(), "was"),
        };
        let outplayed = format!("{was} outplayed");
        let played =
            describe(play, [&outplayed, "played about as well as the opponent", "played better"]);
        if !self.record.game.variant().has_dice() {
            return format!("{name} {played}.");
        }
        let rolled =
            describe(luck, [&format!("{was} unlucky"), "had even dice", &format!("{was} lucky")]);
        let opposed = play * luck < 0.0 && play.abs().min(luck.abs()) >= NEGLIGIBLE;
        let joint = if opposed { "but" } else { "and" };
        let uncertainty = self.unexplained().abs();
        let mut verdict = format!("{name} {played}, {joint} {rolled}.");
        if [play, luck].iter().any(|gain| (NEGLIGIBLE..uncertainty).contains(&gain.abs())) {
            verdict += &format!(
                " In this game a margin under {:.0} points is uncertain.",
                100.0 * uncertainty
            );
        }
        verdict
    }

    /// How White's score got from start to end, as a sum.
    pub(super) fn account(&self) -> String {
        let (luck, play) = self.gains(Color::White);
        format!(
            "White's expected score: {} at the start, {} luck, {} errors, {} unexplained, {} at the end.",
            points(self.start),
            signed_points(luck),
            signed_points(play),
            signed_points(self.unexplained()),
            points(self.end),
        )
    }

    /// The rows of the table that compares the players: a heading, White's figure and Black's.
    pub(super) fn comparison(&self) -> Vec<(String, [String; 2])> {
        let totals = Color::ALL.map(|color| self.totals(color));
        let per_decision =
            totals.map(|totals| format!("{:.2}", 100.0 * totals.loss_per_decision()));
        let mut rows = vec![
            ("Luck".to_owned(), totals.map(|totals| signed_points(totals.luck))),
            ("Cost of errors".to_owned(), totals.map(|totals| points(totals.loss))),
            ("Decisions".to_owned(), totals.map(|totals| totals.decisions.to_string())),
            ("Cost per decision".to_owned(), per_decision),
        ];
        rows.extend(MoveMark::ALL.map(|mark| {
            let counts = totals.map(|totals| totals.marked(mark).to_string());
            (format!("{} {}", mark.suffix(), mark.plural()), counts)
        }));
        rows
    }
}
