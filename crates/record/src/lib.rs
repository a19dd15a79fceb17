//! Game records: reading and writing PGN, the inventor's notation for Diced Chess, and JSON.
//! `diagram` draws positions.

mod annotation;
mod date;
pub mod diagram;
mod identity;
mod json;
mod read;
mod tags;
mod termination;
mod turns;
mod write;

use aleator_rules::{Color, Game};
pub use annotation::{AnnotatedTurn, Annotation, Variation, annotated_turns};
use annotation::{Annotations, Remark, SUFFIXES};
pub use date::{Date, pgn_date};
pub use identity::{GameId, SeenGames, player_key};
pub use json::{RecordJson, TurnJson};
pub use read::{EntryReader, LineReader, NO_REROLL, ReadOptions, RecordReader, variant_of_roll};
pub use tags::{MAX_TAGS, Tags};
pub use turns::{RollStyle, Turn};

/// What stands for a roll that nobody wrote down.
const FORGOTTEN_ROLL: &str = "?";

/// A game, with what is said about it. [`str::parse`] reads one, and a [`RecordReader`] many.
///
/// ```
/// # use aleator_record as aleator;
/// use aleator::Record;
///
/// let mut record: Record = "Ann - Ben\n1.(QP)e4! A bold start. (QR)--".parse()?;
/// assert_eq!(record.tags.get("White"), Some("Ann"));
/// assert_eq!(record.annotations[&1].comment, "A bold start.");
///
/// record.game.play_text("21:Nf3")?;
/// record.annotations.entry(3).or_default().add_comment("Quietly.");
/// assert!(record.to_pgn().contains("1. e4 $1 {[%roll 51] A bold start.}"));
/// assert!(record.to_spanton().contains("2.(NP)Nf3 {Quietly.}"));
/// # Ok::<(), aleator_base::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The players and so on. The writers take `Variant`, `FEN`, `SetUp`, `Result` and
    /// `Termination` from the game.
    pub tags: Tags,
    /// The main line.
    pub game: Game,
    /// The players' and writers' slips that were forgiven in reading.
    pub warnings: Vec<String>,
    /// What is said, under the number of [steps](Game::steps) played before it. So 0 is the start.
    pub annotations: Annotations,
}

impl Record {
    /// A record with no tags.
    pub fn new(game: Game) -> Record {
        Record {
            tags: Tags::default(),
            game,
            warnings: Vec::new(),
            annotations: Annotations::new(),
        }
    }

    /// The name of a side's player, or else `White` or `Black`.
    pub fn player(&self, side: Color) -> &str {
        let tag = side.pick("White", "Black");
        self.tags.known(tag).map_or(tag, str::trim)
    }

    /// `1-0`, `0-1`, `1/2-1/2`, or `*` for a game that is not over.
    pub fn result(&self) -> &'static str {
        self.game.outcome().map_or("*", |outcome| outcome.result())
    }
}
