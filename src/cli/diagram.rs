//! `aleator diagram`

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use aleator_base::{ErrorKind, files, quoted};
use aleator_record::diagram::{Arrow, ArrowColor, Diagram};
use aleator_record::variant_of_roll;
use aleator_rules::{Position, Square, Variant};
use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{ValueEnum, value_parser};

use super::common::{Side, warn};
use super::position::PositionArgs;

const EXAMPLES: &str = "\
Examples:
  aleator diagram --variant diced --roll QP --arrow e4 --out first.png
  aleator diagram --variant threedice --roll QBP --arrow 'e4 Bc4 Qh5' --out turn.svg
  aleator diagram --game game.pgn --at 19... --side black --out move-19.svg
  aleator diagram --fen 'kbK5/pp6/1P6/8/8/8/8/R7[] w' --roll 6 --arrow 'Ra6 @a8:red' > morphy.svg";

const PNG_WIDTH: u32 = 880;

/// Draw a position as SVG or PNG, with its dice, reserves and arrows
///
/// A FEN may hold any board, legal or not. A game's own arrows and rings are drawn too.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The roll to show, such as 4, 51, QP or 531
    #[arg(long)]
    roll: Option<String>,
    /// The file to write, which may replace only an earlier diagram [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The format to write [default: as the name of --out ends, or else svg]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Format>,
    /// Moves, pairs of squares such as a1h8, or squares to ring such as @e4. Each may end in :blue,
    /// :red, :green or :yellow
    #[arg(long = "arrow", visible_alias = "arrows", value_name = "MARKS")]
    arrows: Vec<String>,
    /// The side that sits nearest
    #[arg(long, value_name = "SIDE", default_value = "white", ignore_case = true)]
    side: Side,
    /// Leave out the letters and numbers of the files and ranks
    #[arg(long)]
    no_coordinates: bool,
    /// The picture's width [default: 440 for SVG, 880 for PNG]
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u32)
        .range(i64::from(*Diagram::WIDTHS.start())..=i64::from(*Diagram::WIDTHS.end())))]
    width: Option<u32>,
    #[command(flatten)]
    position: PositionArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Svg,
    Png,
}

impl Format {
    fn of(path: &Path) -> Result<Format> {
        let Some(ending) = path.extension() else { return Ok(Format::Svg) };
        Format::from_str(&ending.to_string_lossy(), true).map_err(|_| {
            anyhow!("{} ends in neither .svg nor .png: rename it, or give --to", path.display())
        })
    }
}

/// A move may go on with the turn that the earlier ones began, which has `reached` so far. That is
/// `None` on a board that is no legal position.
fn read_arrow(diagram: &Diagram, reached: Option<&mut Position>, text: &str) -> Result<Arrow> {
    let (mark, color) = text.split_once(':').unwrap_or((text, "blue"));
    let color = match color.to_lowercase().as_str() {
        "blue" => ArrowColor::Blue,
        "red" => ArrowColor::Red,
        "green" => ArrowColor::Green,
        "yellow" => ArrowColor::Yellow,
        _ => bail!("{} is not a colour: use blue, red, green or yellow", quoted(color)),
    };
    let square = |name: &str| name.parse::<Square>().ok();
    if let Some(ringed) = mark.strip_prefix('@').and_then(square) {
        return Ok(Arrow::new(ringed, ringed, color));
    }
    let pair = mark.split_once('-').or(mark.split_at_checked(2));
    if let Some((from, to)) = pair.and_then(|(from, to)| square(from).zip(square(to))) {
        return Ok(Arrow::new(from, to, color));
    }
    let reached =
        reached.context("this board is no legal position, so write both squares, as in d4h8")?;
    // A writer may well point at a move that this roll does not allow.
    let read = |position: &Position, roll| position.read_move(roll, mark);
    let Diagram { position, roll, .. } = diagram;
    let sequel = reached.dice_left().and_then(|left| read(reached, Some(left)).ok());
    let mv = match (sequel, read(position, *roll)) {
        (Some(mv), _) => {
            *reached = reached.after_move(None, mv, false);
            mv
        }
        (None, Ok(mv)) => {
            *reached = position.after_move(*roll, mv, false);
            mv
        }
        (None, Err(_)) => read(position, None)?,
    };
    Ok(Arrow::of_move(mv, color))
}

impl Args {
    /// The picture of any board, and whether that is a legal position.
    fn of_fen(&self, fen: &str) -> Result<(Diagram, bool)> {
        let shown =
            || Position::variant_of_fen(fen).or_else(|| variant_of_roll(self.roll.as_deref()?));
        let variant = self.position.variant().or_else(shown).unwrap_or(Variant::ORTHODOX);
        let read = Position::read_fen(variant, fen).or_else(|error| {
            let with_turn = Position::read_fen(variant, &format!("{fen} w"));
            with_turn
                .map_err(|other| if other.kind() == ErrorKind::Position { other } else { error })
        });
        let (position, is_legal) = match read {
            Err(error) if error.kind() == ErrorKind::Position => {
                (Position::sketch(variant, fen)?, false)
            }
            Err(error) => return Err(error.into()),
            Ok((position, guess)) => {
                guess.into_iter().for_each(warn);
                (position, true)
            }
        };
        let mut diagram = Diagram::new(position);
        let roll = self.roll.as_deref().map(|roll| position.parse_roll(roll));
        diagram.roll = roll.transpose().context("--roll")?.or(position.fixed_roll());
        Ok((diagram, is_legal))
    }

    /// The picture of a game, with its last move and the marks of its comment there.
    fn of_game(&self) -> Result<(Diagram, bool)> {
        let (record, roll) = self.position.rolled_record(self.roll.as_deref())?;
        let (mut diagram, steps) = (Diagram::new(*record.game.position()), record.game.steps());
        diagram.roll = roll;
        diagram.last_move = steps.iter().rev().find_map(|step| step.mv);
        let said = record.annotations.get(&steps.len());
        diagram.arrows = said.map_or(Vec::new(), |said| Arrow::in_comment(&said.comment));
        Ok((diagram, true))
    }

    fn diagram(&self) -> Result<Diagram> {
        let (mut diagram, is_legal) =
            self.position.lone_fen().map_or_else(|| self.of_game(), |fen| self.of_fen(fen))?;
        diagram.bottom = self.side.into();
        diagram.coordinates = !self.no_coordinates;
        let mut reached = is_legal.then_some(diagram.position);
        let marks = self.arrows.iter().flat_map(|marks| marks.split([' ', ',']));
        for mark in marks.filter(|mark| !mark.is_empty()) {
            let arrow = read_arrow(&diagram, reached.as_mut(), mark);
            diagram.arrows.push(arrow.with_context(|| format!("--arrow {}", quoted(mark)))?);
        }
        Ok(diagram)
    }
}

pub(super) fn run(args: Args) -> Result<()> {
    let out = args.out.as_deref().filter(|&path| path != Path::new("-"));
    let format = args.to.map_or_else(|| out.map_or(Ok(Format::Svg), Format::of), Ok)?;
    let diagram = args.diagram()?;
    let picture = match (format, args.width) {
        (Format::Png, width) => diagram.to_png(width.unwrap_or(PNG_WIDTH))?,
        (Format::Svg, Some(width)) => diagram.to_svg_of_width(width).into_bytes(),
        (Format::Svg, None) => diagram.to_svg().into_bytes(),
    };
    let Some(path) = out else {
        let is_garbage = format == Format::Png && io::stdout().is_terminal();
        ensure!(!is_garbage, "a PNG cannot be shown in the terminal: give --out FILE");
        let mut stdout = io::stdout();
        return Ok(stdout.write_all(&picture).and_then(|()| stdout.flush())?);
    };
    // Any input is a record, and so is refused here too.
    files::write(path, &picture, Diagram::begins)
}
