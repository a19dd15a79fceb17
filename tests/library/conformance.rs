//! What must hold of every game, checked along seeded random play.

use aleator::{Dice, Engine, Game, Limits, Position, Record, Roll, Variant};

/// Plays some random games, and checks every position and record that comes of them.
pub fn conform(variant: Variant, games: u64) {
    let total: f64 = variant.rolls().iter().map(|&roll| variant.chance(roll)).sum();
    assert!((total - 1.0).abs() < 1e-12, "{variant}");
    let mut engine = Engine::new();
    engine.set_hash(1).unwrap();
    for seed in 0..games {
        let (mut game, mut dice) = (Game::new(variant), Dice::new(seed));
        while game.outcome().is_none() && game.steps().len() < 200 {
            let position = *game.position();
            let roll = position.dice_left().unwrap_or_else(|| dice.roll(variant));
            check_position(&position);
            if position.in_check() || game.steps().len() % 5 == 0 {
                check_plays(&mut game, roll);
            }
            if game.steps().len() % 40 == 0 {
                check_search(&mut engine, &game, roll);
            }
            game.play_at_random(&mut dice);
        }
        check_record(game);
    }
}

fn check_position(position: &Position) {
    let (fen, rolls) = (position.to_string(), position.rolls());
    assert_eq!(Position::from_fen(position.variant(), &fen).unwrap().to_string(), fen);
    let counts: Vec<usize> = rolls.iter().map(|&roll| position.legal_moves(roll).len()).collect();
    let tokens: usize = counts.iter().map(|&count| count.max(1)).sum();
    assert_eq!(position.perft(1).unwrap(), tokens as u128, "{fen}");
    assert_eq!(position.movable(), (0..rolls.len()).filter(|&i| counts[i] > 0).collect(), "{fen}");

    let (odds, rules) = (position.odds(), position.rules());
    let played = u64::from(rules.weight(rules.all_rolls() & !odds.failing));
    assert_eq!(played * odds.scale + odds.forfeit, odds.total, "{fen}");
    assert!((odds.failing & position.movable()).is_empty(), "{fen}");
}

/// The referee accepts each turn that is listed, and comes to the same position by it.
fn check_plays(game: &mut Game, roll: Roll) {
    let (position, length) = (*game.position(), game.steps().len());
    let (plays, mut results, mut wins) = (position.plays(roll), Vec::new(), false);
    assert_eq!(plays[0].is_empty(), position.legal_moves(roll).is_empty(), "{position} {roll}");
    for play in plays.iter().filter(|play| !play.is_empty()) {
        let text = position.write_turn(Some(roll), play);
        assert_eq!(position.read_turn(roll, &text).unwrap(), **play, "{position} {roll} {text}");
        game.play_moves(roll, play).unwrap();
        let after = position.after(Some(roll), play, position.earns_skip(roll, play[0]));
        assert_eq!(*game.position(), after, "{position} {roll} {text}");
        assert!(after.dice_left().is_none() && !results.contains(&after), "{position} {text}");
        results.push(after);
        wins |= after.has_lost_king();
        while game.steps().len() > length {
            game.undo();
        }
        assert_eq!(*game.position(), position);
    }
    if position.dice_left().is_none() {
        let index = position.index_of(roll).unwrap();
        assert_eq!(position.king_captures().contains(index), wins, "{position} {roll}");
    }
}

/// Each line that the engine gives can be played, and none is better than the first.
fn check_search(engine: &mut Engine, game: &Game, roll: Roll) {
    let limits = Limits::default().with_depth(2).with_nodes(2000).with_lines(2);
    let analysis = engine.search(game, Some(roll), &limits, |_| {}).unwrap();
    for line in &analysis.lines {
        assert!(line.score <= analysis.score, "{}", game.position());
        game.clone().play_moves(roll, &line.moves()).unwrap();
    }
}

fn check_record(game: Game) {
    let record = Record::new(game);
    for text in [record.to_pgn(), record.to_json()] {
        let again: Record = text.parse().unwrap();
        assert_eq!(again.game.steps(), record.game.steps(), "{text}");
        assert_eq!(again.game.outcome(), record.game.outcome(), "{text}");
    }
}

#[test]
fn every_built_in_game_conforms() {
    Variant::ALL.into_iter().for_each(|variant| conform(variant, 6));
}
