//! A review as JSON: the record's own, with more fields.

use serde_json::{Value, json};

use super::{LuckMark, MoveMark, Review};
use crate::board::{Color, Move};

impl Review<'_> {
    pub fn to_json(&self) -> Value {
        let mut game = self.record.to_json();
        for (index, judged) in self.turns.iter().enumerate() {
            let turn = &mut game["turns"][index];
            turn["best"] = Move::text(judged.best).into();
            turn["best_san"] = judged.best_san().into();
            turn["loss"] = judged.loss.into();
            turn["luck"] = judged.luck.into();
            turn["unforced"] = judged.unforced.into();
            turn["skip_overlooked"] = judged.turn.skip_overlooked.into();
            turn["move_mark"] = judged.move_mark().map(MoveMark::name).into();
            turn["roll_mark"] = judged.luck_mark().map(LuckMark::name).into();
            turn["white_expect"] = judged.white_expect.into();
        }
        game["summary"] = json!({
            "white": self.player_json(Color::White),
            "black": self.player_json(Color::Black),
            "start": self.start,
            "end": self.end,
            "unexplained": self.remainder(),
            "verdict": self.verdict(),
        });
        game
    }

    fn player_json(&self, color: Color) -> Value {
        let totals = self.totals(color);
        let mut player = json!({
            "luck": totals.luck,
            "loss": totals.loss,
            "decisions": totals.decisions,
            "loss_per_decision": totals.loss_per_decision(),
        });
        for slip in MoveMark::ALL {
            player[slip.plural()] = totals.slips[slip as usize].into();
        }
        player
    }
}
