//! One scripted game, played in the terminal, in XBoard and through the page's API.

use std::io::Write;
use std::process::{Command, Stdio};

use aleator::{Dice, Effect, Engine, Game, Limits, LiveGame, Move, Need, PlayerKind, Variant};
use serde_json::{Value, json};

use crate::pipe::Pipe;
use crate::play::Page;

const SEED: u64 = 41;

/// What White does, against level 1.
#[derive(Clone, Copy)]
enum Act {
    Play(Move),
    /// A take-back, which in XBoard takes so many retractions.
    TakeBack(usize),
}

struct Script {
    variant: Variant,
    fen: String,
    acts: Vec<Act>,
}

/// The roll that White was shown after each act, and why the game ended.
#[derive(Debug, Default, PartialEq)]
struct Seen {
    rolls: Vec<String>,
    ending: String,
}

/// The rolls that follow `mark` as letters, in digits.
fn digits_after<'a>(mark: &'a str, text: &'a str) -> impl Iterator<Item = String> {
    let digit = |letter| char::from_digit("PNBRQK".find(letter)? as u32 + 1, 10);
    text.split(mark).skip(1).map(move |rest| rest.chars().map_while(digit).collect())
}

fn in_the_terminal(script: &Script) -> Seen {
    let mut command = Command::new(env!("CARGO_BIN_EXE_aleator"));
    command.args(["play", "--level", "1", "--depth", "1", "--seed", &SEED.to_string()]);
    command.args(["--variant", &script.variant.to_string(), "--fen", &script.fen]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let line =
        |act: &Act| if let Act::Play(mv) = act { format!("{mv}\n") } else { "undo\n".into() };
    let lines: String = script.acts.iter().map(line).collect();
    child.stdin.take().unwrap().write_all(lines.as_bytes()).unwrap();
    let text = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert!(!text.contains("Sorry"), "{text}");
    let ending = text.rsplit_once("The game is over").unwrap().1.lines().nth(1).unwrap();
    Seen { rolls: digits_after("has rolled ", &text).skip(1).collect(), ending: ending.to_owned() }
}

fn in_xboard(Script { variant, fen, acts }: &Script) -> Seen {
    let (mut pipe, mut seen) = (Pipe::open(), Seen::default());
    pipe.send(&format!("xboard; option Seed={SEED}; option Skill Level=1; new; variant {variant}"));
    pipe.send(&format!("setboard {fen}; ping 1"));
    pipe.until("pong");
    for act in acts {
        pipe.send(&match *act {
            Act::Play(mv) => format!("usermove {mv}; ping 1"),
            Act::TakeBack(times) => "remove; ".repeat(times) + "ping 1",
        });
        let said = pipe.until("pong").join("\n");
        assert!(!said.contains("Illegal"), "{said}");
        seen.rolls.extend(digits_after("0 0 0 0 Roll ", &said).last());
        if let Some((_, comment)) = said.split_once('{') {
            seen.ending = comment.split('}').next().unwrap().to_owned() + ".";
        }
    }
    seen
}

fn on_the_page(Script { variant, fen, acts }: &Script) -> Seen {
    let line = json!({ "variant": variant.to_string(), "fen": fen });
    let mut page = Page::new(json!({ "line": line, "levels": { "black": 1 }, "seed": SEED }));
    let mut seen = Seen::default();
    page.act(Value::Null);
    for act in acts {
        let mut answer = page.act(match act {
            Act::Play(mv) => json!({ "move": mv.to_string() }),
            Act::TakeBack(_) => json!("takeBack"),
        });
        while ["engineMove", "noMove"].iter().any(|&need| answer["prompt"]["need"] == need) {
            answer = page.act(json!("advance"));
        }
        assert_eq!(answer["error"], Value::Null);
        match answer["view"]["outcome"]["says"].as_str() {
            Some(ending) => seen.ending = ending.to_owned(),
            None if *variant == Variant::Chess => {}
            None => seen.rolls.push(answer["prompt"]["turn"]["roll"].as_str().unwrap().to_owned()),
        }
    }
    seen
}

fn play_everywhere(script: &Script) -> Seen {
    let seen = in_the_terminal(script);
    assert_eq!(in_xboard(script), seen);
    assert_eq!(on_the_page(script), seen);
    seen
}

#[test]
fn a_game_with_take_backs_has_the_same_rolls_and_ending() {
    let (variant, players) = (Variant::Diced, [PlayerKind::Person, PlayerKind::Engine(1)]);
    let mut live = LiveGame::new(Game::new(variant), players, Some(Dice::new(SEED)));
    let fen = live.game().position().to_string();
    let (mut engine, mut acts, mut rolls) = (Engine::new(), Vec::new(), Vec::new());
    while let Need::Move(roll) = live.need() {
        rolls.push(roll.to_string());
        if acts.len() % 4 == 1 {
            let steps = live.game().steps().to_vec();
            live.take_back().unwrap();
            let plies = steps[live.game().steps().len()..].iter().map(|step| match step.effect {
                Effect::Skip => 2,
                Effect::Reroll => 0,
                _ => 1,
            });
            acts.push(Act::TakeBack(plies.sum::<usize>() / 2));
            continue;
        }
        let moves = live.game().position().legal_moves(roll);
        // The first move earns a skip and the one played in its place does not.
        let mv = match acts.len() {
            0 => "g1f3".parse().unwrap(),
            2 => "e2e4".parse().unwrap(),
            count => moves[7 * count % moves.len()],
        };
        live.play(Some(mv)).unwrap();
        acts.push(Act::Play(mv));
        while live.advance(&mut engine, &Limits::default()).unwrap().is_some() {}
    }
    assert!(acts.len() > 12);
    let seen = play_everywhere(&Script { variant, fen, acts });
    assert_eq!(seen.rolls, rolls[1..]);
    assert!(!seen.ending.is_empty());
}

#[test]
fn a_third_repetition_is_claimed_everywhere() {
    // Black's king has one move each time.
    let fen = "k7/3P4/1K6/8/8/8/8/7N w - - 0 1".to_owned();
    let [out, back] = ["h1g3", "g3h1"].map(|mv| Act::Play(mv.parse().unwrap()));
    let acts = vec![out, back, out, Act::TakeBack(1), out, back];
    assert_eq!(
        play_everywhere(&Script { variant: Variant::Chess, fen, acts }).ending,
        "Draw by repetition."
    );
}
