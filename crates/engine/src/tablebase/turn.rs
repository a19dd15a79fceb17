//! A turn of any game as single moves, which is all that the builder knows of the rules.
//!
//! A move has a [`Kind`], which says what dice allow it, and leaves a [`Rest`] of the turn. A table is
//! worked out for each board and each rest, so a turn of three moves costs no more than three turns
//! of one, though it has hundreds of results.

use aleator_rules::multi_move::{Hand, HandSet, TurnExtra, TurnState};
use aleator_rules::{Batch, Board, Color, Move, Piece, RollSet, Rules, Sequel};
use arrayvec::ArrayVec;

/// With spells a winner can reset the clock for ever, and by the fifty moves alone would never need to get
/// on. So there each move is taken to have this chance of drawing, which makes the quickest win the best.
pub(super) const RISK_OF_REPETITION: f32 = 2e-4;

/// What the mover has left after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rest {
    /// These dice. With none the opponent rolls.
    Dice(Hand),
    /// Another turn, since the opponent skips one.
    Again,
}

impl Rest {
    pub const NONE: Rest = Rest::Dice(Hand::EMPTY);

    /// Every rest that differs for `side` on boards with these men and these pawns. The first is none.
    pub fn all(rules: &Rules, board: &Board, side: Color) -> Vec<Rest> {
        let mut rests = vec![Rest::NONE];
        rests.extend(rules.has_skips().then_some(Rest::Again));
        if rules.set.move_per_die {
            let hands = hands().filter(|hand| hand.len() < 3);
            rests.extend(hands.filter(|&hand| usable(board, side, hand) == hand).map(Rest::Dice));
        }
        rests
    }

    /// This less the dice that `side` could never spend on `board`.
    pub fn on(self, board: &Board, side: Color) -> Rest {
        match self {
            Rest::Dice(hand) => Rest::Dice(usable(board, side, hand)),
            Rest::Again => self,
        }
    }
}

/// Every hand of one, two or three dice.
fn hands() -> impl Iterator<Item = Hand> {
    let kinds_from = |first: Piece| Piece::ALL.into_iter().skip(first.index());
    let pairs = Piece::ALL.into_iter().flat_map(move |a| kinds_from(a).map(move |b| [a, b]));
    let singles = Piece::ALL.map(|piece| Hand::of([piece]));
    singles.into_iter().chain(pairs.map(Hand::of)).chain(Hand::ROLLS)
}

/// Any die may be of use once a pawn has promoted.
fn usable(board: &Board, side: Color, hand: Hand) -> Hand {
    let steps = |pawn: aleator_rules::Square| side.pick(7 - pawn.rank(), pawn.rank());
    let mut pawns = board.of(side, Piece::Pawn).into_iter();
    if pawns.any(|pawn| u32::from(steps(pawn)) <= hand.count(Piece::Pawn)) {
        return hand;
    }
    Hand::of(hand.pieces().filter(|&piece| board.of(side, piece).any()))
}

/// The moves that the dice treat alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A whole turn with these rolls, of which some also earn a skip.
    Whole { plain: RollSet, skipping: RollSet },
    /// It spends a die that shows this piece.
    Die(Piece),
}

impl Kind {
    /// Hands over each legal move on a board with no rights but en passant in a turn of one move.
    #[inline]
    pub fn for_each_move(rules: &Rules, board: &Board, mut sink: impl FnMut(Kind, Move)) {
        if rules.set.move_per_die {
            let state = TurnState::new(board, TurnExtra::default());
            for piece in Piece::ALL.into_iter().filter(|&p| board.of(board.turn(), p).any()) {
                let moves = state.rolled(Hand::of([piece])).paid_moves();
                moves.into_iter().for_each(|mv| sink(Kind::Die(piece), mv));
            }
            return;
        }
        let mut batches = ArrayVec::<(Batch, [RollSet; 2]), 128>::new();
        rules.generate_turns(board, |batch, rolls, again| {
            if batches.last().is_none_or(|last| last.0 != batch) {
                batches.push((batch, [RollSet::NONE; 2]));
            }
            batches.last_mut().into_iter().for_each(|last| last.1[usize::from(again)] |= rolls);
        });
        for (batch, [plain, skipping]) in batches {
            batch.for_each(|mv| sink(Kind::Whole { plain, skipping }, mv));
        }
    }

    /// The rolls that can begin with such a move.
    pub fn rolls(self) -> RollSet {
        match self {
            Kind::Whole { plain, skipping } => plain | skipping,
            Kind::Die(piece) => RollSet(HandSet::showing(1 << piece.index(), 0).0),
        }
    }

    /// What such a move leaves of the roll with this index, if that allows it.
    pub fn after_roll(self, board: &Board, roll: usize) -> Option<Rest> {
        match self {
            Kind::Whole { skipping, .. } if skipping.contains(roll) => Some(Rest::Again),
            Kind::Whole { plain, .. } => plain.contains(roll).then_some(Rest::NONE),
            Kind::Die(_) => self.after_rest(board, Rest::Dice(Hand::ROLLS[roll])),
        }
    }

    /// The same in mid-turn.
    pub fn after_rest(self, board: &Board, rest: Rest) -> Option<Rest> {
        let (Kind::Die(piece), Rest::Dice(hand)) = (self, rest.on(board, board.turn())) else {
            return None;
        };
        hand.has(piece).then(|| Rest::Dice(hand.without(Hand::of([piece]))))
    }

    /// Every rest that such a move can leave, if those are not the ones that `board` has: a pawn's
    /// move may make other dice usable.
    pub fn own_rests(self, board: &Board) -> Option<Vec<Rest>> {
        let usable = hands().filter(|&hand| usable(board, board.turn(), hand) == hand);
        let rests = usable.filter_map(|hand| self.after_rest(board, Rest::Dice(hand)));
        (self == Kind::Die(Piece::Pawn)).then(|| rests.collect())
    }
}

/// What the rolls that allow no move do to a turn. See [`aleator_sweep::Turns::scale`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Idle {
    pub scale: f32,
    pub loss: f32,
    pub pass: f32,
}

impl Idle {
    /// For a side that cannot be to move, since the other is in check.
    pub const ILLEGAL: Idle = Idle { scale: 0.0, loss: 0.0, pass: 1.0 };

    /// For a turn in which the rolls of `movable` allow a move.
    pub fn of(rules: &Rules, board: &Board, movable: RollSet) -> Idle {
        let (odds, idle) = (rules.odds(board, movable), rules.all_rolls() & !movable);
        let share = |parts: u64| parts as f32 / odds.total as f32;
        let passes = |&roll: &usize| rules.sequel(board, roll, movable) == Sequel::Pass;
        let passing = rules.weight((idle & !odds.failing).iter().filter(passes).collect());
        let (loss, failing) = if odds.passes { (0, odds.forfeit) } else { (odds.forfeit, 0) };
        let pass = share(failing + u64::from(passing) * odds.scale);
        let is_hurried = rules.set.repetition && !rules.has_irreversible_moves();
        let kept = if is_hurried { 1.0 - RISK_OF_REPETITION } else { 1.0 };
        Idle { scale: kept * share(odds.scale), loss: share(loss), pass }
    }
}
