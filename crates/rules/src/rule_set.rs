//! A game's rules as plain data.

use crate::{Piece, Roll};

/// All that makes one game differ from another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RuleSet {
    /// The FEN of the starting position.
    pub start: String,
    /// How many dice are thrown. They are all alike.
    pub dice: usize,
    /// What each face allows, from 1 up.
    pub faces: [Face; 6],
    /// Whether each die pays for a move. Otherwise a turn is one move that some die allows.
    pub move_per_die: bool,
    pub double: Double,
    /// Whether a move by the piece that a double names makes the opponent skip a turn.
    pub extra_turn: bool,
    pub king: King,
    pub in_check: InCheck,
    /// How often a player in check may roll.
    pub check_rolls: u8,
    pub no_move: NoMove,
    pub stalemate: Stalemate,
    pub castling: Castling,
    pub promotion: Promotion,
    /// Whether the third occurrence of a position draws.
    pub repetition: bool,
}

/// What one face of a die allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    /// The ordinary moves of one kind of piece.
    Piece(Piece),
    /// Every ordinary move.
    Any,
    /// The ordinary moves, with some added or taken away.
    Spell(Spell),
}

/// The spells of Six Spells Chess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spell {
    Sidestep,
    Jump,
    Cannon,
    Drop,
    MustCapture,
    NoCapture,
}

/// What two dice of the same number allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Double {
    AnyPiece,
    /// Only what the face does.
    Plain,
}

/// How the game is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum King {
    Checkmate,
    /// There is no check, and taking the king wins.
    Capture,
}

/// What follows a roll that allows no move, for a player who is not in check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NoMove {
    Pass,
    Stalemate,
    RollAgain,
}

/// What follows when every roll that a player in check may make allows no escape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InCheck {
    Lose,
    /// The turn passes, and the king may then be taken.
    Pass,
    /// Every roll allows every ordinary escape.
    Free,
}

/// Which faces allow a promotion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Promotion {
    /// Those that allow a pawn's move.
    Free,
    /// Also the face of the piece that the pawn becomes.
    Rolled,
}

/// When a player whom no roll would allow a move, and who is not in check, is stalemated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stalemate {
    /// Before the roll.
    AtOnce,
    /// On a double, or on a roll that names a piece which the player still has.
    Rolled,
}

/// Which of the faces that name a piece allow castling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Castling {
    King,
    KingOrRook,
}

impl Face {
    /// The usual dice, from 1 for a pawn to 6 for a king.
    pub const PIECES: [Face; 6] = {
        use Piece::{Bishop, King, Knight, Pawn, Queen, Rook};
        let piece = Face::Piece;
        [piece(Pawn), piece(Knight), piece(Bishop), piece(Rook), piece(Queen), piece(King)]
    };
}

impl Spell {
    /// In the order of the die of Six Spells Chess.
    pub const ALL: [Spell; 6] = {
        use Spell::{Cannon, Drop, Jump, MustCapture, NoCapture, Sidestep};
        [Sidestep, Jump, Cannon, Drop, MustCapture, NoCapture]
    };

    /// Its name in one word.
    pub fn name(self) -> &'static str {
        ["sidestep", "jump", "cannon", "drop", "must-capture", "no-capture"][self as usize]
    }
}

impl RuleSet {
    /// The usual starting position.
    pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

    pub(crate) fn chess() -> RuleSet {
        RuleSet {
            start: RuleSet::START.to_owned(),
            dice: 0,
            faces: [Face::Any; 6],
            move_per_die: false,
            double: Double::Plain,
            extra_turn: false,
            king: King::Checkmate,
            in_check: InCheck::Lose,
            check_rolls: 1,
            no_move: NoMove::Stalemate,
            stalemate: Stalemate::AtOnce,
            castling: Castling::King,
            promotion: Promotion::Free,
            repetition: true,
        }
    }

    pub(crate) fn three_dice() -> RuleSet {
        RuleSet {
            dice: 3,
            faces: Face::PIECES,
            move_per_die: true,
            king: King::Capture,
            no_move: NoMove::Pass,
            repetition: false,
            ..RuleSet::chess()
        }
    }

    /// The same rules, with each key that has no effect at its plainest value. So two sets that
    /// play alike are equal.
    pub(crate) fn in_effect(mut self) -> RuleSet {
        let shows =
            |pieces: &[Piece]| pieces.iter().any(|&piece| self.faces.contains(&Face::Piece(piece)));
        if !shows(&[Piece::Rook]) {
            self.castling = Castling::King;
        }
        if !shows(&Piece::PROMOTIONS) {
            self.promotion = Promotion::Free;
        }
        if self.dice != 2 {
            self.double = Double::Plain;
        }
        self.extra_turn &= self.double == Double::AnyPiece && shows(&Piece::ALL);
        if self.king == King::Capture {
            (self.in_check, self.check_rolls) = (InCheck::Lose, 1);
        }
        if self.dice != 2 || self.no_move != NoMove::Pass {
            self.stalemate = Stalemate::AtOnce;
        }
        self
    }

    /// What the dice of `roll` show, highest first.
    pub fn faces_of(&self, roll: Roll) -> impl Iterator<Item = Face> {
        roll.faces().map(|face| self.faces[usize::from(face) - 1])
    }
}
