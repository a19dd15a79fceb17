//! A game as the page sends and keeps it.

use aleator_base::{Result, quoted, refuse};
use aleator_rules::{Color, Game, Outcome, Position, Reason, Roll, Step, Token, Variant};
use serde::{Deserialize, Serialize};

/// The most steps in a line. Real games have about a hundred, and the page draws every one.
pub(super) const MAX_STEPS: usize = 5000;

/// A starting position and what was played from it.
#[derive(Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GameLine {
    /// Holds unless the form of the FEN shows another.
    variant: String,
    fen: Option<String>,
    #[serde(default)]
    steps: Vec<LineStep>,
    ending: Option<Ending>,
}

#[derive(Debug, Deserialize, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LineStep {
    roll: Option<String>,
    /// In coordinates or SAN.
    #[serde(rename = "move")]
    mv: Option<String>,
    /// The move earned a skip, and the players did not take it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    overlooked: bool,
}

/// An end that the rules do not give, such as a resignation.
#[derive(Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Ending {
    winner: Option<Side>,
    reason: String,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(super) enum Side {
    White,
    Black,
}

impl From<Color> for Side {
    fn from(color: Color) -> Side {
        color.pick(Side::White, Side::Black)
    }
}

impl From<Side> for Color {
    fn from(side: Side) -> Color {
        match side {
            Side::White => Color::White,
            Side::Black => Color::Black,
        }
    }
}

impl GameLine {
    pub fn of(game: &Game) -> Result<GameLine> {
        GameLine::with_fen(game, Some(game.start().to_string()))
    }

    /// The line of `game`, which starts where this one does and is to say so in the same way.
    pub fn played_as(&self, game: &Game) -> Result<GameLine> {
        GameLine::with_fen(game, self.fen.clone())
    }

    fn with_fen(game: &Game, fen: Option<String>) -> Result<GameLine> {
        let steps = game.steps().iter().map(LineStep::of).collect();
        let mut line = GameLine { variant: game.variant().to_line(), fen, steps, ending: None };
        if line.replay()?.outcome() != game.outcome() {
            line.ending = game.outcome().map(|Outcome { winner, reason }| Ending {
                winner: winner.map(Side::from),
                reason: reason.to_string(),
            });
        }
        Ok(line)
    }

    /// The starting position, and a note for the user if anything about it was assumed.
    pub fn start(&self) -> Result<(Position, Option<String>)> {
        let variant: Variant = self.variant.parse()?;
        match &self.fen {
            Some(fen) => Position::read_fen(Position::variant_of_fen(fen).unwrap_or(variant), fen),
            None => Ok((Position::start(variant), None)),
        }
    }

    pub fn replay(&self) -> Result<Game> {
        if self.steps.len() > MAX_STEPS {
            refuse!(Limit, "the board shows games of at most {MAX_STEPS} rolls");
        }
        let mut game = Game::from_position(self.start()?.0);
        for (index, step) in self.steps.iter().enumerate() {
            step.play(&mut game).map_err(|error| error.at(format_args!("step {}", index + 1)))?;
        }
        if let Some(Ending { winner, reason }) = &self.ending {
            let Some(reason) = Reason::from_word(reason) else {
                refuse!(Syntax, "{} is not a way for a game to end", quoted(reason))
            };
            game.play_on();
            game.adjudicate(Outcome { winner: winner.map(Color::from), reason })?;
        }
        Ok(game)
    }
}

impl LineStep {
    pub fn of(step: &Step) -> LineStep {
        LineStep {
            roll: step.roll.map(|roll| roll.to_string()),
            mv: step.mv.map(|mv| mv.to_string()),
            overlooked: step.overlooks_skip(),
        }
    }

    pub fn play(&self, game: &mut Game) -> Result<()> {
        // A line may be that of people who played on past an automatic draw.
        game.play_on();
        game.check_open()?;
        let roll = read_roll(game, self.roll.as_deref())?;
        let mv = self.mv.as_ref().map(|mv| game.position().read_move(roll, mv)).transpose()?;
        match roll {
            None => game.play_bare(mv),
            Some(roll) if self.overlooked => game.play_without_skip(Token { roll, mv }),
            Some(roll) => game.play(Token { roll, mv }),
        }
    }
}

pub(super) fn read_roll(game: &Game, text: Option<&str>) -> Result<Option<Roll>> {
    text.map(|text| game.position().parse_roll(text)).transpose()
}

/// The position at the end of a line, with a roll or before it.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PositionRequest {
    line: GameLine,
    roll: Option<String>,
}

impl PositionRequest {
    pub fn read(&self) -> Result<(Game, Option<Roll>)> {
        let game = self.line.replay()?;
        let roll = read_roll(&game, self.roll.as_deref())?;
        Ok((game, roll))
    }
}
