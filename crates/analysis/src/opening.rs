//! The opening as a table to learn: each first roll's best turn and runner-up, by rollout.

use aleator_base::Result;
use aleator_engine::{Engine, Limits};
use aleator_rules::{Game, Move, Play, Position, Roll, Variant};
use serde::{Deserialize, Serialize};

use crate::rollout::{RolledMove, RolloutOptions, rollout};

/// Made by `openings/make`: a line for each group of rolls, as `aleator openings --json` writes it.
const BUILT_IN: &str = include_str!("../openings/table.jsonl");
/// The search that picks the turns to roll out, and how many it picks.
const CHOOSING_NODES: u64 = 200_000;
const CANDIDATES: usize = 3;

/// First rolls that allow the very same turns, with the best of those.
///
/// ```
/// # mod aleator { pub use {aleator_analysis::*, aleator_rules::*}; }
/// use aleator::{Opening, Variant};
/// let (table, roll) = (Opening::built_in(Variant::Diced), Variant::Diced.parse_roll("QP")?);
/// let row = table.iter().find(|row| row.rolls.contains(&roll)).expect("every roll has a row");
/// println!("{} scores {:.3} ± {:.3}", row.turns[0].san, row.turns[0].expect, row.turns[0].margin);
/// # Ok::<(), aleator_base::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opening {
    /// The game.
    pub variant: Variant,
    /// The rolls.
    pub rolls: Vec<Roll>,
    /// The turns that were rolled out, best first. There are none if the rolls allow no move.
    pub turns: Vec<OpeningTurn>,
}

/// One way to begin. Scores are the mover's, from 0 to 1, and margins are 95%.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[non_exhaustive]
pub struct OpeningTurn {
    /// The moves in SAN.
    pub san: String,
    /// The expected score after them.
    pub expect: f64,
    /// Its margin.
    pub margin: f64,
    /// How far it is below the best turn, in games with the same dice.
    pub behind: f64,
    /// The margin of that.
    pub behind_margin: f64,
    /// How many games it played.
    pub games: u64,
}

impl OpeningTurn {
    /// Whether it is the best, or the games cannot tell it from the best.
    pub fn may_be_best(&self) -> bool {
        self.behind <= self.behind_margin
    }
}

#[derive(Deserialize, Serialize)]
struct OpeningJson {
    variant: String,
    rolls: Vec<String>,
    chance: f64,
    turns: Vec<OpeningTurn>,
}

impl Opening {
    /// The table that comes with Aleator. It is empty for a game that has none.
    pub fn built_in(variant: Variant) -> Vec<Opening> {
        let read = |line| -> Option<Opening> {
            let OpeningJson { variant: name, rolls, turns, .. } =
                serde_json::from_str(line).ok()?;
            let rolls =
                rolls.iter().map(|roll| variant.parse_roll(roll).ok()).collect::<Option<_>>()?;
            (name.parse().ok() == Some(variant)).then_some(Opening { variant, rolls, turns })
        };
        BUILT_IN.lines().filter_map(read).collect()
    }

    /// A game's first rolls, in groups that allow the very same turns, the likeliest first. They
    /// have no turns until they are [rolled out](Opening::roll_out).
    pub fn groups(variant: Variant) -> Vec<Opening> {
        let start = Position::start(variant);
        let mut groups: Vec<(Vec<u64>, Opening)> = Vec::new();
        for &roll in variant.rolls().iter().rev() {
            let skips = |play: &Play| play.first().is_some_and(|&mv| start.earns_skip(roll, mv));
            let result = |play: &Play| start.after(Some(roll), play, skips(play)).table_key();
            let mut results: Vec<u64> = start.plays(roll).iter().map(result).collect();
            results.sort_unstable();
            match groups.iter_mut().find(|group| group.0 == results) {
                Some((_, group)) => group.rolls.push(roll),
                None => groups
                    .push((results, Opening { variant, rolls: vec![roll], turns: Vec::new() })),
            }
        }
        let mut groups: Vec<Opening> = groups.into_iter().map(|group| group.1).collect();
        groups.sort_by_key(|group| std::cmp::Reverse(group.ways()));
        groups
    }

    /// Plays out the three turns that a search likes best. `options` say when to stop.
    pub fn roll_out(&mut self, engine: &Engine, options: &RolloutOptions) -> Result<()> {
        let (game, roll) = (Game::new(self.variant), self.rolls[0]);
        if game.position().legal_moves(roll).is_empty() {
            return Ok(());
        }
        let limits = Limits::default().with_nodes(CHOOSING_NODES).with_lines(CANDIDATES);
        let found = engine.repeatable_copy().search(
            &game,
            Some(roll),
            &limits.with_stop(&options.stop),
            |_| {},
        )?;
        let mut options = options.clone();
        options.turns = found.lines.iter().map(|line| line.moves()).collect();
        let rounded = |figure: f64| (1e4 * figure).round() / 1e4;
        let turn = |rolled: &RolledMove| OpeningTurn {
            san: game.position().write_turn(Some(roll), &rolled.moves),
            expect: rounded(rolled.expect),
            margin: rounded(rolled.margin),
            behind: rounded(rolled.behind),
            behind_margin: rounded(rolled.behind_margin),
            games: rolled.games,
        };
        self.turns =
            rollout(engine, &game, Some(roll), &options, |_| {})?.moves.iter().map(turn).collect();
        Ok(())
    }

    /// The chance that the first roll is one of these.
    pub fn chance(&self) -> f64 {
        f64::from(self.ways()) / f64::from(self.variant.rules().outcomes())
    }

    fn ways(&self) -> u32 {
        self.rolls.iter().map(|&roll| self.variant.ways(roll)).sum()
    }

    /// The moves of one of its turns.
    pub fn moves(&self, turn: &OpeningTurn) -> Result<Vec<Move>> {
        Position::start(self.variant).read_turn(self.rolls[0], &turn.san)
    }

    /// The row as one line of JSON, with no line end.
    pub fn to_json(&self) -> String {
        let rolls = self.rolls.iter().map(Roll::to_string).collect();
        let json = OpeningJson {
            variant: self.variant.to_line(),
            rolls,
            chance: self.chance(),
            turns: self.turns.clone(),
        };
        serde_json::to_string(&json).expect("every key is a string")
    }
}
