use aleator::Position;
use aleator::Variant::{self, Chess, Diced, SixSpells};

#[test]
fn loose_fens_are_tidied() {
    for (variant, fen, tidy) in [
        (Diced, "4k3/8/8/8/8/8/8/R3K3 w - -", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"),
        (Diced, " 4k3/8/8/8/8/8/8/R3K3\tB  – – 3 0\r\n", "4k3/8/8/8/8/8/8/R3K3 b - - 3 1"),
        (Diced, "4k3/8/8/8/8/8/8/4K3 w KQkq e6 0 1", "4k3/8/8/8/8/8/8/4K3 w - - 0 1"),
        (Chess, "8/8/8/K2pP2r/8/8/8/4k3 w - d6 0 1", "8/8/8/K2pP2r/8/8/8/4k3 w - - 0 1"),
        (SixSpells, "4k3/8/8/8/8/8/8/Q~3K3/n w - - 0 1", "4k3/8/8/8/8/8/8/Q3K3[n] w - - 0 1"),
        (SixSpells, "4k3/8/8/8/8/8/8/Q3K3[-] w", "4k3/8/8/8/8/8/8/Q3K3[] w - - 0 1"),
        (SixSpells, "4k3/8/8/8/8/8/8/Q3K3 [pPq] w", "4k3/8/8/8/8/8/8/Q3K3[Pqp] w - - 0 1"),
        (
            SixSpells,
            "rnb1kbnr/8/8/8/8/8/PPPPP3/QQQ1K3 w",
            "rnb1kbnr/8/8/8/8/8/PPPPP3/QQQ1K3[RRBBNNPqpppppppp] w - - 0 1",
        ),
    ] {
        assert_eq!(Position::from_fen(variant, fen).unwrap().to_string(), tidy);
    }
}

#[test]
fn bad_fens_name_their_fault() {
    for (variant, fen, cause) in [
        (Diced, "", "empty"),
        (Diced, "junk", "8 ranks"),
        (Diced, "4k3/8/8/8/8/8/8/4K3", "side to move"),
        (Diced, "4k3/8/8/8/8/8/8/4K4 w", "rank 1 has 9 squares"),
        (Diced, "4k3/8/8/8/8/8/8/4K2é w", "'é' on rank 1"),
        (Diced, "8/8/8/8/8/8/8/4K3 w", "Black has no king"),
        (Diced, "4k3/8/8/8/8/8/8/3KK3 w", "White has 2 kings"),
        (Diced, "4k3/8/8/8/8/8/8/K3R3 w", "Black is in check"),
        (Diced, "8/8/8/8/8/8/8/3kK3 w", "Black is in check"),
        (Diced, "4k2P/8/8/8/8/8/8/4K3 w", "pawn on h8"),
        (Diced, "4k3/8/8/8/8/8/8/4K3[Q] w", "no reserves"),
        (Diced, "4k3/8/8/8/8/8/8/4K3 w - - 0 1 1", "not in check"),
        (Diced, "4k3/8/8/8/8/8/8/K3R3 b - - 0 1 3", "from 0 to 2"),
        (Diced, "4k3/8/8/8/8/8/8/4K3 w - - -1 1", "fifty-move count"),
        (Diced, "4k3/8/8/8/8/8/8/4K3 w X", "castling"),
        (Diced, "4k3/8/8/8/8/8/8/4K3 w - e9", "en passant"),
        (SixSpells, "4k3/8/8/8/8/8/8/K3R3[] b - - 0 1 1", "follows the last field"),
        (SixSpells, "4k3/8/8/8/8/8/8/4K3[K] w", "king cannot be in reserve"),
        (SixSpells, "4k3/8/8/8/8/8/8/4K3[Q w", "do not end with ]"),
        (SixSpells, &format!("4k3/8/8/8/8/8/8/4K3[{}] w", "P".repeat(32)), "33 men"),
        (SixSpells, &"8/".repeat(9000), "longer than"),
    ] {
        let error = Position::from_fen(variant, fen).unwrap_err().to_string();
        assert!(error.contains(cause), "{fen}: {error}");
    }
}

fn read(variant: Variant, fen: &str, roll: &str, text: &str) -> Result<String, String> {
    let position = Position::from_fen(variant, fen).unwrap();
    let roll = variant.parse_roll(roll).unwrap();
    let mv = position.parse_move(roll, text).map_err(|error| error.to_string())?;
    Ok(position.san(roll, mv).unwrap())
}

#[test]
fn moves_are_read_as_their_writer_meant() {
    let fen = "3k4/6P1/8/8/2p5/1P6/8/RN2KB1R w KQ - 0 1";
    for (text, san) in [
        ("0-0", None),
        ("g8Q", Some("g8=Q+")),
        ("g7g8n", Some("g8=N")),
        ("Nbd2!?", Some("Nd2")),
        ("Nb1–c3", Some("Nc3")),
        ("♘c3", Some("Nc3")),
        ("nc3", Some("Nc3")),
        ("bxc4", Some("bxc4")),
        ("Bxc4", Some("Bxc4")),
        ("bd3", Some("Bd3")),
        ("B4", Some("b4")),
        ("c4", None),
        ("g8", None),
    ] {
        assert_eq!(read(Chess, fen, "0", text).ok().as_deref(), san, "{text}");
    }
    let fen = "3k4/8/8/8/8/8/8/R3K2R w KQ - 0 1";
    assert_eq!(read(Diced, fen, "41", "0-0").unwrap(), "O-O");
    assert_eq!(read(Diced, fen, "41", "0-0-0+").unwrap(), "O-O-O+");
    assert!(
        read(Diced, fen, "51", "O-O")
            .unwrap_err()
            .contains("roll QP does not allow the king move O-O")
    );
}

#[test]
fn spells_have_their_own_san() {
    let fen = "1n2k3/8/2P5/3p4/4P3/4P3/8/R3K2R[NP] w - - 0 1";
    for (roll, text, san) in [
        ("1", "e4d4", "e4d4"),
        ("2", "c6b8q", "c6xb8=Q+"),
        ("2", "e3d5", "e3xd5"),
        ("2", "exd5", "exd5"),
        ("2", "a1b3", "Rb3"),
        ("4", "n@c7", "N@c7+"),
        ("4", "@e5", "P@e5"),
    ] {
        assert_eq!(read(SixSpells, fen, roll, text).unwrap(), san);
    }
    assert!(read(SixSpells, fen, "1", "d4").is_ok());
    assert!(read(SixSpells, fen, "2", "c6b8").unwrap_err().contains("ambiguous"));
}

#[test]
fn other_programs_fens_are_read() {
    const BOARD: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
    let read = |fen: &str| Position::from_fen(Variant::ThreeDice, fen).map(|read| read.to_string());
    for (fields, due) in [
        ("w KQkq - BPR", "w KQkq - 0 1 PBR"),
        ("b KQkq - 3 bpr", "b KQkq - 3 1 pbr"),
        ("w HAha - BPR id \"book\"; hmvc 2;", "w KQkq - 2 1 PBR"),
    ] {
        let fen = format!("{BOARD} {fields}");
        assert_eq!(read(&fen), Ok(format!("{BOARD} {due}")));
        assert_eq!(Position::variant_of_fen(&fen), Some(Variant::ThreeDice));
    }
    for fields in ["w KQkq - 0 1 pbr", "b KQkq - BPR", "w KQkq - 0 1 Pb"] {
        let error = read(&format!("{BOARD} {fields}")).unwrap_err().to_string();
        assert!(error.contains("is to move, so the dice are written in"), "{error}");
    }
    for variant in [Variant::ThreeDice, Variant::OneDie] {
        let won = Position::from_fen(variant, "4Q3/8/8/8/8/8/8/4K3 w - - 0 9").unwrap();
        assert_eq!(
            aleator::Game::from_position(won).outcome().unwrap().to_string(),
            "1-0 king-captured"
        );
    }
    assert_eq!(read("4k3/8/8/8/8/8/8/4q3 b - - 0 9 p").unwrap(), "4k3/8/8/8/8/8/8/4q3 w - - 0 9");
}
