//! `aleator review`

use std::io::{self, Write};

use aleator_analysis::review::{Review, html_page};
use aleator_analysis::rollout::RolloutOptions;
use aleator_record::RollStyle;
use anyhow::Context;

use super::common::{GamesArgs, Side, ThinkingArgs, progress_bar, warn};

const EXAMPLES: &str = "\
Examples:
  aleator review game.pgn                            The verdict, the worst turns and a table
  aleator review game.pgn --to html > review.html    A page with a graph and diagrams
  aleator review game.pgn --to pgn --time 1s         Annotated PGN, after a longer think
  aleator review blog.txt --to html                  A blog's game and remarks, ready to post
  aleator review game.pgn --rollout                  Check the marks by playing the moves out
  aleator review club.pgn --game-number 3            One game of a file";

/// Find the cost of every move and the luck of every roll: outplayed, or unlucky?
///
/// The limits of the search apply to each turn, and the default is 200,000 positions. Unless --time
/// is given, a review comes out the same on any machine and any number of threads.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    games: GamesArgs,
    /// The format to write
    #[arg(long, value_name = "FORMAT", default_value = "text", ignore_case = true)]
    to: Format,
    /// The same as --to json
    #[arg(long, conflicts_with = "to")]
    json: bool,
    /// How text and HTML write rolls
    #[arg(long, value_name = "STYLE", default_value = "letters", ignore_case = true)]
    rolls: Rolls,
    /// The side at the bottom of the diagrams in HTML
    #[arg(long, value_name = "SIDE", default_value = "white", ignore_case = true)]
    side: Side,
    /// Check each marked move by playing it out against the better one, which is slow
    #[arg(long)]
    rollout: bool,
    /// How closely --rollout finds each cost; 0.01 is one point in a hundred
    #[arg(long, requires = "rollout", default_value_t = 0.01, value_parser = parse_margin)]
    margin: f64,
    #[command(flatten)]
    thinking: ThinkingArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// A table of the turns
    Text,
    /// The game with marks, comments and better moves
    Pgn,
    /// The same in the inventor's notation: 1.(QP)e4
    Spanton,
    /// One page that needs no other file
    Html,
    /// One object a game
    Json,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Rolls {
    /// 51
    Digits,
    /// (QP), where the dice show pieces
    #[value(alias = "pieces")]
    Letters,
}

fn parse_margin(text: &str) -> Result<f64, &'static str> {
    let margin = text.parse().ok().filter(|&margin| margin > 0.0 && margin < 0.5);
    margin.ok_or("write a part of a game, such as 0.01 for one point")
}

/// Runs `work` under a bar, which it tells how many `things` are done and how many there are.
fn with_progress<T>(things: &'static str, work: impl FnOnce(&dyn Fn(usize, usize)) -> T) -> T {
    let bar = progress_bar(0, things);
    let done = work(&|done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    done
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let format = if args.json { Format::Json } else { args.to };
    let limits = args.thinking.limits(Review::default_limits());
    let mut engines = args.thinking.engines(Review::HASH)?;
    let roller = args.rollout.then(|| args.thinking.portable_engine()).transpose()?;
    let mut options = RolloutOptions::default();
    options.margin = Some(args.margin);
    let mut out = io::stdout().lock();
    let (mut written, mut page_end) = (0, String::new());
    let read = args.games.for_each(|record| {
        let review = with_progress("turns", |progress| {
            Review::with_engines(&record, &mut engines, &limits, progress)
        });
        let mut review = review?.context("the review was stopped")?;
        if let Some(engine) = &roller {
            if !record.game.variant().has_dice() {
                warn("a game without dice cannot be rolled out; its marks are the search's");
            }
            with_progress("rollouts", |progress| review.roll_out(engine, &options, progress))?;
        }
        review.bottom = args.side.into();
        review.roll_style = match args.rolls {
            Rolls::Digits => RollStyle::Digits,
            Rolls::Letters => RollStyle::Letters,
        };
        written += 1;
        let text = match format {
            Format::Text if written == 1 => review.to_text(),
            Format::Text => format!("\n{}", review.to_text()),
            Format::Pgn => review.to_pgn(),
            Format::Spanton => review.to_record().to_spanton(),
            Format::Html if written == 1 => {
                let [start, end] = html_page(&review.headline(), "");
                page_end = end;
                start + &review.html_section(1)
            }
            Format::Html => review.html_section(written),
            Format::Json => review.to_json() + "\n",
        };
        Ok(out.write_all(text.as_bytes())?)
    });
    out.write_all(page_end.as_bytes())?;
    read
}
