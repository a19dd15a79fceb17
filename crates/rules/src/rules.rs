//! What follows from a rule set: the rolls and their odds, and which rolls allow what.

use num_integer::Integer;

use crate::rule_set::{
    Castling, Double, Face, InCheck, King, NoMove, Promotion, RuleSet, Spell, Stalemate,
};
use crate::{Bitboard, Board, Color, Piece, Roll, RollSet, attacks};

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
    /// For each kind of piece, the rolls that name it.
    pub(crate) naming: [RollSet; 6],
    pub(crate) generator: Generator,
    king_can_be_taken: bool,
    has_spells: bool,
    has_skips: bool,
}

/// The generator of single moves that a game needs. The first two are the quicker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Generator {
    /// Every ordinary move has some roll, and there is no other.
    Ordinary,
    /// Each face is one of the six spells.
    Spells,
    General,
}

/// What becomes of a player whose roll allows no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sequel {
    Checkmate,
    Stalemate,
    Pass,
    /// The player, who is in check, rolls again, and forfeits if that was the last try.
    Retry,
    /// The roll does not count, and nothing changes.
    RollAgain,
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
    /// Whether the turn then passes. Otherwise the game is lost.
    pub passes: bool,
    pub total: u64,
}

impl Odds {
    /// Those of a turn in which no roll fails.
    pub fn even(rules: &Rules) -> Odds {
        Odds {
            failing: RollSet::NONE,
            scale: 1,
            forfeit: 0,
            passes: false,
            total: rules.outcomes.into(),
        }
    }

    /// The chance that the turn is played with rolls that do not fail, and fall in so many `ways`.
    pub fn chance(&self, ways: u32) -> f64 {
        f64::from(ways) * self.scale as f64 / self.total as f64
    }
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
        let allowing = naming.map(|named| named | free);
        let king_can_be_taken = set.king == King::Capture || set.in_check == InCheck::Pass;
        let is_usual =
            !king_can_be_taken && set.in_check == InCheck::Lose && set.promotion == Promotion::Free;
        let generator = match casting.iter().filter(|rolls| !rolls.is_empty()).count() {
            0 if is_usual && !allowing.contains(&RollSet::NONE) => Generator::Ordinary,
            6 if is_usual => Generator::Spells,
            _ => Generator::General,
        };
        Rules {
            naming,
            generator,
            king_can_be_taken,
            all: those(&|_| true),
            allowing,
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

    /// A multiple of every [`Odds::total`].
    pub fn parts_per_turn(&self) -> u64 {
        let all = u64::from(self.outcomes);
        let shared_among = if self.set.no_move == NoMove::RollAgain { all } else { 1 };
        (1..=shared_among)
            .fold(all.pow(self.set.check_rolls.into()), |parts, ways| parts.lcm(&ways))
    }

    /// The odds of a turn in which the rolls of `movable` allow a move. For a player in check with a
    /// chance q of failing, n tries scale each escape by 1 + q + … and all fail with qⁿ.
    #[inline]
    pub fn odds(&self, board: &Board, movable: RollSet) -> Odds {
        let (all, failing) = (u64::from(self.outcomes), self.all & !movable);
        if !board.in_check() {
            let rolls_again = self.set.no_move == NoMove::RollAgain && !movable.is_empty();
            let shared =
                || Odds { failing, total: self.weight(movable).into(), ..Odds::even(self) };
            return if rolls_again { shared() } else { Odds::even(self) };
        }
        let (left, fail) =
            (u32::from(self.set.check_rolls - board.failed_rolls), u64::from(self.weight(failing)));
        Odds {
            failing,
            scale: (0..left).map(|n| fail.pow(n) * all.pow(left - 1 - n)).sum(),
            forfeit: fail.pow(left),
            passes: self.set.in_check == InCheck::Pass && !movable.is_empty(),
            total: all.pow(left),
        }
    }

    /// The rolls that cast a spell.
    #[inline]
    pub(crate) fn casting(&self, spell: Spell) -> RollSet {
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
    pub(crate) fn has_passes(&self) -> bool {
        self.has_skips || self.set.no_move == NoMove::Pass || self.set.in_check == InCheck::Pass
    }

    /// Whether there is no check, and the game is won by taking the king.
    #[inline]
    pub fn takes_king(&self) -> bool {
        self.set.king == King::Capture
    }

    /// The same, or a player may pass in check and so leave the king to be taken.
    #[inline]
    pub fn king_can_be_taken(&self) -> bool {
        self.king_can_be_taken
    }

    /// Whether each of the six spells is on the die, and nothing else is unusual.
    #[inline]
    pub fn has_all_spells(&self) -> bool {
        self.generator == Generator::Spells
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
            _ if board.has_lost_king() => Sequel::Checkmate,
            _ if board.in_check() => {
                match self.set.in_check == InCheck::Pass && !movable.is_empty() {
                    true if board.failed_rolls + 1 == self.set.check_rolls => Sequel::Pass,
                    _ if self.set.check_rolls > 1 => Sequel::Retry,
                    _ => Sequel::Checkmate,
                }
            }
            NoMove::RollAgain if !movable.is_empty() => Sequel::RollAgain,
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
        board.in_check() || board.has_lost_king() || self.set.stalemate == Stalemate::AtOnce
    }

    /// Whether there is too little material for anyone to win. Without dice, no mate can be built
    /// from one knight, or from bishops that all keep to one colour.
    #[inline(always)]
    pub fn is_dead(&self, board: &Board) -> bool {
        let men = board.occupied() ^ board.pieces(Piece::King);
        if self.has_dice() {
            return men.is_empty()
                && board.reserves_are_empty()
                && !self.takes_king()
                && board.occupied().several();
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
            // Where a player may pass in check, a FEN can set the kings side by side.
            let kings = board.pieces(Piece::King);
            let are_apart = (attacks::kings(kings) & kings).is_empty();
            return own.is_empty() && holds_none && !self.takes_king() && are_apart;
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
