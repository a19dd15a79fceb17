//! The values in a table: White's *lead*, from -1 for a certain loss to 1 for a certain win.

use aleator_rules::FIFTY_MOVE_LIMIT;
use aleator_sweep::{MOST_LANES, STORED_ONE, width};

use super::turn::Rest;

/// The halfmove clocks at which a game goes on.
pub(super) const CLOCKS: usize = FIFTY_MOVE_LIMIT as usize;

/// A board's leads with White to roll and with Black to roll. Where only one side can be to roll, being
/// in check, the other entry repeats its lead.
pub(super) type Leads = [f32; 2];

/// [`Leads`] in sixteen bits each.
pub(super) type Stored = [i16; 2];

/// The leads of some boards at each halfmove clock, from the last down to where they no longer change.
#[derive(Default)]
pub(super) struct Layers(pub Vec<Vec<Stored>>);

impl Layers {
    #[inline]
    pub fn at(&self, clock: usize) -> &[Stored] {
        &self.0[(CLOCKS - 1 - clock).min(self.0.len() - 1)]
    }
}

/// What some boards are worth to a side that has just moved: a row for each board, and in it a *lane*
/// for each rest of the turn.
#[derive(Clone)]
pub(super) struct Lanes {
    pub rests: Vec<Rest>,
    pub values: Vec<f32>,
}

impl Lanes {
    pub fn new(rests: Vec<Rest>, rows: usize) -> Lanes {
        assert!(rests.len() <= MOST_LANES);
        let empty = Lanes { rests, values: Vec::new() };
        Lanes { values: vec![0.0; rows * empty.width()], ..empty }
    }

    pub fn width(&self) -> usize {
        width(self.rests.len())
    }

    pub fn value(&self, row: usize, rest: Rest) -> f32 {
        let lane = self.rests.iter().position(|&own| own == rest).expect("each rest has a lane");
        self.values[row * self.width() + lane]
    }
}

pub(super) fn unstore(stored: i16) -> f32 {
    (f32::from(stored) / STORED_ONE).clamp(-1.0, 1.0)
}
