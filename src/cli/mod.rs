//! The command line. Each subcommand's file holds its arguments, its help and its output.

mod analyse;
mod bench;
mod common;
mod convert;
mod diagram;
mod games;
mod openings;
mod perft;
mod play;
mod playtest;
mod position;
mod puzzles;
mod rate;
mod review;
mod rollout;
#[cfg(feature = "serve")]
mod serve;
mod signals;
mod solve;
mod speak;
mod stats;
mod tables;
mod tournament;
mod train;
mod xboard;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  aleator serve                                 Play in the browser
  aleator analyse --variant diced --roll 51     The best first move with a 5 and a 1
  aleator review game.pgn                       Outplayed, or unlucky?

With no command, aleator speaks UCI or the XBoard protocol on standard input.";

/// An engine for chess played with dice
#[derive(Parser)]
#[command(name = "aleator", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    #[cfg(feature = "serve")]
    Serve(serve::Args),
    Play(play::Args),
    Xboard(xboard::Args),
    #[command(visible_alias = "analyze")]
    Analyse(analyse::Args),
    Rollout(rollout::Args),
    Openings(openings::Args),
    Solve(solve::Args),
    Puzzles(puzzles::Args),
    Review(review::Args),
    Stats(stats::Args),
    Convert(convert::Args),
    Diagram(diagram::Args),
    Games(games::Args),
    Playtest(playtest::Args),
    Match(tournament::Args),
    Rate(rate::Args),
    Tables(tables::Args),
    Train(train::Args),
    Perft(perft::Args),
    Bench(bench::Args),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(aleator completions bash)")]
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
}

fn dispatch(command: Command) -> anyhow::Result<()> {
    match command {
        #[cfg(feature = "serve")]
        Command::Serve(args) => serve::run(args),
        Command::Play(args) => play::run(args),
        Command::Xboard(args) => xboard::run(args),
        Command::Analyse(args) => analyse::run(args),
        Command::Rollout(args) => rollout::run(args),
        Command::Openings(args) => openings::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Puzzles(args) => puzzles::run(args),
        Command::Review(args) => review::run(args),
        Command::Stats(args) => stats::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Diagram(args) => diagram::run(args),
        Command::Games(args) => games::run(args),
        Command::Playtest(args) => playtest::run(args),
        Command::Match(args) => tournament::run(args),
        Command::Rate(args) => rate::run(args),
        Command::Tables(args) => tables::run(args),
        Command::Train(args) => train::run(args),
        Command::Perft(args) => perft::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Completions { shell } => {
            // The generator panics if its writer fails, so it gets one that cannot.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "aleator", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
    }
}

/// Whether whoever was reading our output has gone, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let direct = cause.downcast_ref::<io::Error>().map(io::Error::kind);
        let in_json = || cause.downcast_ref::<serde_json::Error>()?.io_error_kind();
        direct.or_else(in_json) == Some(io::ErrorKind::BrokenPipe)
    })
}

/// Runs the `aleator` program with the arguments of this process.
pub fn run_program() -> ExitCode {
    match Cli::parse().command.map_or_else(speak::run, dispatch) {
        Err(error) if !is_closed_pipe(&error) => {
            common::note(format_args!("error: {error:#}"));
            ExitCode::from(2)
        }
        _ => ExitCode::SUCCESS,
    }
}
