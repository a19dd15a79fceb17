//! The game, together with what XBoard has been told of it.
//!
//! XBoard knows only that the sides move in turn. So one token can take several of its plies (a
//! move and the null move of a skip) or none (a failed roll in check), and XBoard takes back plies,
//! not tokens.

use aleator_base::{Result, refuse};
use aleator_engine::play::{LiveGame, PlayerKind};
use aleator_rules::{
    Color, Dice, Effect, Game, Move, Piece, Position, Roll, Square, Step, Variant,
};

/// One move on XBoard's board.
pub(super) struct Ply {
    mv: Option<Move>,
    /// The rolls of the turn, for the first ply of one that had any.
    pub rolls: Vec<Roll>,
    /// The index of the token that this ply helps to show.
    step: usize,
    /// The file on which XBoard expects an en passant capture after this ply.
    passed_file: Option<u8>,
}

impl Ply {
    pub fn text(&self) -> String {
        self.mv.map_or_else(|| "@@@@".to_owned(), |mv| mv.to_string())
    }
}

pub(super) struct GuiState {
    /// Steps are added and taken back only through the methods here, which keep the plies in step.
    pub live: LiveGame,
    plies: Vec<Ply>,
    /// How many of the plies stand on XBoard's board. The rest are owed to it.
    shown: usize,
}

impl GuiState {
    pub fn new() -> GuiState {
        let (game, players) = (Game::new(Variant::ORTHODOX), [PlayerKind::Person; 2]);
        let live = LiveGame::new(game, players, Some(Dice::from_system()));
        GuiState { live, plies: Vec::new(), shown: 0 }
    }

    pub fn restart(&mut self, variant: Variant) {
        self.live.restart(Game::new(variant));
        (self.plies, self.shown) = (Vec::new(), 0);
    }

    pub fn set_position(&mut self, position: Position) {
        self.live.set_position(position);
        (self.plies, self.shown) = (Vec::new(), 0);
    }

    pub fn game(&self) -> &Game {
        self.live.game()
    }

    pub fn plies_shown(&self) -> usize {
        self.shown
    }

    /// The side that XBoard takes to be on move.
    pub fn shown_turn(&self) -> Color {
        let first = self.game().start().turn();
        if self.shown.is_multiple_of(2) { first } else { !first }
    }

    /// The next ply that XBoard lacks.
    pub fn owed(&self) -> Option<&Ply> {
        self.plies.get(self.shown)
    }

    /// Takes the next owed ply to be on XBoard's board from now on.
    pub fn show(&mut self) -> Option<&Ply> {
        let ply = self.plies.get(self.shown)?;
        self.shown += 1;
        Some(ply)
    }

    /// Plays a move or none with the mover's roll.
    pub fn play(&mut self, mv: Option<Move>) -> Result<()> {
        self.live.play(mv).map(|_| self.add_plies())
    }

    /// Enters a move or none without regard to the dice.
    pub fn play_unrolled(&mut self, mv: Option<Move>) -> Result<()> {
        self.live.play_unrolled(mv).map(|()| self.add_plies())
    }

    fn add_plies(&mut self) {
        let index = self.game().steps().len() - 1;
        let step = self.game().steps()[index];
        for (nth, mv) in self.moves_that_show(&step).into_iter().enumerate() {
            let first = nth == 0;
            let rolls = if first { self.rolls_of_last_turn() } else { Vec::new() };
            let passed_file = mv.filter(|_| first).and_then(|mv| passed_file(&step.before, mv));
            self.plies.push(Ply { mv, rolls, step: index, passed_file });
        }
    }

    /// Takes back plies, and each token of which nothing then shows. Refuses if there are too few.
    pub fn take_back(&mut self, plies: usize) -> Result<()> {
        let Some(shown) = self.shown.checked_sub(plies) else {
            refuse!(
                Illegal,
                "Aleator was given no earlier move. Set up the position, or a new game."
            )
        };
        self.shown = shown;
        let Some(step) = self.owed().map(|ply| ply.step) else { return Ok(()) };
        let partly_shown = shown > 0 && self.plies[shown - 1].step == step;
        let kept = step + usize::from(partly_shown);
        self.plies.truncate(self.plies.partition_point(|ply| ply.step < kept));
        self.live.rewind(kept)
    }

    fn moves_that_show(&self, step: &Step) -> Vec<Option<Move>> {
        let mut moves = Vec::new();
        if let Some(mv) = step.mv {
            moves.push(Some(mv));
            if let Some((square, owner, piece)) = self.wrongly_taken(&step.before, mv) {
                // XBoard drops a piece for the side on move.
                let drop = Some(Move::dropping(piece, square));
                moves.extend(if owner == step.before.turn() { [None, drop] } else { [drop, None] });
            }
        }
        if matches!(step.effect, Effect::Skip | Effect::Pass) && self.game().outcome().is_none() {
            moves.push(None);
        }
        moves
    }

    /// What XBoard removes, although it is still on our board, on mistaking a pawn's spell for an
    /// en passant capture.
    fn wrongly_taken(&self, before: &Position, mv: Move) -> Option<(Square, Color, Piece)> {
        let (mover, from, to) = (before.turn(), mv.from()?, mv.to());
        let mistaken = self.plies.last()?.passed_file == Some(to.file())
            && before.piece_at(from) == Some((mover, Piece::Pawn))
            && mover.pick(from.rank() >= 4, from.rank() < 4)
            && from.file() != to.file()
            && before.piece_at(to).is_none()
            && mv.promotion().is_none();
        let behind = to.step(0, mover.pick(-1, 1)).filter(|_| mistaken)?;
        let (owner, piece) = self.game().position().piece_at(behind)?;
        Some((behind, owner, piece))
    }

    fn rolls_of_last_turn(&self) -> Vec<Roll> {
        let steps = self.game().steps();
        let earlier = steps.iter().rev().skip(1);
        let failed = earlier.take_while(|step| step.effect == Effect::Reroll).count();
        let rolls = steps[steps.len() - 1 - failed..].iter().filter_map(|step| step.roll);
        rolls.filter(|&roll| roll != Roll::CERTAIN).collect()
    }
}

/// To XBoard any pawn move of two ranks forward is a double step, even a knight's jump.
fn passed_file(before: &Position, mv: Move) -> Option<u8> {
    let (mover, from, to) = (before.turn(), mv.from()?, mv.to());
    let advances = mover.pick(to.rank() == from.rank() + 2, from.rank() == to.rank() + 2);
    (advances && before.piece_at(from) == Some((mover, Piece::Pawn)))
        .then_some((from.file() + to.file()) / 2)
}
