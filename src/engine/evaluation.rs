//! Which evaluation plays each variant.

use crate::error::{Result, refuse};
use crate::eval::Evaluator;
use crate::rules::Variant;
use crate::search::Judge;

#[derive(Default)]
pub(super) struct Evaluation {
    pub handmade: bool,
}

impl Evaluation {
    pub fn set_file(&mut self, path: &str) -> Result<()> {
        if !matches!(path, "" | "<empty>") {
            refuse!(Network, "this build reads no networks");
        }
        Ok(())
    }

    pub fn evaluator(&self, _variant: Variant) -> Result<Evaluator> {
        Ok(Evaluator::HandMade)
    }
}

impl Judge {
    /// The built-in judge of a variant's luck.
    pub fn new(_variant: Variant) -> Judge {
        Judge::with(Evaluator::HandMade, "handmade".to_owned())
            .expect("a few bytes can be allocated")
    }
}
