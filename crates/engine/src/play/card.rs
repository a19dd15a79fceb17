//! What a new player is told of each game.

use aleator_rules::Variant;

/// A game in a line, and how it differs from ordinary chess in a few sentences.
pub struct RulesCard {
    /// The game in one line, with no full stop.
    pub summary: &'static str,
    /// Where it comes from, to follow its title: `by Tim Spanton`.
    pub credit: &'static str,
    /// What each face of the die does, from 1 up, if the faces have rules of their own.
    pub by_face: &'static [&'static str],
    pub general: &'static [&'static str],
}

impl RulesCard {
    pub fn of(variant: Variant) -> RulesCard {
        match variant {
            Variant::SixSpells => RulesCard {
                summary: "One die bends the rules for a turn",
                credit: "from the lichess blog post of that name",
                by_face: &[
                    "A pawn may step one square sideways.",
                    "Any piece may move or capture like a knight.",
                    "A queen, rook or bishop may capture over exactly one piece.",
                    "You may put one of your captured pieces back, on any empty square.",
                    "You must capture, if you can.",
                    "You may not capture.",
                ],
                general: &[
                    "Roll one die before each move. If it leaves you no move, you are mated or \
                 stalemated.",
                ],
            },
            Variant::Diced => RulesCard {
                summary: "Two dice name the pieces that may move",
                credit: "by Tim Spanton",
                by_face: &[],
                general: &[
                    "Roll two dice and move a piece that either one names: 1 pawn, 2 knight, 3 bishop, \
                 4 rook, 5 queen, 6 king. With no such move, your turn passes.",
                    "A double lets any piece move. Move the piece that it names, without giving check, \
                 and your opponent skips a turn.",
                    "In check you have up to three rolls to find an escape. If all three fail, you \
                 forfeit the game.",
                    "Castling needs a rook, a king or a double.",
                ],
            },
            Variant::ThreeDice => RulesCard {
                summary: "Three dice pay for three moves, and taking the king wins",
                credit: "the game that is played online as Dice Chess",
                by_face: &[],
                general: &[
                    "Roll three dice. Each pays for one move by the piece that it names, in any \
                 order: 1 pawn, 2 knight, 3 bishop, 4 rook, 5 queen, 6 king.",
                    "You must spend as many dice as you can, even if that means freeing a piece \
                 first. If you can spend none, your turn passes.",
                    "There is no check. Capture the king and you win.",
                    "Castling spends a king and a rook.",
                ],
            },
            _ => RulesCard {
                summary: "The ordinary game, with no dice",
                credit: "",
                by_face: &[],
                general: &[],
            },
        }
    }
}
