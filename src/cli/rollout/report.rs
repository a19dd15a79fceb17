//! A rollout's answer, as a table and as JSON.

use aleator_analysis::rollout::{RolledMove, Rollout, RolloutShard};
use aleator_rules::{Move, MovesJson, Position, Roll};
use indicatif::HumanCount;
use serde::Serialize;

use crate::cli::common::Screen;

pub(super) struct Report<'a> {
    pub position: &'a Position,
    pub roll: Option<Roll>,
    pub found: &'a Rollout,
}

#[derive(Serialize)]
pub(super) struct Answer {
    variant: String,
    fen: String,
    roll: Option<String>,
    expect: f64,
    margin: f64,
    games: u64,
    depth: u32,
    #[serde(flatten)]
    choice: Option<Choice>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<RolloutShard>,
}

#[derive(Serialize)]
struct Choice {
    established: bool,
    moves: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    #[serde(rename = "move")]
    mv: String,
    san: String,
    #[serde(flatten)]
    whole: Option<MovesJson>,
    expect: f64,
    margin: f64,
    behind: f64,
    behind_margin: f64,
    games: u64,
    dropped: bool,
}

impl Report<'_> {
    fn san(&self, candidate: &RolledMove) -> String {
        self.position.write_turn(self.roll, &candidate.moves)
    }

    pub fn json(&self, shard: Option<RolloutShard>) -> Answer {
        let row = |candidate: &RolledMove| {
            let RolledMove { mv, expect, margin, behind, behind_margin, games, dropped, .. } =
                *candidate;
            let (mv, san) = (Move::text(mv), self.position.write_san(self.roll, mv));
            let whole = MovesJson::of(self.position, self.roll, &candidate.moves);
            Row { mv, san, whole, expect, margin, behind, behind_margin, games, dropped }
        };
        let Rollout { expect, margin, games, ref moves, .. } = *self.found;
        Answer {
            variant: self.position.variant().to_string(),
            fen: self.position.to_string(),
            roll: self.roll.map(|roll| roll.to_string()),
            expect,
            margin,
            games,
            depth: self.found.depth,
            choice: self.roll.map(|_| Choice {
                established: self.found.is_established(),
                moves: moves.iter().map(row).collect(),
            }),
            shard,
        }
    }

    pub fn text(&self, screen: Screen) -> String {
        let Rollout { expect, margin, games, ref moves, .. } = *self.found;
        let score =
            |expect: f64, margin| format!("{:6.2}% ± {:.2}", 100.0 * expect, points(margin));
        if games == 0 {
            return "The rollout was stopped before its first game ended.".to_owned();
        }
        if moves.is_empty() {
            let (side, score) = (self.position.turn(), score(expect, margin));
            return format!("{side} expects {}, by {} games.", score.trim(), HumanCount(games));
        }
        let width = self.position.variant().turn_width();
        let heading = format!(
            "{:5}{:width$}{:>7}{:9}{:>6}{:8}{:>9}",
            "", "Move", "Score", "", "Behind", "", "Games"
        );
        let mut text = screen.bold(&heading) + "\n";
        for (candidate, rank) in moves.iter().zip(1..) {
            let (behind, margin) = (100.0 * candidate.behind, points(candidate.behind_margin));
            text += &format!(
                "{rank:3}  {:width$}{:16}{:14}{:>9}{}\n",
                self.san(candidate),
                score(candidate.expect, candidate.margin),
                if rank == 1 { String::new() } else { format!("{behind:6.2} ± {margin:.2}") },
                HumanCount(candidate.games).to_string(),
                if candidate.dropped { "  dropped" } else { "" },
            );
        }
        text + "\n" + &self.verdict()
    }

    fn verdict(&self) -> String {
        let (best, rivals) = (&self.found.moves[0], Vec::from_iter(self.found.rivals()));
        let names = Vec::from_iter(rivals.iter().map(|rival| self.san(rival))).join(" or ");
        let san = self.san(best);
        match self.found.moves.len() {
            _ if best.mv.is_none() => "This roll allows no move.".to_owned(),
            1 => format!("There is no other move to compare {san} with."),
            _ if rivals.is_empty() => format!("{san} is established as the best of these moves."),
            _ if rivals.iter().all(|rival| rival.behind_margin == 0.0) => {
                format!("{san} is best, and {names} is just as good.")
            }
            _ => format!("{san} leads, but is not established: {names} may be as good."),
        }
    }
}

/// Only an exact value may be shown with a margin of 0.00.
fn points(margin: f64) -> f64 {
    if margin > 0.0 { (100.0 * margin).max(0.01) } else { 0.0 }
}
