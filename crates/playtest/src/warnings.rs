//! The signs of a broken game.

use aleator_base::listed;
use aleator_engine::play::narration;
use aleator_engine::playout::MAX_TURNS;
use aleator_rules::rule_set::{Double, Face};
use aleator_rules::{Game, Piece};

use crate::figure::{Figure, Unit};
use crate::findings::Findings;
use crate::trial::UNFINISHED;

/// A game is decided at once if a quarter of its games are over within so many turns of the two sides.
const AT_ONCE: u32 = 4;
/// It is unfair if either side scores more than this.
const UNFAIR: f64 = 0.6;
/// In turns of the two sides.
const TOO_LONG: f64 = 300.0;
/// In Elo: the best play then scores under two thirds against random play.
const LITTLE_SKILL: f64 = 120.0;

impl Findings {
    /// What is wrong with the game, or with its figures, in sentences.
    pub fn warnings(&self) -> Vec<String> {
        let (start, tally) = (Game::new(self.variant), &self.tally);
        if let Some(outcome) = start.outcome() {
            return vec![format!(
                "The game is over before the first roll. {}",
                narration::ending(&start, outcome)
            )];
        }
        let percent = |figure| Unit::Percent.write(figure);
        let quick = tally.lengths.range(..=AT_ONCE).map(|entry| entry.1).sum();
        let over = |figure: Option<Figure>, limit| figure.filter(|figure| figure.exceeds(limit));
        let warnings = [
            self.immovable(&start),
            over(Figure::share(&tally.yeses(quick)), 0.25).map(|it| {
                format!("The game is decided at once: {} of the games are over within {AT_ONCE} turns.", percent(it))
            }),
            over(self.ending(UNFINISHED), 0.005).map(|it| {
                format!("The game may never end: {} of the games were given up after {MAX_TURNS} turns.", percent(it))
            }),
            over(Figure::mean(&tally.turns), TOO_LONG)
                .map(|it| format!("The game drags on: it takes {} turns.", Unit::Number.write(it))),
            (self.white().filter(|it| it.exceeds(UNFAIR) || it.is_below(1.0 - UNFAIR)))
                .map(|it| format!("The game is unfair: White scores {}.", percent(it))),
            over(Figure::share(&tally.draws), 0.5).map(|it| format!("Most games are drawn: {}.", percent(it))),
            over(Figure::mean(&tally.passes), 0.5).map(|it| format!("Most turns are passed: {}.", percent(it))),
            self.skill().filter(|it| it.is_below(LITTLE_SKILL)).map(|it| {
                format!("Skill hardly counts: the best play is {} Elo above random play.", Unit::Elo.write(it))
            }),
            self.lender.map(|lender| {
                format!("These figures are rough: there was too little time to learn the game, so the network of {} played it.", lender.full_title())
            }),
        ];
        warnings.into_iter().flatten().collect()
    }

    /// Names the kinds of piece on the board that no roll lets move.
    fn immovable(&self, start: &Game) -> Option<String> {
        let (set, board) = (&self.variant.rules().set, start.position().board());
        let allows = |piece| {
            let is_for = |face: &Face| !matches!(face, &Face::Piece(named) if named != piece);
            set.double == Double::AnyPiece || set.faces.iter().any(is_for)
        };
        let stuck =
            Piece::ALL.into_iter().filter(|&piece| board.pieces(piece).any() && !allows(piece));
        let stuck = listed(stuck.map(|piece| format!("a {piece}")), "or");
        (!stuck.is_empty()).then(|| format!("No roll lets {stuck} move."))
    }
}
