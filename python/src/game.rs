//! `aleator.Game`.

use std::path::PathBuf;

use aleator_base::{Result, quoted, refuse};
use aleator_record::Record;
use aleator_record::diagram::Diagram;
use aleator_rules::{self as rules, Color, Effect, Outcome, Position, Reason, Sequel, Square};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyType};

use crate::convert::{self, OrRaise};
use crate::record;
use crate::turn::{SavedTurn, Turn};

/// The turns, and for a game that is over whether White won, if either did, and the reason.
type SavedGame = (Vec<SavedTurn>, Option<(Option<bool>, String)>);

/// A game in progress or finished. It accepts only legal play, and knows when it is over.
///
/// `variant` is one of `aleator.GAMES` or the path of a game's file, and `fen` gives another start.
#[pyclass(module = "aleator", skip_from_py_object)]
#[derive(Clone)]
pub struct Game {
    pub inner: rules::Game,
    /// How many steps there were at each `play` that began in mid-turn, for `undo` to stop at.
    resumed: Vec<usize>,
}

impl Game {
    pub fn of(inner: rules::Game) -> Game {
        Game { inner, resumed: Vec::new() }
    }

    /// Whether the step at `index` is the first of one of `history`.
    fn begins_turn(&self, index: usize) -> bool {
        index == 0
            || self.inner.steps()[index - 1].effect != Effect::Continue
            || self.resumed.binary_search(&index).is_ok()
    }

    /// Makes a change, or if it is refused midway none.
    fn advance<T>(&mut self, change: impl FnOnce(&mut rules::Game) -> Result<T>) -> PyResult<()> {
        let (steps, is_mid_turn) = (self.inner.steps().len(), self.inner.position().is_mid_turn());
        if let Err(error) = change(&mut self.inner) {
            self.rewind(steps);
            return Err(error).or_raise();
        }
        self.resumed.extend(is_mid_turn.then_some(steps));
        Ok(())
    }

    fn rewind(&mut self, steps: usize) {
        while self.inner.steps().len() > steps {
            self.inner.undo();
        }
        self.resumed.retain(|&at| at < steps);
    }
}

fn play_tokens(game: &mut rules::Game, text: &str) -> Result<()> {
    if text.trim().is_empty() {
        refuse!(Syntax, "there is nothing to play: write tokens such as 51:e4");
    }
    for token in text.split_whitespace() {
        // The library would take a bare move for one whose roll a record has lost.
        if game.outcome().is_none()
            && game.position().fixed_roll().is_none()
            && !token.contains(':')
        {
            refuse!(Syntax, "{} has no roll: write ROLL:MOVE, as in 51:e4", quoted(token));
        }
        game.play_text(token).map_err(|error| error.at(quoted(token)))?;
    }
    Ok(())
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (variant, fen=None))]
    fn new(py: Python, variant: PathBuf, fen: Option<&str>) -> PyResult<Game> {
        let variant = convert::variant(py, &variant)?;
        let Some(fen) = fen else { return Ok(Game::of(rules::Game::new(variant))) };
        let (start, note) = Position::read_fen(variant, fen).or_raise()?;
        note.iter().try_for_each(|note| convert::warn(py, note))?;
        Ok(Game::of(rules::Game::from_position(start)))
    }

    /// The name of the game that is being played, such as `"diced"`.
    #[getter]
    fn variant(&self) -> String {
        self.inner.variant().to_string()
    }

    /// A line from which `Game` makes the same game anywhere, even without its file.
    #[getter]
    fn rules(&self) -> String {
        self.inner.variant().to_line()
    }

    /// The position now.
    #[getter]
    fn fen(&self) -> String {
        self.inner.position().to_string()
    }

    /// The side that plays next: `"white"` or `"black"`.
    #[getter]
    fn side(&self) -> &'static str {
        convert::side_name(self.inner.position().turn())
    }

    /// Whether that side is in check.
    #[getter]
    fn in_check(&self) -> bool {
        self.inner.position().in_check()
    }

    /// The dice that are still to be spent in a turn of several moves, or None before a roll.
    #[getter]
    fn dice_left(&self) -> Option<String> {
        self.inner.position().dice_left().map(|roll| roll.to_string())
    }

    /// `"1-0"`, `"0-1"` or `"1/2-1/2"`, or `"*"` while the game goes on.
    #[getter]
    fn result(&self) -> &'static str {
        convert::result(self.inner.outcome())
    }

    /// Why the game ended, such as `"checkmate"`, or None while it goes on.
    #[getter]
    fn reason(&self) -> Option<String> {
        self.inner.outcome().map(|outcome| outcome.reason.to_string())
    }

    /// What a side has scored, which is 1, 0.5 or 0, or None while the game goes on.
    fn points(&self, side: &str) -> PyResult<Option<f64>> {
        let side = convert::side(side)?;
        Ok(self.inner.outcome().map(|outcome| outcome.points(side)))
    }

    /// The pieces by their squares, such as `{"e1": "K", "e8": "k"}`. White's are capitals.
    fn pieces<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let man = |square: Square| {
            let (color, piece) = self.inner.position().piece_at(square)?;
            let letter = piece.letter();
            Some((square.to_string(), color.pick(letter, letter.to_ascii_lowercase())))
        };
        Square::all().filter_map(man).into_py_dict(py)
    }

    /// The turns played so far. Each roll has one, even a roll that allowed no move.
    fn history(&self) -> Vec<Turn> {
        let steps = self.inner.steps();
        let starts = (0..steps.len()).filter(|&index| self.begins_turn(index));
        let bounds: Vec<usize> = starts.chain([steps.len()]).collect();
        bounds.windows(2).map(|pair| Turn::of_steps(&steps[pair[0]..pair[1]])).collect()
    }

    /// The rolls that can come next, with their chances. There are none once the game is over.
    ///
    /// With `void=False`, a roll that would only be thrown again is left out, and the others share
    /// its chance.
    #[pyo3(signature = (*, void=true))]
    fn rolls<'py>(&self, py: Python<'py>, void: bool) -> PyResult<Bound<'py, PyDict>> {
        let position = self.inner.position();
        let is_void = |roll| {
            position.sequel(roll) == Sequel::RollAgain && position.legal_moves(roll).is_empty()
        };
        let mut rolls = position.rolls();
        rolls.retain(|&roll| self.inner.outcome().is_none() && (void || !is_void(roll)));
        // The dice that are left in mid-turn are no roll of the game's, and are certain.
        let ways = |roll| f64::from(position.variant().ways(roll).max(1));
        let total: f64 = rolls.iter().map(|&roll| ways(roll)).sum();
        rolls.iter().map(|&roll| (roll.to_string(), ways(roll) / total)).into_py_dict(py)
    }

    /// The game's rolls in rising order, whatever the position.
    fn _all_rolls(&self) -> Vec<String> {
        self.inner.variant().rolls().iter().map(ToString::to_string).collect()
    }

    /// The whole turns that a roll allows, one for each position that it can lead to.
    ///
    /// A roll that allows no move has one turn, the pass. There are none once the game is over.
    fn turns(&self, roll: &Bound<PyAny>) -> PyResult<Vec<Turn>> {
        let position = self.inner.position();
        let roll = convert::roll(position, roll)?;
        let plays = if self.inner.outcome().is_none() { position.plays(roll) } else { Vec::new() };
        Ok(plays.into_iter().map(|play| Turn::of(position, roll, play)).collect())
    }

    /// The single moves that can come next with a roll, in coordinates.
    fn moves(&self, roll: &Bound<PyAny>) -> PyResult<Vec<String>> {
        let position = self.inner.position();
        let moves = position.legal_moves(convert::roll(position, roll)?);
        Ok(moves
            .iter()
            .filter(|_| self.inner.outcome().is_none())
            .map(|mv| mv.to_string())
            .collect())
    }

    /// Plays a `Turn` of this position, or tokens such as `"51:e4 54:--"`.
    ///
    /// What is illegal raises ValueError, and changes nothing.
    fn play(&mut self, turn: &Bound<PyAny>) -> PyResult<()> {
        if let Ok(turn) = turn.cast::<Turn>() {
            return self.advance(|game| {
                game.check_open()?;
                turn.get().check_for(game.position(), None)?;
                turn.get().play_in(game)
            });
        }
        let text = convert::turn_text(turn)?;
        self.advance(|game| play_tokens(game, text))
    }

    /// Takes back the last turn of `history()`, and gives it. With none it raises IndexError.
    fn undo(&mut self) -> PyResult<Turn> {
        let start = (0..self.inner.steps().len()).rfind(|&index| self.begins_turn(index));
        let start = start.ok_or_else(|| PyIndexError::new_err("there is no turn to undo"))?;
        let turn = Turn::of_steps(&self.inner.steps()[start..]);
        self.rewind(start);
        Ok(turn)
    }

    /// A game with the same history, which can be played on without changing this one.
    fn copy(&self) -> Game {
        self.clone()
    }

    /// The game in PGN, with any tags: `game.pgn(White="Ann")`.
    #[pyo3(signature = (**tags))]
    fn pgn(&self, tags: Option<&Bound<PyDict>>) -> PyResult<String> {
        let mut record = Record::new(self.inner.clone());
        tags.iter().try_for_each(|tags| record::set_tags(&mut record, tags))?;
        Ok(record.to_pgn())
    }

    /// A picture of the position, with `roll` beside the board and `side` at the bottom.
    #[pyo3(signature = (roll=None, *, side="white"))]
    fn svg(&self, roll: Option<&Bound<PyAny>>, side: &str) -> PyResult<String> {
        let mut diagram = Diagram::new(*self.inner.position());
        diagram.roll = convert::optional_roll(self.inner.position(), roll)?;
        diagram.bottom = convert::side(side)?;
        diagram.last_move = self.inner.steps().last().and_then(|step| step.mv);
        Ok(diagram.to_svg())
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.svg(None, "white")
    }

    fn __str__(&self) -> String {
        let position = self.inner.position();
        let state = match self.inner.outcome() {
            Some(outcome) => outcome.to_string(),
            None => format!("{} to play", position.turn()),
        };
        position.diagram(Color::White) + &state
    }

    fn __repr__(&self) -> String {
        let outcome = self.inner.outcome().map_or(String::new(), |end| format!(", {end}"));
        format!("<aleator.Game {} {}{outcome}>", self.variant(), self.fen())
    }

    fn __eq__(&self, other: &Game) -> bool {
        let (ours, theirs) = (&self.inner, &other.inner);
        (ours.position(), ours.steps(), ours.outcome())
            == (theirs.position(), theirs.steps(), theirs.outcome())
    }

    fn __copy__(&self) -> Game {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Game {
        self.clone()
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> (Bound<'py, PyType>, (String, String), SavedGame) {
        let end = |Outcome { winner, reason }| {
            (winner.map(|winner| winner == Color::White), reason.to_string())
        };
        let state =
            (self.history().iter().map(Turn::saved).collect(), self.inner.outcome().map(end));
        (py.get_type::<Game>(), (self.rules(), self.inner.start().to_string()), state)
    }

    fn __setstate__(&mut self, state: SavedGame) -> PyResult<()> {
        self.rewind(0);
        state.0.iter().try_for_each(|turn| self.advance(|game| Turn::replay(game, turn)))?;
        // A record may go on past a draw, and end in a way that the board does not show.
        self.inner.play_on();
        if let Some((white_won, reason)) = state.1.filter(|_| self.inner.outcome().is_none()) {
            let unknown = || PyValueError::new_err(format!("unknown ending {}", quoted(&reason)));
            let reason = Reason::from_word(&reason).ok_or_else(unknown)?;
            let winner = white_won.map(|won| if won { Color::White } else { Color::Black });
            self.inner.adjudicate(Outcome { winner, reason }).or_raise()?;
        }
        Ok(())
    }
}
