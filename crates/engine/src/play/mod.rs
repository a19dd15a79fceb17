//! Playing games, with no input or output.
//!
//! [`LiveGame`] is the one game loop for people and engines, and `narration` its one set of words.

mod card;
mod clock;
mod dice;
mod live;
pub mod narration;

pub use card::RulesCard;
pub use clock::{TimeControl, Timer};
pub use dice::DiceQueues;
pub use live::{LiveGame, Need, PlayerKind};
pub use narration::Event;
