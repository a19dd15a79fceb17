//! The arguments of `go`.

use std::fmt;
use std::num::IntErrorKind;
use std::time::Duration;

use aleator_base::{Result, quoted, refuse};

/// What `go` is asked to find.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Task {
    /// The best move for one roll.
    #[default]
    Move,
    /// The best move for every roll.
    Preroll,
    Rollout,
    Mate(u32),
    Perft(u32),
}

/// A task and its limits. Arrays are indexed by colour.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Go {
    pub task: Task,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub move_time: Option<Duration>,
    pub remaining: [Option<Duration>; 2],
    pub increment: [Duration; 2],
    pub moves_to_go: Option<u32>,
    /// The answer is held back until `stop`.
    pub infinite: bool,
    /// The time starts to run, and the answer may be given, at `ponderhit`.
    pub ponder: bool,
    pub moves: Vec<String>,
    /// These three are only for a rollout.
    pub games: Option<u64>,
    pub margin: Option<f64>,
    pub seed: Option<u64>,
    /// The words that were passed over.
    pub unknown: Vec<String>,
}

const KEYWORDS: [&str; 15] = [
    "depth",
    "nodes",
    "movetime",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "infinite",
    "ponder",
    "searchmoves",
    "preroll",
    "rollout",
    "mate",
    "perft",
];

const ROLLOUT_KEYWORDS: [&str; 3] = ["games", "margin", "seed"];

/// Deeper than any search goes. GUIs ask for depths up to this to mean "as deep as you can".
pub const MAX_DEPTH_ASKED: u32 = 255;
/// Over thirty years, in milliseconds. Longer times are cut to it, so that sums cannot overflow.
const LONGEST_TIME: i64 = 1 << 40;

impl Go {
    pub fn parse(arguments: &str) -> Result<Go> {
        let mut go = Go::default();
        let rolls_out =
            arguments.split_whitespace().any(|word| word.eq_ignore_ascii_case("rollout"));
        let keyword = |word: &str| {
            let mut known =
                KEYWORDS.into_iter().chain(ROLLOUT_KEYWORDS.into_iter().filter(|_| rolls_out));
            known.find(|keyword| keyword.eq_ignore_ascii_case(word))
        };
        let mut words = arguments.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let Some(name) = keyword(word) else {
                go.unknown.push(word.to_owned());
                continue;
            };
            match name {
                "depth" => go.depth = Some(count::<u32>(name, words.next())?.max(1)),
                "nodes" => go.nodes = Some(count(name, words.next())?),
                "movetime" => go.move_time = Some(time(name, words.next())?),
                "wtime" => go.remaining[0] = Some(time(name, words.next())?),
                "btime" => go.remaining[1] = Some(time(name, words.next())?),
                "winc" => go.increment[0] = time(name, words.next())?,
                "binc" => go.increment[1] = time(name, words.next())?,
                "movestogo" => go.moves_to_go = Some(count(name, words.next())?).filter(|&n| n > 0),
                "infinite" => go.infinite = true,
                "ponder" => go.ponder = true,
                "preroll" => go.set_task(Task::Preroll)?,
                "rollout" => go.set_task(Task::Rollout)?,
                "games" => go.games = Some(count(name, words.next())?),
                "margin" => go.margin = Some(margin(words.next())?),
                "seed" => go.seed = Some(count(name, words.next())?),
                "mate" => go.set_task(Task::Mate(count(name, words.next())?))?,
                "perft" => go.set_task(Task::Perft(count(name, words.next())?))?,
                _ => {
                    go.moves.extend(
                        std::iter::from_fn(|| words.next_if(|w| keyword(w).is_none()))
                            .map(String::from),
                    );
                    if go.moves.is_empty() {
                        refuse!(Syntax, "searchmoves names no move");
                    }
                }
            }
        }
        go.check_limits()?;
        Ok(go)
    }

    /// Whether there is a limit apart from the clocks.
    pub(crate) fn has_fixed_limit(&self) -> bool {
        let is_finite = !matches!(self.task, Task::Move | Task::Preroll);
        is_finite || self.depth.is_some() || self.nodes.is_some() || self.move_time.is_some()
    }

    fn ends_by_itself(&self) -> bool {
        !self.infinite && (self.has_fixed_limit() || self.remaining != [None; 2])
    }

    /// Whether only the client can be relied on to end the search.
    pub(crate) fn is_endless(&self) -> bool {
        self.ponder || !self.ends_by_itself()
    }

    /// Whether `ponderhit` turns this into a search with a limit.
    pub(crate) fn goes_on_after_hit(&self) -> bool {
        self.ponder && self.ends_by_itself()
    }

    fn set_task(&mut self, task: Task) -> Result<()> {
        if self.task != Task::Move {
            refuse!(Syntax, "go takes only one of preroll, rollout, mate and perft");
        }
        self.task = task;
        Ok(())
    }

    /// Refuses a limit that the task would otherwise have to ignore.
    fn check_limits(&self) -> Result<()> {
        let bare = Go { task: self.task, unknown: self.unknown.clone(), ..Go::default() };
        if let Some(depth) = self.depth.filter(|&depth| depth > MAX_DEPTH_ASKED) {
            refuse!(Limit, "depth {depth} is past the limit of {MAX_DEPTH_ASKED}");
        }
        match self.task {
            Task::Preroll if !self.moves.is_empty() => {
                refuse!(Syntax, "searchmoves needs a roll, and so cannot go with preroll")
            }
            Task::Perft(_) if *self != bare => refuse!(Syntax, "go perft takes only its depth"),
            _ => Ok(()),
        }
    }
}

/// The command for a move within these limits, which is all that a manager asks for.
impl fmt::Display for Go {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let millis = |time: Option<Duration>| time.map(|time| time.as_millis());
        let increment =
            |side: usize| self.remaining[side].map(|_| self.increment[side].as_millis());
        f.write_str("go")?;
        for (word, number) in [
            ("wtime", millis(self.remaining[0])),
            ("btime", millis(self.remaining[1])),
            ("winc", increment(0)),
            ("binc", increment(1)),
            ("movetime", millis(self.move_time)),
            ("movestogo", self.moves_to_go.map(u128::from)),
            ("depth", self.depth.map(u128::from)),
            ("nodes", self.nodes.map(u128::from)),
        ] {
            number.iter().try_for_each(|number| write!(f, " {word} {number}"))?;
        }
        if self.moves.is_empty() {
            Ok(())
        } else {
            write!(f, " searchmoves {}", self.moves.join(" "))
        }
    }
}

fn count<T: TryFrom<u64>>(name: &str, word: Option<&str>) -> Result<T> {
    let word = word.unwrap_or_default();
    match word.parse::<u64>().map(T::try_from).map_err(|error| *error.kind()) {
        Ok(Ok(count)) => Ok(count),
        Ok(Err(_)) | Err(IntErrorKind::PosOverflow) => {
            refuse!(Limit, "{name} {} is too large", quoted(word))
        }
        Err(_) => refuse!(Syntax, "{name} needs a whole number from 0 up, not {}", quoted(word)),
    }
}

fn margin(word: Option<&str>) -> Result<f64> {
    let word = word.unwrap_or_default();
    word.parse()
        .or_else(|_| refuse!(Syntax, "margin needs a number such as 0.002, not {}", quoted(word)))
}

/// A GUI sends a negative time once a flag has fallen, and still wants a move.
fn time(name: &str, word: Option<&str>) -> Result<Duration> {
    let word = word.unwrap_or_default();
    let Ok(millis) = word.parse::<i64>() else {
        refuse!(Syntax, "{name} needs a whole number of milliseconds, not {}", quoted(word))
    };
    Ok(Duration::from_millis(millis.clamp(0, LONGEST_TIME).unsigned_abs()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_come_in_any_order() {
        let go = Go::parse("searchmoves e2e4 N@c7 DEPTH 3 btime -5 winc 10").unwrap();
        let expected = Go {
            depth: Some(3),
            remaining: [None, Some(Duration::ZERO)],
            increment: [Duration::from_millis(10), Duration::ZERO],
            moves: vec!["e2e4".into(), "N@c7".into()],
            ..Go::default()
        };
        assert_eq!(go, expected);
    }

    #[test]
    fn what_a_manager_writes_reads_back() {
        let text =
            "wtime 1 btime 2 winc 3 binc 0 movetime 5 movestogo 6 depth 7 nodes 8 searchmoves e2e4";
        assert_eq!(Go::parse(text).unwrap().to_string(), format!("go {text}"));
    }

    #[test]
    fn a_search_with_no_limit_is_endless() {
        for text in ["", "preroll", "searchmoves e2e4", "winc 5", "depth 2 infinite", "ponder"] {
            assert!(Go::parse(text).unwrap().is_endless(), "{text}");
        }
        for text in ["depth 9", "nodes 1", "movetime 0", "btime 1", "mate 3", "perft 9"] {
            assert!(!Go::parse(text).unwrap().is_endless(), "{text}");
        }
    }
}
