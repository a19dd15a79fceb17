//! `aleator xboard`: starts XBoard with this engine and the flags that dice need.

use std::env;
use std::ffi::OsString;
use std::io::ErrorKind;
use std::process::Command;

use aleator_base::listed;
use aleator_rules::Variant;
use anyhow::{Context, bail};

const EXAMPLES: &str = "\
Examples:
  aleator xboard --variant diced
  aleator xboard --variant sixspells --color black --level 4
  aleator xboard --variant diced -- -size 72 -timeControl 10";

const HOW_TO_INSTALL: &str = "\
XBoard is not installed, or not on the PATH. To install it:
  Debian, Ubuntu   sudo apt install xboard
  Fedora           sudo dnf install xboard
  macOS            brew install xboard
Or play in a browser, with: aleator serve";

/// XBoard must neither judge moves nor call draws, and must show and keep what the engine says. The
/// button bar would take half of the line that shows the roll.
const DICE_FLAGS: &str = "-xlegal -repeatsToDraw 0 -ruleMoves 0 -hideThinkingFromHuman false \
    -autoComment true -autoDisplayComment false -titleInWindow false -showButtonBar false";

/// Play in XBoard
///
/// Aleator rolls the dice and referees. The roll is shown above the board and in the title.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[arg(long, value_parser = Variant::open)]
    #[arg(help = format!("The game: {}", listed(Variant::single_move(), "or")))]
    variant: Variant,
    /// The colour that you play
    #[arg(long, visible_alias = "colour", default_value = "white")]
    #[arg(value_parser = ["white", "black"], ignore_case = true)]
    color: String,
    /// The engine's strength, from 1 to 10
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u8).range(1..=10))]
    level: u8,
    /// Makes the rolls repeatable [default: from the system]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=i64::from(i32::MAX)))]
    seed: Option<u32>,
    /// Further options for XBoard itself
    #[arg(last = true, value_name = "XBOARD_OPTIONS")]
    rest: Vec<OsString>,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    if let Err(error) = args.variant.check_orthodox_board("XBoard") {
        bail!("{error}: play it with `aleator serve` or `aleator play`");
    }
    let status = match command(&args)?.status() {
        Err(error) if error.kind() == ErrorKind::NotFound => bail!(HOW_TO_INSTALL),
        other => other.context("cannot start XBoard")?,
    };
    if !status.success() {
        bail!("XBoard failed ({status})");
    }
    Ok(())
}

fn command(args: &Args) -> anyhow::Result<Command> {
    let program = env::current_exe().context("cannot find this program's own file")?;
    let (folder, name) = program.parent().zip(program.file_name()).context("no program file")?;
    // XBoard splits an engine's command at spaces, so the folder goes by way of the PATH. Debian
    // keeps XBoard in /usr/games, which some PATHs lack although they have /usr/bin.
    let inherited = env::var_os("PATH").unwrap_or_default();
    let folders = [folder.into()].into_iter().chain(env::split_paths(&inherited));
    let games = env::split_paths(&inherited).any(|folder| folder.ends_with("usr/bin"));
    let path = env::join_paths(folders.chain(games.then(|| "/usr/games".into())))
        .with_context(|| format!("cannot put {} on the PATH", folder.display()))?;

    let mut command = Command::new("xboard");
    command.env("PATH", path).arg("-fcp").arg(name);
    // XBoard would keep these flags for ordinary chess with other engines.
    command.args(["-saveSettingsOnExit", "false", "-firstOptions"]);
    command.arg(format!("Skill Level={},Seed={}", args.level, args.seed.unwrap_or(0)));
    if args.variant != Variant::ORTHODOX {
        command.arg("-variant").arg(args.variant.to_string()).args(DICE_FLAGS.split(' '));
    }
    if args.color.eq_ignore_ascii_case("black") {
        command.args(["-initialMode", "MachineWhite"]);
    }
    command.args(&args.rest);
    Ok(command)
}
