//! What the coach is checked against.

pub mod exact;
pub mod money;
pub mod recount;
pub mod seeded;
pub mod tutor;
