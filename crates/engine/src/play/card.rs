//! What a new player is told of a game, put into words from its rules.

use aleator_base::listed;
use aleator_rules::rule_set::{
    Castling, Double, Face, InCheck, NoMove, Promotion, Spell, Stalemate,
};
use aleator_rules::{Piece, RuleSet, Rules, Variant};

/// A game in a line, and how it differs from ordinary chess in a few sentences.
pub struct RulesCard {
    /// The game in one line, with no full stop.
    pub summary: String,
    /// What each face of the die does, from 1 up, if the faces have rules of their own.
    pub by_face: Vec<String>,
    pub general: Vec<String>,
}

impl RulesCard {
    pub fn of(variant: Variant) -> RulesCard {
        let rules = variant.rules();
        let by_face =
            rules.set.faces.into_iter().filter(|_| rules.has_spells()).map(face).collect();
        let general = match rules.has_dice() {
            true => [turn, double, king, castling, promotion, draws, start]
                .map(|part| part(rules))
                .into(),
            false => Vec::new(),
        };
        RulesCard {
            summary: summary(rules),
            by_face,
            general: general.into_iter().flatten().collect(),
        }
    }
}

fn summary(rules: &Rules) -> String {
    let dice = match rules.set.dice {
        0 => "The ordinary game, with no dice",
        1 if rules.has_spells() => "One die bends the rules for a turn",
        1 => "One die names the piece that must move",
        2 => "Two dice name the pieces that may move",
        _ => "Three dice pay for three moves",
    };
    let king = match rules.set.in_check {
        _ if rules.takes_king() => ", and taking the king wins",
        InCheck::Pass => ", and a king left in check can be taken",
        _ => "",
    };
    format!("{dice}{king}")
}

fn face(face: Face) -> String {
    let sentence = match face {
        Face::Piece(piece) => return format!("Only a {piece} may move."),
        Face::Any => "Any piece may move.",
        Face::Spell(Spell::Sidestep) => "A pawn may step one square sideways.",
        Face::Spell(Spell::Jump) => "Any piece may move or capture like a knight.",
        Face::Spell(Spell::Cannon) => "A queen, rook or bishop may capture over exactly one piece.",
        Face::Spell(Spell::Drop) => {
            "You may put one of your captured pieces back, on any empty square."
        }
        Face::Spell(Spell::MustCapture) => "You must capture, if you can.",
        Face::Spell(Spell::NoCapture) => "You may not capture.",
    };
    sentence.to_owned()
}

fn turn(rules: &Rules) -> Option<String> {
    let named = rules.set.faces.iter().zip(1..).map(|(face, number)| match face {
        Face::Piece(piece) => format!("{number} {piece}"),
        _ => format!("{number} any piece"),
    });
    let faces = named.collect::<Vec<_>>().join(", ");
    let roll = match rules.set.dice {
        1 if rules.has_spells() => "Roll one die before each move.".to_owned(),
        1 => format!("Roll one die and move a piece that it names: {faces}."),
        2 => format!("Roll two dice and move a piece that either one names: {faces}."),
        _ => format!(
            "Roll three dice. Each pays for one move by the piece that it names, in any order: {faces}. \
             You must spend as many dice as you can, even if that means freeing a piece first."
        ),
    };
    let otherwise = match rules.set.no_move {
        NoMove::Pass => "your turn passes",
        NoMove::Stalemate => "you are stalemated",
        NoMove::RollAgain => "you roll again",
    };
    let safe = if rules.takes_king() { "" } else { " and you are not in check" };
    Some(format!("{roll} If the roll allows no move{safe}, {otherwise}."))
}

fn double(rules: &Rules) -> Option<String> {
    let harmless = if rules.takes_king() { "attacking the king" } else { "giving check" };
    let skip = format!(
        " Move the piece that it names, without {harmless}, and your opponent skips a turn."
    );
    (rules.set.double == Double::AnyPiece).then(|| {
        format!("A double lets any piece move.{}", if rules.has_skips() { &skip } else { "" })
    })
}

fn king(rules: &Rules) -> Option<String> {
    let tries = match rules.set.check_rolls {
        1 => "In check you have one roll to find an escape. If it fails,",
        2 => "In check you have up to two rolls to find an escape. If both fail,",
        _ => "In check you have up to three rolls to find an escape. If all three fail,",
    };
    Some(match rules.set.in_check {
        _ if rules.takes_king() => "There is no check. Capture the king and you win.".to_owned(),
        InCheck::Free => "In check, every roll lets you escape by any ordinary move.".to_owned(),
        InCheck::Pass => format!(
            "{tries} your turn passes, and your opponent may take your king with the right roll."
        ),
        InCheck::Lose if rules.set.check_rolls == 1 => format!("{tries} you are mated."),
        InCheck::Lose => format!("{tries} you forfeit the game."),
    })
}

fn castling(rules: &Rules) -> Option<String> {
    let set = &rules.set;
    let ways = [
        (set.castling == Castling::KingOrRook, "a rook"),
        (set.faces.contains(&Face::Piece(Piece::King)), "a king"),
        (set.double == Double::AnyPiece, "a double"),
        (
            set.faces.iter().any(|face| !matches!(face, Face::Piece(_))),
            "a face that lets any piece move",
        ),
    ];
    match listed(ways.iter().filter(|way| way.0).map(|way| way.1), "or") {
        _ if set.move_per_die => Some("Castling spends a king and a rook.".to_owned()),
        _ if !set.faces.iter().any(|face| matches!(face, Face::Piece(_))) => None,
        ways if ways.is_empty() => Some("No roll allows castling.".to_owned()),
        ways => Some(format!("Castling needs {ways}.")),
    }
}

fn promotion(rules: &Rules) -> Option<String> {
    let sentence =
        "Rolling a knight, bishop, rook or queen also lets a pawn promote to that piece.";
    (rules.set.promotion == Promotion::Rolled).then(|| sentence.to_owned())
}

fn draws(rules: &Rules) -> Option<String> {
    let stalemate = "With no legal move at all, you are stalemated only by a double or by a roll that \
                     names one of your pieces.";
    let rolled = (rules.set.stalemate == Stalemate::Rolled).then_some(stalemate);
    let repetition = (!rules.set.repetition).then_some("Repeating a position is no draw.");
    Some(rolled.into_iter().chain(repetition).collect::<Vec<_>>().join(" "))
        .filter(|text| !text.is_empty())
}

fn start(rules: &Rules) -> Option<String> {
    let fen = &rules.set.start;
    (fen != RuleSet::START).then(|| format!("The game starts from {fen}."))
}
