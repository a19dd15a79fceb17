//! Games that are read from files.

use aleator::{
    Color, Dice, Effect, Engine, Game, Limits, Position, Record, Stop, Token, Variant, solve,
};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::conformance::conform;

fn read(text: &str) -> Variant {
    Variant::from_toml(text, "mine").unwrap()
}

fn random_game(seed: u64) -> Variant {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let has_spells = rng.random_ratio(1, 3);
    let mut pick =
        |words: &str| (*words.split(' ').collect::<Vec<_>>().choose(rng).unwrap()).to_owned();
    let spells = if has_spells { " sidestep jump cannon drop must-capture no-capture" } else { "" };
    let faces = [(); 6].map(|()| pick(&format!("pawn knight bishop rook queen king any{spells}")));
    let mut text = format!("base = 'diced'\nfaces = {faces:?}\n");
    for (key, words) in [
        ("dice", if has_spells { "1" } else { "1 2 2" }),
        ("king", if has_spells { "'checkmate'" } else { "'checkmate' 'checkmate' 'capture'" }),
        ("double", "'any-piece' 'plain'"),
        ("extra_turn", "true false"),
        ("in_check", "'lose' 'pass' 'free'"),
        ("check_rolls", "1 2 3"),
        ("no_move", "'pass' 'stalemate' 'roll-again'"),
        ("stalemate", "'at-once' 'rolled'"),
        ("castling", "'king' 'king-or-rook'"),
        ("promotion", "'free' 'rolled'"),
        ("repetition", "true false"),
    ] {
        text += &format!("{key} = {}\n", pick(words));
    }
    read(&format!("{text}start = 'r3k2r/pP1n1p2/8/2q3B1/1b3Q2/8/P2N1Pp1/R3K2R w KQkq'"))
}

#[test]
fn random_files_conform() {
    (0..40).for_each(|seed| conform(random_game(seed), 1));
}

/// What White can expect, by playing every roll through the referee. `value` hears whether the turns
/// have run out, and gives a number where play is to stop.
fn expectation(game: &mut Game, turns: u32, value: &dyn Fn(&Game, bool) -> Option<f64>) -> f64 {
    if let Some(value) = value(game, turns == 0) {
        return value;
    }
    let (position, mut sum, mut counted) = (*game.position(), 0.0, 0.0);
    let better = if position.turn() == Color::White { f64::max } else { f64::min };
    let mut retried = None;
    for &roll in game.variant().rolls() {
        let moves = position.legal_moves(roll).into_iter().map(Some);
        let none = position.legal_moves(roll).is_empty().then_some(None);
        let after = |mv| {
            game.play(Token { roll, mv }).unwrap();
            let rolls_again =
                game.steps().last().unwrap().effect == Effect::Reroll && game.outcome().is_none();
            let found = match rolls_again {
                true if *game.position() == position => None,
                true => Some(*retried.get_or_insert_with(|| expectation(game, turns, value))),
                false => Some(expectation(game, turns - 1, value)),
            };
            game.undo();
            found
        };
        if let Some(best) = moves.chain(none).filter_map(after).reduce(better) {
            sum += position.variant().chance(roll) * best;
            counted += position.variant().chance(roll);
        }
    }
    sum / counted
}

#[test]
fn the_search_and_the_solver_weigh_the_rolls_as_the_referee_plays_them() {
    let (mut engine, mut wins) = (Engine::new(), 0);
    engine.set_hash(1).unwrap();
    for (name, value) in [("Exact", "true"), ("Evaluation", "handmade"), ("Quiescence", "off")] {
        engine.set_option(name, value).unwrap();
    }
    for seed in 0..60 {
        let variant = random_game(seed);
        let fen = ["k7/1p1P4/8/8/3n4/8/6p1/R3K3[] b", "k7/3P4/8/8/8/2n4p/6P1/r3K2N[] w"]
            [seed as usize % 2];
        let mut game = Game::from_position(Position::from_fen(variant, fen).unwrap());
        if game.outcome().is_some() {
            continue;
        }
        let (position, line) = (*game.position(), variant.to_line());
        let for_white = |position: &Position, own: f64| position.turn().pick(own, 1.0 - own);
        let found = engine.search(&game, None, &Limits::default().with_depth(1), |_| {}).unwrap();
        let expected = expectation(&mut game, 1, &|game, is_leaf| match game.outcome() {
            Some(outcome) => Some(outcome.points(Color::White)),
            None => is_leaf.then(|| {
                for_white(game.position(), engine.evaluate(game.position()).unwrap().expect())
            }),
        });
        assert!((for_white(&position, found.score.expect()) - expected).abs() < 1e-4, "{line}");

        for winner in Color::ALL {
            let solved =
                solve(&position, None, winner, 1, &Stop::default()).unwrap().unwrap().chance();
            let start = game.steps().len();
            let expected = expectation(&mut game, 2, &|game, is_leaf| {
                // A player who is mated before rolling still takes a turn to lose.
                let last = game.steps()[start..].last();
                let is_late = is_leaf
                    && last.is_some_and(|step| step.mv.is_some())
                    && !game.position().has_lost_king();
                let has_won = game.outcome().is_some_and(|outcome| outcome.winner == Some(winner))
                    && !is_late;
                (is_leaf || game.outcome().is_some())
                    .then_some(f64::from(has_won == (winner == Color::White)))
            });
            assert!((winner.pick(solved, 1.0 - solved) - expected).abs() < 1e-9, "{winner} {line}");
            wins += u32::from(solved > 0.0);
        }
    }
    assert!(wins > 30, "{wins}");
}

#[test]
fn a_file_that_spells_out_a_built_in_game_plays_as_it_does() {
    for built_in in [Variant::Diced, Variant::SixSpells] {
        let file = built_in.to_toml().unwrap();
        assert_eq!(read(&file), built_in);
        let keys: Vec<&str> = file.lines().skip(4).collect();
        let copy = read(&keys.join("\n"));
        assert_eq!((copy.to_string(), copy.identity()), ("mine".to_owned(), built_in.identity()));
        let play = |variant| {
            let (mut game, mut dice, mut engine) =
                (Game::new(variant), Dice::new(4), Engine::new());
            let mut turn = || {
                let roll = dice.roll(variant);
                let found = engine
                    .search(&game, Some(roll), &Limits::default().with_depth(2), |_| {})
                    .unwrap();
                game.play(Token { roll, mv: found.lines[0].mv }).unwrap();
                (found.lines[0].mv, found.score, found.nodes)
            };
            [(); 12].map(|()| turn())
        };
        assert_eq!(play(copy), play(built_in));
    }
}

fn two_dice(fen: &str) -> Game {
    Game::from_position(Position::from_fen(Variant::TwoDice, fen).unwrap())
}

#[test]
fn a_pass_can_bring_about_a_stalemate_before_the_roll() {
    for pass in ["21:0000", "--"] {
        let mut game = two_dice("7k/5Q2/8/8/8/8/8/K7 w");
        game.play_text(pass).unwrap();
        assert_eq!(game.outcome().unwrap().to_string(), "1/2-1/2 stalemate");
    }
}

#[test]
fn a_pass_in_check_needs_no_roll_where_the_rules_allow_one() {
    let mut game = two_dice("4k3/8/8/8/8/8/8/r3K3 w");
    game.play_text("--").unwrap();
    game.play_text("41:a1e1").unwrap();
    assert_eq!(game.outcome().unwrap().to_string(), "0-1 king-captured");
}

#[test]
fn a_bare_king_cannot_win_unless_it_stands_beside_the_other() {
    assert!(two_dice("4k3/8/8/8/8/8/8/r3K3 b").position().cannot_win(Color::White));
    assert!(!two_dice("r7/8/8/8/8/8/4k3/4K3 b").position().cannot_win(Color::White));
}

#[test]
fn the_identity_follows_the_rules_and_never_changes() {
    let identity = |text| read(text).identity();
    assert_eq!(format!("{:016x}", Variant::Diced.identity()), "d8dd355d7406e14f");
    assert_eq!(
        identity("base = 'onedie'\ndouble = 'any-piece'\ncheck_rolls = 3"),
        Variant::OneDie.identity()
    );
    assert_eq!(
        identity("base = 'diced'\nstart = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq'"),
        Variant::Diced.identity()
    );
    assert_eq!(
        identity("base = 'twodice'\nin_check = 'lose'"),
        identity("base = 'diced'\nextra_turn = false\ncheck_rolls = 1\nstalemate = 'at-once'")
    );
    assert_ne!(identity("base = 'diced'\ncheck_rolls = 2"), Variant::Diced.identity());
}

#[test]
fn a_record_carries_its_rules() {
    for keys in [
        "base = 'diced'\ntitle = 'Ann\u{2019}s \"Diced\" \\ ]'\ncheck_rolls = 2",
        "base = 'threedice'\nstart = '4k3/8/8/8/8/8/PPPP4/RN2K3 w'",
    ] {
        let (mut game, mut dice) = (Game::new(read(keys)), Dice::new(1));
        (0..6).for_each(|_| game.play_at_random(&mut dice));
        let record = Record::new(game);
        for text in [record.to_pgn(), record.to_spanton(), record.to_json()] {
            assert_eq!(text.parse::<Record>().unwrap().game.steps(), record.game.steps(), "{text}");
        }
    }
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_the_choices() {
    for (text, cause) in [
        (
            "base = 'diced'\n\ncheck_roll = 2",
            "line 3: check_roll: there is no such key. The keys are name,",
        ),
        (
            "base = 'diced'\nking = 'mate'",
            "line 2: king: it must be \"checkmate\" or \"capture\", and not the text 'mate'",
        ),
        ("base = 'diced'\ncheck_rolls = 4", "line 2: check_rolls: it must be 1, 2 or 3"),
        ("base = 'diced'\nrepetition = 'no'", "line 2: repetition: it must be true or false"),
        (
            "base = 'diced'\nfaces = ['pawn']",
            "line 2: faces: a die has 6 faces, and the list has 1",
        ),
        ("base = 'sixspells'\ndice = 2", "line 2: dice: spells need dice = 1"),
        ("base = 'sixspells'\nking = 'capture'", "line 2: king: spells need"),
        (
            "base = 'threedice'\nrepetition = true",
            "line 2: repetition: a game that is based on threedice may change only its start",
        ),
        (
            "base = 'chess'",
            "line 1: base: it must be sixspells, diced, threedice, onedie or twodice",
        ),
        ("dice = 1", "name the game that it starts from"),
        ("base = diced", "line 1: "),
        ("base = 'diced'\nbase = 'diced'", "line 2: duplicate key"),
        ("base = 'diced'\nstart = '8/8 w'", "line 2: start: FEN '8/8 w': the board needs 8 ranks"),
        ("base = 'diced'\nname = \"\\u001b[2J\"", "line 2: name: '\\u{1b}[2J' is not one line"),
        (&"#".repeat(20_000), "at most 16 kB"),
    ] {
        let refusal = Variant::from_toml(text, "mine").unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_typed_or_pasted() {
    let clean =
        read("title = 'Ann’s　ｇａｍｅ'\nbase = 'diced'\ncheck_rolls = 2\nextra_turn = false");
    for text in [
        "title = 'Ann’s　ｇａｍｅ'\rbase = 'diced'\rcheck_rolls = '2'\rextra_turn = 'False'",
        "```toml\ntitle\u{a0}= “Ann’s　ｇａｍｅ”\nbase = ‘diced’\ncheck_rolls = 2\nextra_turn = false\n```",
        "title ＝ 'Ann’s　ｇａｍｅ'\r\n\u{a0}base = 'ｄｉｃｅｄ'\r\ncheck_rolls = ２\r\nextra_turn = false",
    ] {
        assert_eq!(read(text), clean, "{text}");
    }
    let refusal = Variant::from_toml("```\rbase = 'diced'\rking = 1", "mine").unwrap_err();
    assert!(refusal.to_string().starts_with("line 3: king"), "{refusal}");
}

#[test]
fn a_copy_of_a_built_in_game_keeps_its_names_only_while_it_keeps_its_rules() {
    let (folder, file) = (tempfile::tempdir().unwrap(), Variant::Diced.to_toml().unwrap());
    let open = |text: &str| {
        let path = folder.path().join("mine.toml");
        std::fs::write(&path, text).unwrap();
        let game = Variant::open(path.to_str().unwrap()).unwrap();
        format!("{game}, {}, {}", game.full_title(), game.credit())
    };
    assert!(open(&file).starts_with("diced, Diced Chess, ") && open(&file).contains("Spanton"));
    let changed = file.replace("check_rolls = 3", "check_rolls = 2");
    assert_eq!(open(&changed), "mine, mine, ");
    assert_eq!(open(&changed.replace("Diced Chess", "Two rolls")), "mine, Two rolls, ");
}
