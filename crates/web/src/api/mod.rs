//! The page's requests and their answers.
//!
//! The server keeps no game between requests. The page holds each one and sends it whole, so a
//! restart loses none, and [`Call`] answers a request with no socket in sight. The page's types are
//! generated from those here.

#[cfg(target_arch = "wasm32")]
pub mod browser;
mod call;
mod cube;
mod diagram;
mod files;
mod house;
mod identity;
mod learn;
mod line;
mod mate;
mod objection;
mod opening;
mod play;
mod review;
mod rollout;
mod search;
mod stats;
mod tree;
mod turn;
mod tutor;
#[cfg(test)]
mod typescript;
mod variants;
mod view;

pub use call::Call;
