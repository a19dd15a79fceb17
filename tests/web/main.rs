//! `aleator serve`: its guards and routes over a socket, and its page in Chromium.

mod browser;
mod client;
mod command;
mod guards;
mod play;
mod routes;
