//! Adding up a rollout's games into values, gaps and margins.

use aleator_engine::Line;
use aleator_rules::Move;
use serde::{Deserialize, Serialize};

use super::game::STRATUM;
use crate::student;

/// What a rollout has found. Scores are the mover's, from 0 to 1, and margins are 95%.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rollout {
    /// The value of the position, or with a roll of the best move. Until a game has been played
    /// it is the search's estimate, with a margin of 1.
    pub expect: f64,
    /// The margin of that value.
    pub margin: f64,
    /// How many games it rests on.
    pub games: u64,
    /// With a roll, the candidates, best first.
    pub moves: Vec<RolledMove>,
    pub(super) tally: Tally,
}

/// One candidate of a [`Rollout`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RolledMove {
    /// The move, or `None` when the roll allows none.
    pub mv: Option<Move>,
    /// The whole turn, which begins with that move.
    pub moves: Vec<Move>,
    /// Its value.
    pub expect: f64,
    /// The margin of that value.
    pub margin: f64,
    /// How far it is below the best, in the games that both played with the same dice.
    pub behind: f64,
    /// The margin of that gap.
    pub behind_margin: f64,
    /// How many games it played.
    pub games: u64,
    /// Whether it was left out of later games, being clearly behind.
    pub dropped: bool,
}

impl Rollout {
    /// The candidates that may yet be as good as the best: their gaps are within their margins.
    pub fn rivals(&self) -> impl Iterator<Item = &RolledMove> {
        self.moves.iter().skip(1).filter(|rival| rival.behind <= rival.behind_margin)
    }

    /// Whether the best of the candidates is known, at 95%.
    pub fn is_established(&self) -> bool {
        self.rivals().next().is_none()
    }

    pub(super) fn is_within(&self, margin: f64) -> bool {
        let mut playing = self.moves.iter().filter(|candidate| !candidate.dropped);
        self.margin <= margin && playing.all(|c| c.margin.max(c.behind_margin) <= margin)
    }
}

/// Values are counted in these parts of a game. Whole numbers add up the same in any order.
const PARTS: f64 = 65_536.0;
/// The corrections can take a game's value past 0 or 1, but never this far.
const WIDEST: f64 = 4.0;
/// The standard deviation of a typical game's value.
const USUAL_SPREAD: f64 = 0.15;
/// How many margins behind a move is dropped. It is looked at often, so one would be too few.
const CLEARLY_BEHIND: f64 = 1.7;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Sums {
    count: u64,
    sum: i64,
    squares: u64,
}

impl Sums {
    fn add(&mut self, parts: i64) {
        self.count += 1;
        self.sum += parts;
        self.squares += parts.unsigned_abs().pow(2);
    }

    /// The mean and its margin.
    fn estimate(self) -> Option<(f64, f64)> {
        let (n, mean) = (self.count as f64, self.sum as f64 / self.count as f64);
        if self.count < 2 {
            return (self.count > 0).then_some((mean / PARTS, 1.0));
        }
        let variance = (self.squares as f64 - n * mean * mean).max(0.0) / (n - 1.0);
        // Until every first roll has had its turn, games may agree by chance.
        let least = if self.count < STRATUM { (USUAL_SPREAD * PARTS).powi(2) / n } else { 0.0 };
        let variance = variance.max(least);
        Some((mean / PARTS, (student(n - 1.0) * (variance / n).sqrt() / PARTS).min(1.0)))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Row {
    /// As [`Move::list_text`] writes it. Before the roll there is one row, with no move.
    #[serde(rename = "move")]
    mv: Option<String>,
    /// The search's value.
    guess: f64,
    #[serde(skip)]
    dropped: bool,
    values: Sums,
    /// This row's values less each row's, in the games that both played.
    gaps: Vec<Sums>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Tally(Vec<Row>);

impl Tally {
    pub fn new(guess: f64, candidates: &[Line]) -> Tally {
        let gaps = vec![Sums::default(); candidates.len().max(1)];
        let blank = Row { mv: None, guess, dropped: false, values: Sums::default(), gaps };
        let row = |line: &Line| Row {
            mv: Some(Move::list_text(&line.moves())),
            guess: line.score.expect(),
            ..blank.clone()
        };
        Tally(if candidates.is_empty() {
            vec![blank]
        } else {
            candidates.iter().map(row).collect()
        })
    }

    pub fn games(&self) -> u64 {
        self.0.iter().map(|row| row.values.count).max().unwrap_or(0)
    }

    pub fn is_dropped(&self, row: usize) -> bool {
        self.0[row].dropped
    }

    /// Takes in one game's value for each row that played it.
    pub fn add(&mut self, values: &[Option<f64>]) {
        let parts = |value: &Option<f64>| value.map(|v| (v.clamp(-WIDEST, WIDEST) * PARTS).round());
        for (row, own) in self.0.iter_mut().zip(values.iter().map(parts)) {
            let Some(own) = own else { continue };
            row.values.add(own as i64);
            for (gap, other) in row.gaps.iter_mut().zip(values.iter().map(parts)) {
                other.into_iter().for_each(|other| gap.add((own - other) as i64));
            }
        }
    }

    /// The rows, best first, each with its gap to the best and that gap's margin.
    fn ranking(&self) -> Vec<(usize, f64, f64)> {
        let mean = |row: &Row| row.values.estimate().map_or(row.guess, |found| found.0);
        let playing = self.0.iter().rev().filter(|row| !row.dropped);
        let Some(best) = playing.max_by(|a, b| mean(a).total_cmp(&mean(b))) else { return vec![] };
        let mut ranking = Vec::new();
        for (index, (row, gap)) in self.0.iter().zip(&best.gaps).enumerate() {
            let (behind, margin) = gap.estimate().unwrap_or((best.guess - row.guess, 1.0));
            match std::ptr::eq(row, best) {
                true => ranking.insert(0, (index, 0.0, 0.0)),
                false => ranking.push((index, behind.max(0.0), margin)),
            }
        }
        ranking.sort_by(|a, b| a.1.total_cmp(&b.1));
        ranking
    }

    /// The runner-up always stays, since its gap is what was asked for.
    pub fn drop_stragglers(&mut self) {
        let mut playing = self.ranking();
        playing.retain(|entry| !self.0[entry.0].dropped);
        for (index, behind, margin) in playing.into_iter().skip(2) {
            self.0[index].dropped = behind > CLEARLY_BEHIND * margin;
        }
    }

    pub fn rollout(&self) -> Rollout {
        let estimate = |row: &Row| row.values.estimate().unwrap_or((row.guess, 1.0));
        let ranking = self.ranking();
        let (expect, margin) = estimate(&self.0[ranking[0].0]);
        let candidate = |(index, behind, behind_margin): (usize, f64, f64)| {
            let row = &self.0[index];
            let moves: Vec<Move> = row.mv.as_ref()?.split(' ').flat_map(str::parse).collect();
            Some(RolledMove {
                mv: moves.first().copied(),
                moves,
                expect: (expect - behind).clamp(0.0, 1.0),
                margin: if row.dropped { margin.hypot(behind_margin) } else { estimate(row).1 },
                behind,
                behind_margin,
                games: row.values.count,
                dropped: row.dropped,
            })
        };
        let moves = ranking.into_iter().filter_map(candidate).collect();
        let (expect, tally) = (expect.clamp(0.0, 1.0), self.clone());
        Rollout { expect, margin, games: self.games(), moves, tally }
    }

    /// The rows' moves, if the tally is one that a shard could have written.
    pub fn moves_if_sound(&self) -> Option<Vec<Option<&str>>> {
        let games = self.games();
        let sound = |row: &Row| {
            row.gaps.len() == self.0.len()
                && row.gaps.iter().chain([&row.values]).all(|sums| sums.count == games)
                && (0.0..=1.0).contains(&row.guess)
        };
        let moves = self.0.iter().map(|row| row.mv.as_deref());
        (!self.0.is_empty() && self.0.iter().all(sound)).then(|| moves.collect())
    }

    /// Adds the games of another tally of the same moves. `None` if a sum overflows.
    pub fn merge(&mut self, other: &Tally) -> Option<()> {
        for (row, other) in self.0.iter_mut().zip(&other.0) {
            let others = other.gaps.iter().chain([&other.values]);
            for (sums, other) in row.gaps.iter_mut().chain([&mut row.values]).zip(others) {
                sums.count = sums.count.checked_add(other.count)?;
                sums.sum = sums.sum.checked_add(other.sum)?;
                sums.squares = sums.squares.checked_add(other.squares)?;
            }
        }
        Some(())
    }
}
