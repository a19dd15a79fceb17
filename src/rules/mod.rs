//! The rules of each game. Everything above this module names no variant.
//!
//! In most games a roll only selects among moves. Such a variant implements [`Rules`]: it lists each
//! legal move once, with the set of rolls that allow it. In a multi-move game each die pays for a
//! move. [`Position`] plays both kinds, a token at a time.

mod batch;
mod checks;
mod description;
mod dice;
mod multi_move;
mod ordinary;
mod perft;
mod position;
mod profile;
mod roll;
mod roll_set;
mod scatter;
mod token;
pub(crate) mod turn;
mod variant;

pub(crate) use batch::{Batch, Choice};
pub(crate) use checks::Checks;
pub(crate) use description::{Description, Faces, RulesCard};
pub use dice::Dice;
pub(crate) use perft::check_perft_depth;
pub use position::Position;
pub use roll::Roll;
pub(crate) use roll_set::{MAX_ROLLS, RollSet};
pub(crate) use scatter::scattered;
pub use token::Token;

use crate::board::{Board, Color, Move, Piece};

variant::variants! { $
    Chess in chess: "Ordinary chess: the game with one certain roll.",
    SixSpells in sixspells: "Six Spells Chess: one die changes the rules for a turn.",
    Diced in diced: "Diced Chess: two dice name the pieces that may move.",
    ;
    ThreeDice in threedice: "Three-dice chess: each of three dice pays for a move.",
}

/// What becomes of a player whose roll allows no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoMove {
    Checkmate,
    Stalemate,
    Pass,
    /// The player, who is in check, rolls again, and forfeits after [`Rules::TRIES`] such rolls.
    Retry,
}

/// The chances of a turn in check, out of `total`.
#[derive(Clone, Copy)]
pub(crate) struct Tries {
    /// Of playing the turn with any one outcome that allows an escape.
    pub escape: u32,
    /// Of every try failing.
    pub forfeit: u32,
    pub total: u32,
}

/// The odds of a game whose rolls only pick the kinds of piece that may move, all kinds alike.
#[derive(Clone, Copy)]
pub(crate) struct PieceOdds {
    /// How many outcomes allow at least one of so many kinds.
    pub allowing: [u32; 4],
    /// How many earn one kind's move a skip. They allow every other kind too.
    pub skipping: u32,
}

/// One game with one move a turn. Code that must be fast takes this as a type parameter; the rest uses [`Variant`].
pub(crate) trait Rules: Sized + Send + Sync + 'static {
    /// All that is said or shown of the game as a whole.
    const DESCRIPTION: &'static Description;
    /// The distinct rolls. Bit `i` of a [`RollSet`] stands for `ROLLS[i]`.
    const ROLLS: &'static [Roll];
    /// The number of equally likely ways for the dice to fall.
    const OUTCOMES: u32;
    /// How many of those ways give each roll.
    const WEIGHTS: &'static [u32];
    const ALL_ROLLS: RollSet = RollSet((1 << Self::ROLLS.len()) - 1);
    /// Whether there is more than one roll.
    const HAS_DICE: bool = Self::OUTCOMES > 1;
    /// Whether repetition and the fifty moves draw only when a player claims it. Unclaimed, the
    /// game goes on to the fifth occurrence or the seventy-fifth move.
    const DRAWS_ARE_CLAIMED: bool = false;
    /// Whether no position can recur across a move that resets the halfmove clock.
    const IRREVERSIBLE_MOVES: bool = true;
    /// Whether a captured piece goes to its owner's reserve.
    const RESERVES: bool = false;
    /// Whether the turn can go by with no move, as a pass or a skip.
    const PASSES: bool = false;
    /// Whether a move can make the opponent skip a turn: see [`Rules::skip_rolls`].
    const SKIPS: bool = false;
    /// How often a player in check may roll.
    const TRIES: u8 = 1;

    /// A game with such odds has endgame tables. It must generate each kind's moves together.
    const PIECE_ODDS: Option<PieceOdds> = None;

    /// Hands over every legal move once, with the rolls that allow it. No batch is empty.
    fn generate(board: &Board, sink: impl FnMut(Batch, RollSet));

    /// Hands over the moves that a first look at a position should value, if the game has many that
    /// are seldom best. Returns the rolls that allow one; short of all rolls, every move is listed.
    #[inline(always)]
    fn likely_moves(_board: &Board, _sink: impl FnMut(Move, RollSet)) -> RollSet {
        RollSet::NONE
    }

    /// The rolls after which these moves make the opponent skip a turn, unless they give check.
    #[inline(always)]
    fn skip_rolls(_batch: &Batch) -> RollSet {
        RollSet::NONE
    }

    /// What follows `roll`, which allows no move, when the rolls in `movable` do allow one.
    fn no_move(board: &Board, _roll: Roll, _movable: RollSet) -> NoMove {
        if board.in_check() { NoMove::Checkmate } else { NoMove::Stalemate }
    }

    /// Whether there is too little material for anyone to win.
    #[inline(always)]
    fn is_dead(board: &Board) -> bool {
        board.occupied() == board.pieces(Piece::King) && board.reserves_are_empty()
    }

    /// Whether `color` could not win however the opponent played, and so gains only a draw from the
    /// opponent's fallen flag.
    fn cannot_win(board: &Board, color: Color) -> bool {
        !board.side(color).several()
            && Piece::ALL
                .iter()
                .all(|&piece| piece == Piece::King || board.reserve(color, piece) == 0)
    }

    /// What a roll means to a player, as a clause: "a pawn may step sideways".
    fn meaning(roll: Roll) -> String;

    /// The same in two or three words: "pawn sidestep".
    fn brief(roll: Roll) -> String {
        Self::meaning(roll)
    }

    /// The name of the spell that a roll casts, in one word, if it changes the ordinary moves.
    fn spell(_roll: Roll) -> Option<&'static str> {
        None
    }

    /// Why a move earns a skip, to follow the move: "a pawn move on its double".
    fn skip_cause(_board: &Board, _mv: Move) -> String {
        "which earns another turn".to_owned()
    }

    /// Whether a roll lets only the kinds of piece that it names move.
    fn picks_pieces(_roll: Roll) -> bool {
        false
    }

    /// Whether the game ends without a roll when no roll at all would allow a move.
    fn ends_unrolled(board: &Board) -> bool {
        board.in_check() || !Self::PASSES
    }

    /// The rolls that allow some move.
    #[inline]
    fn movable(board: &Board) -> RollSet {
        let mut movable = RollSet::NONE;
        Self::generate(board, |_, rolls| movable |= rolls);
        movable
    }

    /// The total weight of a set of rolls, out of [`Rules::OUTCOMES`].
    #[inline(always)]
    fn weight(rolls: RollSet) -> u32 {
        rolls.iter().map(|roll| Self::WEIGHTS[roll]).sum()
    }

    /// Weighs the tries of a player in check, for whom the `failing` rolls allow no move.
    /// With a chance q of failing, n tries scale each escape by 1 + q + … and forfeit with qⁿ.
    #[inline(always)]
    fn weigh_tries(failed_rolls: u8, failing: RollSet) -> Tries {
        let (most, all) = (u32::from(Self::TRIES), Self::OUTCOMES);
        let (left, fail) = (most - u32::from(failed_rolls), Self::weight(failing));
        Tries {
            escape: (0..left).map(|n| fail.pow(n) * all.pow(most - 1 - n)).sum(),
            forfeit: fail.pow(left) * all.pow(most - left),
            total: all.pow(most),
        }
    }

    /// Like [`Rules::generate`], but a move that earns a skip comes a second time, with `true` and
    /// the rolls that earn it.
    #[inline(always)]
    fn generate_turns(board: &Board, mut sink: impl FnMut(Batch, RollSet, bool)) {
        if !Self::SKIPS {
            return Self::generate(board, |batch, rolls| sink(batch, rolls, false));
        }
        let checks = Checks::new(board);
        Self::generate(board, |batch, rolls| {
            let skips = Self::skip_rolls(&batch);
            checks.split(batch, |part, gives_check| {
                if gives_check || skips.is_empty() {
                    return sink(part, rolls, false);
                }
                if skips != rolls {
                    sink(part, rolls & !skips, false);
                }
                sink(part, skips, true);
            });
        });
    }

    /// Hands over every way to play the turn.
    #[inline(always)]
    fn choices(board: &Board, mut sink: impl FnMut(Choice)) {
        Self::generate_turns(board, |batch, rolls, again| {
            batch.for_each(|mv| sink(Choice { mv, rolls, again }));
        });
    }

    /// The board after a legal move, and after the opponent's skip if the mover goes `again`.
    #[inline(always)]
    fn play(board: &Board, mv: Move, again: bool) -> Board {
        let next = board.after(mv, Self::RESERVES);
        if Self::SKIPS && again { next.passed() } else { next }
    }
}

#[cfg(test)]
mod reference;
