//! Batches of positions, and their planes of numbers.

use aleator_rules::{Color, Outcome, Piece, Position, Square};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::convert::{self, OrRaise, wrong_type};
use crate::game::Game;
use crate::turn::Turn;

/// A position as one player sees it.
pub struct View {
    pub position: Position,
    pub outcome: Option<Outcome>,
    pub player: Color,
}

impl View {
    /// A game's position for the side to move, or the one after a turn for the side that played it.
    fn of(item: &Bound<PyAny>) -> PyResult<View> {
        if let Ok(turn) = item.cast::<Turn>() {
            let (position, outcome) = turn.get().landing().or_raise()?;
            return Ok(View { position, outcome, player: turn.get().before.turn() });
        }
        let game = item.cast::<Game>();
        let game = game.map_err(|_| wrong_type("a position must be a Game or a Turn", item))?;
        let game = &game.try_borrow()?.inner;
        let position = *game.position();
        Ok(View { position, outcome: game.outcome(), player: position.turn() })
    }

    pub fn of_each(items: &Bound<PyAny>) -> PyResult<Vec<View>> {
        let view = |item: PyResult<_>| items.py().check_signals().and_then(|()| View::of(&item?));
        items.try_iter()?.map(view).collect()
    }
}

/// What one plane shows. `true` stands for the player, and `false` for the opponent.
#[derive(Clone, Copy)]
enum Plane {
    Men(bool, Piece),
    EnPassant,
    Castling { own: bool, short: bool },
    Reserve(bool, Piece),
    Dice(u8),
    ToMove,
    FailedRolls,
    HalfmoveClock,
}

impl Plane {
    fn all() -> Vec<Plane> {
        let sides = [true, false].into_iter();
        let men = sides.clone().flat_map(|own| Piece::ALL.map(|piece| Plane::Men(own, piece)));
        let rights = |own| [true, false].map(|short| Plane::Castling { own, short });
        let held = |own| Piece::ALL[..5].iter().map(move |&piece| Plane::Reserve(own, piece));
        men.chain([Plane::EnPassant])
            .chain(sides.clone().flat_map(rights))
            .chain(sides.flat_map(held))
            .chain((1..=6).map(Plane::Dice))
            .chain([Plane::ToMove, Plane::FailedRolls, Plane::HalfmoveClock])
            .collect()
    }

    fn name(self) -> String {
        let whose = |own| if own { "own" } else { "their" };
        match self {
            Plane::Men(own, piece) => format!("{} {piece}", whose(own)),
            Plane::EnPassant => "en passant".to_owned(),
            Plane::Castling { own, short } => {
                format!("{} {} castling", whose(own), if short { "short" } else { "long" })
            }
            Plane::Reserve(own, piece) => format!("{} {piece} in reserve", whose(own)),
            Plane::Dice(face) => format!("dice showing {face}"),
            Plane::ToMove => "to move".to_owned(),
            Plane::FailedRolls => "failed rolls".to_owned(),
            Plane::HalfmoveClock => "halfmove clock".to_owned(),
        }
    }

    /// Writes its 64 numbers over zeros, from the player's own first rank.
    fn draw(self, view: &View, faces: &[u8], cells: &mut [u8]) {
        let (position, board) = (&view.position, view.position.board());
        let color = |own| if own { view.player } else { !view.player };
        let mark = |square: Square| cells[square.index() ^ view.player.pick(0, 56)] = 1;
        let number: usize = match self {
            Plane::Men(own, piece) => {
                return board.of(color(own), piece).into_iter().for_each(mark);
            }
            Plane::EnPassant => return position.en_passant_squares().into_iter().for_each(mark),
            // The bits are in the order of a FEN's letters.
            Plane::Castling { own, short } => {
                (board.castling() >> (2 * color(own).index() + usize::from(!short)) & 1).into()
            }
            Plane::Reserve(own, piece) => position.reserve(color(own), piece),
            Plane::Dice(face) => faces.iter().filter(|&&shown| shown == face).count(),
            Plane::ToMove => (position.turn() == view.player).into(),
            Plane::FailedRolls => board.failed_rolls.into(),
            Plane::HalfmoveClock => board.halfmove_clock.into(),
        };
        cells.fill(number.try_into().unwrap_or(u8::MAX));
    }
}

pub fn names() -> Vec<String> {
    Plane::all().into_iter().map(Plane::name).collect()
}

/// The bytes of `aleator.arrays`. There must be a roll for each position, or none at all.
#[pyfunction]
pub fn planes<'py>(
    positions: &Bound<'py, PyAny>,
    rolls: Vec<Option<Bound<PyAny>>>,
    side: Option<&str>,
) -> PyResult<Bound<'py, PyByteArray>> {
    let (py, planes, side) = (positions.py(), Plane::all(), side.map(convert::side).transpose()?);
    let (views, size) = (View::of_each(positions)?, 64 * planes.len());
    PyByteArray::new_with(py, views.len() * size, |bytes| {
        for (index, (view, bytes)) in views.into_iter().zip(bytes.chunks_mut(size)).enumerate() {
            py.check_signals()?;
            let view = View { player: side.unwrap_or(view.player), ..view };
            let given = rolls.get(index).and_then(Option::as_ref);
            let roll = convert::optional_roll(&view.position, given)?.or(view.position.dice_left());
            let faces: Vec<u8> = roll.into_iter().flat_map(|roll| roll.faces()).collect();
            for (plane, cells) in planes.iter().zip(bytes.chunks_mut(64)) {
                plane.draw(&view, &faces, cells);
            }
        }
        Ok(())
    })
}
