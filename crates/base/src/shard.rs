//! Dividing a long job among machines.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::refuse;

const MAX_SHARDS: u64 = 100_000;

/// One of several equal parts of a job, written `2/4`. The items are dealt out in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 1, count: 1 };

    /// The shard, of as many as this one is among, that has an item. Items count from 0.
    pub fn owner_of(self, item: u64) -> Shard {
        Shard { index: item % self.count + 1, ..self }
    }

    /// All the shards that this one is among.
    pub fn all(self) -> impl Iterator<Item = Shard> {
        (0..self.count).map(move |item| self.owner_of(item))
    }

    /// This shard's items among the first `total`.
    pub fn items(self, total: u64) -> impl Iterator<Item = u64> {
        (self.index - 1..total).step_by(self.count as usize)
    }

    /// How many of those there are.
    pub fn share_of(self, total: u64) -> u64 {
        (total + self.count - self.index) / self.count
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Shard> {
        let read = || {
            let (index, count) = text.split_once('/')?;
            let (index, count) = (index.parse().ok()?, count.parse().ok()?);
            ((1..=count).contains(&index) && count <= MAX_SHARDS).then_some(Shard { index, count })
        };
        match read() {
            Some(shard) => Ok(shard),
            None => refuse!(Syntax, "write I/N, with I from 1 to N and N at most {MAX_SHARDS}"),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
