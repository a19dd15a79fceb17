//! `aleator match` and `aleator rate`, run as users run them.

#[cfg(unix)]
mod faults;
mod orthodox;
mod play;
mod rate;
mod resume;
mod shards;
#[cfg(unix)]
mod signals;
mod support;
mod threedice;
