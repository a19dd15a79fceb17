//! The arithmetic of an endgame table: one halfmove clock's values from those of the next.
//!
//! It knows no chess. It is a crate of its own so that even a test build can afford to optimise it in
//! full, which makes it ten times as fast.
//!
//! Values are the mover's, from -1 to 1. A side's values have a row for each board, and in it a *lane*
//! for each rest of the turn that a move can leave. A sweep first finds each board's best move of each
//! kind, for each lane, and writes it in a *column* with a place for each board of a run. What the dice
//! make of those is then the same for every board, and is done on whole columns.

/// The boards in a run.
pub const RUN: usize = 256;
/// The most lanes: enough for the dice of a king and a pawn that is about to promote.
pub const MOST_LANES: usize = 12;
/// What stands for a value of 1 in sixteen bits. It is a multiple of 16, so that a file's rounding
/// keeps it.
pub const STORED_ONE: f32 = 32_752.0;

pub type Column = [f32; RUN];

/// A player must spend as many dice as possible. So in mid-turn each that will be spent adds this to a
/// value, which outweighs any lead, and [`lead_in`] takes it off again.
const DIE: f32 = 4.0;
/// Taking the king outweighs any number of dice.
pub const KING_TAKEN: f32 = 1.0 + 4.0 * DIE;
/// For want of a move. Its lead is 0.
pub const NOTHING: f32 = -4.0 * DIE;

/// A value less the nearest multiple of [`DIE`], which is what the sum is rounded to.
#[inline(always)]
fn lead_in(value: f32) -> f32 {
    const ROUNDER: f32 = DIE * (3 << 22) as f32;
    value - ((value + ROUNDER) - ROUNDER)
}

/// Unlike `f32::max` this is one instruction, as it ignores what is not a number.
#[inline(always)]
fn higher(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
fn store(lead: f32) -> i16 {
    // The sum's last bits are the rounded product, and unlike a cast this is done many at a time.
    (lead.clamp(-1.0, 1.0) * STORED_ONE + (3 << 22) as f32).to_bits() as i16
}

/// The length of a row with so many lanes, which is padded to suit vector instructions.
pub fn width(lanes: usize) -> usize {
    lanes.next_power_of_two().min(MOST_LANES)
}

/// Whether no value is further than `distance` from its counterpart.
pub fn are_within(first: &[f32], second: &[f32], distance: f32) -> bool {
    first.iter().zip(second).all(|(first, second)| (first - second).abs() <= distance)
}

/// One side's turns on a run of boards.
pub struct Turns {
    /// The moves of one kind on one board are a *bundle*. Those of equal length stand together, so that
    /// the processor can foresee where each ends: here are each length and how many have it.
    pub lengths: Vec<(usize, usize)>,
    /// Where each bundle's first lane goes among the columns.
    pub places: Vec<u16>,
    /// The row that each move leads to.
    pub successors: Vec<u32>,
    /// The best of the moves whose values are known, with their places.
    pub known: Vec<(u16, f32)>,
    pub columns: usize,
    /// The columns that a roll chooses among, and the outcomes for which those are the choice.
    pub rolls: Vec<(Vec<usize>, f32)>,
    /// The same for each lane's dice, or `None` for the lane of a whole further turn.
    pub lanes: Vec<Option<Vec<usize>>>,
    /// A turn is worth `scale` times the weighted sum over `rolls`, less `loss`, less `pass` times the
    /// value of the opponent's turn.
    pub scale: Column,
    pub loss: Column,
    pub pass: Column,
    pub mated: Vec<usize>,
}

impl Turns {
    /// Fills the columns from the rows of the `next` clock.
    pub fn find_best(&self, next: &[f32], columns: &mut Vec<Column>) {
        columns.clear();
        columns.resize(self.columns, [NOTHING; RUN]);
        let (columns, lanes) = (columns.as_flattened_mut(), self.lanes.len());
        match width(lanes) {
            1 => self.gather::<1>(next, lanes, columns),
            2 => self.gather::<2>(next, lanes, columns),
            4 => self.gather::<4>(next, lanes, columns),
            8 => self.gather::<8>(next, lanes, columns),
            _ => self.gather::<MOST_LANES>(next, lanes, columns),
        }
        for &(place, value) in &self.known {
            let best = &mut columns[usize::from(place)];
            *best = higher(*best, value);
        }
    }

    #[inline(never)]
    fn gather<const WIDTH: usize>(&self, next: &[f32], lanes: usize, columns: &mut [f32]) {
        let (next, _) = next.as_chunks::<WIDTH>();
        let (mut places, mut successors) = (&self.places[..], &self.successors[..]);
        for &(length, count) in &self.lengths {
            let (own, bundles);
            (own, places) = places.split_at(count);
            (bundles, successors) = successors.split_at(count * length);
            for (&place, bundle) in own.iter().zip(bundles.chunks_exact(length)) {
                let mut best = [NOTHING; WIDTH];
                for &row in bundle {
                    let values = &next[row as usize];
                    for lane in 0..WIDTH {
                        best[lane] = higher(best[lane], values[lane]);
                    }
                }
                for (lane, &value) in best.iter().enumerate().take(lanes) {
                    columns[usize::from(place) + lane * RUN] = value;
                }
            }
        }
    }

    /// What the rolls that do not pass add to each turn's value.
    pub fn moving(&self, columns: &[Column]) -> Column {
        let mut sum = [0.0; RUN];
        for (choice, weight) in &self.rolls {
            let best = best_of(columns, choice);
            for row in 0..RUN {
                sum[row] += weight * lead_in(best[row]);
            }
        }
        std::array::from_fn(|row| self.scale[row] * sum[row] - self.loss[row])
    }
}

#[inline(always)]
fn best_of(columns: &[Column], choice: &[usize]) -> Column {
    let mut best = [NOTHING; RUN];
    for &column in choice {
        let column = &columns[column];
        for row in 0..RUN {
            best[row] = higher(best[row], column[row]);
        }
    }
    best
}

/// Room for each side's columns, which is lent to each run in turn.
pub type Columns = [Vec<Column>; 2];

/// Both sides' turns on a run of boards.
pub struct Graph([Turns; 2]);

impl Graph {
    pub fn new([mut white, black]: [Turns; 2]) -> Graph {
        // Where both sides pass for ever, it is a draw.
        for (white, black) in white.pass.iter_mut().zip(black.pass) {
            *white = if *white * black < 1.0 { *white } else { 0.0 };
        }
        Graph([white, black])
    }

    /// Works out the run's `rows` for each side, and White's `leads` with each to roll, from all the rows
    /// at the `next` clock. If the fifty moves are `up`, only a mate on the last of them counts.
    pub fn sweep(
        &self,
        next: [&[f32]; 2],
        up: bool,
        columns: &mut Columns,
        rows: [&mut [f32]; 2],
        leads: &mut [[i16; 2]],
    ) {
        let (Graph(sides), mut values) = (self, self.moving(next, columns));
        let [white, black] = &mut values;
        // A pass leaves the clock alone, so each side's value rests on the other's.
        for row in 0..RUN {
            let (first, second) = (sides[0].pass[row], sides[1].pass[row]);
            white[row] = (white[row] - first * black[row]) / (1.0 - first * second);
            black[row] -= second * white[row];
        }
        self.finish(values, up, columns, rows, leads);
    }

    /// The first part of a sweep: what the rolls that do not pass add to each side's values.
    pub fn moving(&self, next: [&[f32]; 2], columns: &mut Columns) -> [Column; 2] {
        [0, 1].map(|side| {
            self.0[side].find_best(next[side], &mut columns[side]);
            self.0[side].moving(&columns[side])
        })
    }

    /// Each side's values if it may double before it rolls, from what is [`moving`](Graph::moving) with
    /// the cube in the centre, with White and with Black.
    pub fn with_cube(&self, moving: &[[Column; 2]; 3]) -> [[Column; 2]; 3] {
        // At most 125 rolls in 216 pass, so without doubles each round leaves a third of the error.
        const ROUNDS: usize = 12;
        let mut values = *moving;
        for side in [0, 1].into_iter().cycle().take(2 * ROUNDS) {
            let (pass, own, other) = (&self.0[side].pass, 1 + side, 2 - side);
            for row in 0..RUN {
                let rolled = |place: usize| {
                    moving[place][side][row] - pass[row] * values[place][1 - side][row]
                };
                let (centre, mine, theirs) = (rolled(0), rolled(own), rolled(other));
                let doubled = -higher(-2.0 * theirs, -1.0);
                values[0][side][row] = higher(centre, doubled);
                values[own][side][row] = higher(mine, doubled);
                values[other][side][row] = theirs;
            }
        }
        // Where both sides pass over half their rolls and may redouble after each, the stake has no
        // mean and the rounds settle on values that favour a colour. Two kings side by side are the
        // case. As the sides stand alike there, they get the one solution that is the same for both.
        for row in (0..RUN).filter(|&row| self.0.iter().all(|side| side.pass[row] > 0.5)) {
            let [white, black] = [0, 1].map(|side| {
                let [centre, mine, theirs] =
                    [0, 1 + side, 2 - side].map(|place| moving[place][side][row]);
                [self.0[side].pass[row], centre, mine, theirs]
            });
            let [pass, centre, mine, theirs] = white;
            if are_within(&white, &black, 1e-6) {
                let mine = higher(
                    (mine - pass * theirs) / (1.0 - pass * pass),
                    (2.0 * theirs / (1.0 + 2.0 * pass)).min(1.0),
                );
                let theirs = theirs - pass * mine;
                let centre = higher(centre / (1.0 + pass), (2.0 * theirs).min(1.0));
                for side in [0, 1] {
                    (
                        values[0][side][row],
                        values[1 + side][side][row],
                        values[2 - side][side][row],
                    ) = (centre, mine, theirs);
                }
            }
        }
        values
    }

    /// The last part of a sweep, once each side's `values` are known.
    pub fn finish(
        &self,
        mut values: [Column; 2],
        up: bool,
        columns: &Columns,
        rows: [&mut [f32]; 2],
        leads: &mut [[i16; 2]],
    ) {
        let Graph(sides) = self;
        for (turns, values) in sides.iter().zip(&mut values).filter(|_| up) {
            values.fill(0.0);
            turns.mated.iter().for_each(|&row| values[row] = -1.0);
        }
        for ((leads, &white), &black) in leads.iter_mut().zip(&values[0]).zip(&values[1]) {
            *leads = [store(white), store(-black)];
        }
        for (side, rows) in rows.into_iter().enumerate() {
            let (lanes, over) = (&sides[side].lanes, &values[1 - side]);
            for (lane, choice) in lanes.iter().enumerate() {
                let mut column = best_of(&columns[side], choice.as_deref().unwrap_or_default());
                for row in 0..RUN {
                    column[row] = higher(column[row] + DIE, -over[row]);
                }
                let column = if choice.is_none() { &values[side] } else { &column };
                for (row, &value) in rows.chunks_exact_mut(width(lanes.len())).zip(column) {
                    row[lane] = value;
                }
            }
        }
    }
}
