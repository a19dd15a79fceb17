use aleator::{ErrorKind, Game, Position, Reason, Variant};

use crate::{cases, game, game_of, text};

fn status(game: &Game) -> String {
    game.outcome().map_or("* playing".to_owned(), |outcome| outcome.to_string())
}

#[test]
fn reference_positions() {
    for case in [cases("positions.jsonl"), cases("family-positions.jsonl")].concat() {
        let (game, fen) = (game_of(&case, "fen"), text(&case, "fen"));
        let position = game.position();
        assert_eq!(position.to_string(), fen);
        assert_eq!(status(&game), text(&case, "status"), "{fen}");
        for (roll, expected) in case["legal"].as_object().unwrap() {
            let moves = position.legal_moves(game.variant().parse_roll(roll).unwrap());
            let mut moves: Vec<String> = moves.iter().map(|mv| mv.to_string()).collect();
            moves.sort();
            assert_eq!(
                moves.join(" "),
                expected.as_str().unwrap().replace("0000", ""),
                "{fen} with {roll}"
            );
        }
        for (depth, count) in (1..).zip(case["perft"].as_array().unwrap()) {
            assert_eq!(position.perft(depth), Ok(count.as_u64().unwrap().into()), "{fen} {depth}");
        }
    }
}

#[test]
fn reference_games_play_and_take_back() {
    for case in [cases("games.jsonl"), cases("family-games.jsonl")].concat() {
        let mut game = game_of(&case, "start");
        let mut earlier = Vec::new();
        for round in 0..2 {
            for token in text(&case, "tokens").split_whitespace() {
                earlier.push(*game.position());
                game.play_text(token).unwrap_or_else(|error| panic!("{case}: {token}: {error}"));
            }
            assert_eq!(game.position().to_string(), text(&case, "fen"));
            assert_eq!(status(&game), text(&case, "status"), "round {round} of {case}");
            while game.undo() {
                assert_eq!(Some(*game.position()), earlier.pop());
            }
        }
    }
}

#[test]
fn ordinary_chess_has_the_known_counts() {
    let busy = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
    assert_eq!(Position::start(Variant::Chess).perft(5), Ok(4_865_609));
    assert_eq!(game(Variant::Chess, busy).position().perft(4), Ok(4_085_603));
    assert_eq!(Position::start(Variant::Chess).perft(17).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn mate_outranks_the_fifty_moves() {
    let mut game = game(Variant::Diced, "6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80");
    game.play_text("41:a1a8").unwrap();
    assert_eq!(status(&game), "1-0 checkmate");
    assert_eq!(game.play_text("66:g8h8").unwrap_err().kind(), ErrorKind::GameOver);
}

#[test]
fn ordinary_chess_plays_on_past_a_claimable_draw() {
    let mut game = Game::new(Variant::Chess);
    for mv in ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(4) {
        game.play_text(mv).unwrap();
    }
    assert_eq!(game.outcome().unwrap().reason, Reason::Repetition);
}

#[test]
fn insufficient_material_is_a_rule_of_ordinary_chess_only() {
    for (men, dead) in [("4KN2", true), ("2B1K1B1", true), ("2B1KB2", false), ("1N2K1N1", false)] {
        let fen = format!("4k3/8/8/8/8/8/8/{men} w");
        assert_eq!(game(Variant::Chess, &fen).outcome().is_some(), dead, "{men}");
        assert_eq!(game(Variant::Diced, &fen).outcome(), None);
    }
}

#[test]
fn illegal_tokens_say_why_and_change_nothing() {
    let check = "4k3/8/8/8/8/8/8/K3R3 b";
    for (mut game, token, cause) in [
        (Game::new(Variant::Diced), "54:e2e4", "roll QR does not allow the pawn move e2e4"),
        (Game::new(Variant::Diced), "51:0000", "may not pass"),
        (Game::new(Variant::Diced), "57:e2e4", "'57' is not a roll"),
        (Game::new(Variant::Diced), "51:e7e5", "no piece on e7"),
        (Game::new(Variant::SixSpells), "4:N@c3", "no knight to put back"),
        (Game::new(Variant::SixSpells), "0000", "no passes"),
        (game(Variant::Diced, check), "--", "in check"),
    ] {
        let before = *game.position();
        let error = game.play_text(token).unwrap_err().to_string();
        assert!(error.contains(cause), "{token}: {error}");
        assert_eq!(*game.position(), before);
    }
}

#[test]
fn bare_moves_earn_no_skip() {
    let mut game = Game::new(Variant::Diced);
    for text in ["e2e4", "0000", "d4", "e5"] {
        game.play_text(text).unwrap();
    }
    let fen = "rnbqkbnr/pppp1ppp/8/4p3/3PP3/8/PPP2PPP/RNBQKBNR w KQkq - 0 3";
    assert_eq!(game.position().to_string(), fen);
}
