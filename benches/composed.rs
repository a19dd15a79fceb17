//! Whether the engine's figures for composed positions are what it scores from them:
//! `cargo bench --bench composed -- [POSITIONS [MARGIN [GAME…]]]`, by default `40 0.015`.
//!
//! Each seeded position gets a search, a rollout and games of the engine against itself, with no table
//! of four men. The last two go on to `MARGIN`.

use aleator::{
    Dice, Engine, Game, Limits, Piece, Position, RolloutOptions, Square, Tablebases, Variant,
    rollout,
};
use aleator_analysis::{LuckJudge, Sample, upset};
use aleator_engine::search::turn_cost;
use aleator_rules::scattered;

const SEED: u64 = 2301;
/// About what `analyse` visits in a quarter of a second.
const NODES: u64 = 1_000_000;
const SELF_PLAY_DEPTH: u32 = 3;
/// A rollout with a wider margin has given its games up. Self-play from there would take days.
const ENDLESS_MARGIN: f64 = 0.15;
const PAIRS: [(&str, usize, usize); 3] =
    [("search and rollout", 0, 1), ("search and self-play", 0, 2), ("rollout and self-play", 1, 2)];

/// A score and its margin.
type Figure = (f64, f64);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args().skip(1).filter(|arg| !arg.starts_with('-'));
    let count: u64 = args.next().map_or(Ok(40), |count| count.parse())?;
    let margin: f64 = args.next().map_or(Ok(0.015), |margin| margin.parse())?;
    let mut variants = args.map(|name| name.parse()).collect::<Result<Vec<Variant>, _>>()?;
    if variants.is_empty() {
        variants = vec![Variant::Diced, Variant::SixSpells, Variant::ThreeDice];
    }
    for variant in variants {
        let mut excesses = [(); PAIRS.len()].map(|()| Vec::new());
        for number in 0..count {
            let mut dice = Dice::with_stream(SEED, number);
            let game = composed(variant, number, &mut dice);
            let Some(figures) = figures(&game, margin, &mut dice)? else {
                println!("{variant}  left out, since its games do not end  {}", game.position());
                continue;
            };
            let [search, rolled, played] = figures
                .map(|(score, margin)| format!("{:5.1} ± {:.1}", 100.0 * score, 100.0 * margin));
            println!("{variant}  {search}  {rolled}  {played}  {}", game.position());
            for ((_, first, second), excesses) in PAIRS.into_iter().zip(&mut excesses) {
                let (first, second) = (figures[first], figures[second]);
                let excess = (first.0 - second.0).abs() - first.1.hypot(second.1);
                excesses.push(100.0 * excess.max(0.0));
            }
        }
        for ((pair, ..), excesses) in PAIRS.into_iter().zip(excesses) {
            let mean = excesses.iter().sum::<f64>() / excesses.len() as f64;
            let most = excesses.into_iter().fold(0.0, f64::max);
            println!(
                "{variant}: beyond their margins {pair} differ by {mean:.2}, and at most {most:.1}"
            );
        }
    }
    Ok(())
}

/// One in five is an odds game. The others have three to twelve men, at any clock.
fn composed(variant: Variant, number: u64, dice: &mut Dice) -> Game {
    loop {
        let mut position = Position::start(variant);
        if number % 5 == 4 {
            let (board, side) = (position.board_mut(), dice.color());
            let square = Square::at([0, 1, 2, 3][dice.below(4)], side.pick(0, 7));
            board.toggle(side, board.occupant(square), square);
            board.settle(board.turn(), board.castling(), None);
        } else {
            position = scattered(variant, 1 + dice.below(10), &Piece::RESERVE, dice);
            position.board_mut().halfmove_clock = dice.below(100) as u16;
        }
        let game = Game::from_position(position);
        if game.outcome().is_none() {
            return game;
        }
    }
}

fn figures(
    game: &Game,
    margin: f64,
    dice: &mut Dice,
) -> Result<Option<[Figure; 3]>, aleator::Error> {
    let mut engine = Engine::new();
    engine.set_tablebases(Tablebases::built_in());
    engine.set_hash(8)?;
    let search = engine.search(game, None, &Limits::default().with_nodes(NODES), |_| {})?;
    let mut options = RolloutOptions::default();
    options.margin = Some(margin);
    let rolled = rollout(&engine, game, None, &options, |_| {})?;
    if rolled.margin > ENDLESS_MARGIN {
        return Ok(None);
    }
    let played = self_play(&mut engine, game, margin, dice)?;
    Ok(Some([(search.score.expect(), 0.0), (rolled.expect, rolled.margin), played]))
}

/// The mover's results less the luck of the dice, which leaves their mean alone.
fn self_play(
    engine: &mut Engine,
    start: &Game,
    margin: f64,
    dice: &mut Dice,
) -> Result<Figure, aleator::Error> {
    let (variant, side) = (start.variant(), start.position().turn());
    let limits = Limits::default().with_depth(SELF_PLAY_DEPTH.div_ceil(turn_cost(variant)));
    let (judge, mut scores) = (LuckJudge::new(variant), Sample::default());
    loop {
        let (mut game, mut luck) = (start.clone(), 0.0);
        while game.outcome().is_none() {
            let roll = dice.roll(variant);
            let own = judge.luck(&game, roll);
            luck += if game.position().turn() == side { own } else { -own };
            let best = engine.search(&game, Some(roll), &limits, |_| {})?.lines[0].moves();
            game.play_moves(roll, &best)?;
        }
        scores.add(game.outcome().map_or(0.5, |outcome| outcome.points(side)) - luck, 1.0);
        let found = scores.margin(upset(scores.mean()) / scores.groups).unwrap_or(1.0);
        if scores.groups >= 50.0 && found <= margin {
            return Ok((scores.mean(), found));
        }
    }
}
