//! What follows from a rule set: the rolls and their odds, and which rolls allow what.

use crate::rule_set::{Castling, Double, Face, King, NoMove, RuleSet, Spell, Stalemate};
use crate::{Bitboard, Board, Color, Piece, Roll, RollSet};

/// A rule set with the tables that follow from it. Bit `i` of a [`RollSet`] stands for roll `i`.
#[derive(Debug)]
pub struct Rules {
    pub set: RuleSet,
    rolls: Vec<Roll>,
    /// In how many of the equally likely `outcomes` each roll falls.
    ways: [u32; 64],
    outcomes: u32,
    all: RollSet,
    /// For each kind of piece, the rolls that allow its ordinary moves,
    pub(crate) allowing: [RollSet; 6],
    /// and those with which such a move earns a skip.
    pub(crate) skipping: [RollSet; 6],
    pub(crate) castling: RollSet,
    /// For each spell, the rolls that cast it.
    casting: [RollSet; 6],
    has_spells: bool,
    has_skips: bool,
}

/// What becomes of a player whose roll allows no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sequel {
    Checkmate,
    Stalemate,
    Pass,
    /// The player, who is in check, rolls again, and forfeits after [`RuleSet::check_rolls`] such rolls.
    Retry,
}

/// How a turn may end, in parts out of `total`, with every further try counted in.
#[derive(Clone, Copy, Debug)]
pub struct Odds {
    /// The rolls that the turn cannot be played with.
    pub failing: RollSet,
    /// The parts for each way in which another roll can fall.
    pub scale: u64,
    /// The parts in which every try fails.
    pub forfeit: u64,
    pub total: u64,
}

impl Rules {
    pub(crate) fn new(set: RuleSet) -> Rules {
        let outcomes = 6u32.pow(set.dice as u32);
        let fall = |n: u32| {
            Roll::of_faces((0..set.dice).map(|die| (n / 6u32.pow(die as u32) % 6) as u8 + 1))
        };
        let mut falls: Vec<Roll> =
            (0..outcomes).map(|n| fall(n).unwrap_or(Roll::CERTAIN)).collect();
        falls.sort();
        let (mut rolls, mut ways) = (Vec::new(), [0; 64]);
        for alike in falls.chunk_by(Roll::eq) {
            ways[rolls.len()] = alike.len() as u32;
            rolls.push(alike[0]);
        }
        let those =
            |is: &dyn Fn(Roll) -> bool| (0..rolls.len()).filter(|&i| is(rolls[i])).collect();
        let showing =
            |face| -> RollSet { those(&|roll| set.faces_of(roll).any(|own| own == face)) };
        let doubles: RollSet = those(&|roll| roll.is_double() && set.double == Double::AnyPiece);
        let is_free = |face| !matches!(face, Face::Piece(_));
        let free =
            doubles | those(&|roll| roll == Roll::CERTAIN || set.faces_of(roll).any(is_free));
        let naming = Face::PIECES.map(showing);
        let skipping =
            naming.map(|named| if set.extra_turn { named & doubles } else { RollSet::NONE });
        let castler = if set.castling == Castling::King { Piece::King } else { Piece::Rook };
        let casting = Spell::ALL.map(Face::Spell).map(showing);
        Rules {
            all: those(&|_| true),
            allowing: naming.map(|named| named | free),
            castling: free | naming[Piece::King.index()] | naming[castler.index()],
            has_spells: casting != [RollSet::NONE; 6],
            has_skips: skipping != [RollSet::NONE; 6],
            set,
            rolls,
            ways,
            outcomes,
            skipping,
            casting,
        }
    }
}

/// The dice.
impl Rules {
    /// The distinct rolls, in rising order.
    #[inline]
    pub fn rolls(&self) -> &[Roll] {
        &self.rolls
    }

    #[inline]
    pub fn all_rolls(&self) -> RollSet {
        self.all
    }

    /// The number of equally likely ways for the dice to fall.
    #[inline]
    pub fn outcomes(&self) -> u32 {
        self.outcomes
    }

    /// How many of those give the roll with this index.
    #[inline]
    pub fn ways(&self, roll: usize) -> u32 {
        self.ways[roll % 64]
    }

    /// How many give one of `rolls`.
    #[inline]
    pub fn weight(&self, rolls: RollSet) -> u32 {
        rolls.iter().map(|roll| self.ways(roll)).sum()
    }

    /// The [`Odds::total`] of every turn.
    #[inline]
    pub fn parts_per_turn(&self) -> u64 {
        u64::from(self.outcomes).pow(self.set.check_rolls.into())
    }

    /// The odds of a turn in which the `failing` rolls allow no escape from check.
    /// With a chance q of failing, n tries scale each escape by 1 + q + … and forfeit with qⁿ.
    #[inline]
    pub fn odds(&self, failed_rolls: u8, failing: RollSet) -> Odds {
        let (most, all) = (u32::from(self.set.check_rolls), u64::from(self.outcomes));
        let (left, fail) = (most - u32::from(failed_rolls), u64::from(self.weight(failing)));
        Odds {
            failing,
            scale: (0..left).map(|n| fail.pow(n) * all.pow(most - 1 - n)).sum(),
            forfeit: fail.pow(left) * all.pow(most - left),
            total: self.parts_per_turn(),
        }
    }

    /// The rolls that cast a spell.
    #[inline]
    pub fn casting(&self, spell: Spell) -> RollSet {
        self.casting[spell as usize]
    }

    /// The spell that a roll casts.
    pub fn spell(&self, roll: Roll) -> Option<Spell> {
        self.set
            .faces_of(roll)
            .find_map(|face| if let Face::Spell(spell) = face { Some(spell) } else { None })
    }

    /// Whether a roll lets only the kinds of piece that it names move.
    pub fn picks_pieces(&self, roll: Roll) -> bool {
        let is_free =
            roll == Roll::CERTAIN || roll.is_double() && self.set.double == Double::AnyPiece;
        !is_free && self.set.faces_of(roll).all(|face| matches!(face, Face::Piece(_)))
    }
}

/// What kind of game it is.
impl Rules {
    /// A game without dice is ordinary chess, in which draws have to be claimed.
    #[inline]
    pub fn has_dice(&self) -> bool {
        self.set.dice > 0
    }

    /// Whether the dice are the usual ones, so that a roll may be written as pieces.
    pub fn shows_pieces(&self) -> bool {
        self.set.faces == Face::PIECES
    }

    #[inline]
    pub fn has_spells(&self) -> bool {
        self.has_spells
    }

    /// Whether a captured piece goes to its owner's reserve.
    #[inline]
    pub fn has_reserves(&self) -> bool {
        !self.casting(Spell::Drop).is_empty()
    }

    /// Whether a move can make the opponent skip a turn.
    #[inline]
    pub fn has_skips(&self) -> bool {
        self.has_skips
    }

    /// Whether a turn can go by with no move, as a pass or a skip.
    pub fn has_passes(&self) -> bool {
        self.has_skips || self.set.no_move == NoMove::Pass
    }

    /// Whether there is no check, and the game is won by taking the king.
    #[inline]
    pub fn takes_king(&self) -> bool {
        self.set.king == King::Capture
    }

    /// Whether no position can recur across a move that resets the halfmove clock. With spells,
    /// pieces are put back, and pawns step sideways and jump backwards.
    #[inline]
    pub fn has_irreversible_moves(&self) -> bool {
        !self.has_spells
    }
}

/// How a game ends.
impl Rules {
    /// What follows the roll with this index, which allows no move, when those in `movable` do.
    #[inline]
    pub fn sequel(&self, board: &Board, roll: usize, movable: RollSet) -> Sequel {
        let survives =
            |face| matches!(face, Face::Piece(piece) if board.of(board.turn(), piece).any());
        let stalemates = |roll: Roll| roll.is_double() || self.set.faces_of(roll).any(survives);
        match self.set.no_move {
            _ if board.in_check() && self.set.check_rolls > 1 => Sequel::Retry,
            _ if board.in_check() => Sequel::Checkmate,
            NoMove::Pass if !movable.is_empty() => Sequel::Pass,
            NoMove::Pass if !self.ends_unrolled(board) && !stalemates(self.rolls[roll]) => {
                Sequel::Pass
            }
            _ => Sequel::Stalemate,
        }
    }

    /// Whether the game ends without a roll, if no roll at all would allow a move.
    #[inline]
    pub fn ends_unrolled(&self, board: &Board) -> bool {
        board.in_check() || self.set.stalemate == Stalemate::AtOnce
    }

    /// Whether there is too little material for anyone to win. Without dice, no mate can be built
    /// from one knight, or from bishops that all keep to one colour.
    #[inline(always)]
    pub fn is_dead(&self, board: &Board) -> bool {
        let men = board.occupied() ^ board.pieces(Piece::King);
        if self.has_dice() {
            return men.is_empty() && board.reserves_are_empty() && !self.takes_king();
        }
        men == board.pieces(Piece::Bishop) && is_one_colour(men)
            || men == board.pieces(Piece::Knight) && !men.several()
    }

    /// Whether `color` could not win however the opponent played, and so gains only a draw from the
    /// opponent's fallen flag. Without dice, one knight or bishops of one colour mate only a king
    /// that its own men can hem in.
    pub fn cannot_win(&self, board: &Board, color: Color) -> bool {
        let men = |color| board.side(color) & !board.pieces(Piece::King);
        let (own, bishops) = (men(color), board.pieces(Piece::Bishop));
        if self.has_dice() {
            let holds_none = Piece::RESERVE.iter().all(|&piece| board.reserve(color, piece) == 0);
            return own.is_empty() && holds_none && !self.takes_king();
        }
        let (knights, pawns) = (board.pieces(Piece::Knight), board.pieces(Piece::Pawn));
        let only_queens = (men(!color) & !board.pieces(Piece::Queen)).is_empty();
        own.is_empty()
            || (own & !knights).is_empty() && !own.several() && only_queens
            || (own & !bishops).is_empty() && is_one_colour(bishops) && (knights | pawns).is_empty()
    }
}

#[inline(always)]
fn is_one_colour(squares: Bitboard) -> bool {
    (squares & Bitboard::DARK).is_empty() || (squares & !Bitboard::DARK).is_empty()
}
