//! What rating needs to know of a game, and the PGN tags that hold it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::str::FromStr;
use std::time::Duration;

use aleator_base::{Shard, quoted};
use aleator_record::{Record, Tags};
use aleator_rules::{Color, Game, Reason, Variant};
use anyhow::{Context, Result, bail, ensure};

use super::schedule::{MAX_GAMES, Schedule};
use super::spec::MAX_ENGINES;

/// The `Event` of every game, whose tag is its first line.
pub(super) const EVENT: &str = "Aleator match";
/// The tag that holds [`Place::settings`].
pub(super) const SETTINGS: &str = "MatchSettings";
const SCHEDULE: &str = "MatchSchedule";
/// More luck than a game of the greatest length could have.
const MAX_LUCK: f64 = 1e5;

/// A finished game. Arrays hold White's, then Black's.
#[derive(Clone, Debug)]
pub struct GameSummary {
    pub(super) variant: Variant,
    pub(super) players: [String; 2],
    /// White's: 1, ½ or 0.
    pub(super) points: f64,
    pub(super) reason: Reason,
    pub(super) luck: Option<JudgedLuck>,
    pub(super) efforts: [Effort; 2],
    /// The same for games that are the same move for move.
    pub(super) fingerprint: u64,
    /// `None` for a game from elsewhere.
    pub(super) place: Option<Place>,
}

#[derive(Clone, Debug)]
pub(super) struct JudgedLuck {
    /// White's luck less Black's, in expected score.
    pub for_white: f64,
    pub judge: String,
}

/// The moves that a player was asked for, and the time that they really took.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Effort {
    moves: u64,
    time: Duration,
}

/// Where a game stands in its tournament.
#[derive(Clone, Debug)]
pub(super) struct Place {
    /// With the seed, this tells one tournament from another.
    pub settings: String,
    pub seed: u64,
    pub number: u64,
    pub schedule: Schedule,
    /// Whether a sequential test may end the tournament early.
    pub sequential: bool,
    /// The settings of White and of Black.
    pub engines: [String; 2],
}

impl GameSummary {
    /// `None` for a game that is not over.
    pub fn of(record: &Record) -> Result<Option<GameSummary>> {
        let Some(outcome) = record.game.outcome() else { return Ok(None) };
        let tags = &record.tags;
        // The manager makes no slips, so what a reader would forgive a person is damage here.
        if let Some(slip) = record.warnings.first().filter(|_| tags.get("Event") == Some(EVENT)) {
            bail!("it is damaged ({slip})");
        }
        Ok(Some(GameSummary {
            variant: record.game.variant(),
            players: players(tags),
            points: outcome.points(Color::White),
            reason: outcome.reason,
            luck: JudgedLuck::read(tags)?,
            efforts: [Effort::read(tags, Color::White)?, Effort::read(tags, Color::Black)?],
            fingerprint: fingerprint(&record.game),
            place: Place::read(tags)?,
        }))
    }

    /// Such a game is told from others by its place in the schedule.
    pub fn is_of_tournament(&self) -> bool {
        self.place.is_some()
    }
}

/// A player with no name is `?`. Only two such are told apart by their colours.
fn players(tags: &Tags) -> [String; 2] {
    let sides = Color::ALL.map(|side| side.to_string());
    if tags.get(SETTINGS).is_none() && sides.iter().all(|side| tags.known(side).is_none()) {
        return sides;
    }
    sides.map(|side| {
        tags.get(&side).map(str::trim).filter(|name| !name.is_empty()).unwrap_or("?").to_owned()
    })
}

fn fingerprint(game: &Game) -> u64 {
    let mut hasher = DefaultHasher::new();
    (game.start().board().key(), game.outcome().map(|outcome| outcome.result())).hash(&mut hasher);
    game.steps().iter().for_each(|step| (step.roll, step.mv).hash(&mut hasher));
    hasher.finish()
}

impl JudgedLuck {
    fn read(tags: &Tags) -> Result<Option<JudgedLuck>> {
        let Some(for_white) = number::<f64>(tags, "Luck")? else { return Ok(None) };
        ensure!(for_white.abs() <= MAX_LUCK, "the Luck tag is out of range");
        Ok(Some(JudgedLuck { for_white, judge: tags.get("LuckJudge").unwrap_or("?").to_owned() }))
    }

    pub fn write(&self, tags: &mut Tags) {
        tags.set("Luck", format_args!("{:+.5}", self.for_white));
        tags.set("LuckJudge", &self.judge);
    }
}

impl Effort {
    /// The moves of one turn count as one.
    pub fn of_move(time: Duration, ends_turn: bool) -> Effort {
        Effort { moves: ends_turn.into(), time }
    }

    pub fn add(&mut self, other: Effort) {
        self.moves = self.moves.saturating_add(other.moves);
        self.time = self.time.saturating_add(other.time);
    }

    pub fn millis_a_move(self) -> Option<f64> {
        (self.moves > 0).then(|| self.time.as_secs_f64() * 1000.0 / self.moves as f64)
    }

    fn read(tags: &Tags, side: Color) -> Result<Effort> {
        let Some(moves) = number(tags, &format!("{side}Moves"))? else {
            return Ok(Effort::default());
        };
        let seconds = number(tags, &format!("{side}Seconds"))?;
        let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        Ok(Effort {
            moves,
            time: time.with_context(|| format!("the {side}Seconds tag has no time"))?,
        })
    }

    pub fn write(self, tags: &mut Tags, side: Color) {
        tags.set(&format!("{side}Moves"), self.moves);
        tags.set(&format!("{side}Seconds"), format_args!("{:.4}", self.time.as_secs_f64()));
    }
}

impl Place {
    fn read(tags: &Tags) -> Result<Option<Place>> {
        let Some(settings) = tags.get(SETTINGS) else { return Ok(None) };
        let text = tags.get(SCHEDULE).unwrap_or("");
        let schedule = read_schedule(text)
            .with_context(|| format!("the {SCHEDULE} tag, {}, is damaged", quoted(text)))?;
        let round = number(tags, "Round")?;
        let whole = Schedule { shard: Shard::WHOLE, ..schedule };
        let engine = |side| tags.get(&format!("{side}Engine")).unwrap_or("").to_owned();
        Ok(Some(Place {
            settings: settings.to_owned(),
            seed: number(tags, "Seed")?.context("the Seed tag is missing")?,
            number: (round.filter(|&round| round > 0 && whole.contains(round)))
                .context("the Round tag names no game of its tournament")?,
            schedule,
            sequential: text.split_whitespace().any(|word| word == "sprt"),
            engines: Color::ALL.map(engine),
        }))
    }

    pub fn write(&self, tags: &mut Tags) {
        let Schedule { pairings, games, shard } = self.schedule;
        let sprt = if self.sequential { " sprt" } else { "" };
        tags.set("Event", EVENT);
        tags.set("Round", self.number);
        tags.set(SETTINGS, &self.settings);
        tags.set(SCHEDULE, format_args!("pairings={pairings} games={games} shard={shard}{sprt}"));
        tags.set("Seed", self.seed);
        for (side, engine) in Color::ALL.iter().zip(&self.engines) {
            tags.set(&format!("{side}Engine"), engine);
        }
    }
}

fn read_schedule(text: &str) -> Option<Schedule> {
    let value = |key| text.split_whitespace().find_map(|word| word.strip_prefix(key));
    let count = |key, most| value(key)?.parse().ok().filter(|count| (1..=most).contains(count));
    Some(Schedule {
        pairings: count("pairings=", MAX_ENGINES.pow(2) as u64)?,
        games: count("games=", MAX_GAMES)?,
        shard: value("shard=")?.parse().ok()?,
    })
}

/// A tag that must be a number if it is there.
fn number<T: FromStr>(tags: &Tags, name: &str) -> Result<Option<T>> {
    let read = |text: &str| {
        let number = text.trim().replace('\u{2212}', "-").parse().ok();
        number.with_context(|| format!("the {name} tag, {}, is not a number", quoted(text)))
    };
    tags.get(name).map(read).transpose()
}
