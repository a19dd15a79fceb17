//! The way in for the crate in `wasm/`. Any release may change it.

use aleator_base::Stop;
pub use aleator_base::host::Host;

use super::Call;
use super::call::Answer;

/// Gives `send` the lines with which the server would answer a request to `/api/ROUTE`.
pub fn answer(route: &str, body: &[u8], send: &(dyn Fn(&str) + Sync)) {
    let send = |answer: Answer| send(&answer.to_line());
    match Call::read(route, body) {
        Ok(call) => call.answer(&Stop::default(), &send),
        Err(error) => send(Answer::refusal(&error)),
    }
}
