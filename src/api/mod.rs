//! The page's requests and their answers.
//!
//! The server keeps nothing between requests. The page holds each game and sends it whole, so a
//! restart loses none, and [`Call`] answers a request with no socket in sight.

mod call;
mod files;
mod line;
mod narrate;
mod referee;
mod reviewing;
mod think;

pub(crate) use call::Call;
