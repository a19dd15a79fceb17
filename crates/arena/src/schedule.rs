//! Which game has which number.
//!
//! Games 1 and 2 are the first pair, 3 and 4 the second, and the pairs go round the pairings. So
//! a game's players, opening and dice do not depend on how many games are asked for.

use aleator_base::Shard;

/// The most games for one pairing.
pub const MAX_GAMES: u64 = 100_000_000;

/// The pair, counted from 0, that a game belongs to.
pub(super) fn pair_of(number: u64) -> u64 {
    (number - 1) / 2
}

/// Whether the first engine of its pairing has White in a game.
pub(super) fn first_is_white(number: u64) -> bool {
    !number.is_multiple_of(2)
}

/// Who meets whom: all the others, or in a gauntlet only the first engine.
pub(super) fn pairings(engines: usize, gauntlet: bool) -> Vec<[usize; 2]> {
    let firsts = 0..if gauntlet { 1 } else { engines };
    firsts.flat_map(|first| (first + 1..engines).map(move |second| [first, second])).collect()
}

/// The games that one run is to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Schedule {
    pub pairings: u64,
    /// For each pairing, in all shards together.
    pub games: u64,
    pub shard: Shard,
}

impl Schedule {
    pub fn pairing_of(self, number: u64) -> u64 {
        pair_of(number) % self.pairings
    }

    /// How many pairs the game's pairing has had before it.
    pub fn cycle_of(self, number: u64) -> u64 {
        pair_of(number) / self.pairings
    }

    /// The shard that has a game. A shard has whole pairs.
    pub fn shard_of(self, number: u64) -> Shard {
        self.shard.owner_of(pair_of(number))
    }

    /// How many games the game's pairing has had before it.
    pub fn games_before(self, number: u64) -> u64 {
        2 * self.cycle_of(number) + u64::from(!first_is_white(number))
    }

    pub fn contains(self, number: u64) -> bool {
        self.games_before(number) < self.games && self.shard_of(number) == self.shard
    }

    /// The games' numbers, rising. An odd count leaves out the last game of each pairing.
    pub fn numbers(self) -> impl Iterator<Item = u64> {
        self.shard
            .items(self.games.div_ceil(2) * self.pairings)
            .flat_map(|pair| [2 * pair + 1, 2 * pair + 2])
            .filter(move |&number| self.contains(number))
    }

    pub fn len(self) -> u64 {
        let ours = |cycles: u64| self.shard.share_of(cycles * self.pairings);
        ours(self.games.div_ceil(2)) + ours(self.games / 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_share_out_every_game_once() {
        for (pairings, games, count) in [(1, 10, 4), (3, 7, 2), (6, 1, 4), (2, 4, 9)] {
            let whole = Schedule { pairings, games, shard: Shard::WHOLE };
            let mut shared = Vec::new();
            for index in 1..=count {
                let part = Schedule { shard: format!("{index}/{count}").parse().unwrap(), ..whole };
                assert_eq!(part.numbers().count() as u64, part.len());
                shared.extend(part.numbers());
            }
            shared.sort_unstable();
            assert_eq!(shared, Vec::from_iter(whole.numbers()));
            for pairing in 0..pairings {
                let own = shared.iter().filter(|&&number| whole.pairing_of(number) == pairing);
                assert_eq!(own.count() as u64, games);
            }
        }
    }
}
