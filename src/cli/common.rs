//! What the subcommands share: arguments, input, output, warnings and Ctrl-C.

mod games;
mod input;
mod output;
mod screen;
mod side;
mod thinking;

pub(super) use aleator_base::parse_duration;
pub(super) use aleator_engine::play::narration::situation;

pub(super) use self::games::GamesArgs;
pub(super) use self::input::{input_name, open_input};
pub(super) use self::output::{marked_rough, note, progress_bar, spinner, warn, write_json};
pub(super) use self::screen::Screen;
pub(super) use self::side::Side;
pub(super) use self::thinking::{KnowledgeArgs, ThinkingArgs, cores};
pub(super) use super::signals::{INTERRUPTED, on_interrupt, stop_on_interrupt};
