//! Tournaments: playing them, keeping them on disk, and rating them.
//!
//! A [`Tournament`] hands game numbers to a `GameRunner` on each thread, which starts the players
//! and referees. Each finished game goes into the `Journal` as PGN, and onto a [`Scoreboard`] as a
//! [`GameSummary`], just as it would when the file is read again.

mod examinee;
mod finished;
mod journal;
mod log;
mod openings;
mod player;
mod rating;
mod referee;
mod runner;
mod schedule;
mod settings;
mod spec;
mod summary;
mod time;
mod tournament;

pub use examinee::Examinee;
pub use openings::read_openings;
pub use player::Launcher;
pub use rating::{Hypotheses, Scoreboard};
pub use schedule::MAX_GAMES;
pub use settings::MatchSettings;
pub use spec::Spec;
pub use summary::GameSummary;
pub use tournament::{MAX_CONCURRENCY, News, Tournament};
