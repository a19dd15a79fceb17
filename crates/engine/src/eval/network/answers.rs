//! The further inputs of format 2: how each check could be answered, and a census of the position.
//!
//! A check that few rolls answer may win at once, so these say which those are. They are
//! worked out from the attack maps, without making the move. That misses a few lines which the move
//! opens or shuts, and is otherwise exact.

use aleator_rules::{Bitboard, Board, Color, Piece, Square, attacks};

use super::forces::AttackMaps;
use super::threats::{MEN, one_of};

/// Five for the checks that could be given, one for the check that is, and the census.
pub(super) const PAIRS: usize = 7;

/// A check by a `piece` that stands on `to`, having `left` one square or none.
#[derive(Clone, Copy)]
pub(super) struct Check {
    pub piece: Piece,
    pub left: Bitboard,
    pub to: Square,
}

/// What `men` of one kind attack.
#[inline(always)]
fn reach(color: Color, piece: Piece, men: Bitboard, occupied: Bitboard) -> Bitboard {
    if piece == Piece::Pawn {
        return attacks::pawns(color, men);
    }
    men.into_iter()
        .fold(Bitboard::EMPTY, |all, from| all | attacks::of(color, piece, from, occupied))
}

/// The means that one side has against the other's checks. Pinned men are left out.
pub(super) struct Defence<'a> {
    board: &'a Board,
    maps: &'a AttackMaps,
    attacker: Color,
    king: Square,
    /// Where each kind could capture.
    captures: [Bitboard; 5],
    /// The men that are free to move.
    free: Bitboard,
    pushes: Bitboard,
}

impl<'a> Defence<'a> {
    #[inline(always)]
    pub fn against(attacker: Color, board: &'a Board, maps: &'a AttackMaps) -> Defence<'a> {
        let (defender, empty) = (!attacker, !board.occupied());
        let pinned = maps.blockers[attacker.index()] & board.side(defender);
        let free = board.side(defender) & !pinned & !board.pieces(Piece::King);
        let mut captures = MEN.map(|piece| maps.by.of(defender, piece));
        for piece in pinned.into_iter().map(|square| board.occupant(square)) {
            let others = free & board.pieces(piece);
            captures[piece.index() % 5] = reach(defender, piece, others, board.occupied());
        }
        let single = (free & board.pieces(Piece::Pawn)).advance(defender) & empty;
        let pushes = single | (single & Bitboard::rank_of(defender, 2)).advance(defender) & empty;
        Defence { board, maps, attacker, king: board.king(defender), captures, free, pushes }
    }

    /// The squares next to the king, or a jump away, that it may not go to after a check.
    #[inline(always)]
    fn covered(&self, Check { piece, left, to }: Check) -> Bitboard {
        let (board, color, maps) = (self.board, self.attacker, self.maps);
        let occupied = (board.occupied() ^ self.king.bit()) & !left | to.bit();
        let mut covered = maps.all[color.index()];
        if (left & board.pieces(piece)).any() {
            let alone = maps.by.of(color, piece) & !maps.twice[color.index()];
            covered =
                covered & !alone | reach(color, piece, board.of(color, piece) ^ left, occupied);
            // A man behind the checker may back it up.
            if attacks::king(self.king).contains(to) && !covered.contains(to) {
                let backers = board.attackers(to, color, occupied) & !left;
                covered |= Bitboard(u64::from(backers.any()) << to.index());
            }
        }
        covered | attacks::of(color, piece, to, occupied)
    }

    /// Where each kind could capture, once whatever stands on `to` has been taken.
    #[inline(always)]
    fn captures_without(&self, to: Square) -> [Bitboard; 5] {
        let (board, mut captures) = (self.board, self.captures);
        if self.free.contains(to) {
            let victim = board.occupant(to);
            let others = self.free & board.pieces(victim) ^ to.bit();
            captures[victim.index() % 5] = reach(!self.attacker, victim, others, board.occupied());
        }
        captures
    }

    /// The ordinary check by a kind of piece from `to`, by the first man that can get there.
    #[inline(always)]
    fn ordinary(&self, piece: Piece, to: Square) -> Check {
        let (board, defender) = (self.board, !self.attacker);
        let origins = match piece {
            Piece::Pawn if !board.occupied().contains(to) => to.bit().advance(defender),
            _ => attacks::of(defender, piece, to, board.occupied()),
        };
        self.first_of(piece, origins, to)
    }

    #[inline(always)]
    fn first_of(&self, piece: Piece, origins: Bitboard, to: Square) -> Check {
        let origins = (origins & self.board.of(self.attacker, piece)).0;
        Check { piece, left: Bitboard(origins & origins.wrapping_neg()), to }
    }

    /// Which of 64 classes a check is in, where the dice name kinds of piece: by how many kinds
    /// answer it, how many can take the checker, and whether it is a capture.
    #[inline(always)]
    pub fn by_kinds(&self, check: Check) -> u32 {
        let (to, captures) = (check.to, self.captures_without(check.to));
        let (defenders, path) = (self.board.side(!self.attacker), attacks::between(self.king, to));
        let open = !defenders | to.bit();
        let flights = attacks::king(self.king) & open & !self.covered(check);
        let mut taking = u32::from(captures[0].contains(to));
        let mut answering = taking | u32::from((self.pushes & path).any());
        for reach in &captures[1..] {
            taking += u32::from(reach.contains(to));
            answering += u32::from((*reach & (path | to.bit())).any());
        }
        let takers = if taking > 0 { taking.min(2) + 1 } else { flights.contains(to).into() };
        u32::from(flights.any())
            | answering.min(3) << 1
            | takers << 3
            | u32::from(defenders.contains(to)) << 5
    }

    /// The same where there are spells: by the sorts of move that answer it. There is no class if
    /// the king can step aside, as it then can with any roll.
    #[inline(always)]
    pub fn by_spells(&self, check: Check) -> Option<u32> {
        let (board, defender, to) = (self.board, !self.attacker, check.to);
        let open = (!board.side(defender) | to.bit()) & !self.covered(check);
        let steps = attacks::king(self.king) & open;
        if (steps & !board.occupied() & !to.bit()).any() {
            return None;
        }
        let path = attacks::between(self.king, to);
        let [pawns, knights, bishops, rooks, queens] = self.captures_without(to);
        let free = self.free & !to.bit();
        let (pieces, free_pawns) =
            (knights | bishops | rooks | queens, free & board.pieces(Piece::Pawn));
        let jumps = attacks::knights(free) & (path | to.bit()) | attacks::knight(self.king) & open;
        let holds = MEN.iter().any(|&piece| board.reserve(defender, piece) > 0);
        let rare = (free_pawns.west() | free_pawns.east()) & path
            | self.maps.cannons[defender.index()] & to.bit();
        Some(
            u32::from(((pieces | self.pushes) & path).any())
                | u32::from((pawns | pieces).contains(to)) << 1
                | u32::from(steps.any()) << 2
                | u32::from(jumps.any()) << 3
                | u32::from(holds && path.any()) << 4
                | u32::from(rare.any()) << 5,
        )
    }

    /// The class of a check as one input of a plane.
    #[inline(always)]
    fn input(&self, spells: bool, check: Check) -> u64 {
        match spells {
            false => 1 << self.by_kinds(check),
            true => self.by_spells(check).map_or(0, |class| 1 << class),
        }
    }
}

/// Fills the [`PAIRS`].
#[inline(always)]
pub(super) fn planes(board: &Board, maps: &AttackMaps, spells: bool, pairs: &mut [[u64; 2]]) {
    for color in Color::ALL {
        let defence = Defence::against(color, board, maps);
        let checks = if spells { spell_checks(&defence) } else { ordinary_checks(&defence) };
        for (pair, plane) in pairs.iter_mut().zip(checks) {
            pair[color.index()] = plane;
        }
        let mut given = 0;
        for checker in board.checkers() & board.side(color) {
            let check =
                Check { piece: board.occupant(checker), left: Bitboard::EMPTY, to: checker };
            given |= defence.input(spells, check);
        }
        pairs[5][color.index()] = given;
        pairs[6][color.index()] = census(board, color);
    }
}

/// A plane for each kind of checker.
#[inline(always)]
fn ordinary_checks(defence: &Defence) -> [u64; 5] {
    let (color, maps, mut planes) = (defence.attacker, defence.maps, [0; 5]);
    for piece in MEN {
        for to in maps.targets.of(color, piece) & maps.checking.of(color, piece) {
            planes[piece.index()] |= defence.input(false, defence.ordinary(piece, to));
        }
    }
    planes
}

/// A plane each for the queen's quiet checks, the other quiet ones, captures, jumps and drops.
/// The last two need their roll, and count only where no man but the king could take the checker.
#[inline(always)]
fn spell_checks(defence: &Defence) -> [u64; 5] {
    let (board, color, maps) = (defence.board, defence.attacker, defence.maps);
    let (mut planes, safe) = ([0; 5], !maps.guarded[color.index()]);
    let has_queen = board.reserve(color, Piece::Queen) > 0;
    for piece in MEN {
        let checking = maps.checking.of(color, piece);
        for to in maps.targets.of(color, piece) & checking {
            let quiet = usize::from(piece != Piece::Queen);
            let plane = if board.occupied().contains(to) { 2 } else { quiet };
            planes[plane] |= defence.input(true, defence.ordinary(piece, to));
        }
        for to in maps.by_jump.of(color, piece) & checking & safe {
            planes[3] |= defence.input(true, defence.first_of(piece, attacks::knight(to), to));
        }
        // The queen does all that the others do, but for the knight.
        let outdone = has_queen && !matches!(piece, Piece::Knight | Piece::Queen);
        if board.reserve(color, piece) > 0 && !outdone {
            for to in checking & safe & !board.occupied() {
                planes[4] |= defence.input(true, Check { piece, left: Bitboard::EMPTY, to });
            }
        }
    }
    planes
}

/// How many men a side has, its rights to castle and to take en passant, and how far apart the
/// kings are, which tells how to make progress in an ending.
#[inline(always)]
fn census(board: &Board, color: Color) -> u64 {
    let (own, enemy) = (board.king(color), board.king(!color));
    let (pawns, bishops) = (board.of(color, Piece::Pawn), board.of(color, Piece::Bishop));
    let pieces = board.side(color).len() - pawns.len() - 1;
    let fact = |holds: bool, bit: u32| u64::from(holds) << bit;
    let mut facts = one_of(pawns.len(), 8)
        | one_of(pieces + 1, 8) << 8
        | u64::from(board.castling() >> (2 * color.index()) & 3) << 16
        | fact(board.en_passant().is_some() && board.turn() == color, 18)
        | fact(board.of(color, Piece::Knight).several(), 19)
        | fact((bishops & Bitboard::DARK).any() && (bishops & !Bitboard::DARK).any(), 20)
        | fact(board.of(color, Piece::Rook).several(), 21)
        | fact(board.of(color, Piece::Queen).several(), 22);
    if board.side(!color).len() <= 4 {
        let (files, ranks) = (own.file().abs_diff(enemy.file()), own.rank().abs_diff(enemy.rank()));
        facts |= 1 << (23 + 4 * files.max(ranks).min(7) + files.min(ranks).min(3));
    }
    facts
}
