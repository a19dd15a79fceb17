//! Each player's record over many reviewed games.

mod estimate;
mod fairness;
mod mistakes;
mod strength;
mod text;

use std::collections::{BTreeMap, HashMap};

use aleator_base::quoted;
use aleator_engine::Limits;
use aleator_record::{Date, player_key};
use aleator_rules::{Color, Variant};
use serde::Serialize;

use self::estimate::Estimate;
use self::fairness::DiceLog;
pub use self::mistakes::{MistakeKind, MistakeTotal};
pub use self::strength::Grade;
use super::review::Review;
use crate::Sample;

/// The fewest games, with decisions in them, that have a trend.
const GAMES_FOR_TREND: usize = 4;

/// Adds up reviews, player by player. Players are known by the names in the records' tags, in
/// which letter case and stray spaces do not matter.
///
/// ```
/// # mod aleator { pub use {aleator_analysis::review::*, aleator_analysis::stats::*, aleator_engine::*, aleator_record::*}; }
/// use aleator::{Engine, Record, Review, Statistics};
///
/// let record: Record = "[White \"Ann\"] 1.(QP)e4 (QP)f5 2.(NP)a3 (KP)g5".parse()?;
/// let review = Review::new(&record, &mut Engine::new(), &Statistics::limits(), |_, _| {})?;
/// let mut statistics = Statistics::default();
/// statistics.add(&review.expect("not stopped"));
/// let ann = &statistics.players()[0];
/// assert_eq!((ann.player.as_str(), ann.decisions, ann.rolls), ("Ann", 2, 2));
/// println!("{ann}");
/// # Ok::<(), aleator_base::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Statistics {
    logs: Vec<PlayerLog>,
    by_name: HashMap<String, usize>,
}

/// One player's record. Losses and luck are in expected score, and margins are 95%. It displays as
/// a few lines of text.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlayerStats {
    /// The name, or the colour where a record has none.
    pub player: String,
    /// The games played. One against oneself counts twice.
    pub games: usize,
    /// The turns with a choice of moves.
    pub decisions: usize,
    /// What a decision cost on average.
    pub loss_per_decision: f64,
    /// Its margin. There is none under two decisions.
    pub margin: Option<f64>,
    /// That cost in a word. There is none without a decision.
    pub grade: Option<Grade>,
    /// The cost of a decision in an even position, which depends less on the opponent.
    pub weighted_loss: f64,
    /// The engine's level with that cost, in the games whose levels have been measured.
    pub level: Option<f64>,
    /// The lowest and highest level within the margin.
    pub level_range: Option<[f64; 2]>,
    /// The earlier games against the later.
    pub trend: Option<Trend>,
    /// Each game in turn: by date, while one with no date stays where it was added.
    pub history: Vec<GameStats>,
    /// The moves that a review marks, by kind, the costliest first.
    pub mistakes: Vec<MistakeTotal>,
    /// The luck of all the player's own rolls.
    pub luck: f64,
    /// How far from zero fair dice might have taken it.
    pub luck_margin: f64,
    /// How many rolls are known.
    pub rolls: usize,
    /// The chance that fair dice would look at least as loaded as these.
    pub dice_p: Option<f64>,
}

/// The cost per decision in each half of a player's games.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Trend {
    /// In the first half.
    pub earlier: f64,
    /// In the second.
    pub later: f64,
    /// The margin of their difference.
    pub margin: f64,
}

/// A player's part in one game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GameStats {
    /// The record's date as it is written there, if it can be read.
    pub date: Option<String>,
    /// The turns with a choice of moves.
    pub decisions: usize,
    /// What they cost in all.
    pub loss: f64,
    /// The luck of the player's rolls.
    pub luck: f64,
}

#[derive(Debug, Default)]
struct PlayerLog {
    name: String,
    games: Vec<GameLog>,
    mistakes: BTreeMap<MistakeKind, MistakeTotal>,
    dice: DiceLog,
}

#[derive(Debug)]
struct GameLog {
    variant: Variant,
    /// As it is written.
    date: Option<String>,
    luck: f64,
    /// Losses over decisions.
    plain: Sample,
    /// Losses over what was at stake.
    weighted: Sample,
}

impl Statistics {
    /// The limits of the reviews by which the levels were measured. With others, a level is rough.
    pub fn limits() -> Limits {
        Limits::default().with_depth(3).with_nodes(30_000)
    }

    /// Adds a game to the record of each of its players.
    pub fn add(&mut self, review: &Review) {
        for side in Color::ALL {
            let name = review.record.player(side).to_owned();
            let index = *self.by_name.entry(player_key(&name)).or_insert(self.logs.len());
            if index == self.logs.len() {
                self.logs.push(PlayerLog { name, ..PlayerLog::default() });
            }
            self.logs[index].add(review, side);
        }
    }

    /// Each player's record, in the order in which they first appeared.
    pub fn players(&self) -> Vec<PlayerStats> {
        self.logs.iter().map(PlayerLog::stats).collect()
    }

    /// Names a date that cannot be read, if there is one, since its game may be out of order.
    #[doc(hidden)]
    pub fn date_warning(&self) -> Option<String> {
        let mut games = self.logs.iter().flat_map(PlayerLog::by_date);
        let has_year = |text: &&str| !text.starts_with('?');
        let text = games.find_map(|(game, date)| {
            date.is_none().then_some(game.date.as_deref().filter(has_year)?)
        })?;
        Some(format!(
            "the date {} is not one clear day, so such games are taken in the order given; write \
             the year first, as in 2026.03.01",
            quoted(text)
        ))
    }
}

impl PlayerLog {
    fn add(&mut self, review: &Review, side: Color) {
        let turns: Vec<_> = review.turns.iter().filter(|own| own.turn.side() == side).collect();
        let (variant, date) = (review.record.game.variant(), review.record.tags.date());
        let (mut plain, mut weighted) = (Sample::default(), Sample::default());
        for &reviewed in &turns {
            if reviewed.unforced || reviewed.loss > 0.0 {
                let decisions = f64::from(u8::from(reviewed.unforced));
                plain.add(reviewed.loss, decisions);
                weighted.add(reviewed.loss, decisions * strength::stake(reviewed));
            }
            if let Some(kind) = MistakeKind::of(reviewed) {
                let none = MistakeTotal { kind, count: 0, loss: 0.0 };
                let total = self.mistakes.entry(kind).or_insert(none);
                (total.count, total.loss) = (total.count + 1, total.loss + reviewed.loss);
            }
        }
        let thrown = turns.iter().filter(|own| own.turn.before.dice_left().is_none());
        self.dice.add(variant, thrown.map(|own| (&own.turn.rolls[..], own.luck)));
        self.games.push(GameLog { variant, date, luck: review.totals(side).luck, plain, weighted });
    }

    /// The games that have dates are sorted among themselves, and the others keep their places.
    fn by_date(&self) -> Vec<(&GameLog, Option<Date>)> {
        let dates = Date::read_all(self.games.iter().map(|game| game.date.as_deref()));
        let mut games: Vec<_> = self.games.iter().zip(dates).collect();
        let mut dated: Vec<_> = games.iter().copied().filter(|game| game.1.is_some()).collect();
        dated.sort_by_key(|game| game.1);
        let places = games.iter_mut().filter(|game| game.1.is_some());
        places.zip(dated).for_each(|(place, game)| *place = game);
        games
    }

    fn stats(&self) -> PlayerStats {
        let (games, dates): (Vec<&GameLog>, Vec<Option<Date>>) = self.by_date().into_iter().unzip();
        let plain: Vec<Sample> = games.iter().map(|game| game.plain).collect();
        let weighted: Vec<Sample> = games.iter().map(|game| game.weighted).collect();
        let history: Vec<GameStats> =
            games.iter().zip(dates).map(|(game, date)| game.stats(date)).collect();
        let decisions = history.iter().map(|game| game.decisions).sum();
        let loss = Estimate::of(&plain);
        let level = strength::level(games.iter().map(|game| (game.variant, game.weighted)));
        let mut mistakes: Vec<MistakeTotal> = self.mistakes.values().copied().collect();
        mistakes.sort_by(|a, b| b.loss.total_cmp(&a.loss));
        PlayerStats {
            player: self.name.clone(),
            games: games.len(),
            decisions,
            loss_per_decision: loss.value,
            margin: loss.margin,
            grade: (decisions > 0).then(|| Grade::of(loss.value)),
            weighted_loss: Estimate::of(&weighted).value,
            level: level.map(|(level, _)| level),
            level_range: level.and_then(|(_, range)| range),
            trend: trend(plain),
            luck: history.iter().map(|game| game.luck).sum(),
            luck_margin: self.dice.luck_margin(),
            history,
            mistakes,
            rolls: self.dice.rolls(),
            dice_p: self.dice.p_value(),
        }
    }
}

impl GameLog {
    fn stats(&self, date: Option<Date>) -> GameStats {
        let Sample { total: loss, weight, .. } = self.plain;
        GameStats {
            date: date.and(self.date.clone()),
            decisions: weight as usize,
            loss,
            luck: self.luck,
        }
    }
}

fn trend(mut games: Vec<Sample>) -> Option<Trend> {
    games.retain(|game| game.weight > 0.0);
    if games.len() < GAMES_FOR_TREND {
        return None;
    }
    let (earlier, later) = games.split_at(games.len() / 2);
    let (earlier, later) = (Estimate::of(earlier), Estimate::of(later));
    let margin = earlier.margin?.hypot(later.margin?);
    Some(Trend { earlier: earlier.value, later: later.value, margin })
}
