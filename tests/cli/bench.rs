//! `aleator bench`.

use crate::*;

fn nodes(arguments: &str) -> u64 {
    run(&format!("bench --json --depth 2 {arguments}")).json()["nodes"].as_u64().unwrap()
}

/// A count changes with any change to play. A commit that means to change one gives its match.
#[test]
fn each_game_has_its_count() {
    let counts = [
        ("chess", 174_219),
        ("sixspells", 249_224),
        ("diced", 154_580),
        ("threedice", 197_080),
        ("onedie", 90_013),
        ("twodice", 54_198),
    ];
    for (game, count) in counts {
        assert_eq!(run(&format!("bench --json --variant {game}")).json()["nodes"], count, "{game}");
    }
}

#[test]
fn the_count_is_that_of_the_single_move_games_unless_one_is_named() {
    let each = ["diced", "sixspells", "chess"].map(|game| nodes(&format!("--variant {game}")));
    assert_eq!(nodes(""), each.iter().sum::<u64>());
    assert!(!each.contains(&0) && nodes("--variant threedice") > 0);
    run("bench --variant ludo").refused("ludo");
    run("bench --variant tests/data/format-3.toml").refused("no positions of format-3");
}
