//! The report for a terminal.

use std::fmt;

use aleator_base::printable;
use aleator_rules::Position;

use super::{Report, grouped};
use crate::comparison::Topic;
use crate::figure::{Figure, Unit};
use crate::findings::Findings;

/// Of more rolls than twice this, only so many of the best and of the worst are listed.
const EXTREME_ROLLS: usize = 3;

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = 0..self.games.len();
        let line = |label: &str, cells: Vec<String>| [vec![label.to_owned()], cells].concat();
        let mut lines = vec![
            line("", columns.clone().map(|it| printable(&self.name(it)).into()).collect()),
            line("Games played", self.games.iter().map(|it| grouped(it.tally.games())).collect()),
        ];
        for topic in Topic::ALL {
            let is_headed = matches!(topic, Topic::Endings | Topic::Pieces);
            for (place, row) in self.rows_on(topic).enumerate() {
                if is_headed && place == 0 {
                    lines.push(line(topic.heading(), Vec::new()));
                }
                let cell = |figure: &Option<Figure>| {
                    figure.map_or("-".to_owned(), |it| row.unit.write(it))
                };
                let label = format!("{}{}", if is_headed { "  " } else { "" }, row.label);
                lines.push(line(&label, row.figures.iter().map(cell).collect()));
            }
        }
        write_table(f, &lines)?;
        for column in columns.clone() {
            writeln!(f, "\n{}", printable(&self.title(column)))?;
            self.games[column].write_own(f)?;
        }
        for verdict in self.verdicts() {
            writeln!(f, "\n{}", printable(&verdict.heading))?;
            verdict.real.iter().chain(&verdict.rest).try_for_each(|it| writeln!(f, "  {it}"))?;
        }
        writeln!(f, "\n{}", self.method())?;
        for column in columns {
            for warning in self.games[column].warnings() {
                writeln!(f, "Warning for {}: {warning}", printable(&self.name(column)))?;
            }
        }
        Ok(())
    }
}

impl Findings {
    /// What has no place in the table, since it differs in kind from game to game.
    fn write_own(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.schooling().iter().try_for_each(|it| writeln!(f, "  {it}"))?;
        let (rolls, mut lines) = (self.rolls(), Vec::new());
        let is_shown = |place: usize| place < EXTREME_ROLLS || place + EXTREME_ROLLS >= rolls.len();
        for (place, &(roll, worth)) in rolls.iter().enumerate().filter(|it| is_shown(it.0)) {
            if place == 0 {
                lines.push(vec![
                    "  The best and worst rolls, in points above the average".to_owned(),
                ]);
            }
            lines.push(vec![
                format!("    {}", self.roll_label(roll)),
                Unit::Points.write_change(worth),
            ]);
        }
        for (place, opening) in self.first_turns.iter().enumerate() {
            if place == 0 {
                let mover = Position::start(self.variant).turn();
                lines.push(vec![format!("  The best first turns, and what {mover} then scores")]);
            }
            let label = format!("    {}, with {}", opening.label(), self.needs(opening));
            lines.push(vec![label, Unit::Percent.write(opening.score)]);
        }
        write_table(f, &lines)
    }
}

/// Labels on the left and figures on the right of their columns. A line of one cell is a heading.
fn write_table(f: &mut fmt::Formatter<'_>, lines: &[Vec<String>]) -> fmt::Result {
    let width = |column: usize| {
        let cells =
            lines.iter().filter(|line| line.len() > 1).map(|line| line[column].chars().count());
        cells.max().unwrap_or(0)
    };
    for line in lines {
        write!(f, "{:1$}", line[0], if line.len() > 1 { width(0) } else { 0 })?;
        for (column, cell) in line.iter().enumerate().skip(1) {
            write!(f, "   {cell:>0$}", width(column))?;
        }
        writeln!(f)?;
    }
    Ok(())
}
