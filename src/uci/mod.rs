//! The text protocol: UCI, with rolls. `protocol.md` is the reference.

mod go;
mod options;
mod table;

use std::io;

use crate::board::Color;
use crate::engine::Engine;
use crate::error::{Result, quoted, refuse};
use crate::protocol::{Line, Link, Reply, Setting, Setup, Verb, first_word};
use options::Options;
use table::Table;

const HELP: &str = "\
Aleator speaks UCI, with dice. For its other uses, run aleator --help. Try:
  setoption name UCI_Variant value diced    or sixspells, or chess
  position startpos moves 51:e2e4           each token is a roll and its move
  roll 32                                   set a roll; with no number, throw
  legal, fen, status, d                     ask about the position
  go movetime 1000                          the best move for the roll
  go preroll depth 3                        the best move for every roll
  quit";

/// Carries out commands until `quit` or the end of input.
pub(crate) fn run(link: &Link) -> io::Result<()> {
    let (engine, table) = (Engine::new(), Table::new());
    let mut session = Session { link, engine, table, options: Options::default() };
    while let Some(line) = link.receive()? {
        let verb = verb_of(&line.text);
        if verb == Some(Verb::Quit) {
            break;
        }
        if let Err(error) = session.obey(verb, &line) {
            link.send(Reply::Error(&error));
            if verb == Some(Verb::Go) {
                link.send(Reply::NoBestMove);
            }
        }
    }
    Ok(())
}

fn verb_of(line: &str) -> Option<Verb> {
    Verb::from_word(first_word(line).0)
}

struct Session<'a> {
    link: &'a Link,
    engine: Engine,
    table: Table,
    options: Options,
}

impl Session<'_> {
    fn obey(&mut self, verb: Option<Verb>, line: &Line) -> Result<()> {
        let (word, rest) = first_word(&line.text);
        let arguments = line.check_length().map(|()| rest);
        let Some(verb) = verb else {
            arguments?;
            refuse!(Syntax, "unknown command {}: try help", quoted(word))
        };
        match verb {
            Verb::Uci => self.link.send(options::greeting()),
            Verb::IsReady => self.link.send("readyok"),
            Verb::SetOption => {
                let Setting { name, value } = Setting::parse(rest)?;
                self.set_option(&name, arguments.map(|_| value))?;
            }
            Verb::NewGame => self.engine.new_game(),
            Verb::Position => {
                if let Some(note) = self.table.set_position(arguments.and_then(Setup::parse))? {
                    self.link.send(Reply::Note(note));
                }
            }
            Verb::Roll if arguments == Ok("") => self.link.send(Reply::Rolled(self.table.throw()?)),
            Verb::Roll => self.table.set_roll(arguments)?,
            Verb::Legal | Verb::Fen | Verb::Status | Verb::Diagram if arguments != Ok("") => {
                refuse!(Syntax, "{word} takes no arguments")
            }
            Verb::Legal => self.link.send(Reply::Legal(&self.table.legal()?)),
            Verb::Fen => self.link.send(format_args!("fen {}", self.table.game()?.position())),
            Verb::Status => self.link.send(Reply::Status(self.table.game()?)),
            Verb::Diagram => self.link.send(self.diagram()?),
            Verb::Go => self.go(arguments?)?,
            Verb::Help => self.link.send(HELP),
            Verb::Stop | Verb::Quit | Verb::Ignored => {}
        }
        Ok(())
    }

    fn diagram(&self) -> Result<String> {
        let game = self.table.game()?;
        let (position, variant) = (game.position(), game.variant());
        let turn = position.turn();
        let state = match (game.outcome(), self.table.roll()?) {
            (Some(outcome), _) => format!("Game over: {outcome}"),
            _ if variant.dice() == 0 => format!("{turn} to move"),
            (_, Some(roll)) => format!("{turn} has rolled {roll}: {}", variant.meaning(roll)),
            (_, None) => format!("{turn} to roll"),
        };
        Ok(format!("{}{state}\nFEN: {position}", position.diagram(Color::White)))
    }
}
