//! Why a move that was tried on the board is not allowed.

use aleator_base::Result;
use serde::{Deserialize, Serialize};

use super::line::PositionRequest;

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ObjectionRequest {
    #[serde(flatten)]
    position: PositionRequest,
    from: String,
    /// With none, it asks why the man has no move at all.
    #[cfg_attr(test, ts(optional))]
    to: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ObjectionAnswer {
    /// None if the rules allow it.
    reason: Option<String>,
}

impl ObjectionRequest {
    pub fn answer(&self) -> Result<ObjectionAnswer> {
        let (game, roll) = self.position.read()?;
        let to = self.to.as_deref().map(str::parse).transpose()?;
        Ok(ObjectionAnswer { reason: game.position().objection(roll, self.from.parse()?, to) })
    }
}
