//! The host in WebAssembly, where the standard library's clock panics and its seeds never change.

use std::ops::{Add, Sub};
use std::sync::OnceLock;
use std::time::Duration;

static HOST: OnceLock<Host> = OnceLock::new();

/// What the program that embeds Aleator supplies.
#[derive(Clone, Copy, Debug)]
pub struct Host {
    /// The time since some fixed moment.
    pub clock: fn() -> Duration,
    /// A random number.
    pub seed: fn() -> u64,
    /// The file at a path from the page's address, such as a game's network.
    pub file: fn(&str) -> Vec<u8>,
}

impl Host {
    /// Must come before anything else. Only the first call counts.
    pub fn install(self) {
        HOST.get_or_init(|| self);
    }
}

fn host() -> &'static Host {
    HOST.get().expect("the host is installed first")
}

/// A file that is fetched when it is first needed, so that nobody waits for another game's.
pub fn file(path: &str) -> Vec<u8> {
    (host().file)(path)
}

pub fn seed() -> u64 {
    (host().seed)()
}

/// As much of the standard library's `Instant` as the core uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(Duration);

impl Instant {
    pub fn now() -> Instant {
        Instant((host().clock)())
    }

    pub fn elapsed(&self) -> Duration {
        Instant::now() - *self
    }

    pub fn checked_add(&self, time: Duration) -> Option<Instant> {
        self.0.checked_add(time).map(Instant)
    }

    pub fn saturating_duration_since(&self, earlier: Instant) -> Duration {
        *self - earlier
    }
}

impl Add<Duration> for Instant {
    type Output = Instant;

    fn add(self, time: Duration) -> Instant {
        Instant(self.0.saturating_add(time))
    }
}

impl Sub for Instant {
    type Output = Duration;

    fn sub(self, earlier: Instant) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}
