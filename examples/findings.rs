//! Plays the engine against itself, and reports how honest its expectations are and what it takes
//! the pieces to be worth: `cargo run --release --example findings -- diced 5000`.

use std::error::Error;

use aleator::{Analysis, Color, Dice, Engine, Game, Limits, Piece, Position, Token, Variant};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const DEPTH: u32 = 2;
const PIECES: [(Piece, char); 5] = [
    (Piece::Pawn, 'P'),
    (Piece::Knight, 'N'),
    (Piece::Bishop, 'B'),
    (Piece::Rook, 'R'),
    (Piece::Queen, 'Q'),
];

#[derive(Clone, Copy, Default)]
struct Mean {
    sum: f64,
    squares: f64,
    count: u32,
}

impl Mean {
    fn add(&mut self, value: f64) {
        self.sum += value;
        self.squares += value * value;
        self.count += 1;
    }

    fn percent(self) -> f64 {
        100.0 * self.sum / f64::from(self.count)
    }

    /// The 95% margin of [`Mean::percent`], if the values are independent.
    fn margin(self) -> f64 {
        let count = f64::from(self.count);
        196.0 * (self.squares - self.sum * self.sum / count).sqrt() / count
    }
}

#[derive(Default)]
struct Findings {
    /// For each tenth of the scale: what was expected, and what followed with the luck taken out.
    bins: [(Mean, Mean); 10],
    /// What it costs to have each piece captured.
    worth: [Mean; 5],
}

fn before_the_roll(engine: &mut Engine, game: &Game) -> Result<Analysis> {
    let mut limits = Limits::default();
    limits.depth = Some(DEPTH);
    Ok(engine.search(game, None, &limits, |_| {})?)
}

fn for_white(mover: Color, score: f64) -> f64 {
    if mover == Color::White { score } else { 1.0 - score }
}

impl Findings {
    fn play(&mut self, engine: &mut Engine, variant: Variant, seed: u64) -> Result<()> {
        let (mut game, mut dice) = (Game::new(variant), Dice::new(seed));
        // For each roll: the mover, what it then expected, and White's luck up to that point.
        let (mut turns, mut luck) = (Vec::new(), 0.0);
        engine.new_game();
        while game.outcome().is_none() {
            let (analysis, roll) = (before_the_roll(engine, &game)?, dice.roll(variant));
            let line = analysis.lines.iter().find(|line| line.roll == roll).ok_or("no line")?;
            let (mover, average) = (game.position().turn(), analysis.score.expect());
            // One level position from each game, at a point that varies from game to game.
            if turns.len() as u64 == 10 + seed % 40 && (0.3..0.7).contains(&average) {
                self.weigh(engine, game.position(), for_white(mover, average), seed)?;
            }
            luck += for_white(mover, line.score.expect()) - for_white(mover, average);
            turns.push((mover, line.score.expect(), luck));
            game.play(Token { roll, mv: line.mv })?;
        }
        let winner = game.outcome().and_then(|outcome| outcome.winner);
        let result = winner.map_or(0.5, |winner| for_white(winner, 1.0));
        for (mover, expected, luck_so_far) in turns {
            let bin = &mut self.bins[((expected * 10.0) as usize).min(9)];
            bin.0.add(expected);
            bin.1.add(for_white(mover, result - (luck - luck_so_far)));
        }
        Ok(())
    }

    /// Takes off one of White's pieces of each kind, into the reserve if the game has one.
    fn weigh(
        &mut self,
        engine: &mut Engine,
        position: &Position,
        whole: f64,
        seed: u64,
    ) -> Result<()> {
        let fen = position.to_string();
        let (board, rest) = fen.split_at(fen.find(['[', ' ']).ok_or("no board")?);
        for ((_, letter), worth) in PIECES.into_iter().zip(&mut self.worth) {
            let places: Vec<usize> = board.match_indices(letter).map(|found| found.0).collect();
            let Some(&place) = places.get(seed as usize / 40 % places.len().max(1)) else {
                continue;
            };
            let rest = rest.replace('[', &format!("[{letter}"));
            let without = format!("{}1{}{rest}", &board[..place], &board[place + 1..]);
            // Taking a piece away can uncover a check on the side that is not to move, or a mate.
            if let Ok(position) = Position::from_fen(position.variant(), &without)
                && let Ok(analysis) = before_the_roll(engine, &Game::from_position(position))
            {
                worth.add(whole - for_white(position.turn(), analysis.score.expect()));
            }
        }
        Ok(())
    }

    fn print(&self) {
        println!("Rolls  Expected  Outcome");
        for (expected, outcome) in self.bins {
            println!(
                "{:>6} {:>7.1}% {:>7.1}%",
                expected.count,
                expected.percent(),
                outcome.percent()
            );
        }
        println!("\nPoints of expected score lost with a piece");
        for ((piece, _), worth) in PIECES.into_iter().zip(self.worth) {
            let (mean, margin, count) = (worth.percent(), worth.margin(), worth.count);
            println!("{piece:<7}{mean:>5.1} ± {margin:.1} ({count} positions)");
        }
    }
}

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [variant, games] = &args[..] else { return Err("usage: findings VARIANT GAMES".into()) };
    let (mut engine, mut findings) = (Engine::new(), Findings::default());
    for seed in 0..games.parse()? {
        findings.play(&mut engine, variant.parse()?, seed)?;
    }
    findings.print();
    Ok(())
}
