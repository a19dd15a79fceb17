//! Each side's dice, and the rolls that have fallen for it and are not yet played.

use std::collections::VecDeque;

use aleator_base::Result;
use aleator_rules::{Color, Dice, Game, Roll, Step, Variant};

#[derive(Debug)]
enum Source {
    /// The players throw, and enter what they get.
    Own,
    /// One sequence serves both sides, in the order of throwing.
    Shared(Box<Dice>),
    /// A sequence for White and one for Black.
    Separate(Box<[Dice; 2]>),
}

/// A roll stays with its side until it is played, and returns there when it is taken back. So a
/// take-back is no way to roll again, nor to get the opponent's roll.
#[derive(Debug)]
pub struct DiceQueues {
    source: Source,
    /// White's and Black's, the next one first.
    coming: [VecDeque<Roll>; 2],
}

impl DiceQueues {
    pub fn own() -> DiceQueues {
        DiceQueues { source: Source::Own, coming: Default::default() }
    }

    pub fn shared(dice: Dice) -> DiceQueues {
        DiceQueues { source: Source::Shared(Box::new(dice)), coming: Default::default() }
    }

    /// A side's rolls do not depend on how often the other has rolled.
    pub fn separate(dice: [Dice; 2]) -> DiceQueues {
        DiceQueues { source: Source::Separate(Box::new(dice)), coming: Default::default() }
    }

    /// The dice of a game that was put away with these `coming` rolls, as [`DiceQueues::coming`]
    /// gave them. With no seed they are the players' own.
    pub fn resume(game: &Game, seed: Option<u64>, coming: [Vec<Roll>; 2]) -> Result<DiceQueues> {
        let variant = game.variant();
        coming.iter().flatten().try_for_each(|&roll| variant.index_of(roll).map(drop))?;
        let mut queues = DiceQueues::own();
        if let Some(mut dice) = seed.map(Dice::new) {
            // Every roll that the seed has given is either in the game or still to come.
            let played = game.steps().iter().filter_map(Step::thrown);
            for _ in played.chain(coming.iter().flatten().copied()) {
                dice.roll(variant);
            }
            queues.set_dice(dice);
        }
        if variant.has_dice() {
            queues.coming = coming.map(VecDeque::from);
        }
        Ok(queues)
    }

    /// Throws `dice` for both sides from now on. The rolls that have fallen stand.
    pub fn set_dice(&mut self, dice: Dice) {
        self.source = Source::Shared(Box::new(dice));
    }

    pub fn are_own(&self) -> bool {
        matches!(self.source, Source::Own)
    }

    /// The rolls that have fallen for `side`, the next one first. For the side to move, that is
    /// the one on the table.
    pub fn coming(&self, side: Color) -> impl Iterator<Item = Roll> {
        self.coming[side.index()].iter().copied()
    }

    /// The next roll of `side`, thrown now if it has not been and the dice are not the players'.
    pub(super) fn peek(&mut self, side: Color, variant: Variant) -> Option<Roll> {
        let coming = &mut self.coming[side.index()];
        if coming.is_empty() {
            coming.push_back(match &mut self.source {
                Source::Own => return None,
                Source::Shared(dice) => dice.roll(variant),
                Source::Separate(dice) => dice[side.index()].roll(variant),
            });
        }
        coming.front().copied()
    }

    pub(super) fn spend(&mut self, side: Color) {
        self.coming[side.index()].pop_front();
    }

    pub(super) fn give_back(&mut self, side: Color, roll: Roll) {
        self.coming[side.index()].push_front(roll);
    }

    pub(super) fn swap_sides(&mut self) {
        self.coming.reverse();
    }

    pub(super) fn clear(&mut self) {
        self.coming = Default::default();
    }
}
