//! Three-dice endings solved with the cube, backwards from the fifty moves.
//!
//! Every turn is tried for each place of the cube, and nothing of the engine's is used.

use std::collections::HashMap;

use aleator::{Color, CubeAdvice, Dice, Engine, Game, Limits, Piece, Position, Roll, Variant};
use aleator_rules::multi_move::TurnState;
use aleator_rules::{FIFTY_MOVE_LIMIT, scattered};

const VARIANT: Variant = Variant::ThreeDice;
/// How often the values at one clock are put through the passes.
const ROUNDS: usize = 16;
const CLOCKS: usize = FIFTY_MOVE_LIMIT as usize;

/// The equities with no cube, and with it in the centre, with the player, and with the opponent.
type Values = [f32; 4];

fn opposed([cubeless, centre, mine, theirs]: Values) -> Values {
    [-cubeless, -centre, -theirs, -mine]
}

fn with_option([cubeless, centre, mine, theirs]: Values) -> Values {
    let doubled = (2.0 * theirs).min(1.0);
    [cubeless, centre.max(doubled), mine.max(doubled), theirs]
}

/// Rolls that allow the same turns.
struct Throw {
    chance: f32,
    /// The moves in each of its turns.
    moves: usize,
    /// Where they lead: in this ending, and by a capture among the bare kings.
    quiet: Vec<u32>,
    captures: Vec<u32>,
}

struct State {
    win: f32,
    pass: f32,
    passed: usize,
    throws: Vec<Throw>,
}

/// White's king and perhaps a piece, against Black's king.
pub struct Ending {
    piece: Option<Piece>,
    /// The place of each [`key`] among `rolled`. Reflections share one.
    places: Vec<u32>,
    /// At clock 0, the values of rolling without doubling.
    rolled: Vec<Values>,
}

/// White's king, Black's king and the piece, which stands with its king if there is none.
fn key(men: [usize; 3], turn: Color) -> usize {
    men.iter().fold(turn.index(), |key, at| 64 * key + at)
}

fn key_of(state: &TurnState, piece: Option<Piece>) -> (usize, bool) {
    let [white, black] = Color::ALL.map(|side| state.of(side, Piece::King).first().index());
    let third = piece.and_then(|piece| state.of(Color::White, piece).into_iter().next());
    (
        key([white, black, third.map_or(white, |at| at.index())], state.turn()),
        third.is_some() != piece.is_some(),
    )
}

fn position_of(men: [usize; 3], piece: Option<Piece>, turn: Color) -> Position {
    let sign = |at| match men.iter().position(|&own| own == at) {
        Some(2) => piece.unwrap().letter(),
        Some(king) => ['K', 'k'][king],
        None => '1',
    };
    let rank = |rank: usize| -> String {
        let signs: Vec<char> = (8 * rank..8 * rank + 8).map(sign).collect();
        let run =
            |run: &[char]| if run[0] == '1' { run.len().to_string() } else { run.iter().collect() };
        signs.chunk_by(char::eq).map(run).collect()
    };
    let board = Vec::from_iter((0..8).rev().map(rank)).join("/");
    Position::from_fen(VARIANT, &format!("{board} {} - - 0 1", turn.pick('w', 'b'))).unwrap()
}

impl Ending {
    pub fn of_kings() -> Ending {
        Ending::solved(None, None)
    }

    pub fn with(piece: Piece, kings: &Ending) -> Ending {
        Ending::solved(Some(piece), Some(kings))
    }

    /// How far out the advice is in seeded positions: without a double for each cube, and with one.
    pub fn errors(&self, seed: u64, count: usize) -> Vec<f64> {
        let (mut dice, bag) = (Dice::new(seed), Vec::from_iter(self.piece));
        let positions = std::iter::repeat_with(|| scattered(VARIANT, bag.len(), &bag, &mut dice));
        let errors = |position: Position| {
            // The advice is asked for with the piece of either colour.
            let state = position.turn_state();
            let strong = Color::ALL[position.board().side(Color::Black).len() as usize - 1];
            let at = |side, piece| state.of(side, piece).first().index();
            let men = [
                at(strong, Piece::King),
                at(!strong, Piece::King),
                at(strong, self.piece.unwrap_or(Piece::King)),
            ];
            let place = self.places[key(men, strong.pick(state.turn(), !state.turn()))];
            let [_, centre, mine, theirs] = self.rolled[place as usize].map(f64::from);
            let game = Game::from_position(position);
            let advice =
                CubeAdvice::for_each_place(&Engine::new(), &game, &Limits::default()).unwrap();
            [
                advice[0].no_double - centre,
                advice[1].no_double - mine,
                advice[0].take - 2.0 * theirs,
            ]
            .map(f64::abs)
        };
        positions.take(count).flat_map(errors).collect()
    }

    fn solved(piece: Option<Piece>, kings: Option<&Ending>) -> Ending {
        let (mut places, mut positions) = (vec![u32::MAX; 2 << 18], Vec::new());
        for index in 0..places.len() {
            let (men, turn) =
                ([index >> 12 & 63, index >> 6 & 63, index & 63], Color::ALL[index >> 18]);
            if places[index] == u32::MAX
                && men[1] != men[0]
                && men[1] != men[2]
                && (men[2] == men[0]) == piece.is_none()
            {
                for flip in [0, 7, 56, 63] {
                    for men in [men, men.map(|at| at >> 3 | (at & 7) << 3)] {
                        places[key(men.map(|at| at ^ flip), turn)] = positions.len() as u32;
                    }
                }
                positions.push(position_of(men, piece, turn));
            }
        }
        let mut ending = Ending { piece, places, rolled: Vec::new() };
        let states: Vec<State> =
            positions.iter().map(|position| ending.state(position, kings)).collect();
        // A capture leaves the clock at 2 at most, which changes nothing in the fourth decimal.
        let bare: Vec<Values> =
            kings.iter().flat_map(|it| &it.rolled).map(|&it| opposed(with_option(it))).collect();
        // For each clock, what a position is worth to the player whose turn led there.
        let mut reached = vec![vec![[0.0; 4]; states.len()]; CLOCKS + 3];
        for clock in (0..CLOCKS).rev() {
            let moving: Vec<Values> =
                states.iter().map(|state| state.moving(&reached[clock..], &bare)).collect();
            // Passes leave the clock alone, and may follow each other without end.
            reached[clock] = reached[clock + 1].clone();
            ending.rolled = moving.clone();
            for _ in 0..ROUNDS {
                for (index, state) in states.iter().enumerate() {
                    let passed = reached[clock][state.passed];
                    ending.rolled[index] =
                        std::array::from_fn(|n| moving[index][n] + state.pass * passed[n]);
                }
                // Whole steps would swing for ever where each pass is met by a redouble.
                for (old, &rolled) in reached[clock].iter_mut().zip(&ending.rolled) {
                    let new = opposed(with_option(rolled));
                    *old = std::array::from_fn(|n| 0.25 * old[n] + 0.75 * new[n]);
                }
            }
        }
        ending
    }

    fn state(&self, position: &Position, kings: Option<&Ending>) -> State {
        let passed = self.places[key_of(&position.passed().turn_state(), self.piece).0] as usize;
        let mut state = State { win: 0.0, pass: 0.0, passed, throws: Vec::new() };
        let (mut alike, wins) =
            (HashMap::<Vec<Piece>, (Roll, f32)>::new(), position.king_captures());
        for (index, &roll) in VARIANT.rolls().iter().enumerate() {
            let useful =
                roll.pieces().filter(|&piece| position.board().of(position.turn(), piece).any());
            let chance = VARIANT.chance(roll) as f32;
            *if wins.contains(index) {
                &mut state.win
            } else {
                &mut alike.entry(useful.collect()).or_insert((roll, 0.0)).1
            } += chance;
        }
        for (roll, chance) in alike.into_values() {
            let turns = position.rolled_state(roll).quiet_turns();
            let mut throw = Throw {
                chance,
                moves: turns[0].moves.len(),
                quiet: Vec::new(),
                captures: Vec::new(),
            };
            for turn in &turns {
                match key_of(&turn.end, self.piece) {
                    (key, true) => throw.captures.push(kings.unwrap().places[key]),
                    (key, false) => throw.quiet.push(self.places[key]),
                }
            }
            if throw.moves == 0 { state.pass += chance } else { state.throws.push(throw) }
        }
        state
    }
}

impl State {
    /// The part of its value that comes of the rolls that allow a move.
    fn moving(&self, reached: &[Vec<Values>], bare: &[Values]) -> Values {
        let best = |start: Values, places: &[u32], values: &[Values]| {
            places.iter().fold(start, |best, &place| {
                let value = values[place as usize];
                std::array::from_fn(|n| if value[n] > best[n] { value[n] } else { best[n] })
            })
        };
        self.throws.iter().fold([self.win; 4], |sum, throw| {
            let best =
                best(best([-1.0; 4], &throw.quiet, &reached[throw.moves]), &throw.captures, bare);
            std::array::from_fn(|n| sum[n] + throw.chance * best[n])
        })
    }
}
