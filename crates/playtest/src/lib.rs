//! The playtest: learning a game, and measuring it by self-play.
//!
//! `run` shares the time out. `learning` gives a game a network, and `measuring` plays its `trial`s
//! into a `tally`. Both keep what they have done in the `store`. `findings` turns a tally into
//! figures, `comparison` sets those of several games side by side, and `report` writes them out.

mod comparison;
mod figure;
mod findings;
mod learning;
mod measuring;
mod report;
mod run;
mod store;
mod tally;
mod trial;
mod warnings;

pub use report::Report;
pub use run::{MAX_GAMES, Playtest, Progress};
pub use store::fuzz;
