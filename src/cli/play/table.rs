//! A game at the terminal: what happens by itself, and what the player's commands do.

use std::io::Write;

use anyhow::{Context, anyhow, bail};

use super::saving::Saves;
use crate::board::{Color, Move};
use crate::cli::common::{Screen, situation};
use crate::engine::{Engine, Limits, Line, MAX_SKILL};
use crate::game::{Effect, Game, Outcome, Reason, Step};
use crate::record::Record;
use crate::rules::{Dice, Roll, Token};

const HELP: &str = "\
Nf3, g1f3   Make a move; N@c7 puts a piece back
moves       List the moves that the roll allows
hint        Show the engine's best three
undo        Take back your last move; the same rolls come again
board       Draw the board again; flip turns it round
fen, pgn    Print the position, or the game
save FILE   Write the game as PGN, to go on with or to review
resign      Give up
quit        Leave
";

/// What the player is asked for.
#[derive(Clone, Copy)]
pub(super) enum Waiting {
    Roll,
    Move(Roll),
    /// The game is over, but it can still be saved or taken back.
    Command,
}

pub(super) struct Table {
    record: Record,
    engine: Engine,
    limits: Limits,
    /// The engine's side and level, unless two people play.
    opponent: Option<(Color, u8)>,
    /// `None` when the players roll their own.
    dice: Option<Dice>,
    /// Each side's rolls that have fallen and are not yet played, the next one last. Keeping those
    /// that are taken back stops `undo` from being a way to roll again.
    coming: [Vec<Roll>; 2],
    screen: Screen,
    bottom: Color,
    /// Whether the board has changed since it was drawn.
    stale: bool,
    saves: Saves,
}

impl Table {
    pub fn new(
        record: Record,
        engine: Engine,
        limits: Limits,
        opponent: Option<(Color, u8)>,
        dice: Option<Dice>,
        screen: Screen,
    ) -> Table {
        let bottom = opponent.map_or(Color::White, |(color, _)| !color);
        let (coming, saves) = Default::default();
        Table { record, engine, limits, opponent, dice, coming, screen, bottom, stale: true, saves }
    }

    fn game(&self) -> &Game {
        &self.record.game
    }

    fn turn(&self) -> Color {
        self.game().position().turn()
    }

    /// The roll of the side to move, thrown now if it has not been and the dice are ours.
    fn roll(&mut self) -> Option<Roll> {
        let (variant, turn) = (self.game().variant(), self.turn());
        let coming = &mut self.coming[turn.index()];
        if coming.is_empty() {
            coming.extend(
                variant.certain_roll().or(self.dice.as_mut().map(|dice| dice.roll(variant))),
            );
        }
        coming.last().copied()
    }

    /// Plays the engine's moves and the rolls that allow none, until the player is needed.
    pub fn advance(&mut self, out: &mut impl Write) -> anyhow::Result<Waiting> {
        let waiting = loop {
            if self.game().outcome().is_some() {
                break Waiting::Command;
            }
            let Some(roll) = self.roll() else { break Waiting::Roll };
            let mv = match self.opponent {
                _ if self.game().position().legal_moves(roll).is_empty() => None,
                Some((color, level)) if color == self.turn() => self.think(roll, level, 1)?[0].mv,
                _ => break Waiting::Move(roll),
            };
            out.write_all(self.play(roll, mv)?.as_bytes())?;
        };
        if std::mem::take(&mut self.stale) {
            let last = self.game().steps().iter().rev().find_map(|step| step.mv);
            let board = self.screen.board(self.game().position(), self.bottom, last);
            let roll = if let Waiting::Move(roll) = waiting { Some(roll) } else { None };
            writeln!(out, "\n{board}\n{}", self.screen.bold(&situation(self.game(), roll)))?;
        }
        Ok(waiting)
    }

    fn think(&mut self, roll: Roll, level: u8, lines: usize) -> anyhow::Result<Vec<Line>> {
        self.engine.set_skill(level)?;
        let limits = Limits { lines, ..self.limits.clone() };
        Ok(self.engine.search(&self.record.game, Some(roll), &limits, |_| {})?.lines)
    }

    /// Plays a token, and says what happened.
    fn play(&mut self, roll: Roll, mv: Option<Move>) -> anyhow::Result<String> {
        let before = *self.game().position();
        let turn = before.turn();
        self.record.game.play(Token { roll, mv })?;
        self.coming[turn.index()].pop();
        self.stale = true;
        let san = before.write_san(Some(roll), mv);
        let deed = match self.game().steps().last().map(|step| step.effect) {
            _ if mv.is_none() && self.game().outcome().is_some() => "has no move".to_owned(),
            Some(Effect::Pass) => "has no move, so the turn passes".to_owned(),
            Some(Effect::Reroll) => "cannot escape the check, so rolls again".to_owned(),
            Some(Effect::Skip) => format!("plays {san}, which makes {} skip a turn", !turn),
            _ => format!("plays {san}"),
        };
        Ok(match roll {
            Roll::CERTAIN => format!("{turn} {deed}.\n"),
            _ => format!("{turn} rolls {roll} ({}) and {deed}.\n", before.variant.brief(roll)),
        })
    }

    pub fn prompt(&self, waiting: Waiting) -> String {
        match waiting {
            Waiting::Roll => format!("{}'s roll", self.turn()),
            Waiting::Move(_) => format!("{}'s move", self.turn()),
            Waiting::Command => "save FILE, undo or quit".to_owned(),
        }
    }

    /// Carries out a line, and gives the reply, or `None` to leave.
    pub fn obey(&mut self, line: &str, waiting: Waiting) -> anyhow::Result<Option<String>> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let roll = match waiting {
            Waiting::Move(roll) => Ok(roll),
            Waiting::Roll => Err(anyhow!("type the roll first")),
            Waiting::Command => Err(anyhow!("the game is over")),
        };
        Ok(Some(match (word.to_lowercase().as_str(), rest.trim()) {
            ("", _) => String::new(),
            ("quit" | "exit", "") => return Ok(None),
            ("help" | "?", _) => HELP.to_owned(),
            ("moves", "") => self.moves(roll?),
            ("hint", "") => self.hint(roll?)?,
            ("undo", "") => self.undo()?,
            ("board", "") => self.redraw(self.bottom),
            ("flip", "") => self.redraw(!self.bottom),
            ("fen", "") => format!("{}\n", self.game().position()),
            ("pgn", "") => self.record.to_pgn(),
            ("save", name) => {
                format!("Saved to {}.\n", self.saves.save(name, self.record.to_pgn())?.display())
            }
            ("resign", "") => self.resign()?,
            _ if matches!(waiting, Waiting::Roll) => {
                let (roll, turn) = (self.game().variant().parse_roll(line)?, self.turn());
                self.coming[turn.index()].push(roll);
                self.stale = true;
                String::new()
            }
            _ => {
                let roll = roll?;
                self.play(roll, Some(self.game().position().parse_move(roll, line)?))?
            }
        }))
    }

    fn redraw(&mut self, bottom: Color) -> String {
        (self.bottom, self.stale) = (bottom, true);
        String::new()
    }

    fn moves(&self, roll: Roll) -> String {
        let position = self.game().position();
        let san = |&mv: &Move| position.write_san(Some(roll), Some(mv));
        let mut moves: Vec<String> = position.legal_moves(roll).iter().map(san).collect();
        moves.sort();
        moves.chunks(12).map(|row| row.join(" ") + "\n").collect()
    }

    fn hint(&mut self, roll: Roll) -> anyhow::Result<String> {
        let position = *self.game().position();
        let describe = |line: &Line| {
            format!(
                "{} ({:.1}%)",
                position.write_san(Some(roll), line.mv),
                100.0 * line.score.expect()
            )
        };
        let best: Vec<String> = self.think(roll, MAX_SKILL, 3)?.iter().map(describe).collect();
        Ok(format!("Hint: {}\n", best.join(", ")))
    }

    fn resign(&mut self) -> anyhow::Result<String> {
        let loser = self.opponent.map_or(self.turn(), |(color, _)| !color);
        self.record.game.adjudicate(Outcome::loss(loser, Reason::Resignation))?;
        self.stale = true;
        Ok(format!("{loser} resigns.\n"))
    }

    /// Takes back a resignation, or a roll just typed, or else a person's last move.
    fn undo(&mut self) -> anyhow::Result<String> {
        let steps = self.game().steps().len();
        let turn = self.turn();
        let own_dice = self.dice.is_none() && self.game().variant().dice() > 0;
        if self.game().outcome().is_some_and(|outcome| outcome.reason == Reason::Resignation) {
            self.record.game = self.record.game_after(steps)?;
        } else if own_dice {
            // A mistyped roll has to be put right too, so these are asked for again.
            if self.coming[turn.index()].pop().is_none() && !self.record.game.undo() {
                bail!("there is nothing to take back");
            }
        } else {
            let engine = self.opponent.map(|(color, _)| color);
            let chosen = |step: &Step| step.mv.is_some() && Some(step.before.turn()) != engine;
            let last = self.game().steps().iter().rposition(chosen);
            for index in (last.context("you have no move to take back")?..steps).rev() {
                let step = self.game().steps()[index];
                self.coming[step.before.turn().index()].extend(step.roll);
                self.record.game.undo();
            }
        }
        self.stale = true;
        Ok("Taken back.\n".to_owned())
    }

    /// The game, if it is not saved, so that it is not lost.
    pub fn farewell(&self) -> String {
        match self.game().steps().is_empty() || self.saves.holds(&self.record.to_pgn()) {
            true => String::new(),
            false => format!("The game, which is not saved:\n\n{}", self.record.to_spanton()),
        }
    }
}
