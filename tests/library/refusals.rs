//! Why a move is refused.

use aleator::Position;
use aleator::Variant::{self, Chess, Diced, SixSpells, ThreeDice};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";
const PINNED: &str = "4r1k1/8/8/8/8/p7/P3N3/R3K2R w K";
const CHECKED: &str = "4r1k1/8/8/8/8/8/P7/R3K2R w KQ";

fn rolled(variant: Variant, fen: &str, roll: &str) -> (Position, aleator::Roll) {
    (Position::from_fen(variant, fen).unwrap(), variant.parse_roll(roll).unwrap())
}

#[test]
fn a_refusal_has_the_move_as_it_was_typed_and_the_cause() {
    for (variant, fen, roll, text, cause) in [
        (
            ThreeDice,
            START,
            "QBP",
            "Qh5",
            "Qh5 is not legal: the queen on d1 must first be freed by another move of this turn, such as e3",
        ),
        (ThreeDice, START, "KBP", "e1f1", "the king on e1 must first be freed"),
        (ThreeDice, START, "QBN", "Qh5", "the queen on d1 is blocked by the pawn on e2"),
        (ThreeDice, START, "QBP", "a3", "a3 would spend fewer of the dice QBP"),
        (ThreeDice, START, "QBP", "Nf3", "roll QBP does not allow the knight move Nf3"),
        (Diced, START, "QP", "Qh5", "the queen on d1 is blocked by the pawn on e2"),
        (Diced, START, "QP", "e5", "the pawn on e2 cannot reach e5"),
        (Diced, START, "QP", "exd3", "the pawn on e2 has nothing to take on d3"),
        (Diced, START, "NP", "Ne5", "White has no knight that can reach e5"),
        (Diced, START, "NP", "Nd2", "the pawn on d2 is White's own"),
        (Diced, START, "QP", "QxK", "White has no queen that can take a king"),
        (Diced, START, "QP", "e4=K", "'e4=K' is not a move"),
        (Diced, START, "KP", "O-O", "the king on e1 is blocked by the bishop on f1"),
        (Diced, PINNED, "NP", "Nc3", "the knight on e2 is pinned to its king"),
        (Diced, PINNED, "NP", "a4", "the pawn on a2 is blocked by the pawn on a3"),
        (Diced, PINNED, "KP", "0-0-0", "White no longer has the right to castle on that side"),
        (Diced, CHECKED, "KP", "a3", "White is in check, and would still be"),
        (Diced, CHECKED, "KP", "Ke2", "the king would be in check on e2"),
        (Chess, CHECKED, "0", "O-O", "White is in check, and so may not castle"),
        (Chess, "5rk1/8/8/8/8/8/8/4K2R w K", "0", "O-O", "a square that is attacked"),
        (SixSpells, START, "1", "Qc3", "roll 1 does not allow the queen move Qc3"),
        (SixSpells, PINNED, "4", "Q@a2", "the pawn on a2 is in the way"),
    ] {
        let (position, roll) = rolled(variant, fen, roll);
        let error = position.parse_move(roll, text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_man_that_cannot_move_is_told_why() {
    for (variant, fen, roll, from, to, cause) in [
        (ThreeDice, START, "QBP", "d1", "", "the queen on d1 must first be freed"),
        (
            ThreeDice,
            START,
            "QBP",
            "d1",
            "h5",
            "d1-h5 is not legal: the queen on d1 must first be freed",
        ),
        (ThreeDice, START, "QBP", "a2", "", "would spend fewer of the dice QBP"),
        (ThreeDice, START, "QBN", "d1", "", "the queen on d1 is blocked"),
        (Diced, START, "QP", "g1", "", "roll QP gives the knight on g1 no move"),
        (Diced, START, "NP", "g1", "g3", "the knight on g1 cannot reach g3"),
        (Diced, START, "NP", "e7", "", "White is to move and has no piece on e7"),
        (Diced, PINNED, "NP", "e2", "", "pinned"),
        (Diced, CHECKED, "KP", "a2", "", "White is in check, and the pawn on a2 cannot end it"),
    ] {
        let (position, roll) = rolled(variant, fen, roll);
        let why = position.objection(Some(roll), from.parse().unwrap(), to.parse().ok()).unwrap();
        assert!(why.contains(cause), "{from}{to}: {why}");
    }
    let (position, roll) = rolled(Diced, START, "QP");
    assert_eq!(position.objection(Some(roll), "e2".parse().unwrap(), None), None);
}

#[test]
fn a_capture_may_name_its_victim() {
    let (position, roll) = rolled(ThreeDice, "4k3/3P1Q2/8/8/8/8/8/K7 w", "QQP");
    for (text, due) in [("QxK", "f7e8"), ("♕x♚#", "f7e8"), ("dxk", "d7e8"), ("dxe8=Q", "d7e8")]
    {
        assert_eq!(position.parse_move(roll, text).unwrap().to_string(), due, "{text}");
    }
}
