//! The moves of a run of boards, listed once so that every halfmove clock can be swept through them.

use aleator_rules::{Board, RollSet, Rules, Sequel};

use super::leads::Leads;
use crate::tablebase::odds::PieceOdds;

/// Where a move leads.
pub(super) enum Successor {
    /// To this board of the same slice, one later on the clock.
    Within(u32),
    Known(Leads),
}

/// Below any lead.
const NOTHING: f32 = -2.0;

/// One side's turn on one board. Its lead is `scale` times the weighted sum of its best moves,
/// plus `offset`, plus `pass` times the lead with the other side to roll.
#[derive(Clone, Copy)]
struct Turn {
    scale: f32,
    offset: f32,
    pass: f32,
    /// How many kinds of piece can move.
    kinds: u8,
}

/// The turn of a side that cannot be to move, since the other is in check.
const ILLEGAL: Turn = Turn { scale: 0.0, offset: 0.0, pass: 1.0, kinds: 0 };

/// The moves of one kind of piece.
struct Group {
    /// The best of those whose leads are known, for the mover.
    known: Leads,
    within: u32,
}

pub(super) struct Graph {
    /// For how many outcomes the best, second and third kind of piece is the best allowed.
    ranks: [f32; 3],
    /// How many outcomes earn one kind a skip.
    skipping: f32,
    turns: Vec<[Turn; 2]>,
    groups: Vec<Group>,
    successors: Vec<u32>,
}

/// Unlike `f32::max` this is one instruction, as it ignores what is not a number.
#[inline(always)]
fn higher(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
fn lower(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

impl Graph {
    pub fn new(odds: PieceOdds) -> Graph {
        let ranks = [0, 1, 2].map(|n| (odds.allowing[n + 1] - odds.allowing[n]) as f32);
        Graph {
            ranks,
            skipping: odds.skipping as f32,
            turns: Vec::new(),
            groups: Vec::new(),
            successors: Vec::new(),
        }
    }

    /// Adds a board, given as it stands with each side to move where that is legal.
    pub fn push(
        &mut self,
        rules: &Rules,
        boards: [Option<Board>; 2],
        follow: impl Fn(&Board) -> Successor,
    ) {
        let mut turns =
            boards.map(|board| board.map_or(ILLEGAL, |b| self.list(rules, &b, &follow)));
        if boards == [None; 2] {
            turns[0].pass = 0.0;
        }
        self.turns.push(turns);
    }

    fn list(&mut self, rules: &Rules, board: &Board, follow: impl Fn(&Board) -> Successor) -> Turn {
        let (sign, first) = (board.turn().pick(1.0, -1.0), self.groups.len());
        let (mut movable, mut kind) = (RollSet::NONE, None);
        rules.generate(board, |batch, rolls| {
            movable |= rolls;
            if kind.replace(batch.piece) != Some(batch.piece) {
                self.groups.push(Group { known: [NOTHING; 2], within: 0 });
            }
            let Some(group) = self.groups.last_mut() else { return };
            batch.for_each(|mv| match follow(&rules.play(board, mv, false)) {
                Successor::Within(index) => {
                    group.within += 1;
                    self.successors.push(index);
                }
                Successor::Known(leads) => {
                    group.known = [0, 1].map(|side| higher(group.known[side], sign * leads[side]));
                }
            });
        });
        let (kinds, idle) = ((self.groups.len() - first) as u8, rules.all_rolls() & !movable);
        if board.in_check() {
            let tries = rules.odds(board, movable);
            let share = |ways: u64| ways as f32 / tries.total as f32;
            let (scale, offset) = (sign * share(tries.scale), -sign * share(tries.forfeit));
            return Turn { scale, offset, pass: 0.0, kinds };
        }
        let passes = |&roll: &usize| rules.sequel(board, roll, movable) == Sequel::Pass;
        let passing: u32 = idle.iter().filter(passes).map(|roll| rules.ways(roll)).sum();
        let outcomes = rules.outcomes() as f32;
        Turn { scale: sign / outcomes, offset: 0.0, pass: passing as f32 / outcomes, kinds }
    }

    /// The leads once the fifty moves are up: only a mate on the last of them counts.
    pub fn at_the_limit(&self, leads: &mut [Leads]) {
        for (turns, leads) in self.turns.iter().zip(leads) {
            *leads = [turns.iter().filter(|turn| turn.kinds == 0).map(|turn| turn.offset).sum(); 2];
        }
    }

    /// Works out the leads at one halfmove clock from those of the whole slice at the `next`.
    pub fn sweep(&self, next: &[Leads], leads: &mut [Leads]) {
        let mut rest = (&self.groups[..], &self.successors[..]);
        for ([white, black], leads) in self.turns.iter().zip(leads) {
            let by_white = self.moving::<0>(white, &mut rest, next);
            let by_black = self.moving::<1>(black, &mut rest, next);
            // A pass leaves the clock alone, so each side's lead rests on the other's.
            let lead = (by_white + white.pass * by_black) / (1.0 - white.pass * black.pass);
            *leads = [lead, by_black + black.pass * lead];
        }
    }

    /// What the rolls that do not pass add to a turn's lead. Takes its moves from those left.
    #[inline(always)]
    fn moving<const SIDE: usize>(
        &self,
        turn: &Turn,
        (groups, successors): &mut (&[Group], &[u32]),
        next: &[Leads],
    ) -> f32 {
        let sign = if SIDE == 0 { 1.0 } else { -1.0 };
        // Each kind's best move without a skip and with one, and the first of those in order.
        let (mut kinds, mut ranked) = ([(NOTHING, NOTHING); 3], [NOTHING; 3]);
        let count = usize::from(turn.kinds).min(kinds.len());
        for kind in 0..count {
            let Group { known: mut best, within } = groups[kind];
            let moves;
            (moves, *successors) = successors.split_at(within as usize);
            for &index in moves {
                let [white, black] = next[index as usize];
                best = [higher(best[0], sign * white), higher(best[1], sign * black)];
            }
            let ([first, second, third], plain) = (ranked, best[1 - SIDE]);
            kinds[kind] = (plain, best[SIDE]);
            ranked = [
                higher(first, plain),
                higher(second, lower(first, plain)),
                higher(third, lower(second, plain)),
            ];
        }
        *groups = &groups[count..];
        let mut sum = 0.0;
        for kind in 0..count {
            let (plain, skipping) = kinds[kind];
            // The skip is not optional: to do without it, another kind has to move.
            let other = if plain == ranked[0] { ranked[1] } else { ranked[0] };
            sum += self.ranks[kind] * ranked[kind]
                + self.skipping * (higher(skipping, other) - ranked[0]);
        }
        turn.scale * sum + turn.offset
    }

    /// The lead of one turn whose successors are all known, given the lead after a pass.
    pub fn lead_of(
        rules: &Rules,
        odds: PieceOdds,
        board: &Board,
        after_pass: f32,
        leads_after: impl Fn(&Board) -> Leads,
    ) -> f32 {
        let (mut graph, side) = (Graph::new(odds), board.turn().index());
        let mut turns = [Turn { offset: after_pass, pass: 0.0, ..ILLEGAL }; 2];
        turns[side] = graph.list(rules, board, |next| Successor::Known(leads_after(next)));
        graph.turns.push(turns);
        let mut leads = [[0.0; 2]];
        graph.sweep(&[], &mut leads);
        leads[0][side]
    }
}
