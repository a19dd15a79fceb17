//! `aleator bench`.

use crate::*;

fn nodes(arguments: &str) -> u64 {
    run(&format!("bench --json --depth 2 {arguments}")).json()["nodes"].as_u64().unwrap()
}

#[test]
fn the_count_is_that_of_the_single_move_games_unless_one_is_named() {
    let each = ["diced", "sixspells", "chess"].map(|game| nodes(&format!("--variant {game}")));
    assert_eq!(nodes(""), each.iter().sum::<u64>());
    assert!(!each.contains(&0) && nodes("--variant threedice") > 0);
    run("bench --variant ludo").refused("ludo");
}
