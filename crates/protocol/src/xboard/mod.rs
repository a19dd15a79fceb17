//! The XBoard protocol, version 2. The engine rolls and referees, and XBoard only draws.
//!
//! `protocol.md` lists the commands. This also relies on habits of XBoard 4.9.1 that its
//! specification does not promise:
//!
//! - With `ping=1`, a `move` is accepted for either side. That serves for passes, skips and double
//!   turns. With `-xlegal`, any move or drop is accepted, even a king's.
//! - After a pawn goes two ranks forward, by a jump too, XBoard expects en passant on the file
//!   halfway between its squares, rounded down. An enemy pawn that has crossed the middle and comes
//!   to an empty square of that file, from another, removes whatever stands behind that square. The
//!   engine drops the piece back, with a null move before or after so that the drop is its owner's.
//! - The parent variant `bughouse` has holdings but adds no captures to them, so they can be a
//!   palette. `lift` calls their squares `j1` to `j5` and `_8` to `_4`.
//! - A thinking line is shown on the player's turn too, but not before the first move. It carries
//!   the roll, even under `nopost`.
//! - `feature myname` changes the title at any time, so it carries the news. The name is put back
//!   for each new game, but a change of sides can leave the news in a saved game's tags.
//! - With `-autoComment true`, `tellothers` becomes a comment on the last move, which saves its roll.
//! - A backslash and `n` in `telluser` start a new line.
//! - After a first move that is refused, the player is still White. That serves when White's first
//!   roll allows no move.
//! - Stepping over a null move while editing sends `setboard`, so nothing before it can be taken back.
//! - Certain words have an effect anywhere in a line: "Draw" ends the game. They are kept out of
//!   thinking lines and of the reasons for an `Illegal move`.

mod board;
mod clock;
mod display;
mod gui;
mod think;
mod turns;

use std::io;

use aleator_base::{Error, ErrorKind, Result, quoted, refuse};
use aleator_engine::options::{Configurable, EngineOption, FrontEndOption, OptionKind};
use aleator_engine::{Engine, MAX_SKILL, options};
use aleator_rules::{Color, Dice, Move, Variant};
use clock::TimeCommands;
use gui::GuiState;

use crate::message::first_word;
use crate::transport::Transport;

const NAME: &str = concat!("Aleator ", env!("CARGO_PKG_VERSION"));

const FEATURES: &str = "\
feature ping=1 setboard=1 usermove=1 playother=1 highlight=1
feature colors=0 sigint=0 sigterm=0 nps=0 memory=1 smp=1";

/// Commands that ask nothing of this engine.
const IGNORED: [&str; 13] = [
    "xboard", "accepted", "rejected", "random", "otim", "computer", "name", "rating", "ics", "put",
    "hover", "?", ".",
];

/// Carries out commands until `quit` or the end of input.
pub fn run(link: &Transport) -> io::Result<()> {
    let mut adapter = Adapter::new(link);
    while let Some(line) = link.receive()? {
        let (word, rest) = first_word(&line.text);
        if word == "quit" {
            break;
        }
        match line.check_length().and_then(|()| adapter.obey(word, rest)) {
            Ok(()) => {}
            Err(error) if matches!(word, "setboard" | "variant") => adapter.lose_track(error),
            Err(error) => adapter.complain(word, &error),
        }
        if adapter.mode == Mode::Analysing {
            adapter.analyse();
        } else if adapter.pondering {
            adapter.ponder();
        }
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// The engine has this colour, and rolls for both.
    Playing(Color),
    /// Moves come for both sides, with no dice.
    Editing,
    Analysing,
}

struct Adapter<'a> {
    link: &'a Transport,
    engine: Engine,
    gui: GuiState,
    /// Why XBoard's board is not ours, until it is set up again.
    fault: Option<Error>,
    mode: Mode,
    /// The level at which the engine plays. Hints and analysis are at full strength.
    level: u8,
    control: TimeCommands,
    /// Thinking is shown.
    posting: bool,
    /// The engine thinks on the player's time.
    pondering: bool,
    /// XBoard has left the start of the game, where it shows no thinking lines.
    begun: bool,
    /// The engine's name has been replaced by news for the title bar.
    renamed: bool,
}

impl Adapter<'_> {
    fn new(link: &Transport) -> Adapter<'_> {
        Adapter {
            link,
            engine: Engine::new(),
            gui: GuiState::new(),
            fault: None,
            mode: Mode::Playing(Color::Black),
            level: MAX_SKILL,
            control: TimeCommands::new(),
            posting: false,
            pondering: false,
            begun: false,
            renamed: false,
        }
    }

    fn obey(&mut self, word: &str, rest: &str) -> Result<()> {
        let read = |done: Option<()>| match done {
            Some(()) => Ok(()),
            None => refuse!(Syntax, "cannot read {}", quoted(rest)),
        };
        match word {
            "protover" => self.greet()?,
            "ping" => self.link.send(format_args!("pong {rest}")),
            "new" => self.new_game(),
            "variant" => self.set_variant(rest.parse()?)?,
            "setboard" => self.set_board(rest)?,
            // XBoard sends this on the way to another position, and means analysis to go on.
            "force" if self.mode == Mode::Analysing => {}
            "force" | "result" | "exit" => self.stop_playing(Mode::Editing)?,
            "analyze" => self.stop_playing(Mode::Analysing)?,
            "go" => self.start_playing(self.gui.shown_turn())?,
            "playother" => self.start_playing(!self.gui.shown_turn())?,
            "usermove" => self.user_move(rest)?,
            "undo" => self.take_back(1),
            "remove" => self.take_back(2),
            "lift" => self.lift(rest),
            "bk" => self.link.send(" Aleator has no opening book.\n"),
            "draw" => self.answer_draw()?,
            "hint" => self.hint()?,
            "post" | "nopost" => self.posting = word == "post",
            "hard" | "easy" => self.pondering = word == "hard",
            "level" => read(self.control.set_level(rest, self.gui.plies_shown()))?,
            "st" => read(self.control.set_per_move(rest))?,
            "sd" => read(self.control.set_depth(rest))?,
            "time" => read(self.control.set_remaining(rest))?,
            "memory" => self.engine.set_option(options::HASH, rest)?,
            "cores" => self.engine.set_option(options::THREADS, rest)?,
            "option" => self.set_option(rest)?,
            _ if IGNORED.contains(&word) => {}
            // A GUI that has not taken up `usermove` sends the move alone.
            _ if word == "@@@@" || word.parse::<Move>().is_ok() => self.user_move(word)?,
            _ => refuse!(Syntax, "unknown command"),
        }
        Ok(())
    }

    /// XBoard shows an `Error` line to nobody, so what the player can mend gets a dialog as well.
    fn complain(&self, word: &str, error: &Error) {
        let shown = quoted(word);
        self.link.send(format_args!("Error ({error}): {}", shown.trim_matches('\'')));
        if error.kind() != ErrorKind::Syntax || matches!(word, "option" | "memory" | "cores") {
            self.link.send(format_args!("tellusererror {error}"));
        }
    }

    fn greet(&self) -> Result<()> {
        let offered = Variant::single_move().filter(|variant| variant.has_dice());
        let variants: String = offered.map(|name| format!(",{name}")).collect();
        let mut features =
            format!("feature myname=\"{NAME}\" variants=\"normal{variants}\"\n{FEATURES}\nfeature");
        for name in [options::SKILL, options::SEED] {
            if let OptionKind::Spin { default, min, max } = EngineOption::named(name)?.kind {
                features += &format!(" option=\"{name} -spin {default} {min} {max}\"");
            }
        }
        self.link.send(features + "\nfeature done=1");
        Ok(())
    }

    fn set_option(&mut self, setting: &str) -> Result<()> {
        let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
        EngineOption::named(name.trim())?.set(self, value)
    }

    fn new_game(&mut self) {
        if self.mode != Mode::Analysing {
            self.mode = Mode::Playing(Color::Black);
        }
        self.restore_name();
        self.begun = false;
        self.engine.new_game();
        self.control.new_game();
        self.start_variant(Variant::ORTHODOX);
    }

    fn start_variant(&mut self, variant: Variant) {
        self.gui.restart(variant);
        self.fault = None;
    }

    fn set_variant(&mut self, variant: Variant) -> Result<()> {
        variant.check_orthodox_board("XBoard")?;
        self.start_variant(variant);
        if let Some(setup) = board::setup(variant) {
            self.link.send(setup);
        }
        self.prompt();
        Ok(())
    }

    fn set_board(&mut self, fen: &str) -> Result<()> {
        let read = board::read_fen(self.gui.game().variant(), fen);
        let (position, note) = read.map_err(|error| error.at("Illegal position"))?;
        self.gui.set_position(position);
        self.fault = None;
        if let Some(note) = note {
            self.link.send(format_args!("telluser Note: {note}"));
        }
        self.prompt();
        Ok(())
    }

    fn take_back(&mut self, plies: usize) {
        match self.gui.take_back(plies) {
            Ok(()) => self.prompt(),
            Err(error) => self.lose_track(error),
        }
    }

    fn lose_track(&mut self, error: Error) {
        self.link.send(format_args!("tellusererror {error}"));
        self.fault = Some(error);
    }

    fn stop_playing(&mut self, mode: Mode) -> Result<()> {
        let played = matches!(std::mem::replace(&mut self.mode, mode), Mode::Playing(_));
        if played && self.gui.game().variant().has_dice() {
            // Takes away the marks of a roll that no longer binds.
            self.link.send(board::no_marks());
        }
        self.restore_name();
        // Whoever edits or analyses may go on past a draw that was claimed in play.
        self.gui.live.reopen()
    }

    /// XBoard copies the name into the tags of a game as it begins.
    fn restore_name(&mut self) {
        if std::mem::take(&mut self.renamed) {
            self.link.send(format_args!("feature myname=\"{NAME}\""));
        }
    }
}

impl Configurable for Adapter<'_> {
    fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    fn apply(&mut self, option: FrontEndOption) -> Result<()> {
        match option {
            FrontEndOption::Level(level) => self.level = level,
            FrontEndOption::Seed(seed) => self.gui.live.dice_mut().set_dice(Dice::new(seed)),
            other => self.engine.apply(other)?,
        }
        Ok(())
    }
}
