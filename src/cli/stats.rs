//! `aleator stats`

use std::collections::BTreeSet;
use std::io::{self, Write};

use aleator_analysis::review::Review;
use aleator_analysis::stats::Statistics;
use aleator_base::quoted;
use aleator_record::player_key;
use aleator_rules::Color;
use anyhow::{Context, bail};

use super::common::{
    GamesArgs, INTERRUPTED, ThinkingArgs, marked_rough, note, spinner, stop_on_interrupt, warn,
    write_json,
};

const EXAMPLES: &str = "\
Examples:
  aleator stats club.pgn                      Everyone's record
  aleator stats *.pgn --player Ann            One player's, over many files
  aleator stats club.pgn --json               A line of JSON for each player";

/// How many of a file's players are named when the one asked for is not among them.
const NAMES_SHOWN: usize = 20;

/// Sum up each player's games: errors, grade, level, trend, luck, and whether the dice were fair
///
/// Every game is reviewed three turns deep. With any other limit on the search, a player's level is
/// only rough. A game that is given twice counts once. Ctrl-C sums up the games reviewed so far.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    games: GamesArgs,
    /// Only the player of this name, in any letter case
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Print one JSON object a player
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    thinking: ThinkingArgs,
}

impl Args {
    fn is_wanted(&self, name: &str) -> bool {
        self.player.as_ref().is_none_or(|wanted| player_key(wanted) == player_key(name))
    }
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let usual = Statistics::limits();
    let mut limits = args.thinking.limits(usual.clone());
    limits.stop = stop_on_interrupt()?;
    let mut engines = args.thinking.engines(Review::HASH)?;
    let (mut statistics, mut others) = (Statistics::default(), BTreeSet::new());
    let (progress, mut reviewed, mut roughness) = (spinner("Reviewing"), 0, None);
    let read = args.games.for_each_once(|record| {
        let names = Color::ALL.map(|side| record.player(side));
        if !names.iter().any(|name| args.is_wanted(name)) {
            others.extend(names.map(str::to_owned));
            return Ok(());
        }
        progress.set_message(format!("Reviewing game {}", reviewed + 1));
        let review = Review::with_engines(&record, &mut engines, &limits, |_, _| {})?;
        let review = review.context("the review was stopped")?;
        statistics.add(&review);
        roughness = roughness.take().or(review.roughness);
        reviewed += 1;
        Ok(())
    });
    progress.finish_and_clear();

    let mut players = statistics.players();
    players.retain(|stats| args.is_wanted(&stats.player));
    let is_usual = (limits.depth, limits.nodes, limits.time) == (usual.depth, usual.nodes, None);
    if !is_usual && players.iter().any(|stats| stats.level.is_some()) {
        warn("levels were measured with the default limits, and with others they are rough");
    }
    statistics.date_warning().into_iter().for_each(warn);
    let mut out = io::stdout().lock();
    for (index, stats) in players.iter().enumerate() {
        match args.json {
            true => write_json(&mut out, &marked_rough(stats, roughness.as_deref()))?,
            false => writeln!(out, "{}{stats}", if index > 0 { "\n" } else { "" })?,
        }
    }
    roughness.iter().filter(|_| !args.json).try_for_each(|warning| writeln!(out, "\n{warning}"))?;
    if limits.stop.is_stopped() {
        note(format_args!("Stopped. Games counted so far: {reviewed}."));
        std::process::exit(INTERRUPTED);
    }
    read?;
    if let Some(wanted) = args.player.as_ref().filter(|_| players.is_empty()) {
        let names: Vec<_> = others.iter().take(NAMES_SHOWN).map(|name| quoted(name)).collect();
        let more = if others.len() > names.len() { " and others" } else { "" };
        bail!(
            "no game has a player called {}: there are {}{more}",
            quoted(wanted),
            names.join(", ")
        );
    }
    Ok(())
}
