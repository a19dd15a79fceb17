//! `aleator analyse`

mod cube;
mod json;

use std::io::{self, Write};
use std::time::Duration;

use aleator_analysis::luck_in;
use aleator_engine::{Analysis, Limits, Line, Score};
use aleator_rules::{Color, Game, Roll};
use indicatif::{ProgressBar, ProgressStyle};

use self::cube::CubeArgs;
use self::json::Answer;
use super::common::{Screen, ThinkingArgs, marked_rough, on_interrupt, situation, write_json};
use super::position::{PositionArgs, read_candidates};

const DEFAULT_TIME: Duration = Duration::from_secs(3);
/// How many moves a table ranks unless asked for more.
const DEFAULT_LINES: usize = 12;
/// Three dice can have a million results, which take seconds to count.
const MOST_COUNTED: usize = 5000;
/// The characters in a bar that shows a score.
const BAR: usize = 14;

const EXAMPLES: &str = "\
Examples:
  aleator analyse --variant diced                      What each first roll is worth
  aleator analyse --variant sixspells --roll 2         The best moves with a 2
  aleator analyse --moves '51:e4 54:--' --roll QN      After two turns, with a queen and a knight
  aleator analyse --game game.pgn --at 19. --time 10s  A position from a game, with its roll
  aleator analyse --game game.pgn --at 19. --candidates 'Bd3 Nc3'
  aleator analyse --variant threedice --roll QBP --candidates 'e4 Bc4 Qh5, d4 Bf4 Qd3'
  aleator analyse --game game.pgn --at 9. --cube centre  Whether to double the stake there";

/// Find the best move for a roll, or what every roll is worth
///
/// A score is what the side to move can expect: 100% is a certain win, and a draw counts half.
/// With no limit the engine thinks for 3 seconds. Ctrl-C prints the best found so far.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The roll that has fallen, such as 4, 51, QP or 531 [default: every roll]
    #[arg(long)]
    roll: Option<String>,
    /// How many of the roll's moves to rank [default: 12, or all with --json]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    lines: Option<u32>,
    /// Rank only these moves of the roll, such as "Bd3 Nc3", or whole turns parted by commas
    #[arg(long, value_name = "MOVES")]
    candidates: Option<String>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    thinking: ThinkingArgs,
    #[command(flatten)]
    cube: CubeArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let (game, mut roll) = args.position.game_and_roll(args.roll.as_deref())?;
    let mut limits = args.thinking.limits(Limits::default().with_time(DEFAULT_TIME));
    args.cube.prepare(&game, &mut roll, &mut limits)?;
    let default_lines = if args.json { usize::MAX } else { DEFAULT_LINES };
    limits.lines = args.lines.map_or(default_lines, |lines| lines as usize);
    let limits = limits.among(read_candidates(&game, roll, args.candidates.as_deref())?);
    let mut engine = args.thinking.engine(&limits)?;
    let stop = limits.stop.clone();
    on_interrupt(move || stop.stop())?;

    if args.thinking.time.is_none() {
        engine.load_tables(game.position(), &limits.stop)?;
    }

    let view = View { game: &game, roll, screen: Screen::detect() };
    let mut out = io::stdout();
    // The board waits for the first depth, so that a search that is refused prints nothing.
    let mut heading = (!args.json).then(|| view.heading());
    let mut begin = || io::stdout().write_all(heading.take().unwrap_or_default().as_bytes());
    if game.outcome().is_some() {
        return Ok(if args.json {
            write_json(&mut out, &Answer::new(&game, roll, None, None))
        } else {
            begin()
        }?);
    }
    // The table is redrawn at each depth on standard error, if that is a terminal.
    let live = ProgressBar::new_spinner().with_style(ProgressStyle::with_template("{msg}")?);
    let analysis = engine.search(&game, roll, &limits, |analysis| {
        if begin().is_err() {
            // Writing the table will meet the same fault, and report it.
            limits.stop.stop();
        }
        if !live.is_hidden() {
            live.set_message(format!("{} ...\n{}", effort(analysis), view.table(analysis)));
        }
    });
    live.finish_and_clear();
    let analysis = analysis?;
    begin()?;
    let cube = || args.cube.answer(&engine, &game, &limits);
    let roughness = engine.roughness(game.variant()).filter(|_| !analysis.exact);
    if args.json {
        let answer = Answer::new(&game, roll, Some(&analysis), cube()?);
        return Ok(write_json(&mut out, &marked_rough(answer, roughness.as_deref()))?);
    }
    let all = roll.map_or(0, |roll| game.position().first_plays(roll, MOST_COUNTED).len());
    let mut table = view.table(&analysis);
    if args.candidates.is_none() && all > limits.lines && analysis.lines.len() == limits.lines {
        let which = if all < MOST_COUNTED { "all the" } else { "more" };
        table += &format!("     --lines {all} ranks {which} moves\n");
    }
    writeln!(out, "{table}\n{}", effort(&analysis))?;
    roughness.iter().try_for_each(|warning| writeln!(out, "{warning}"))?;
    if let Some(material) = engine.tablebases().lacked_for(game.position()) {
        let folder =
            if args.thinking.knowledge.tables.is_some() { " with the same --tables" } else { "" };
        writeln!(out, "A table would settle this ending: `{}`{folder}", material.command())?;
    }
    if let Some(cube) = cube()? {
        write!(out, "\n{}", cube.text(view.screen, game.position().turn()))?;
    }
    Ok(())
}

struct View<'a> {
    game: &'a Game,
    roll: Option<Roll>,
    screen: Screen,
}

impl View<'_> {
    fn heading(&self) -> String {
        let position = self.game.position();
        let last = self.game.steps().last().and_then(|step| step.mv);
        let board = self.screen.board(position, Color::White, last);
        format!("{board}{position}\n\n{}\n\n", situation(self.game, self.roll))
    }

    fn table(&self, analysis: &Analysis) -> String {
        match self.roll {
            Some(_) => self.moves_table(analysis),
            None => self.rolls_table(analysis),
        }
    }

    fn rolls_table(&self, analysis: &Analysis) -> String {
        let variant = self.game.variant();
        let name =
            |line: &Line| format!("{} {}", variant.write_roll(line.roll), variant.brief(line.roll));
        let names = analysis.lines.iter().map(|line| name(line).len()).fold(17, usize::max);
        let width = variant.turn_width() - 1;
        let heading = format!(
            "{:names$}Chance  {:width$}{:>7}{:>7}{:12}Then",
            "Roll", "Best", "Score", "Luck", ""
        );
        let mut table = self.screen.bold(&heading) + "\n";
        let luck = |line: &Line| 100.0 * luck_in(variant, analysis, line.roll);
        let greatest = analysis.lines.iter().map(|line| luck(line).abs()).fold(2.0, f64::max);
        for line in &analysis.lines {
            let row = format!(
                "{:names$}{:5.1}%  {:width$}{:>7}{:+7.1} {}  {}",
                name(line),
                100.0 * variant.chance(line.roll),
                self.san(line),
                figure(line.score),
                luck(line),
                self.screen.balance(luck(line) / greatest, 4),
                self.sequel(line, 20),
            );
            table.extend([row.trim_end(), "\n"]);
        }
        let whole = format!("{} before the roll", self.game.position().turn());
        let span = names + 8 + width;
        let whole = self.screen.bold(&format!("{whole:span$}{:>7}", figure(analysis.score)));
        format!("{table}{whole}  {}\n", self.screen.bar(analysis.score.expect(), BAR))
    }

    fn moves_table(&self, analysis: &Analysis) -> String {
        let width = self.game.variant().turn_width();
        let heading =
            format!("{:5}{:width$}{:>7}  {:BAR$}{:>7}  Then", "", "Move", "Score", "", "Cost");
        let mut table = self.screen.bold(&heading) + "\n";
        for (line, rank) in analysis.lines.iter().zip(1..) {
            let cost = 100.0 * (analysis.score.expect() - line.score.expect());
            let row = format!(
                "{rank:3}  {:width$}{:>7}  {}{:>7}  {}",
                self.san(line),
                figure(line.score),
                self.screen.bar(line.score.expect(), BAR),
                if rank == 1 { String::new() } else { format!("{cost:.1}") },
                if line.from_tables && !analysis.from_tables {
                    if line.exact { "exact" } else { "by the tables" }.to_owned()
                } else {
                    self.sequel(line, 33)
                },
            );
            table.extend([row.trim_end(), "\n"]);
        }
        if analysis.lines[0].mv.is_none() { table + "This roll allows no move.\n" } else { table }
    }

    fn san(&self, line: &Line) -> String {
        self.game.position().write_turn(Some(line.roll), &line.moves())
    }

    /// The likeliest play after a line's move, such as `(NP)Nc6 (QP)d4`, in `width` characters.
    fn sequel(&self, line: &Line, width: usize) -> String {
        let mut sequel = String::new();
        for word in
            Game::spell_out(self.game.position(), &line.pv, "").skip(line.moves().len().max(1))
        {
            if sequel.len() + word.len() > width {
                break;
            }
            sequel.extend([&word, " "]);
        }
        sequel
    }
}

/// A percentage, or the distance of a result that is certain.
fn figure(score: Score) -> String {
    match score.mate() {
        Some(moves @ 1..) => format!("win #{moves}"),
        Some(0) => "lost".to_owned(),
        Some(moves) => format!("loss #{}", -moves),
        None => format!("{:.1}%", 100.0 * score.expect()),
    }
}

fn effort(analysis: &Analysis) -> String {
    if analysis.exact {
        return "Exact, from the endgame tables".to_owned();
    } else if analysis.from_tables {
        return "From the endgame tables, less the estimated cost of repetition".to_owned();
    }
    let (nodes, seconds) = (indicatif::HumanCount(analysis.nodes), analysis.time.as_secs_f64());
    format!("Depth {}, {nodes} positions, {seconds:.1} s", analysis.depth)
}
