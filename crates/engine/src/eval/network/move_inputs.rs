//! What the policy network is told of a move: one row from each of a few tables. This is part of the file
//! format.

use aleator_rules::{Bitboard, Board, Color, Move, Piece, Square, attacks};

use super::answers::{Check, Defence};
use super::forces::AttackMaps;
use super::inputs::Inputs;

/// The rows of each table for one kind of piece: its target; its origin; the exchange there; what
/// it attacks; the danger that it leaves; what it guards; and its check or its bearing on the king.
const TABLES: [usize; 7] = [64, 65, 70, 96, 40, 32, 65 + 28];
const ROWS_PER_KIND: usize = {
    let (mut sum, mut table) = (0, 0);
    while table < TABLES.len() {
        (sum, table) = (sum + TABLES[table], table + 1);
    }
    sum
};
/// For each kind of piece, moved without a skip or drop and with.
pub(crate) const MOVE_ROWS: usize = 12 * ROWS_PER_KIND;

pub type MoveRows = [u16; TABLES.len()];

/// What is worked out once for all the moves of a position.
pub struct MoveInputs<'a> {
    board: &'a Board,
    maps: &'a AttackMaps,
    defence: Defence<'a>,
    us: Color,
    flip: usize,
    spells: bool,
    /// For each kind, what a lesser enemy attacks.
    by_lesser: [Bitboard; 6],
    /// What the enemy reaches only with a spell.
    by_spell: Bitboard,
    /// Enemies worth attacking: queens, rooks, minor pieces, and those with no defender.
    prey: [Bitboard; 4],
    /// Our men that are attacked and not well defended.
    hanging: Bitboard,
    /// Where the enemy could check from.
    checks: Bitboard,
    /// The lines of those checks, and of the attacks on the hanging men.
    lines: Bitboard,
}

impl<'a> MoveInputs<'a> {
    #[inline(always)]
    pub fn new(inputs: Inputs, board: &'a Board, maps: &'a AttackMaps) -> MoveInputs<'a> {
        let (us, them) = (board.turn(), !board.turn());
        let (pawns, none) = (maps.by.of(them, Piece::Pawn), Bitboard::EMPTY);
        let minors = pawns | maps.by.of(them, Piece::Knight) | maps.by.of(them, Piece::Bishop);
        let by_lesser = [none, pawns, pawns, minors, minors | maps.by.of(them, Piece::Rook), none];
        let (attacked, men) = (maps.all[them.index()], !board.pieces(Piece::King));
        let mut hanging = attacked & !maps.all[us.index()] & board.side(us) & men;
        let mut checks = none;
        for piece in Piece::RESERVE {
            hanging |= by_lesser[piece.index()] & board.of(us, piece);
            checks |= maps.targets.of(them, piece) & maps.checking.of(them, piece);
        }
        let mut lines = none;
        for square in checks {
            lines |= attacks::between(board.king(us), square);
        }
        for square in hanging {
            for attacker in board.attackers(square, them, board.occupied()) {
                lines |= attacks::between(square, attacker) | attacker.bit();
            }
        }
        MoveInputs {
            board,
            maps,
            defence: Defence::against(us, board, maps),
            us,
            flip: inputs.view(board).flip,
            spells: inputs.spells,
            by_lesser,
            by_spell: maps.jumps[them.index()] | maps.cannons[them.index()],
            prey: [
                board.of(them, Piece::Queen),
                board.of(them, Piece::Rook),
                board.of(them, Piece::Knight) | board.of(them, Piece::Bishop),
                board.side(them) & men & !attacked,
            ],
            hanging,
            checks,
            lines,
        }
    }

    /// From 0 to 4: a `piece` on `square` is safe; open to a spell; to the king alone; to another
    /// man; to a lesser one.
    #[inline(always)]
    fn danger(&self, piece: Piece, square: Square) -> usize {
        let within = |set: Bitboard| usize::from(set.contains(square));
        let attacked = self.maps.all[(!self.us).index()];
        within(attacked | self.by_spell)
            + within(attacked)
            + within(self.maps.guarded[self.us.index()])
            + within(self.by_lesser[piece.index()])
    }

    /// The rows of a legal move, after which the mover may go `again`.
    #[inline(always)]
    pub fn rows(&self, mv: Move, again: bool) -> MoveRows {
        let (board, maps, us) = (self.board, self.maps, self.us);
        let (mover, to, from) = (board.mover(mv), mv.to(), mv.from());
        let piece = mv.promotion().unwrap_or(mover);
        let left = from.map_or(Bitboard::EMPTY, Square::bit);
        let reach = attacks::of(us, piece, to, board.occupied() ^ left);
        let meets = |set: Bitboard| usize::from((set & reach).any());
        let (king, own_king) = (board.king(!us), board.king(us));

        let (danger, defended) = (self.danger(piece, to), maps.all[us.index()]);
        let is_own_reach = from.is_some() && maps.by.of(us, mover).contains(to);
        let support = if is_own_reach { maps.twice[us.index()] } else { defended };
        let support = usize::from(support.contains(to));
        let victim = if board.occupied().contains(to) { board.occupant(to).index() } else { 5 };
        let exchange = if mv.promotion().is_some() { 6 } else { victim };
        // Safe, open to an even trade, or lost.
        let risk = usize::from(danger > 1) + usize::from(danger > 1 + 2 * support);
        let attacking = meets(self.prey[0])
            | meets(self.prey[1]) << 1
            | meets(self.prey[2]) << 2
            | meets(self.prey[3]) << 3
            | meets(attacks::king(king)) << 4;
        let leaving = from.map_or(0, |from| {
            let shields = maps.blockers[us.index()].contains(from);
            4 * self.danger(mover, from)
                + 2 * usize::from(defended.contains(from))
                + usize::from(shields)
        });
        let guarding = meets(self.hanging & !left)
            | meets(self.checks) << 1
            | usize::from(self.lines.contains(to)) << 2
            | usize::from(attacks::king(own_king).contains(to)) << 3
            | usize::from((attacks::king(own_king) & left).any()) << 4;
        let bearing = if !reach.contains(king) {
            let ranks = (to.index() ^ self.flip) as i32 / 8 - (king.index() ^ self.flip) as i32 / 8;
            65 + 7 * usize::from(to.file().abs_diff(king.file()).min(3))
                + (ranks.clamp(-3, 3) + 3) as usize
        } else if self.spells {
            self.defence.by_spells(Check { piece, left, to }).map_or(64, |class| class as usize)
        } else {
            self.defence.by_kinds(Check { piece, left, to }) as usize
        };

        let mut rows = [
            to.index() ^ self.flip,
            from.map_or(64, |from| from.index() ^ self.flip),
            10 * exchange + 2 * danger + support,
            32 * risk + attacking,
            2 * leaving + usize::from(risk > 0),
            guarding,
            bearing,
        ];
        let mut first = ROWS_PER_KIND * (piece.index() + 6 * usize::from(again || from.is_none()));
        for (row, size) in rows.iter_mut().zip(TABLES) {
            (*row, first) = (first + *row, first + size);
        }
        rows.map(|row| row as u16)
    }
}
