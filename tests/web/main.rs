//! `aleator serve`: its guards and routes over a socket, and its page in browsers.

mod browser;
mod client;
mod command;
mod front_ends;
mod guards;
mod learn;
#[cfg(target_os = "linux")]
mod load;
#[path = "../protocol/pipe.rs"]
#[allow(dead_code, reason = "other tests use the rest")]
mod pipe;
mod play;
mod routes;
mod study;
mod tree;
