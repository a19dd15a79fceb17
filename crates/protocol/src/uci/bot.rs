//! The part of the protocol that a match needs, spoken for a function that chooses whole turns.

use aleator_base::{Result, printable, quoted, refuse};
use aleator_engine::options::{self, EngineOption, OptionKind};
use aleator_rules::{Game, Move, Play, Position, Roll, Variant};

use super::state::PositionState;
use crate::message::{
    Declaration, Go, PositionCommand, Reply, Setting, Task, USES_LIMITS, Verb, split_command,
};
use crate::transport::InputLine;

/// Why a bot's function gave no turn.
pub struct BotFailure {
    pub cause: String,
    /// Where it failed, in any number of lines.
    pub trace: String,
}

/// A bot's side of a conversation. Its owner reads and writes the lines.
pub struct BotSession {
    state: PositionState,
    /// Each move of the turn last chosen, with the position and the dice that it is for.
    plan: Vec<(Position, Option<Roll>, Move)>,
}

impl Default for BotSession {
    fn default() -> BotSession {
        BotSession { state: PositionState::new(), plan: Vec::new() }
    }
}

impl BotSession {
    /// The replies to a line, or `None` for `quit`. `choose` is asked once for each turn that has a
    /// move, and must give a legal one.
    pub fn answer(
        &mut self,
        line: &str,
        choose: impl FnOnce(&Game, Roll) -> Result<Play, BotFailure>,
    ) -> Option<Vec<String>> {
        let line = InputLine::new(line);
        let (command, mut replies) = (split_command(&line.text), Vec::new());
        let arguments = line.check_length().map(|()| command.rest);
        let done = match command.verb {
            Some(Verb::Quit) => return None,
            Some(Verb::Go) => self.go(arguments, choose, &mut replies),
            Some(Verb::Position) => {
                self.state.set_position(arguments.and_then(PositionCommand::parse)).map(drop)
            }
            Some(Verb::Roll) if arguments == Ok("") => {
                self.state.throw().map(|roll| replies.push(Reply::Rolled(roll).to_string()))
            }
            Some(Verb::Roll) => self.state.set_roll(arguments),
            Some(Verb::SetOption) => arguments.and_then(|rest| self.set_option(rest)),
            verb => plain_replies(verb, command.word).map(|lines| replies = lines),
        };
        if let Err(error) = done {
            replies.push(Reply::Error(&error).to_string());
            replies.extend((command.verb == Some(Verb::Go)).then(|| Reply::NoBestMove.to_string()));
        }
        Some(replies)
    }

    fn set_option(&mut self, arguments: &str) -> Result<()> {
        let Setting { name, value } = Setting::parse(arguments)?;
        // Like most engines it passes over the rest, which a match may give to all its players.
        if name.eq_ignore_ascii_case(options::VARIANT) {
            let variant = Variant::open(value);
            let variant = variant.inspect_err(|error| self.state.refuse_variant(error))?;
            self.state.set_variant(variant);
        }
        Ok(())
    }

    fn go(
        &mut self,
        arguments: Result<&str>,
        choose: impl FnOnce(&Game, Roll) -> Result<Play, BotFailure>,
        replies: &mut Vec<String>,
    ) -> Result<()> {
        let go = Go::parse(arguments?)?;
        if go.task != Task::Move || !go.moves.is_empty() || go.infinite || go.ponder {
            refuse!(Limit, "a bot can only be asked for its own choice of move, at once");
        }
        let game = self.state.game_to_search()?;
        game.check_open()?;
        let Some(roll) = self.state.roll()? else {
            refuse!(Illegal, "no roll is set: send roll first")
        };
        let position = *game.position();
        let is_planned = |step: &&(Position, _, _)| (step.0, step.1) == (position, Some(roll));
        let mv = match self.plan.iter().skip(1).find(is_planned) {
            Some(planned) => Some(planned.2),
            None if position.legal_moves(roll).is_empty() => None,
            None => {
                let play = choose(&game, roll).or_else(|BotFailure { cause, trace }| {
                    replies.extend(trace.lines().map(|line| Reply::Trace(line).to_string()));
                    refuse!(Illegal, "{}", printable(&cause))
                })?;
                self.plan = position.along(Some(roll), &play).collect();
                play.first().copied()
            }
        };
        replies.push(Reply::BestMove { mv, ponder: None }.to_string());
        Ok(())
    }
}

/// The replies to a command that changes nothing.
fn plain_replies(verb: Option<Verb>, word: &str) -> Result<Vec<String>> {
    let declare = |name: &str, kind| Declaration { name: name.to_owned(), kind }.to_string();
    Ok(match verb {
        Some(Verb::Uci) => vec![
            "id name Aleator bot".to_owned(),
            declare(options::VARIANT, EngineOption::named(options::VARIANT)?.kind.clone()),
            declare(USES_LIMITS, OptionKind::Check { default: false }),
            Reply::UciOk.to_string(),
        ],
        Some(Verb::IsReady) => vec![Reply::ReadyOk.to_string()],
        Some(Verb::NewGame | Verb::Stop | Verb::PonderHit | Verb::Ignored) => Vec::new(),
        None if word.is_empty() => Vec::new(),
        _ => refuse!(Syntax, "a bot does not know the command {}", quoted(word)),
    })
}
