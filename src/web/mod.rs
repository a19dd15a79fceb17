//! The board in a browser: a page built into the binary, and the server that referees for it.
//!
//! The server keeps nothing between requests. The page holds each game and sends it whole, so a
//! restart loses none, and [`Call`] answers a request with no socket in sight.

mod assets;
mod call;
mod files;
mod guard;
mod line;
mod narrate;
mod referee;
mod reviewing;
mod server;
mod think;

#[cfg(feature = "unstable")]
pub(crate) use call::Call;
pub(crate) use server::serve;
