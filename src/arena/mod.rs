//! Tournaments: playing them, keeping them on disk, and rating them.
//!
//! A [`Tournament`] hands game numbers to a `Table` on each thread, which seats the players and
//! referees. Each finished game goes into the `Journal` as PGN, and into a [`Tally`] as an
//! [`Entry`], just as it would when the file is read again.

mod clock;
mod entry;
mod journal;
mod log;
mod openings;
mod player;
mod rating;
mod referee;
mod schedule;
mod settings;
mod sheet;
mod spec;
mod table;
mod tournament;

pub(crate) use entry::Entry;
pub(crate) use openings::read_openings;
pub(crate) use rating::{Hypotheses, Tally};
pub(crate) use schedule::MAX_GAMES;
pub(crate) use settings::Settings;
pub(crate) use spec::Spec;
pub(crate) use tournament::{MAX_CONCURRENCY, News, Tournament};
