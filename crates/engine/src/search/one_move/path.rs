//! The way from the root to a node, and the draws that depend on it.

use aleator_rules::{Board, Choice, FIFTY_MOVE_LIMIT, Game, Move, Rules};

#[inline(always)]
fn scramble(key: u64) -> u64 {
    (key ^ key >> 29).wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(31)
}

/// The positions that the game has counted towards a repetition.
#[derive(Default)]
pub(super) struct GameHistory {
    /// Sorted by key.
    counts: Vec<(u64, u8)>,
    /// One bit for each key, to spare most nodes the binary search.
    filter: [u64; 32],
    /// A hash of those that have occurred twice.
    doubled: u64,
    /// Whether the fifty moves draw only if a player claims it.
    needs_claim: bool,
}

impl GameHistory {
    pub fn new(game: &Game) -> GameHistory {
        let mut played = GameHistory {
            counts: game.occurrences().collect(),
            needs_claim: game.fifty_moves_need_claim(),
            ..GameHistory::default()
        };
        for &(key, count) in &played.counts {
            played.filter[(key >> 59) as usize] |= 1 << (key % 64);
            played.doubled ^= if count > 1 { scramble(key) } else { 0 };
        }
        played
    }

    /// Whether any position but the present one could recur.
    pub fn can_matter(&self) -> bool {
        self.counts.len() > 1
    }

    #[inline(always)]
    fn count(&self, key: u64) -> u8 {
        if self.filter[(key >> 59) as usize] >> (key % 64) & 1 == 0 {
            return 0;
        }
        self.counts.binary_search_by_key(&key, |entry| entry.0).map_or(0, |i| self.counts[i].1)
    }
}

/// A node's position, linked to those above it so that threads can share the line.
pub(super) struct SearchPath<'a> {
    pub board: Board,
    /// Turns from the root.
    pub ply: i32,
    /// A hash of the positions that could still recur and have occurred twice, in the game or on
    /// the way here.
    doubled: u64,
    /// How often this position has occurred, if a move of the search made it; otherwise 0.
    pub occurrences: u8,
    /// A hash of all the positions that could still recur, in any order.
    history: u64,
    parent: Option<&'a SearchPath<'a>>,
}

impl SearchPath<'_> {
    pub fn root(board: Board, played: &GameHistory) -> SearchPath<'static> {
        let terms = played.counts.iter().map(|&(key, n)| scramble(key).wrapping_mul(n.into()));
        let history = terms.fold(0, u64::wrapping_add);
        SearchPath { board, ply: 0, doubled: played.doubled, occurrences: 0, history, parent: None }
    }

    /// The node after a move, or after a pass.
    #[inline(always)]
    pub fn child(
        &self,
        rules: &Rules,
        mv: Option<Move>,
        again: bool,
        played: &GameHistory,
    ) -> SearchPath<'_> {
        let (ply, parent) = (self.ply + 1, Some(self));
        let Some(mv) = mv else {
            return SearchPath {
                board: rules.pass(&self.board),
                ply,
                occurrences: 0,
                parent,
                ..*self
            };
        };
        let board = rules.play(&self.board, mv, again);
        let key = board.key();
        if board.halfmove_clock == 0 && rules.has_irreversible_moves() {
            let history = scramble(key);
            return SearchPath { board, ply, doubled: 0, occurrences: 1, history, parent: None };
        }
        if !rules.set.repetition {
            return SearchPath { board, ply, doubled: 0, occurrences: 1, history: 0, parent: None };
        }
        let latest = std::iter::successors(parent, |above| above.parent)
            .find(|above| above.board.key() == key && above.occurrences > 0);
        let occurrences = latest.map_or_else(|| played.count(key), |above| above.occurrences) + 1;
        let doubled = self.doubled ^ if occurrences == 2 { scramble(key) } else { 0 };
        let history = self.history.wrapping_add(scramble(key));
        SearchPath { board, ply, doubled, occurrences, history, parent }
    }

    /// Whether the move that led here drew by repetition or the fifty moves.
    #[inline(always)]
    pub fn is_drawn(&self, rules: &Rules, played: &GameHistory) -> bool {
        let mated = || self.board.in_check() && rules.movable(&self.board).is_empty();
        // A player who can mate would claim no draw.
        let plays_on = || played.needs_claim && self.can_mate(rules);
        self.occurrences >= 3
            || self.board.halfmove_clock >= FIFTY_MOVE_LIMIT && !mated() && !plays_on()
    }

    #[cold]
    fn can_mate(&self, rules: &Rules) -> bool {
        let mates = |choice: &Choice| {
            let next = rules.play(&self.board, choice.mv, false);
            next.in_check() && rules.movable(&next).is_empty()
        };
        rules.choices(&self.board).iter().any(mates)
    }

    /// Whether some position would be a draw if it came about once more.
    #[inline(always)]
    pub fn is_near_repetition(&self) -> bool {
        self.doubled != 0
    }

    /// A table key for results that met no repetition. One that was stored before some position
    /// occurred twice would hide its third occurrence, so those positions are part of the key.
    #[inline(always)]
    pub fn shared_key(&self, with_clock: bool) -> u64 {
        let clock = if with_clock { scramble(u64::from(self.board.halfmove_clock) + 1) } else { 0 };
        self.board.table_key() ^ self.doubled ^ clock
    }

    /// A table key for results that hold only after this same history.
    #[inline(always)]
    pub fn private_key(&self) -> u64 {
        let history = self.history.wrapping_add(u64::from(self.board.halfmove_clock) + 1);
        self.board.table_key() ^ scramble(history)
    }
}
