//! `aleator serve`: its guards and routes over a socket, and its page in Chromium.

mod browser;
mod client;
mod command;
mod guards;
#[cfg(target_os = "linux")]
mod load;
mod play;
mod routes;
