//! The moves that a roll allows.

use aleator_base::Result;
use aleator_engine::play::narration;
use aleator_rules::{Dice, Move, Position, Roll, Sequel, Square};
use serde::{Deserialize, Serialize};

use super::line::{GameLine, read_roll};

/// Asks what a roll allows at the end of a line. With no roll, one is thrown.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TurnRequest {
    line: GameLine,
    roll: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TurnAnswer {
    roll: String,
    meaning: String,
    /// What the player must know first: a check, or that the roll allows no move.
    says: Option<String>,
    /// What a spell comes to in this position.
    advice: Option<&'static str>,
    choices: Vec<LegalMove>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LegalMove {
    #[serde(rename = "move")]
    pub mv: String,
    pub kind: MoveKind,
    /// In castling, the rook's square, to which people also bring the king.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    rook: Option<String>,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(super) enum MoveKind {
    Ordinary,
    Spell,
    Skip,
}

impl TurnRequest {
    pub fn answer(&self) -> Result<TurnAnswer> {
        let game = self.line.replay()?;
        game.check_open()?;
        let given = read_roll(&game, self.roll.as_deref())?.or(game.position().dice_left());
        let roll = given.unwrap_or_else(|| Dice::from_system().roll(game.variant()));
        Ok(TurnAnswer::of(game.position(), roll))
    }
}

impl TurnAnswer {
    pub fn of(position: &Position, roll: Roll) -> TurnAnswer {
        let choices = legal_moves(position, roll);
        TurnAnswer {
            roll: roll.to_string(),
            meaning: narration::meaning(position.variant(), roll),
            says: narration::warning(position, roll),
            advice: position.rules().spell(roll).and_then(|_| advice(position, &choices)),
            choices,
        }
    }
}

fn advice(position: &Position, choices: &[LegalMove]) -> Option<&'static str> {
    let spells: Vec<_> = choices.iter().filter(|legal| legal.kind == MoveKind::Spell).collect();
    let ordinary = choices.len() - spells.len();
    let drops = spells.iter().any(|legal| legal.mv.contains('@'));
    match (spells.len(), ordinary) {
        (0, 0) => None,
        (0, _) => (ordinary == position.ordinary_moves().len())
            .then_some("That changes nothing here, so make an ordinary move."),
        (_, 0) if drops => Some("Pick a piece from the reserve beside your name."),
        (_, 0) => Some("Only the spell will do."),
        _ if drops => Some("Pick one from the reserve beside your name, or make an ordinary move."),
        _ => Some("Ordinary moves are allowed too."),
    }
}

pub(super) fn legal_moves(position: &Position, roll: Roll) -> Vec<LegalMove> {
    let describe = |mv: Move| {
        let kind = match position.rules().has_skips() && position.earns_skip(roll, mv) {
            true => MoveKind::Skip,
            false if is_spell(position, mv) => MoveKind::Spell,
            false => MoveKind::Ordinary,
        };
        let corner = Square::at(if mv.to().file() > 3 { 7 } else { 0 }, mv.to().rank());
        let rook = position.board().is_castling(mv).then(|| corner.to_string());
        LegalMove { mv: mv.to_string(), kind, rook }
    };
    position.legal_moves(roll).into_iter().map(describe).collect()
}

pub(super) fn is_spell(position: &Position, mv: Move) -> bool {
    let variant = position.variant();
    variant.rules().spell(variant.rolls()[0]).is_some() && !position.ordinary_moves().contains(&mv)
}

/// What comes of a roll that allows no move, in a word or two.
pub(super) fn without_move(position: &Position, roll: Roll) -> &'static str {
    match position.sequel(roll) {
        Sequel::Pass | Sequel::RollAgain => "no move",
        Sequel::Retry => "no escape",
        Sequel::Checkmate => "mated",
        Sequel::Stalemate => "stalemate",
    }
}
