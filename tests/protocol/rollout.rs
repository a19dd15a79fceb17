//! `go rollout`.

use aleator::{Engine, Game, RolloutOptions, Variant, rollout};

use crate::*;

#[test]
fn it_gives_the_librarys_answer_on_any_number_of_threads() {
    let mut options = RolloutOptions::default();
    options.candidates = ["f2f3", "e2e4"].map(|mv| mv.parse().unwrap()).into();
    (options.games, options.cutoff, options.seed) = (Some(20), Some(6), 5);
    let roll = Variant::Diced.parse_roll("21").ok();
    let found =
        rollout(&Engine::new(), &Game::new(Variant::Diced), roll, &options, |_| {}).unwrap();
    for (threads, games) in [(1, "games 20"), (2, "nodes 20")] {
        let go = format!("go rollout searchmoves f2f3 e2e4 seed 5 depth 6 {games}");
        let lines = run(&format!("{DICED}; setoption name Threads value {threads}; roll 21; {go}"));
        let [.., first, second, best] = &lines[..] else { panic!("{lines:?}") };
        assert_eq!(field(best, "bestmove"), field(first, "pv"));
        for (line, rolled) in [first, second].into_iter().zip(&found.moves) {
            assert_eq!(field(line, "pv").unwrap(), rolled.mv.unwrap().to_string());
            let figures = [rolled.expect, rolled.margin, rolled.behind, rolled.behind_margin];
            for (name, figure) in ["expect", "margin", "behind", "behindmargin"].iter().zip(figures)
            {
                assert_eq!(field(line, name).unwrap(), format!("{figure:.4}"), "{line}");
            }
        }
    }
}

#[test]
fn each_limit_ends_it_with_a_move() {
    for limit in [
        "movetime 0",
        "movetime 50",
        "wtime 500",
        "nodes 0",
        "depth 1",
        "margin 0.2 depth 3",
        "infinite",
    ] {
        assert_legal_choice(&{
            let mut lines = run(&format!("{DICED}; roll 21; legal; go rollout {limit}"));
            lines.retain(|line| !line.starts_with("info multipv"));
            lines
        });
    }
    assert_eq!(
        run(&format!("{DICED}; roll 54; go rollout games 2")).last().unwrap(),
        "bestmove 0000"
    );
}

#[test]
fn it_reports_as_it_goes_and_obeys_stop() {
    let mut pipe = Pipe::open();
    pipe.send(&format!("{SIX_SPELLS}; go rollout infinite depth 2"));
    let games =
        |pipe: &mut Pipe| field(&pipe.line().unwrap(), "games").unwrap().parse::<u64>().unwrap();
    assert!(games(&mut pipe) < games(&mut pipe));
    pipe.send("stop");
    assert_eq!(pipe.until("bestmove").last().unwrap(), NO_MOVE);
}

#[test]
fn what_cannot_be_rolled_out_is_refused() {
    for (commands, cause) in [
        ("go rollout".to_owned(), "no dice"),
        (format!("{DICED}; go rollout searchmoves e2e4"), "needs a roll"),
        (format!("{DICED}; go rollout margin wide"), "'wide'"),
        (format!("{DICED}; go rollout margin NaN"), "not NaN"),
        (format!("{DICED}; go rollout mate 2"), "only one"),
    ] {
        let lines = run(&commands);
        assert_error(&lines[0], cause);
        assert_eq!(lines[1..], [NO_MOVE]);
    }
}
