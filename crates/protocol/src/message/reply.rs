//! What the engine says.

use std::fmt;
use std::time::Duration;

use aleator_analysis::rollout::RolledMove;
use aleator_base::{Error, printable};
use aleator_engine::Score;
use aleator_engine::eval::centipawns_of;
use aleator_rules::{Game, Move, Outcome, Roll, Token};

pub const UCI_OK: &str = "uciok";
pub const READY_OK: &str = "readyok";
pub const BEST_MOVE: &str = "bestmove";
pub(super) const ERROR: &str = "info string error: ";
pub(super) const TRACE: &str = "info string trace: ";

/// One line from the engine, less its newline.
pub(crate) enum Reply<'a> {
    Identity,
    UciOk,
    ReadyOk,
    Error(&'a Error),
    /// A line that says where the coming error arose.
    Trace(&'a str),
    Note(&'a str),
    Rolled(Roll),
    /// `None` stands for the one token of a roll that allows no move.
    Legal(&'a [Option<Move>]),
    Status(&'a Game),
    BestMove {
        /// `None` when the roll allows no move.
        mv: Option<Move>,
        /// The reply that is expected.
        ponder: Option<Move>,
    },
    /// Ends a `go perft`.
    Counted(u128),
    /// Ends a `go` that has no move to name.
    NoBestMove,
}

/// What a search has found for one move, one roll or the whole position.
#[derive(Clone, Copy)]
pub(crate) struct Info<'a> {
    pub depth: u32,
    /// The line's place among those of a roll, from 1, when several were asked for.
    pub rank: Option<usize>,
    /// Named only before the dice are thrown.
    pub roll: Option<Roll>,
    pub score: InfoScore,
    /// An endgame table gave the score.
    pub exact: bool,
    pub nodes: u64,
    pub time: Duration,
    /// The first token's roll is known already, and so is not written.
    pub pv: &'a [Token],
}

/// A value for the mover. `mate` counts moves to a certain win, or if negative to a certain loss.
#[derive(Clone, Copy)]
pub(crate) enum InfoScore {
    Estimate { expect: f64, centipawns: i32, mate: Option<i32> },
    Exact { win_chance: f64, mate: Option<u32> },
}

/// What a rollout has found for one move, or before the roll for the position.
#[derive(Clone, Copy)]
pub(crate) struct RolloutInfo<'a> {
    pub expect: f64,
    pub margin: f64,
    pub games: u64,
    pub time: Duration,
    /// The move, with its rank from 1.
    pub candidate: Option<(usize, &'a RolledMove)>,
    /// The tokens of its turn.
    pub pv: &'a [Token],
}

impl fmt::Display for RolloutInfo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let RolloutInfo { expect, margin, games, time, candidate, pv } = *self;
        let score = InfoScore::Estimate { expect, centipawns: centipawns_of(expect), mate: None };
        f.write_str("info")?;
        if let Some((rank, _)) = candidate {
            write!(f, " multipv {rank}")?;
        }
        write!(f, " {score} margin {margin:.4} games {games} time {}", time.as_millis())?;
        let Some((_, RolledMove { behind, behind_margin, .. })) = candidate else {
            return Ok(());
        };
        write!(f, " behind {behind:.4} behindmargin {behind_margin:.4}")?;
        write_pv(f, pv)
    }
}

impl Info<'_> {
    pub fn unsearched(score: InfoScore) -> Info<'static> {
        Info {
            depth: 0,
            rank: None,
            roll: None,
            score,
            exact: false,
            nodes: 0,
            time: Duration::ZERO,
            pv: &[],
        }
    }

    /// A game that is over, which by the rules the mover has lost or drawn.
    pub fn of_outcome(outcome: Outcome) -> Info<'static> {
        let (expect, mate) = if outcome.winner.is_some() { (0.0, Some(0)) } else { (0.5, None) };
        Info::unsearched(InfoScore::Estimate { expect, centipawns: 0, mate })
    }
}

impl From<Score> for InfoScore {
    fn from(score: Score) -> InfoScore {
        InfoScore::Estimate {
            expect: score.expect(),
            centipawns: score.centipawns(),
            mate: score.mate(),
        }
    }
}

impl fmt::Display for Reply<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reply::Identity => {
                writeln!(f, "id name Aleator {}", env!("CARGO_PKG_VERSION"))?;
                f.write_str("id author the Aleator project")
            }
            Reply::UciOk => f.write_str(UCI_OK),
            Reply::ReadyOk => f.write_str(READY_OK),
            Reply::Error(error) => write!(f, "{ERROR}{error}"),
            Reply::Trace(line) => write!(f, "{TRACE}{}", printable(line)),
            Reply::Note(text) => write!(f, "info string {text}"),
            Reply::Rolled(roll) => write!(f, "rolled {roll}"),
            Reply::Legal(moves) => {
                f.write_str("legal")?;
                moves.iter().try_for_each(|&mv| write!(f, " {}", Move::text(mv)))
            }
            Reply::Status(game) => write_status(f, game),
            Reply::Counted(total) => write!(f, "\nNodes searched: {total}"),
            Reply::BestMove { mv, ponder } => {
                write!(f, "{BEST_MOVE} {}", Move::text(*mv))?;
                ponder.iter().try_for_each(|reply| write!(f, " ponder {reply}"))
            }
            Reply::NoBestMove => write!(f, "{BEST_MOVE} (none)"),
        }
    }
}

fn write_status(f: &mut fmt::Formatter<'_>, game: &Game) -> fmt::Result {
    match game.outcome() {
        Some(outcome) => write!(f, "status {outcome}")?,
        None => f.write_str("status * playing")?,
    }
    let position = game.position();
    let (turn, check) = (position.turn().pick('w', 'b'), u8::from(position.in_check()));
    let tries = if game.outcome().is_some() { 0 } else { position.tries_left() };
    let last = game.steps().last().map_or("none", |step| step.effect.word());
    write!(f, " turn {turn} check {check} tries {tries} last {last}")?;
    game.claimable_draw().map_or(Ok(()), |reason| write!(f, " claim {reason}"))
}

impl fmt::Display for Info<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "info depth {}", self.depth)?;
        if let Some(rank) = self.rank {
            write!(f, " multipv {rank}")?;
        }
        if let Some(roll) = self.roll {
            write!(f, " roll {roll}")?;
        }
        let (nodes, millis) = (self.nodes, self.time.as_millis());
        let speed = u128::from(nodes) * 1_000_000 / self.time.as_micros().max(1);
        let exact = if self.exact { " exact 1" } else { "" };
        write!(f, " {}{exact} nodes {nodes} nps {speed} time {millis}", self.score)?;
        write_pv(f, self.pv)
    }
}

fn write_pv(f: &mut fmt::Formatter<'_>, pv: &[Token]) -> fmt::Result {
    let Some((first, rest)) = pv.split_first() else { return Ok(()) };
    write!(f, " pv {}", Move::text(first.mv))?;
    rest.iter().try_for_each(|token| write!(f, " {token}"))
}

impl fmt::Display for InfoScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            InfoScore::Estimate { expect, mate: Some(moves), .. } => {
                write!(f, "score mate {moves} expect {expect:.4}")
            }
            InfoScore::Estimate { expect, centipawns, mate: None } => {
                write!(f, "score cp {centipawns} expect {expect:.4}")
            }
            InfoScore::Exact { win_chance, mate } => {
                if let Some(moves) = mate {
                    write!(f, "score mate {moves} ")?;
                }
                write!(f, "winchance {win_chance:.9}")
            }
        }
    }
}
