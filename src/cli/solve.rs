//! `aleator solve`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use aleator_analysis::{Problem, SolutionTree, Stipulation};
use aleator_base::listed;
use aleator_engine::{Key, Limits, MAX_MATE, Solution, solve_within};
use aleator_record::EntryReader;
use aleator_rules::{Color, Game, Roll};
use anyhow::{Context, ensure};
use serde::Serialize;
use serde_json::{Map, Value};

use super::common::{
    Screen, Side, input_name, note, open_input, parse_duration, situation, spinner, warn,
    write_json,
};
use super::position::PositionArgs;

/// A file that begins with this many bad lines is taken to be of another kind.
const MAX_FAILURES: u64 = 10;

/// Turns of several moves often tie by the hundred.
const MAX_TURNS_SHOWN: usize = 10;

const EXAMPLES: &str = "\
Examples:
  aleator solve --mate 1 --roll 4 --fen 'kr6/pp6/8/8/8/8/8/4K3[N] w - - 0 1'
  aleator solve --mate 2 --variant diced --fen '4k3/8/8/8/4N3/8/8/4K3 w - - 0 1'
  aleator solve --mate 2 --roll 6 --tree --fen 'kbK5/pp6/1P6/8/8/8/8/R7[] w'
  aleator solve --mate 1 --variant threedice --tree --fen '4k3/8/8/8/4N3/8/8/R3K3 w'
  aleator solve problems.epd --time 10s";

/// Work out the exact chance of a mate, and every move that attains it
///
/// Mate in N is a win within 2N turns, those of both sides counted, when one side plays for just
/// that and the other against it. Draws by repetition, material and the fifty moves are ignored.
/// With three dice it is the chance of taking the king within N turns of one's own.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Problems to solve, one a line: a FEN, EPD with dm and roll, or JSON from puzzles; - for
    /// standard input. --variant, --mate and --roll apply to lines that lack their own
    #[arg(conflicts_with_all = ["fen", "moves", "game"])]
    file: Option<PathBuf>,
    /// The number of moves to mate in
    #[arg(long, value_name = "N", required_unless_present = "file")]
    mate: Option<u32>,
    /// The roll that has fallen, such as 4, 51, QP or 531 [default: before the roll]
    #[arg(long)]
    roll: Option<String>,
    /// Whose chance to find [default: the side to move]
    #[arg(long = "for", value_name = "SIDE", ignore_case = true)]
    winner: Option<Side>,
    /// Give the whole solution: each roll's defence and the reply, duals and tries
    #[arg(long)]
    tree: bool,
    /// Spend at most this long on a problem, such as 30s, and then give the longest mate solved
    #[arg(long, value_parser = parse_duration)]
    time: Option<Duration>,
    /// Print one line of JSON for each problem
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

/// What was found for a problem, whose mate is shorter than the one asked for if time ran out.
struct Answer {
    problem: Problem,
    solution: Solution,
    tree: Option<SolutionTree>,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let winner = args.winner.map(Color::from);
    if let Some(path) = &args.file {
        let (variant, roll) = (args.position.variant(), args.roll.clone());
        return solve_file(&args, path, &Stipulation { variant, roll, mate: args.mate, winner });
    }
    let (game, roll) = args.position.game_and_roll(args.roll.as_deref())?;
    let (position, mate) = (*game.position(), args.mate.context("give --mate")?);
    let mut problem = Problem::new(position, roll, mate);
    problem.winner = winner.unwrap_or(position.turn());
    Ok(print(&args, &game, mate, &answer(&args, problem)?)?)
}

/// A line that fails is reported, and makes the whole fail once the others are solved.
fn solve_file(args: &Args, path: &Path, usual: &Stipulation) -> anyhow::Result<()> {
    let (name, mut lines) = (input_name(path), EntryReader::new(open_input(path)?));
    let (mut solved, mut failed) = (0, 0);
    loop {
        let (read, place) = (lines.read(), format!("{name}: line {}", lines.number));
        let Some(line) = read.with_context(|| place.clone())? else { break };
        let answered = match Problem::read(&line, usual) {
            Ok(None) => continue,
            Ok(Some((problem, guess))) => {
                guess.into_iter().for_each(|guess| warn(format_args!("{place}: {guess}")));
                answer(args, problem).map(|answer| (problem.mate, answer))
            }
            Err(error) => Err(error.into()),
        };
        match answered {
            Ok((mate, answer)) => {
                if !args.json {
                    let gap = if solved > 0 { "\n" } else { "" };
                    writeln!(io::stdout(), "{gap}Line {}", lines.number)?;
                }
                print(args, &Game::from_position(answer.problem.position), mate, &answer)?;
                solved += 1;
            }
            Err(error) => {
                note(format_args!("error: {place}: {error:#}"));
                failed += 1;
                ensure!(failed < MAX_FAILURES || solved > 0, "{name} is not a file of problems");
            }
        }
    }
    ensure!(failed == 0, "{name}: {failed} of {} problems could not be solved", solved + failed);
    ensure!(solved > 0, "{name} has no problems");
    Ok(())
}

/// With a time, the shorter mates are solved first: they cost little, and one is then always ready.
fn answer(args: &Args, asked: Problem) -> anyhow::Result<Answer> {
    let (started, waiting) = (Instant::now(), spinner("Solving"));
    let deepens = args.time.is_some() && (1..=MAX_MATE).contains(&asked.mate);
    let mut found = None;
    for mate in if deepens { 1 } else { asked.mate }..=asked.mate {
        let mut problem = asked;
        problem.mate = mate;
        let time = args.time.map(|time| time.saturating_sub(started.elapsed()));
        let limits = Limits::default().with_time(time);
        waiting.set_message(format!("Solving mate in {mate}"));
        let solved = if args.tree {
            let tree = problem.solve_tree(&limits, |done, total| {
                waiting
                    .set_message(format!("Solving mate in {mate}: {done} of {total} first moves,"));
            })?;
            tree.map(|tree| (tree.solution.clone(), Some(tree)))
        } else {
            let Problem { position, roll, winner, .. } = &problem;
            solve_within(position, *roll, *winner, mate, &limits)?.map(|solution| (solution, None))
        };
        let Some((solution, tree)) = solved else { break };
        found = Some(Answer { problem, solution, tree });
    }
    found.context("the time ran out before even mate in 1 was solved")
}

fn print(args: &Args, game: &Game, asked: u32, answer: &Answer) -> io::Result<()> {
    let Answer { problem, solution, tree } = answer;
    let Problem { position, roll, winner, mate, .. } = *problem;
    let mut out = io::stdout().lock();
    if mate < asked {
        warn(format_args!(
            "the time ran out: this is mate in {mate}, and the chance of mate in {asked} is at least as high"
        ));
    }
    if args.json {
        return write_json(&mut out, &AnswerJson::of(answer, mate == asked));
    }
    let board = Screen::detect().board(&position, Color::White, None);
    writeln!(out, "{board}{position}\n\n{}", situation(game, roll))?;
    let (fraction, percent) = (solution.fraction(), 100.0 * solution.chance());
    let aim = match (position.rules().takes_king(), mate) {
        (true, 1) => "taking the king in 1 turn".to_owned(),
        (true, _) => format!("taking the king within {mate} turns"),
        (false, _) => format!("mate in {mate}"),
    };
    writeln!(out, "{winner}'s chance of {aim}: {fraction} ({percent:.4}%)")?;
    let heading = if winner == position.turn() { "Key" } else { "Best defence" };
    let shown = if position.variant().moves_per_turn() > 1 { MAX_TURNS_SHOWN } else { usize::MAX };
    for key in solution.keys.iter().take(shown) {
        writeln!(out, "{heading}: {}", describe(key, problem))?;
    }
    if let more @ 1.. = solution.keys.len().saturating_sub(shown) {
        writeln!(out, "And {more} more, which --json lists.")?;
    }
    tree.iter().try_for_each(|tree| write!(out, "\n{tree}"))
}

fn describe(key: &Key, Problem { position, roll, winner, .. }: &Problem) -> String {
    let (san, defender) = (position.write_turn(*roll, &key.moves), !*winner);
    let rolls =
        Vec::from_iter(key.saving_rolls.iter().map(|&roll| position.variant().write_roll(roll)));
    if rolls.is_empty() || !position.variant().has_dice() {
        san
    } else if rolls.len() == position.variant().rolls().len() {
        format!("{san} ({defender} has a chance with every roll)")
    } else {
        format!("{san} ({defender} can escape only by rolling {})", listed(rolls, "or"))
    }
}

fn saving_rolls(key: &Key) -> Vec<String> {
    key.saving_rolls.iter().map(Roll::to_string).collect()
}

#[derive(Serialize)]
struct AnswerJson<'a> {
    variant: String,
    fen: String,
    roll: Option<String>,
    mate: u32,
    finished: bool,
    winchance: f64,
    fraction: String,
    keys: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turns: Option<Vec<Vec<String>>>,
    saving_rolls: Map<String, Value>,
    nodes: u64,
    #[serde(flatten)]
    tree: Option<&'a SolutionTree>,
}

impl AnswerJson<'_> {
    fn of(Answer { problem, solution, tree }: &Answer, finished: bool) -> AnswerJson<'_> {
        let (variant, keys) = (problem.position.variant(), solution.keys.iter());
        let whole = |key: &Key| key.moves.iter().map(ToString::to_string).collect();
        AnswerJson {
            variant: variant.to_string(),
            fen: problem.position.to_string(),
            roll: problem.roll.filter(|_| variant.has_dice()).map(|roll| roll.to_string()),
            mate: problem.mate,
            finished,
            winchance: solution.chance(),
            fraction: solution.fraction(),
            keys: solution.first_moves().iter().map(ToString::to_string).collect(),
            turns: (variant.moves_per_turn() > 1).then(|| keys.clone().map(whole).collect()),
            saving_rolls: keys.map(|key| (key.mv.to_string(), saving_rolls(key).into())).collect(),
            nodes: solution.nodes,
            tree: tree.as_ref(),
        }
    }
}
