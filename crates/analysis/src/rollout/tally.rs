//! Adding up a rollout's games into values, gaps and margins.

use aleator_engine::Line;
use aleator_rules::{Game, Move};
use serde::{Deserialize, Serialize};

use super::game::{Played, STRATUM};
use crate::{Sample, student, upset};

/// What a rollout has found. Scores are the mover's, from 0 to 1, and margins are 95%.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rollout {
    /// The value of the position, or with a roll of the best move. Until a game has been played
    /// it is the search's estimate, with a margin of 1.
    pub expect: f64,
    /// The margin of that value: for the dice, for any turns that were not played, and in an ending for
    /// what stronger play might change. It is 0 only if the value is exact.
    pub margin: f64,
    /// How many games it rests on.
    pub games: u64,
    /// With a roll, the candidates, best first.
    pub moves: Vec<RolledMove>,
    /// How many turns deep every turn of its games was searched, at the least.
    pub depth: u32,
    pub(super) tally: Tally,
    /// The endgame tables that its games could end in.
    pub(super) tables: Vec<String>,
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

    /// Of the values and gaps that are still played for.
    pub(super) fn widest_margin(&self) -> f64 {
        let playing = self.moves.iter().filter(|candidate| !candidate.dropped);
        playing.fold(self.margin, |widest, c| widest.max(c.margin).max(c.behind_margin))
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

    fn sample(self) -> Sample {
        let (count, total) = (self.count as f64, self.sum as f64 / PARTS);
        let total_squared = self.squares as f64 / (PARTS * PARTS);
        Sample {
            groups: count,
            total,
            weight: count,
            total_squared,
            weight_squared: count,
            product: total,
        }
    }

    /// The mean, and its margin for the dice if one rare game can be so much of an `upset`. With none,
    /// every game is known to be alike.
    fn estimate(self, upset: Option<f64>) -> Option<(f64, f64)> {
        let (sample, games) = (self.sample(), self.count as f64);
        // Games may agree by chance, above all until every first roll has had its turn.
        let least = if self.count < STRATUM { USUAL_SPREAD } else { 0.0 };
        let least = (student(games - 1.0) * least).max(1.0) / games;
        let margin =
            |upset| sample.margin(upset / games).map_or(1.0, |m| m.clamp(least.min(1.0), 1.0));
        (self.count > 0).then(|| (sample.mean(), upset.map_or(0.0, margin)))
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Row {
    /// As [`Move::list_text`] writes it. Before the roll there is one row, with no move.
    #[serde(rename = "move")]
    mv: Option<String>,
    /// The search's value.
    guess: f64,
    /// Whether that is from a table, or the game is over, so that the dice have nothing to add.
    #[serde(default)]
    settled: bool,
    #[serde(skip)]
    dropped: bool,
    values: Sums,
    /// This row's values less each row's, in the games that both played.
    gaps: Vec<Sums>,
    #[serde(default)]
    doubts: Sums,
    /// What the games gained on those with weaker play. Only the first row has any.
    #[serde(default)]
    gains: Sums,
    /// The least allowance for any gap. Only the first row has any.
    #[serde(default)]
    gap_doubts: Sums,
}

impl Row {
    /// With the luck out, a few games carry most of the spread even at an even score.
    fn upset(&self) -> Option<f64> {
        (!self.settled).then(|| upset(self.values.sample().mean()).max(USUAL_SPREAD))
    }

    fn estimate(&self) -> (f64, f64) {
        self.values.estimate(self.upset()).unwrap_or((self.guess, 1.0))
    }

    fn doubt(&self) -> f64 {
        self.doubts.sample().mean()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Tally(Vec<Row>);

impl Tally {
    /// `whole` is the search's value before the roll, and whether that is settled. Each candidate comes with
    /// the game that it leads to.
    pub fn new(whole: (f64, bool), candidates: &[Line], starts: &[Game]) -> Tally {
        let gaps = vec![Sums::default(); candidates.len().max(1)];
        let blank = Row { guess: whole.0, settled: whole.1, gaps, ..Row::default() };
        let row = |(line, start): (&Line, &Game)| Row {
            mv: Some(Move::list_text(&line.moves())),
            guess: line.score.expect(),
            settled: line.from_tables || start.outcome().is_some(),
            ..blank.clone()
        };
        Tally(if candidates.is_empty() {
            vec![blank]
        } else {
            candidates.iter().zip(starts).map(row).collect()
        })
    }

    pub fn is_settled(&self) -> bool {
        self.0.iter().all(|row| row.settled)
    }

    pub fn games(&self) -> u64 {
        self.0.iter().map(|row| row.values.count).max().unwrap_or(0)
    }

    pub fn is_dropped(&self, row: usize) -> bool {
        self.0[row].dropped
    }

    pub fn add(&mut self, Played { values, gain, gap_doubt }: &Played) {
        let parts = |value: f64| (value.clamp(-WIDEST, WIDEST) * PARTS).round() as i64;
        gain.iter().for_each(|&gain| self.0[0].gains.add(parts(gain)));
        self.0[0].gap_doubts.add(parts(*gap_doubt));
        for (row, own) in self.0.iter_mut().zip(values) {
            let Some(own) = own else { continue };
            row.values.add(parts(own.value));
            row.doubts.add(parts(own.doubt));
            for (gap, other) in row.gaps.iter_mut().zip(values) {
                other.iter().for_each(|other| gap.add(parts(own.value) - parts(other.value)));
            }
        }
    }

    /// What stronger play might change in an ending, less so many `margins` of that figure.
    ///
    /// If each step up in strength does half as much as the one before, all further steps do as much as
    /// the last. But a plan may be beyond both of those depths, and then the games waste a lead that the
    /// search had seen.
    pub fn change_by_strength(&self, margins: f64) -> f64 {
        let (first, gains) = (&self.0[0], self.0[0].gains.sample());
        let Some(noise) = gains.margin(0.0) else { return 0.0 };
        let (value, margin) = first.estimate();
        let wasted = (first.guess - value) * (first.guess - 0.5).signum();
        (gains.mean().abs() - margins * noise).max(wasted - margins * margin).max(0.0)
    }

    /// The widest allowance for what was not played out, among the rows that are still played for.
    pub fn doubt(&self) -> f64 {
        self.0.iter().filter(|row| !row.dropped).map(Row::doubt).fold(0.0, f64::max)
    }

    /// The widest margin for the dice alone, among the values and gaps that are still played for.
    pub fn noise(&self) -> f64 {
        let playing = self.ranking().into_iter().filter(|entry| !self.0[entry.0].dropped);
        playing.map(|(row, _, margin)| self.0[row].estimate().1.max(margin)).fold(0.0, f64::max)
    }

    /// The rows, best first, each with its gap to the best and that gap's margin for the dice.
    fn ranking(&self) -> Vec<(usize, f64, f64)> {
        let mean = |row: &Row| row.estimate().0;
        let playing = self.0.iter().rev().filter(|row| !row.dropped);
        let Some(best) = playing.max_by(|a, b| mean(a).total_cmp(&mean(b))) else { return vec![] };
        let mut ranking = Vec::new();
        for (index, (row, gap)) in self.0.iter().zip(&best.gaps).enumerate() {
            let upset = best.upset().into_iter().chain(row.upset()).reduce(f64::max);
            let (behind, margin) = gap.estimate(upset).unwrap_or((best.guess - row.guess, 1.0));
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

    /// `depth` is that of the games' least search.
    pub fn rollout(&self, depth: u32) -> Rollout {
        let (ranking, weakness) = (self.ranking(), self.change_by_strength(0.5));
        let best = &self.0[ranking[0].0];
        let margin_of = |row: &Row| {
            let weakness = if row.settled { 0.0 } else { weakness };
            (row.estimate().1.hypot(row.doubt()) + weakness).min(1.0)
        };
        let (expect, margin) = (best.estimate().0, margin_of(best));
        let candidate = |(index, behind, behind_margin): (usize, f64, f64)| {
            let row = &self.0[index];
            let doubt = row.doubt().max(best.doubt()).max(self.0[0].gap_doubts.sample().mean());
            let doubt = if index == ranking[0].0 { 0.0 } else { doubt };
            let behind_margin = behind_margin.hypot(doubt).min(1.0);
            let moves: Vec<Move> = row.mv.as_ref()?.split(' ').flat_map(str::parse).collect();
            Some(RolledMove {
                mv: moves.first().copied(),
                moves,
                expect: (expect - behind).clamp(0.0, 1.0),
                margin: if row.dropped { margin.hypot(behind_margin) } else { margin_of(row) },
                behind,
                behind_margin,
                games: row.values.count,
                dropped: row.dropped,
            })
        };
        let moves = ranking.iter().copied().filter_map(candidate).collect();
        let (expect, tally) = (expect.clamp(0.0, 1.0), self.clone());
        Rollout { expect, margin, games: self.games(), moves, depth, tally, tables: Vec::new() }
    }

    /// The rows' moves, if the tally is one that a shard could have written.
    pub fn moves_if_sound(&self) -> Option<Vec<Option<&str>>> {
        let games = self.games();
        let sound = |row: &Row| {
            row.gaps.len() == self.0.len()
                && row.gaps.iter().chain([&row.values]).all(|sums| sums.count == games)
                && [row.doubts, row.gains, row.gap_doubts].iter().all(|sums| sums.count <= games)
                && row.doubts.sum.min(row.gap_doubts.sum) >= 0
                && (0.0..=1.0).contains(&row.guess)
        };
        let moves = self.0.iter().map(|row| row.mv.as_deref());
        (!self.0.is_empty() && self.0.iter().all(sound)).then(|| moves.collect())
    }

    /// Whether the searches before the games gave the same values, as they do with the same knowledge.
    pub fn began_like(&self, other: &Tally) -> bool {
        self.0.iter().zip(&other.0).all(|(own, other)| (own.guess - other.guess).abs() < 1e-9)
    }

    /// Adds the games of another tally of the same moves. `None` if a sum overflows.
    pub fn merge(&mut self, other: &Tally) -> Option<()> {
        for (row, other) in self.0.iter_mut().zip(&other.0) {
            let others = [&other.values, &other.doubts, &other.gains, &other.gap_doubts];
            let others = other.gaps.iter().chain(others);
            let own = [&mut row.values, &mut row.doubts, &mut row.gains, &mut row.gap_doubts];
            for (sums, other) in row.gaps.iter_mut().chain(own).zip(others) {
                sums.count = sums.count.checked_add(other.count)?;
                sums.sum = sums.sum.checked_add(other.sum)?;
                sums.squares = sums.squares.checked_add(other.squares)?;
            }
        }
        Some(())
    }
}
