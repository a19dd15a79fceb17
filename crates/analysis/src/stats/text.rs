//! A player's record in a few lines.

use std::fmt;

use aleator_base::{counted, printable};

use super::{PlayerStats, Trend};

/// Dice are called suspect below this p-value.
const SUSPECT: f64 = 0.01;
const KINDS_SHOWN: usize = 3;

impl fmt::Display for PlayerStats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (games, decisions) = (counted(self.games, "game"), counted(self.decisions, "decision"));
        write!(f, "{}: {games}, {decisions}", printable(&self.player))?;
        for (heading, text) in self.rows() {
            write!(f, "\n  {heading:<19} {text}")?;
        }
        Ok(())
    }
}

#[doc(hidden)]
impl PlayerStats {
    /// Each heading with its text. A row that carries on the one above has an empty heading.
    pub fn rows(&self) -> Vec<(&'static str, String)> {
        let rows = [
            ("Cost per decision", self.cost()),
            ("Plays like", self.likeness()),
            ("Trend", self.trend.map(Trend::in_words)),
        ];
        let mistakes = self.mistakes.iter().take(KINDS_SHOWN).enumerate().map(|(index, total)| {
            let (moves, points) = (counted(total.count, "move"), 100.0 * total.loss);
            let heading = if index == 0 { "Costliest mistakes" } else { "" };
            (heading, Some(format!("{}: {points:.0} points in {moves}", total.kind)))
        });
        let dice = [("Luck", self.luck_in_words()), ("Dice", self.fairness())];
        let all = rows.into_iter().chain(mistakes).chain(dice);
        all.filter_map(|(heading, text)| Some((heading, text?))).collect()
    }

    fn cost(&self) -> Option<String> {
        let (cost, grade) = (100.0 * self.loss_per_decision, self.grade?);
        Some(match self.margin {
            Some(margin) => format!("{cost:.2} ± {:.2} points: {grade}", 100.0 * margin),
            None => format!("{cost:.2} points: too few decisions for a grade"),
        })
    }

    fn likeness(&self) -> Option<String> {
        let [low, high] = self.level_range?;
        Some(format!("level {:.1} ({low:.1} to {high:.1})", self.level?))
    }

    fn luck_in_words(&self) -> Option<String> {
        let (luck, margin) = ((100.0 * self.luck).round() + 0.0, 100.0 * self.luck_margin);
        let rolls = counted(self.rolls, "roll");
        (self.rolls > 0).then(|| format!("{luck:+} points in {rolls}; ± {margin:.0} is usual"))
    }

    fn fairness(&self) -> Option<String> {
        let Some(p_value) = self.dice_p else {
            return (self.rolls > 0).then(|| "too few rolls to tell".to_owned());
        };
        Some(match p_value {
            ..0.0001 => "loaded, or not recorded as they fell (p < 0.0001)".to_owned(),
            p @ ..SUSPECT => format!("suspect (p = {p:.4})"),
            p => format!("no sign of bias (p = {p:.2})"),
        })
    }
}

impl Trend {
    fn in_words(self) -> String {
        let verdict = match self.later - self.earlier {
            change if change.abs() <= self.margin => "no clear change",
            ..0.0 => "improving",
            _ => "getting worse",
        };
        let [earlier, later, margin] = [self.earlier, self.later, self.margin].map(|it| 100.0 * it);
        format!(
            "{verdict}: {earlier:.2} in the first half, {later:.2} in the second, ± {margin:.2}"
        )
    }
}
