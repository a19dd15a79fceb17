//! A game that has just ended, ready to be saved and counted.

use std::time::SystemTime;

use aleator_record::{ReadOptions, Record, RecordReader, pgn_date};
use aleator_rules::Color;
use anyhow::{Context, Result};

use super::referee::RefereedGame;
use super::settings::MatchPlan;
use super::summary::{GameSummary, JudgedLuck};

pub(super) struct FinishedGame {
    pub pgn: String,
    /// Read back from the PGN, so that a game counts now exactly as it will from the file.
    pub summary: GameSummary,
    /// Says so if a fault or a fallen flag ended the game.
    pub warning: Option<String>,
    /// Where the fault arose, if the player said so.
    pub trace: Option<String>,
}

impl FinishedGame {
    pub fn new(
        game: RefereedGame,
        plan: &MatchPlan,
        number: u64,
        judge: &str,
    ) -> Result<FinishedGame> {
        let names = plan.seats(number).map(|seat| &plan.settings.engines[seat].name);
        let fault = game.fault.map(|(side, cause)| format!("{} {cause}", names[side.index()]));
        let mut record = Record::new(game.live.into_game());
        let tags = &mut record.tags;
        tags.set("Date", pgn_date(SystemTime::now()));
        plan.place(number).write(tags);
        for side in Color::ALL {
            tags.set(&side.to_string(), names[side.index()]);
            game.efforts[side.index()].write(tags, side);
        }
        if plan.settings.variant.has_dice() {
            JudgedLuck { for_white: game.luck, judge: judge.to_owned() }.write(tags);
        }
        fault.iter().for_each(|fault| tags.set("TerminationDetails", fault));
        for (expect, steps) in game.expectations.iter().zip(1usize..) {
            // One figure is enough for a turn, and the search is made for its first move.
            if let Some(expect) =
                expect.filter(|_| !record.game.steps()[steps - 1].before.is_mid_turn())
            {
                let comment = format!("expect={expect:.4}");
                record.annotations.entry(steps).or_default().add_comment(&comment);
            }
        }

        let pgn = record.to_pgn();
        let summary =
            read_back(&pgn).with_context(|| format!("game {number} cannot be recorded"))?;
        let result = match record.game.outcome().and_then(|outcome| outcome.winner) {
            Some(_) => "and so loses",
            None => "but draws, since its opponent could not have won",
        };
        let warning = fault.map(|fault| format!("game {number}: {fault}, {result}"));
        Ok(FinishedGame { pgn, summary, warning, trace: game.trace })
    }
}

fn read_back(pgn: &str) -> Result<GameSummary> {
    let record = RecordReader::new(pgn.as_bytes(), ReadOptions::default()).next();
    GameSummary::of(&record.ok_or_else(Record::none_found)??)?.context("it has no result")
}
