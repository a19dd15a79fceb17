//! The text protocol: UCI, with rolls. `protocol.md` is the reference.

mod bot;
mod go;
mod mate;
mod options;
mod rollout;
mod search;
mod state;

use std::io;

use aleator_base::{Result, quoted, refuse};
use aleator_engine::Engine;
use aleator_engine::play::narration;
use aleator_rules::{Color, Variant};
pub use bot::{BotFailure, BotSession};
use options::GoOptions;
use state::PositionState;

use crate::message::{PositionCommand, Reply, Setting, SplitCommand, Verb, split_command};
use crate::transport::{InputLine, Transport};

const HELP: &str = "\
Aleator speaks UCI, with dice. For its other uses, run aleator --help. Try:
  setoption name UCI_Variant value diced    or sixspells, or chess
  position startpos moves 51:e2e4           each token is a roll and its move
  roll 32                                   set a roll; with no number, throw
  legal, fen, status, eval, d               ask about the position
  go movetime 1000                          the best move for the roll
  go preroll depth 3                        the best move for every roll
  go rollout movetime 5000                  the best moves played out, with margins
  quit";

/// Carries out commands until `quit` or the end of input.
pub fn run(transport: &Transport) -> io::Result<()> {
    let (engine, state) = (Engine::new(), PositionState::new());
    let mut session =
        UciSession { transport, engine, state, options: GoOptions::default(), warned: None };
    while let Some(line) = transport.receive()? {
        let command = split_command(&line.text);
        if command.verb == Some(Verb::Quit) {
            break;
        }
        if let Err(error) = session.obey(command, &line) {
            transport.send(Reply::Error(&error));
            if command.verb == Some(Verb::Go) {
                transport.send(Reply::NoBestMove);
            }
        }
    }
    Ok(())
}

struct UciSession<'a> {
    transport: &'a Transport,
    engine: Engine,
    state: PositionState,
    options: GoOptions,
    /// The game whose figures were last said to be rough.
    warned: Option<Variant>,
}

impl UciSession<'_> {
    fn obey(&mut self, command: SplitCommand, line: &InputLine) -> Result<()> {
        let SplitCommand { unknown, word, verb, rest } = command;
        let arguments = line.check_length().map(|()| rest);
        let Some(verb) = verb else {
            arguments?;
            refuse!(Syntax, "unknown command {}: try help", quoted(word))
        };
        self.pass_over(unknown.split_whitespace());
        match verb {
            Verb::Uci => self.greet(),
            Verb::IsReady => self.transport.send(Reply::ReadyOk),
            Verb::SetOption => {
                let Setting { name, value } = Setting::parse(rest)?;
                self.set_option(&name, arguments.map(|_| value))?;
            }
            Verb::NewGame => self.engine.new_game(),
            Verb::Position => {
                if let Some(note) =
                    self.state.set_position(arguments.and_then(PositionCommand::parse))?
                {
                    self.transport.send(Reply::Note(note));
                }
            }
            Verb::Roll if arguments == Ok("") => {
                self.transport.send(Reply::Rolled(self.state.throw()?))
            }
            Verb::Roll => self.state.set_roll(arguments)?,
            Verb::Legal | Verb::Fen | Verb::Status | Verb::Eval | Verb::Diagram
                if arguments != Ok("") =>
            {
                refuse!(Syntax, "{word} takes no arguments")
            }
            Verb::Legal => self.transport.send(Reply::Legal(&self.state.legal()?)),
            Verb::Fen => self.transport.send(format_args!("fen {}", self.state.game()?.position())),
            Verb::Status => self.transport.send(Reply::Status(self.state.game()?)),
            Verb::Diagram => self.transport.send(self.diagram()?),
            Verb::Eval => self.evaluate()?,
            Verb::Go => self.go(arguments?)?,
            Verb::Help => self.transport.send(HELP),
            Verb::Stop | Verb::PonderHit | Verb::Quit | Verb::Ignored => {}
        }
        Ok(())
    }

    /// Says that a game's figures are rough, before the first of them.
    fn warn_if_rough(&mut self, variant: Variant) {
        let warning = self.engine.roughness(variant);
        let warned = std::mem::replace(&mut self.warned, warning.as_ref().map(|_| variant));
        if let Some(warning) = warning.filter(|_| warned != Some(variant)) {
            self.transport.send(Reply::Note(&warning));
        }
    }

    fn diagram(&self) -> Result<String> {
        let game = self.state.game()?;
        let (position, state) = (game.position(), narration::situation(game, self.state.roll()?));
        Ok(format!("{}{state}\nFEN: {position}", position.diagram(Color::White)))
    }
}
