//! `aleator games`: the built-in games, and a check of one's own.

use std::io::{self, Write};

use aleator_engine::play::RulesCard;
use aleator_rules::Variant;
use anyhow::Context;
use serde::Serialize;

use super::common::write_json;

const EXAMPLES: &str = "\
Examples:
  aleator games                       List the built-in games
  aleator games diced > mine.toml     Start a game of your own from Diced Chess
  aleator games mine.toml             Check it, and read its rules in words";

/// List the built-in games, or check one and print its whole file
///
/// The file can be given to --variant in any other command.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A built-in game, or the path of a game's file
    #[arg(value_parser = Variant::open)]
    game: Option<Variant>,
    /// Print a line of JSON for each game: name, title, credit, summary, rules and file
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct GameJson {
    name: String,
    title: &'static str,
    credit: &'static str,
    summary: String,
    rules: Vec<String>,
    file: Option<String>,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    let all = || Variant::with_dice().chain([Variant::ORTHODOX]).collect();
    for game in args.game.map_or_else(all, |game| vec![game]) {
        let RulesCard { summary, by_face, general } = RulesCard::of(game);
        let faces = by_face.iter().zip(1..).map(|(rule, face)| format!("{face}: {rule}"));
        let rules: Vec<String> = faces.chain(general).collect();
        let (name, title, file) = (game.to_string(), game.full_title(), game.to_toml());
        if args.json {
            write_json(
                &mut out,
                &GameJson { name, title, credit: game.credit(), summary, rules, file },
            )?;
        } else if args.game.is_none() {
            writeln!(out, "{name:10} {title:17} {summary}")?;
        } else {
            let file = file
                .context("ordinary chess has no dice, and so no file: start from another game")?;
            for rule in rules {
                writeln!(out, "{}", comment(&rule))?;
            }
            write!(out, "\n{file}")?;
        }
    }
    Ok(())
}

/// A comment of the file, in lines that fit a terminal.
fn comment(text: &str) -> String {
    let mut lines = vec!["#".to_owned()];
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < 80) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("#   {word}")),
        }
    }
    lines.join("\n")
}
