//! Games in XBoard itself. A referee with the same dice checks its board at every turn.

use std::process::Command;

use aleator::Variant::{Diced, SixSpells};
use aleator::{Color, Game, Move, Piece, Position, Roll, Token};

use crate::window::{Window, eventually};
use crate::*;

struct Table {
    window: Window,
    game: Game,
    player: Color,
    dice: Dice,
    /// For the next token.
    roll: Roll,
}

fn is_result(line: &str) -> bool {
    ["1-0", "0-1", "1/2-1/2"].iter().any(|result| line.starts_with(result))
}

impl Table {
    fn open(variant: Variant, player: Color, seed: u64) -> Table {
        let window = Window::open(variant, &player.to_string().to_lowercase(), seed);
        window.clear_note();
        let mut dice = Dice::new(seed);
        Table { window, game: Game::new(variant), player, roll: dice.roll(variant), dice }
    }

    /// XBoard begins a new game for this, so the first roll is thrown afresh.
    fn set_up(&mut self, fen: &str) {
        self.window.paste(fen);
        self.window.hear(|line| line == "pong 2");
        self.window.clear_note();
        self.game = Game::from_position(Position::from_fen(self.game.variant(), fen).unwrap());
        self.roll = self.dice.roll(self.game.variant());
    }

    fn moves(&self) -> Vec<Move> {
        self.game.position().legal_moves(self.roll)
    }

    fn record(&mut self, mv: Option<Move>) {
        self.game.play(Token { roll: self.roll, mv }).unwrap();
        self.roll = self.dice.roll(self.game.variant());
    }

    fn make(&mut self, mv: Move) {
        self.window.make(mv);
        self.record(Some(mv));
    }

    /// Follows the engine until it shows the player a roll or the result, and compares the boards.
    fn follow(&mut self) {
        let said = self.window.hear(|line| line.starts_with("0 0 0 0 Roll") || is_result(line));
        // A move with no roll after it only mends XBoard's board.
        let rolled = said.windows(2).filter(|pair| pair[1].starts_with("tellothers [%roll"));
        let mut moves = rolled.filter_map(|pair| pair[0].strip_prefix("move ")?.parse().ok());
        while self.game.outcome().is_none() {
            match self.moves().is_empty() {
                true => self.record(None),
                false if self.game.position().turn() == self.player => break,
                false => self.record(Some(moves.next().unwrap_or_else(|| panic!("{said:#?}")))),
            }
        }
        let expected = match self.game.outcome() {
            Some(outcome) => outcome.to_string().split(' ').next().unwrap().to_owned(),
            None => format!("0 0 0 0 Roll {}:", self.game.variant().write_roll(self.roll)),
        };
        assert_says(&said[said.len() - 1..], &expected);
        self.window.assert_shows(self.game.position(), self.game.outcome().is_none());
    }

    /// The player prefers a drop, then a promotion, then a capture.
    fn play_out(&mut self) {
        while self.game.outcome().is_none() {
            let mut moves = self.moves();
            moves.retain(|mv| mv.promotion().is_none_or(|piece| piece == Piece::Queen));
            let middle = moves.len() / 2;
            moves.rotate_left(middle);
            let takes = |mv: &Move| self.game.position().piece_at(mv.to()).is_some();
            let appeal = |mv: &Move| (mv.dropped().is_some(), mv.promotion().is_some(), takes(mv));
            self.make(moves.into_iter().max_by_key(appeal).unwrap());
            self.follow();
        }
        // XBoard tells the engine of a result that it has accepted.
        self.window.await_log(">first : result ");
    }

    /// The game that XBoard has saved is read back, rolls and all, to the same end.
    fn assert_saved(&self) {
        let mut convert = Command::new(env!("CARGO_BIN_EXE_aleator"));
        convert.arg("convert").arg(self.window.folder.path().join("game.pgn"));
        convert.args(["--to", "json", "--strict"]);
        let game: serde_json::Value = eventually(|| {
            let output = convert.output().unwrap();
            serde_json::from_slice(&output.stdout).map_err(|_| format!("{output:?}"))
        });
        // The rolls that end a game with no move are only in the words of its result.
        let fen: Vec<_> = game["fen"].as_str().unwrap().split(' ').collect();
        assert_eq!(fen[..6], self.game.position().to_string().split(' ').collect::<Vec<_>>()[..6]);
    }
}

#[test]
#[ignore = "needs XBoard, Xvfb, xdotool and xclip"]
fn a_whole_game_of_diced_as_white_from_a_first_roll_with_no_move() {
    let mut table = Table::open(Diced, Color::White, seed_for(Diced, "54 21 11"));
    table.window.make("e2e4".parse().unwrap());
    table.follow();
    // A skip, its take-back, and the same skip again.
    let before = *table.game.position();
    let mut skipped = table.game.clone();
    skipped.play_text("11:d2d4").unwrap();
    table.window.make("d2d4".parse().unwrap());
    table.window.assert_shows(skipped.position(), true);
    table.window.press("ctrl+x");
    table.window.await_log(">first : remove");
    table.window.assert_shows(&before, true);
    table.make("e2e4".parse().unwrap());
    table.follow();
    table.play_out();
    table.assert_saved();
}

#[test]
#[ignore = "needs XBoard, Xvfb, xdotool and xclip"]
fn a_whole_game_of_six_spells_as_black() {
    let mut table = Table::open(SixSpells, Color::Black, 2);
    table.follow();
    table.play_out();
}

#[test]
#[ignore = "needs XBoard, Xvfb, xdotool and xclip"]
fn a_false_en_passant_a_drop_and_a_jump_that_promotes() {
    let fen = FORCED_SIDESTEP.replace("2Q5/8", "2Q5/6P1").replace("[]", "[N]");
    let mut table = Table::open(SixSpells, Color::White, seed_for(SixSpells, "1 6 1 4 6 2"));
    table.set_up(&fen);
    table.make("f2f4".parse().unwrap());
    table.window.await_log(">first : f2f4");
    table.window.press("ctrl+b");
    table.follow();
    table.window.await_log("<first : move P@f4");
    for mv in ["N@a1", "g6h8q"] {
        table.make(mv.parse().unwrap());
        table.follow();
    }
}
