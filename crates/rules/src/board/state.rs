//! The state of play, and how a move or a pass changes it.

use super::{Bitboard, Color, Move, MoveKind, Piece, Square, attacks, zobrist};

/// One of the four ways to castle.
pub struct Castle {
    /// Its bit among the castling rights.
    pub right: u8,
    /// Its letter in FEN.
    pub letter: char,
    pub color: Color,
    pub king: Square,
    pub king_to: Square,
    pub rook: Square,
}

const fn castle(right: u8, letter: char, color: Color, king_to: u8, rook: u8) -> Castle {
    let rank = color.index() as u8 * 7;
    let (king, king_to) = (Square::at(4, rank), Square::at(king_to, rank));
    Castle { right, letter, color, king, king_to, rook: Square::at(rook, rank) }
}

/// White's two, then Black's.
pub(crate) const CASTLES: [Castle; 4] = [
    castle(1, 'K', Color::White, 6, 7),
    castle(2, 'Q', Color::White, 2, 0),
    castle(4, 'k', Color::Black, 6, 7),
    castle(8, 'q', Color::Black, 2, 0),
];

/// The castling rights that end when a piece leaves or reaches each square.
static RIGHTS_ENDED: [u8; 64] = {
    let mut ended = [0; 64];
    let mut i = 0;
    while i < CASTLES.len() {
        ended[CASTLES[i].king.index()] |= CASTLES[i].right;
        ended[CASTLES[i].rook.index()] |= CASTLES[i].right;
        i += 1;
    }
    ended
};

/// Everything that a FEN records. It is small, so moves are made on a copy and never unmade.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pieces: [Bitboard; 6],
    colors: [Bitboard; 2],
    checkers: Bitboard,
    key: u64,
    reserves: [[u8; 6]; 2],
    pub move_number: u32,
    /// Moves since the last capture, pawn move or drop.
    pub halfmove_clock: u16,
    /// Rolls in this turn that gave no escape from check.
    pub failed_rolls: u8,
    turn: Color,
    castling: u8,
    /// Set only when the capture is legal, so that equal positions have equal keys.
    en_passant: Option<Square>,
}

/// Setting up.
impl Board {
    /// An empty board, which is not usable until both kings are placed and it is [`Board::settle`]d.
    pub fn empty() -> Board {
        Board {
            pieces: [Bitboard::EMPTY; 6],
            colors: [Bitboard::EMPTY; 2],
            checkers: Bitboard::EMPTY,
            key: zobrist::castling(0),
            reserves: [[0; 6]; 2],
            move_number: 1,
            halfmove_clock: 0,
            failed_rolls: 0,
            turn: Color::White,
            castling: 0,
            en_passant: None,
        }
    }

    /// Puts a piece on an empty square, or takes that same piece off.
    #[inline(always)]
    pub fn toggle(&mut self, color: Color, piece: Piece, square: Square) {
        self.pieces[piece.index()] ^= square.bit();
        self.colors[color.index()] ^= square.bit();
        self.key ^= zobrist::piece(color, piece, square);
    }

    #[inline(always)]
    pub fn add_to_reserve(&mut self, color: Color, piece: Piece) {
        let held = &mut self.reserves[color.index()][piece.index()];
        self.key ^= zobrist::reserve(color, piece, *held);
        *held += 1;
    }

    /// For a game that has no check.
    pub fn forget_checks(&mut self) {
        self.checkers = Bitboard::EMPTY;
    }

    /// The same for a board that is settled or played as if there were check. A capture en passant
    /// on `passed`, behind a pawn's double step, then needs only a pawn to make it.
    pub(crate) fn drop_checks(&mut self, passed: Option<Square>) {
        self.forget_checks();
        let has_capturer = |&square: &Square| self.pawns_bearing_on(square).next().is_some();
        if let Some(square) = passed.filter(has_capturer).filter(|_| self.en_passant.is_none()) {
            self.set_en_passant(square);
        }
    }

    /// Whether an enemy pawn could just have stepped over `square`.
    pub(crate) fn may_have_passed(&self, square: Square) -> bool {
        let passed = square.bit() & Bitboard::rank_of(self.turn, 5);
        (passed.advance(!self.turn) & self.of(!self.turn, Piece::Pawn)).any()
            && ((passed | passed.advance(self.turn)) & self.occupied()).is_empty()
    }

    /// Ends the setting up, keeping only those rights that the pieces bear out.
    pub fn settle(&mut self, turn: Color, castling: u8, en_passant: Option<Square>) {
        if turn != self.turn {
            self.switch_sides();
        }
        self.checkers = self.attackers(self.king(turn), !turn, self.occupied());
        let at_home = |c: &&Castle| {
            self.king(c.color) == c.king && self.of(c.color, Piece::Rook).contains(c.rook)
        };
        let possible: u8 = CASTLES.iter().filter(at_home).map(|c| c.right).sum();
        self.set_castling(castling & possible);
        if let Some(square) =
            en_passant.filter(|&square| self.may_have_passed(square) && !self.has_lost_king())
        {
            self.offer_en_passant(square);
        }
        if self.has_lost_king() {
            self.forget_checks();
        }
    }
}

/// Questions.
impl Board {
    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The pieces of one kind, of both sides.
    #[inline(always)]
    pub fn pieces(&self, piece: Piece) -> Bitboard {
        self.pieces[piece.index()]
    }

    #[inline(always)]
    pub fn side(&self, color: Color) -> Bitboard {
        self.colors[color.index()]
    }

    #[inline(always)]
    pub fn of(&self, color: Color, piece: Piece) -> Bitboard {
        self.side(color) & self.pieces(piece)
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        self.of(color, Piece::King).first()
    }

    /// The kind of piece on a square that is known to be occupied.
    #[inline(always)]
    pub fn occupant(&self, square: Square) -> Piece {
        Piece::among(&self.pieces, square)
    }

    pub fn piece_at(&self, square: Square) -> Option<(Color, Piece)> {
        let color = Color::ALL.into_iter().find(|&color| self.side(color).contains(square))?;
        Some((color, self.occupant(square)))
    }

    /// How many such pieces `color` may put back.
    #[inline(always)]
    pub fn reserve(&self, color: Color, piece: Piece) -> u8 {
        self.reserves[color.index()][piece.index()]
    }

    #[inline(always)]
    pub fn reserves_are_empty(&self) -> bool {
        self.reserves == [[0; 6]; 2]
    }

    /// How many men are on the board or in reserve.
    #[inline(always)]
    pub fn men_in_play(&self) -> u32 {
        let held = self.reserves.as_flattened().iter().map(|&count| u32::from(count));
        self.occupied().len() + held.sum::<u32>()
    }

    #[inline(always)]
    pub fn castling(&self) -> u8 {
        self.castling
    }

    #[inline(always)]
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    #[inline(always)]
    pub fn checkers(&self) -> Bitboard {
        self.checkers
    }

    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.checkers.any()
    }

    /// Whether the king of the side to move has been taken.
    #[inline(always)]
    pub fn has_lost_king(&self) -> bool {
        self.of(self.turn, Piece::King).is_empty()
    }

    /// Whether the king of the side that is not to move is attacked.
    pub fn exposes_king(&self) -> bool {
        self.attackers(self.king(!self.turn), self.turn, self.occupied()).any()
    }

    /// A hash of what the repetition rule compares.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// The castling rights that a move between these squares ends.
    #[inline(always)]
    pub(crate) fn rights_ended(from: Square, to: Square) -> u8 {
        RIGHTS_ENDED[from.index()] | RIGHTS_ENDED[to.index()]
    }

    /// The same hash whichever side is to move.
    #[inline(always)]
    pub fn key_for_either_turn(&self) -> u64 {
        self.key ^ self.turn.pick(0, zobrist::BLACK_TO_MOVE)
    }

    /// A hash that also tells the rolls of one turn apart, for search tables.
    #[inline(always)]
    pub fn table_key(&self) -> u64 {
        self.key ^ zobrist::failed_rolls(self.failed_rolls)
    }

    #[inline(always)]
    pub(crate) fn diagonal_sliders(&self) -> Bitboard {
        self.pieces(Piece::Bishop) | self.pieces(Piece::Queen)
    }

    #[inline(always)]
    pub(crate) fn straight_sliders(&self) -> Bitboard {
        self.pieces(Piece::Rook) | self.pieces(Piece::Queen)
    }

    /// The pieces of `by` that attack `square`, were `occupied` the blockers.
    #[inline(always)]
    pub fn attackers(&self, square: Square, by: Color, occupied: Bitboard) -> Bitboard {
        self.side(by)
            & (attacks::pawn(!by, square) & self.pieces(Piece::Pawn)
                | attacks::knight(square) & self.pieces(Piece::Knight)
                | attacks::king(square) & self.pieces(Piece::King)
                | attacks::bishop(square, occupied) & self.diagonal_sliders()
                | attacks::rook(square, occupied) & self.straight_sliders())
    }

    /// Every square that `by` attacks.
    #[inline]
    pub fn attacked_by(&self, by: Color) -> Bitboard {
        let mut attacked = attacks::pawns(by, self.of(by, Piece::Pawn))
            | attacks::knights(self.of(by, Piece::Knight))
            | attacks::king(self.king(by));
        for from in self.side(by) & self.diagonal_sliders() {
            attacked |= attacks::bishop(from, self.occupied());
        }
        for from in self.side(by) & self.straight_sliders() {
            attacked |= attacks::rook(from, self.occupied());
        }
        attacked
    }

    /// The sliders of `by` that would attack `square` on an empty board.
    #[inline(always)]
    fn aimed_at(&self, square: Square, by: Color) -> Bitboard {
        self.side(by)
            & (attacks::bishop_rays(square) & self.diagonal_sliders()
                | attacks::rook_rays(square) & self.straight_sliders())
    }

    /// The pieces of either side that alone stand between `color`'s king and an enemy slider.
    #[inline(always)]
    pub fn king_blockers(&self, color: Color) -> Bitboard {
        let king = self.king(color);
        let mut blockers = Bitboard::EMPTY;
        for slider in self.aimed_at(king, !color) {
            let between = attacks::between(king, slider) & self.occupied();
            if !between.several() {
                blockers |= between;
            }
        }
        blockers
    }

    /// Whether the mover's king is safe after another piece goes from `from` to `to`, taking what
    /// stands on `victim`. For the captures that the shortcut for pins gets wrong.
    pub(crate) fn capture_is_safe(&self, from: Square, to: Square, victim: Square) -> bool {
        let occupied = self.occupied() & !from.bit() & !victim.bit() | to.bit();
        (self.attackers(self.king(self.turn), !self.turn, occupied) & !victim.bit()).is_empty()
    }

    /// The mover's pawns that can legally capture en passant on `square`.
    pub(crate) fn en_passant_capturers(&self, square: Square) -> impl Iterator<Item = Square> {
        let victim = square.offset(-self.turn.forward());
        self.pawns_bearing_on(square)
            .filter(move |&from| self.capture_is_safe(from, square, victim))
    }

    /// The mover's pawns that attack `square`.
    #[inline(always)]
    pub(crate) fn pawns_bearing_on(&self, square: Square) -> impl Iterator<Item = Square> + use<> {
        (attacks::pawn(!self.turn, square) & self.of(self.turn, Piece::Pawn)).into_iter()
    }

    /// The piece that a legal move moves or puts back.
    #[inline(always)]
    pub fn mover(&self, mv: Move) -> Piece {
        mv.dropped().unwrap_or_else(|| self.occupant(mv.origin()))
    }

    /// The piece that a legal move takes.
    #[inline(always)]
    pub fn victim(&self, mv: Move) -> Option<Piece> {
        if self.occupied().contains(mv.to()) {
            Some(self.occupant(mv.to()))
        } else {
            self.is_en_passant(mv).then_some(Piece::Pawn)
        }
    }

    /// A pawn can also reach the en passant square by a jump, a sideways step or a drop.
    #[inline(always)]
    fn is_en_passant(&self, mv: Move) -> bool {
        self.en_passant == Some(mv.to())
            && mv.kind() == MoveKind::Plain
            && (attacks::pawn(!self.turn, mv.to()) & self.pieces(Piece::Pawn)).contains(mv.origin())
    }

    /// Whether a legal move is castling. A king's jump also crosses two files, but changes rank.
    #[inline(always)]
    pub fn is_castling(&self, mv: Move) -> bool {
        mv.origin().index().abs_diff(mv.to().index()) == 2 && self.mover(mv) == Piece::King
    }
}

/// Changes.
impl Board {
    /// The board after a legal move. With `reserves`, a captured piece goes to its owner's reserve.
    #[inline(always)]
    pub fn after(&self, mv: Move, reserves: bool) -> Board {
        let mut next = *self;
        let (us, from, to) = (self.turn, mv.origin(), mv.to());
        let piece = self.mover(mv);
        next.halfmove_clock = self.halfmove_clock.saturating_add(1);
        if mv.dropped().is_some() {
            let held = &mut next.reserves[us.index()][piece.index()];
            *held -= 1;
            next.key ^= zobrist::reserve(us, piece, *held);
            next.halfmove_clock = 0;
        } else {
            if self.occupied().contains(to) {
                next.capture(self.occupant(to), to, reserves);
            } else if self.is_en_passant(mv) {
                next.capture(Piece::Pawn, to.offset(-us.forward()), reserves);
            } else if self.is_castling(mv) {
                let (corner, beside) = if to > from { (1, -1) } else { (-2, 1) };
                next.toggle(us, Piece::Rook, to.offset(corner));
                next.toggle(us, Piece::Rook, to.offset(beside));
            }
            next.toggle(us, piece, from);
            let ended = self.castling & Board::rights_ended(from, to);
            if ended != 0 {
                next.set_castling(self.castling ^ ended);
            }
        }
        next.toggle(us, mv.promotion().unwrap_or(piece), to);
        next.end_turn();
        next.checkers = next.find_checkers();
        if piece == Piece::Pawn {
            next.halfmove_clock = 0;
            if mv.kind() == MoveKind::Plain && from.index().abs_diff(to.index()) == 16 {
                next.offer_en_passant(from.offset(us.forward()));
            }
        }
        next
    }

    /// The board after a turn with no move.
    #[inline(always)]
    pub fn passed(&self) -> Board {
        let mut next = *self;
        next.end_turn();
        next
    }

    /// The same in a game where either king may have been left in check.
    pub(crate) fn passed_in_check(&self) -> Board {
        let mut next = self.passed();
        next.checkers = next.attackers(next.king(next.turn), !next.turn, next.occupied());
        next
    }

    /// The board after a roll that gave no escape from check.
    pub fn rerolled(&self) -> Board {
        Board { failed_rolls: self.failed_rolls + 1, ..*self }
    }

    #[inline(always)]
    fn find_checkers(&self) -> Bitboard {
        let king = self.king(self.turn);
        let mut checkers = self.side(!self.turn)
            & (attacks::pawn(self.turn, king) & self.pieces(Piece::Pawn)
                | attacks::knight(king) & self.pieces(Piece::Knight));
        for slider in self.aimed_at(king, !self.turn) {
            if (attacks::between(king, slider) & self.occupied()).is_empty() {
                checkers |= slider.bit();
            }
        }
        checkers
    }

    #[inline(always)]
    fn capture(&mut self, victim: Piece, square: Square, reserves: bool) {
        self.toggle(!self.turn, victim, square);
        self.halfmove_clock = 0;
        if reserves {
            self.add_to_reserve(!self.turn, victim);
        }
    }

    #[inline(always)]
    fn end_turn(&mut self) {
        if let Some(square) = self.en_passant.take() {
            self.key ^= zobrist::en_passant(square);
        }
        self.move_number = self.move_number.saturating_add(self.turn.index() as u32);
        self.failed_rolls = 0;
        self.switch_sides();
    }

    #[inline(always)]
    fn switch_sides(&mut self) {
        self.turn = !self.turn;
        self.key ^= zobrist::BLACK_TO_MOVE;
    }

    #[inline(always)]
    fn set_castling(&mut self, rights: u8) {
        self.key ^= zobrist::castling(self.castling) ^ zobrist::castling(rights);
        self.castling = rights;
    }

    #[inline(always)]
    fn offer_en_passant(&mut self, square: Square) {
        if self.en_passant_capturers(square).next().is_some() {
            self.set_en_passant(square);
        }
    }

    #[inline(always)]
    fn set_en_passant(&mut self, square: Square) {
        self.en_passant = Some(square);
        self.key ^= zobrist::en_passant(square);
    }
}
