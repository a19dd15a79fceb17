//! `aleator.Turn`.

use aleator_base::{Result, quoted, refuse};
use aleator_rules::{self as rules, Move, Outcome, Play, Position, Roll, Step, Token};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::convert::{self, OrRaise};
use crate::game::Game;

/// What records write for a roll that nobody wrote down.
const FORGOTTEN: &str = "?";

/// A turn without its position: the roll, the moves, and whether a skip was overlooked.
pub type SavedTurn = (Option<String>, Vec<String>, bool);

/// A roll and all the moves that are made with it, in one position.
///
/// `Game.turns` lists them, and `Turn(game, roll, "e4 Bc4 Qh5")` reads one. Two turns are equal if
/// they lead from the same position with the same roll to the same position.
#[pyclass(module = "aleator", frozen, skip_from_py_object)]
#[derive(Clone, Copy)]
pub struct Turn {
    pub before: Position,
    /// `None` only in a record that lacks it.
    pub roll: Option<Roll>,
    pub play: Play,
    /// Likewise only in a record.
    overlooks_skip: bool,
}

impl Turn {
    /// `play` must be legal.
    pub fn of(before: &Position, roll: Roll, play: Play) -> Turn {
        Turn { before: *before, roll: Some(roll), play, overlooks_skip: false }
    }

    /// The steps that one roll paid for.
    pub fn of_steps(steps: &[Step]) -> Turn {
        let (first, play) = (&steps[0], steps.iter().filter_map(|step| step.mv).collect());
        let overlooks_skip = first.overlooks_skip();
        Turn { before: first.before, roll: first.roll, play, overlooks_skip }
    }

    /// The moves of a `Turn` for this position and roll, or of a text, which may stop in mid-turn.
    pub fn start_of(position: &Position, roll: Roll, value: &Bound<PyAny>) -> PyResult<Play> {
        if let Ok(turn) = value.cast::<Turn>() {
            turn.get().check_for(position, Some(roll)).or_raise()?;
            return Ok(turn.get().play);
        }
        match convert::turn_text(value)? {
            text if rules::is_null_move(text.trim()) => Ok(Play::PASS),
            text => Ok(position.read_turn(roll, text).or_raise()?.into_iter().collect()),
        }
    }

    /// The same, but it must be a whole turn.
    pub fn whole(position: &Position, roll: Roll, value: &Bound<PyAny>) -> PyResult<Turn> {
        let turn = Turn::of(position, roll, Turn::start_of(position, roll, value)?);
        turn.check_whole().or_raise().map(|()| turn)
    }

    fn check_whole(&self) -> Result<()> {
        if let Some(left) = self.played()?.position().dice_left() {
            refuse!(Illegal, "{} leaves the dice {left} still to play", quoted(&self.san()));
        }
        Ok(())
    }

    /// Refuses a turn of another position, or of another roll if one is given.
    pub fn check_for(&self, position: &Position, roll: Option<Roll>) -> Result<()> {
        if !self.starts_at(position) {
            let (turn, before) = (self.__str__(), self.before);
            refuse!(Illegal, "the turn {turn} is for another position: {before}");
        }
        if let Some(roll) = roll.filter(|&roll| self.roll != Some(roll)) {
            refuse!(Illegal, "the turn {} is not for the roll {roll}", self.__str__());
        }
        Ok(())
    }

    /// A pickle has only the FEN, which in mid-turn says a little less than the position.
    fn starts_at(&self, position: &Position) -> bool {
        self.before == *position
            || self.before.variant() == position.variant()
                && self.before.to_string() == position.to_string()
    }

    /// Plays it in a game that has reached its position.
    pub fn play_in(&self, game: &mut rules::Game) -> Result<()> {
        match (self.roll, self.play.first().copied()) {
            (None, None) => game.play_null(),
            (None, mv) => game.play_bare(mv),
            (Some(roll), mv) if self.overlooks_skip => game.play_without_skip(Token { roll, mv }),
            (Some(roll), _) => game.play_moves(roll, &self.play),
        }
    }

    /// A game of this turn alone.
    fn played(&self) -> Result<rules::Game> {
        let mut game = rules::Game::from_position(self.before);
        game.play_on();
        self.play_in(&mut game).map(|()| game)
    }

    /// Where it leads, and how the game stands there but for repetition.
    pub fn landing(&self) -> Result<(Position, Option<Outcome>)> {
        self.played().map(|game| (*game.position(), game.outcome()))
    }

    pub fn saved(&self) -> SavedTurn {
        (self.roll.map(|roll| roll.to_string()), self.moves(), self.overlooks_skip)
    }

    /// Plays a saved turn, so that a damaged one is refused.
    pub fn replay(game: &mut rules::Game, saved: &SavedTurn) -> Result<Turn> {
        let (before, (roll, moves, overlooks_skip)) = (*game.position(), saved);
        let roll = roll.as_ref().map(|roll| before.parse_roll(roll)).transpose()?;
        let moves = moves.iter().take(before.variant().moves_per_turn());
        let play = moves.map(|text| text.parse::<Move>()).collect::<Result<_>>()?;
        let turn = Turn { before, roll, play, overlooks_skip: *overlooks_skip };
        game.play_on();
        turn.play_in(game).map(|()| turn)
    }

    fn key(&self) -> PyResult<u64> {
        Ok(self.landing().or_raise()?.0.table_key())
    }
}

#[pymethods]
impl Turn {
    #[new]
    fn new(game: &Game, roll: &Bound<PyAny>, moves: &Bound<PyAny>) -> PyResult<Turn> {
        game.inner.check_open().or_raise()?;
        let position = game.inner.position();
        Turn::whole(position, convert::roll(position, roll)?, moves)
    }

    /// The roll, highest die first.
    #[getter]
    fn roll(&self) -> String {
        self.roll.map_or(FORGOTTEN.to_owned(), |roll| roll.to_string())
    }

    /// The moves in coordinates, such as `["e2e4"]`. A pass has none.
    #[getter]
    fn moves(&self) -> Vec<String> {
        self.play.iter().map(Move::to_string).collect()
    }

    /// The moves in SAN, such as `"e4 Bc4 Qh5"`, or `"--"` for a pass.
    #[getter]
    fn san(&self) -> String {
        self.before.write_turn(self.roll, &self.play)
    }

    /// The side that plays it: `"white"` or `"black"`.
    #[getter]
    fn side(&self) -> &'static str {
        convert::side_name(self.before.turn())
    }

    /// The position after it.
    #[getter]
    fn fen(&self) -> PyResult<String> {
        Ok(self.landing().or_raise()?.0.to_string())
    }

    /// The game's result after it. A turn knows no history, so it cannot see a draw by repetition.
    #[getter]
    fn result(&self) -> PyResult<&'static str> {
        Ok(convert::result(self.landing().or_raise()?.1))
    }

    /// The pieces that it takes, as capital letters, such as `"PQ"`.
    #[getter]
    fn captures(&self) -> String {
        let moves = self.before.along(self.roll, &self.play);
        moves.filter_map(|(position, _, mv)| Some(position.victim(mv)?.letter())).collect()
    }

    fn __str__(&self) -> String {
        match self.before.variant().has_dice() {
            true => format!("({}) {}", self.roll(), self.san()),
            false => self.san(),
        }
    }

    fn __repr__(&self) -> String {
        format!("<aleator.Turn {}>", self.__str__())
    }

    fn __eq__(&self, other: &Turn) -> PyResult<bool> {
        let is_alike = self.roll == other.roll
            && self.overlooks_skip == other.overlooks_skip
            && self.starts_at(&other.before);
        Ok(is_alike && (self.play == other.play || self.key()? == other.key()?))
    }

    fn __hash__(&self) -> PyResult<u64> {
        self.key()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Game, SavedTurn))> {
        let game = Game::of(rules::Game::from_position(self.before));
        Ok((py.get_type::<Turn>().getattr("_restore")?, (game, self.saved())))
    }

    #[classmethod]
    fn _restore(_class: &Bound<PyType>, game: &Game, saved: SavedTurn) -> PyResult<Turn> {
        Turn::replay(&mut game.inner.clone(), &saved).or_raise()
    }
}
