//! A picture of a position.

use aleator_base::Result;
use aleator_record::diagram::{Arrow, ArrowColor, Diagram};
use aleator_rules::Color;
use serde::{Deserialize, Serialize};

use super::line::{PositionRequest, Side};

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct DiagramRequest {
    #[serde(flatten)]
    position: PositionRequest,
    bottom: Side,
    /// Moves to draw, in coordinates.
    arrows: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct DiagramAnswer {
    svg: String,
}

impl DiagramRequest {
    pub fn answer(&self) -> Result<DiagramAnswer> {
        let (game, roll) = self.position.read()?;
        let arrow = |mv: &String| Ok(Arrow::of_move(mv.parse()?, ArrowColor::Blue));
        let mut diagram = Diagram::new(*game.position());
        diagram.roll = roll;
        diagram.bottom = Color::from(self.bottom);
        diagram.last_move = game.steps().last().and_then(|step| step.mv);
        diagram.arrows = self.arrows.iter().map(arrow).collect::<Result<_>>()?;
        Ok(DiagramAnswer { svg: diagram.to_svg() })
    }
}
