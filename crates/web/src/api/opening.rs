//! The opening table, for the page to show and to drill.

use aleator_analysis::{Opening, OpeningTurn};
use aleator_base::Result;
use aleator_rules::{Move, Position, Variant};
use serde::Serialize;

/// First rolls that allow the same turns.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct OpeningInfo {
    rolls: Vec<String>,
    /// The rolls, the best turn and the runner-up, for people.
    cells: [String; 3],
    /// The best turn, in coordinates.
    solution: Vec<String>,
    /// The board, as in a FEN, after each turn that may be the best.
    outcomes: Vec<String>,
    /// What to say once it is found.
    moral: String,
}

/// The rows in which there is a choice.
pub(super) fn table(variant: Variant) -> Result<Vec<OpeningInfo>> {
    Opening::built_in(variant).iter().filter(|row| row.turns.len() > 1).map(describe).collect()
}

fn describe(row: &Opening) -> Result<OpeningInfo> {
    let (best, second, start) = (&row.turns[0], &row.turns[1], Position::start(row.variant));
    let points = |value: f64, margin: f64| format!("{:.1} ± {:.1}", 100.0 * value, 100.0 * margin);
    let (score, gap) =
        (points(best.expect, best.margin), points(second.behind, second.behind_margin));
    let board = |turn: &OpeningTurn| {
        let fen = start.after(Some(row.rolls[0]), &row.moves(turn)?, false).to_string();
        Ok(fen.split(' ').next().unwrap_or_default().to_owned())
    };
    let letters: Vec<String> = row.rolls.iter().map(|&roll| row.variant.write_roll(roll)).collect();
    let doubt = if second.may_be_best() { ", which is too close to call" } else { "" };
    Ok(OpeningInfo {
        rolls: row.rolls.iter().map(ToString::to_string).collect(),
        cells: [
            letters.join(" "),
            format!("{} ({score})", best.san),
            format!("{} ({gap} behind)", second.san),
        ],
        solution: row.moves(best)?.iter().map(Move::to_string).collect(),
        outcomes: row
            .turns
            .iter()
            .filter(|turn| turn.may_be_best())
            .map(board)
            .collect::<Result<_>>()?,
        moral: format!(
            "{} scores {score} points. {} is {gap} behind{doubt}.",
            best.san, second.san
        ),
    })
}
