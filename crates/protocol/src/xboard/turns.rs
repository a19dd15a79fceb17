//! Taking turns: the player's moves, the engine's, and the passes and skips between them.

use aleator_base::{Result, quoted};
use aleator_engine::play::{Need, PlayerKind, narration};
use aleator_rules::{Color, Move, Position, Roll, is_null_move};

use super::gui::Ply;
use super::{Adapter, Mode, board, display};

/// XBoard does not wrap a dialog's text, but breaks it at a backslash and an `n`.
const NUDGE: &str = r"\nMove any piece to go on: that move will be taken back.";

/// The comment that puts a turn's rolls into the game that XBoard saves.
fn roll_comment(ply: &Ply) -> Option<String> {
    let rolls: String = ply.rolls.iter().map(|roll| format!(" {roll}")).collect();
    (!rolls.is_empty()).then(|| format!("tellothers [%roll{rolls}]"))
}

impl Adapter<'_> {
    pub(super) fn position(&self) -> Position {
        *self.gui.game().position()
    }

    /// Whether XBoard's board is ours and the game is not over.
    pub(super) fn is_open(&self) -> bool {
        self.fault.is_none() && self.gui.game().outcome().is_none()
    }

    /// The roll that binds the next move. The dice are thrown only in play.
    pub(super) fn roll(&mut self) -> Option<Roll> {
        match self.mode {
            Mode::Playing(_) => self.gui.live.roll(),
            _ => self.gui.game().variant().certain_roll(),
        }
    }

    fn moves(&mut self) -> Vec<Move> {
        if self.is_open() { self.position().moves_for(self.roll()) } else { Vec::new() }
    }

    /// Whether XBoard waits for a player who has no move to make. That is so when White's first
    /// roll allows none, as nobody has yet taken a side, and when a take-back lands on a pass or
    /// inside a skip, where playing on at once would leave no way to go further back.
    pub(super) fn is_held(&mut self) -> bool {
        matches!(self.mode, Mode::Playing(_))
            && self.is_open()
            && (self.gui.owed().is_some() || self.moves().is_empty())
    }

    pub(super) fn start_playing(&mut self, engine: Color) -> Result<()> {
        self.fault.clone().map_or(Ok(()), Err)?;
        (self.mode, self.begun) = (Mode::Playing(engine), true);
        self.seat(engine);
        self.play_on()
    }

    pub(super) fn seat(&mut self, engine: Color) {
        let mut players = [PlayerKind::Person; 2];
        players[engine.index()] = PlayerKind::Engine(self.level);
        self.gui.live.set_players(players);
    }

    pub(super) fn user_move(&mut self, text: &str) -> Result<()> {
        let (mover, held) = (self.gui.shown_turn(), self.is_held());
        let refusal = self.take_move(text).err();
        if let Some(reason) = &refusal {
            // XBoard gives up on commands whose names it finds in this line, so the reason is terse.
            let text = quoted(text);
            self.link.send(format_args!("Illegal move{reason}: {}", text.trim_matches('\'')));
        }
        match self.mode {
            Mode::Playing(_) if refusal.is_none() || held => return self.start_playing(!mover),
            Mode::Playing(_) => {
                self.begun = true;
                self.prompt();
            }
            Mode::Editing if refusal.is_none() => {
                if let Some(outcome) = self.gui.game().outcome() {
                    self.link.send(display::result(self.gui.game(), outcome));
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Plays a move that is on XBoard's board already, or gives the reason why not, in brackets.
    fn take_move(&mut self, text: &str) -> Result<(), String> {
        match self.gui.owed().filter(|_| self.fault.is_none()) {
            Some(owed) if owed.text() == text => {}
            Some(owed) => return Err(format!(" ({} comes first)", owed.text())),
            None if !self.is_open() => return Err(" (no game in progress)".to_owned()),
            None => {
                let (position, roll) = (self.position(), self.roll());
                let played = match self.mode {
                    // In play the engine makes the passes.
                    Mode::Playing(_) => {
                        position.read_move(roll, text).and_then(|mv| self.gui.play(Some(mv)))
                    }
                    _ if is_null_move(text) => self.gui.play_unrolled(None),
                    _ => position
                        .read_move(roll, text)
                        .and_then(|mv| self.gui.play_unrolled(Some(mv))),
                };
                if played.is_err() {
                    let thrown = roll.filter(|&roll| roll != Roll::CERTAIN);
                    return Err(thrown
                        .map(|roll| format!(" (roll {})", position.variant().write_roll(roll)))
                        .unwrap_or_default());
                }
            }
        }
        if let Some(comment) = self.gui.show().and_then(roll_comment) {
            self.link.send(comment);
        }
        Ok(())
    }

    /// Plays until the player has a move to choose, the game ends, or XBoard calls the engine off.
    fn play_on(&mut self) -> Result<()> {
        loop {
            while let Some(ply) = self.gui.show() {
                self.link.send(format_args!("move {}", ply.text()));
                if let Some(comment) = roll_comment(ply) {
                    self.link.send(comment);
                }
            }
            let mv = match self.gui.live.need() {
                Need::NoMove(_) => None,
                Need::EngineMove(roll) => match self.think(roll)? {
                    None => return Ok(()),
                    mv => mv,
                },
                Need::Move(_) | Need::Roll => {
                    self.prompt();
                    return Ok(());
                }
                Need::Nothing(outcome) => {
                    self.restore_name();
                    self.link.send(display::result(self.gui.game(), outcome));
                    return Ok(());
                }
            };
            self.gui.play(mv)?;
        }
    }

    /// Shows the player the roll and the pieces that can move.
    pub(super) fn prompt(&mut self) {
        let position = self.position();
        let playing = matches!(self.mode, Mode::Playing(_)) && self.is_open();
        if !playing || !position.variant().has_dice() {
            return;
        }
        if self.gui.owed().is_some() {
            return self.link.send(format_args!(
                "telluser This is the middle of a turn. Retract again to go further back.{NUDGE}"
            ));
        }
        let (Some(roll), moves) = (self.roll(), self.moves()) else { return };
        let news = narration::situation(self.gui.game(), Some(roll));
        if moves.is_empty() {
            return self.link.send(format_args!("telluser {news}\\nThere is no such move.{NUDGE}"));
        }
        if self.begun {
            let title = display::title(self.gui.game(), roll);
            self.link.send(format_args!("feature myname=\"{title}\""));
            self.renamed = true;
            self.show_roll();
        } else {
            self.link.send(format_args!("telluser {news}"));
        }
        self.link.send(board::movers(&position, roll, &moves));
    }

    /// Puts the roll on the line above the board, which XBoard overwrites now and then.
    fn show_roll(&mut self) {
        if let Some(roll) = self.roll().filter(|&roll| roll != Roll::CERTAIN) {
            let text = display::roll_in_brief(&self.position(), roll);
            self.link.send(format_args!("0 0 0 0 {text}"));
        }
    }

    pub(super) fn lift(&mut self, place: &str) {
        let position = self.position();
        if self.is_held() {
            return self.link.send(board::anywhere(&position));
        }
        if self.begun && self.is_open() {
            self.show_roll();
        }
        self.link.send(board::targets(&position, &self.moves(), place));
    }
}
