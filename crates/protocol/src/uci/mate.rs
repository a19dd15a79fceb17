//! `go mate`: exact chances of a win.

use std::time::Instant;

use aleator_base::Result;
use aleator_engine::{Fraction, Limits, Solution, solve_within};
use aleator_rules::{Game, Move, Position, Roll};

use super::UciSession;
use super::go::supervise;
use crate::message::{Go, Info, InfoScore, Reply};

/// For the search that names a move when no win was found. Even its first depth can be endless.
const FALLBACK_NODES: u64 = 10_000;

/// The chance of a win within so many `moves`, with a turn that attains it if any does.
#[derive(Clone)]
struct Finding {
    turn: Vec<Move>,
    moves: u32,
    chance: f64,
    is_certain: bool,
}

/// Solves for ever more moves, so that a certain win is found at its shortest and a stopped search
/// has a move to give.
struct Deepening<'a> {
    position: &'a Position,
    roll: Option<Roll>,
    limits: &'a Limits,
    started: Instant,
    nodes: u64,
    /// Best first.
    findings: Vec<Finding>,
}

impl Deepening<'_> {
    /// Gives whether it finished within the limits.
    fn run(&mut self, most: u32) -> Result<bool> {
        for moves in 1..=most {
            let Some(findings) = self.rank(moves)? else { return Ok(false) };
            self.findings = findings;
            let certain = self.findings.iter().filter(|finding| finding.is_certain).count();
            if certain > 0
                && (certain >= self.limits.lines || self.open_moves(&self.findings).is_empty())
            {
                break;
            }
        }
        Ok(true)
    }

    /// The moves to be considered that are not among `findings`.
    fn open_moves(&self, findings: &[Finding]) -> Vec<Move> {
        let mut moves = self.limits.moves.clone();
        if let Some(roll) = self.roll.filter(|_| moves.is_empty()) {
            moves = self.position.legal_moves(roll);
        }
        moves.retain(|&mv| findings.iter().all(|finding| finding.turn.first() != Some(&mv)));
        moves
    }

    /// The certain wins found before, then the best of the other moves. `None` at a limit.
    fn rank(&mut self, moves: u32) -> Result<Option<Vec<Finding>>> {
        let mut findings: Vec<_> = self.findings.iter().filter(|f| f.is_certain).cloned().collect();
        let Some(solution) = self.solve(moves, self.open_moves(&findings))? else {
            return Ok(None);
        };
        let finding = |turn: &[Move], chance: &Fraction| Finding {
            turn: turn.to_vec(),
            moves,
            chance: chance.to_f64(),
            is_certain: *chance == Fraction::one(),
        };
        // The moves are ranked only if several lines are asked for.
        let ranked = solution.ranked().iter().filter(|(_, chance)| !chance.is_zero());
        findings.extend(ranked.map(|(turn, chance)| finding(turn, chance)));
        if findings.is_empty() {
            findings.push(finding(
                solution.keys.first().map_or(&[], |key| &key.moves),
                solution.exact_chance(),
            ));
        }
        findings.truncate(self.limits.lines);
        Ok(Some(findings))
    }

    fn solve(&mut self, moves: u32, among: Vec<Move>) -> Result<Option<Solution>> {
        let left = self.limits.after(self.nodes, self.started.elapsed());
        let left = left.with_moves(among).with_lines(self.limits.lines);
        let solution = solve_within(self.position, self.roll, self.position.turn(), moves, &left)?;
        self.nodes += solution.as_ref().map_or(0, |solution| solution.nodes);
        Ok(solution)
    }
}

impl UciSession<'_> {
    pub(super) fn solve(&mut self, go: &Go, game: &Game, moves: u32) -> Result<()> {
        let (position, roll, transport) = (game.position(), self.state.roll()?, self.transport);
        let limits = self.limits(go, game)?.with_moves(self.chosen_moves(go, position, roll)?);
        // The last move of a mate in N is made in turn 2N - 1.
        let most = limits.depth.map_or(moves, |depth| moves.min(depth.div_ceil(2)));
        supervise(transport, go, limits, |limits| {
            let (started, findings) = (Instant::now(), Vec::new());
            let mut search = Deepening { position, roll, limits, started, nodes: 0, findings };
            let finished = search.run(most)?;
            let key =
                search.findings.first().map(|finding| finding.turn.clone()).unwrap_or_default();
            let best = match roll {
                // No move wins in time, or none was found before the stop. The client needs one.
                Some(_) if key.is_empty() => {
                    let quick = Limits::default().with_depth(1).with_nodes(FALLBACK_NODES);
                    let quick = quick.with_moves(limits.moves.clone());
                    self.engine.search(game, roll, &quick, |_| {})?.lines[0].moves()
                }
                _ => key,
            };
            let known = search.findings.iter().filter(|finding| finished || finding.is_certain);
            for (finding, rank) in known.zip(1..) {
                let Finding { ref turn, moves, chance, is_certain } = *finding;
                let mate =
                    (is_certain && !game.may_be_drawn_within(2 * moves - 1)).then_some(moves);
                let turn = if turn.is_empty() { &best } else { turn };
                let tokens = roll.map(|roll| position.tokens(roll, turn)).unwrap_or_default();
                transport.send(Info {
                    depth: 2 * moves,
                    rank: (limits.lines > 1 && roll.is_some()).then_some(rank),
                    nodes: search.nodes,
                    time: started.elapsed(),
                    pv: &tokens,
                    ..Info::unsearched(InfoScore::Exact { win_chance: chance, mate })
                });
            }
            if !finished {
                transport.send(Reply::Note("stopped before the chance was known"));
            }
            Ok(roll.map_or(Reply::NoBestMove, |_| Reply::BestMove {
                mv: best.first().copied(),
                ponder: None,
            }))
        })
    }
}
