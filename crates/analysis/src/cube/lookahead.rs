//! Looking ahead over the dice with the cube in play.
//!
//! Positions form a graph, since rolls transpose and passes lead back. It grows where play is likeliest
//! to go and the result is most in doubt. At every position the player to roll may double.

use std::collections::HashMap;

use aleator_base::Result;
use aleator_base::host::Instant;
use aleator_engine::search::turn_cost;
use aleator_engine::{Engine, Limits};
use aleator_rules::{Game, Position};

use super::Equities;
use super::forecast::{Forecast, Forecaster};

/// A forecast visits about so many positions, which is how it counts against a limit on them.
const NODES_PER_FORECAST: u64 = 1000;
/// The most positions that are held, at some 250 bytes each.
const MAX_POSITIONS: usize = 400_000;
/// A position that matters less than this cannot change the third decimal.
const NEGLIGIBLE: f64 = 1e-7;
/// Each pass over the graph shrinks what a cycle of passes leaves undone. One that is all but sure to
/// go round again has no more than the guess that it began with.
const MAX_SWEEPS: usize = 200;

struct Node {
    /// `None` once the game is over.
    position: Option<Position>,
    /// The turns from the root, by the first way found.
    depth: u32,
    /// For the player to roll, who may first double. At the end of a game, for its last mover.
    equities: Equities,
    /// Empty until it has been looked into.
    edges: Vec<Edge>,
}

struct Edge {
    chance: f64,
    node: usize,
    /// Whether the equities there are the opponent's.
    opposed: bool,
}

pub(super) struct Lookahead {
    nodes: Vec<Node>,
    places: HashMap<(u64, u16), usize>,
    /// The nodes that have been looked into, in that order.
    inner: Vec<usize>,
}

impl Lookahead {
    /// Grows until a limit is reached, or nothing that matters is left. It sees one turn at least.
    pub fn new(engine: &Engine, game: &Game, limits: &Limits) -> Result<Lookahead> {
        let deadline = limits.allowance().and_then(|time| Instant::now().checked_add(time));
        let forecaster = Forecaster::new(engine, game.position(), deadline, &limits.stop)?;
        // These take about as long in every game.
        let depth = if turn_cost(game.variant()) > 1 { 1 } else { 3 };
        let is_stopped =
            || limits.stop.is_stopped() || deadline.is_some_and(|end| Instant::now() >= end);
        let root = Node {
            position: Some(*game.position()),
            depth: 0,
            equities: Equities::default(),
            edges: Vec::new(),
        };
        let mut graph = Lookahead { nodes: vec![root], places: HashMap::new(), inner: Vec::new() };
        graph.attach(0, forecaster.forecast(game, depth)?);
        let most = limits.nodes.map_or(usize::MAX, |nodes| (nodes / NODES_PER_FORECAST) as usize);
        while !is_stopped() && graph.nodes.len() < MAX_POSITIONS {
            let count =
                (4 + graph.inner.len() / 4).min(1000).min(most.saturating_sub(graph.inner.len()));
            let batch = graph.frontier(count, limits.depth.unwrap_or(u32::MAX));
            if batch.is_empty() {
                break;
            }
            let look = |&(_, position): &(usize, Position)| {
                (!is_stopped()).then(|| forecaster.forecast(&Game::from_position(position), depth))
            };
            for (&(index, _), forecast) in batch.iter().zip(engine.map(&batch, look)) {
                forecast
                    .transpose()?
                    .into_iter()
                    .for_each(|forecast| graph.attach(index, forecast));
            }
        }
        graph.settle();
        Ok(graph)
    }

    /// The root's equities if its player rolls without doubling.
    pub fn equities(&self) -> Equities {
        self.rolled(0)
    }

    fn attach(&mut self, index: usize, forecast: Forecast) {
        let (mover, depth) =
            (self.nodes[index].position.map(|it| it.turn()), self.nodes[index].depth + 1);
        let mut edges: Vec<Edge> = Vec::new();
        for branch in forecast.0 {
            let opposed = branch.next.is_some_and(|next| Some(next.turn()) != mover);
            let equities = if opposed { branch.equities.opposed() } else { branch.equities };
            let key = match branch.next {
                Some(next) => (next.table_key(), next.board().halfmove_clock),
                None => (equities.cubeless.to_bits(), u16::MAX),
            };
            let node = *self.places.entry(key).or_insert(self.nodes.len());
            if node == self.nodes.len() {
                self.nodes.push(Node { position: branch.next, depth, equities, edges: Vec::new() });
            }
            match edges.iter_mut().find(|edge| edge.node == node) {
                Some(edge) => edge.chance += branch.chance,
                None => edges.push(Edge { chance: branch.chance, node, opposed }),
            }
        }
        self.nodes[index].edges = edges;
        self.inner.push(index);
    }

    /// The `count` positions, less than `depth` turns away, that are most worth looking into.
    fn frontier(&self, count: usize, depth: u32) -> Vec<(usize, Position)> {
        // The chance of reaching each, found by letting it flow from the root until it rests at leaves.
        let mut reach = vec![0.0; self.nodes.len()];
        reach[0] = 1.0;
        for _ in 0..MAX_SWEEPS {
            let mut moved = 0.0;
            for &index in &self.inner {
                let flow = std::mem::take(&mut reach[index]);
                moved += flow;
                self.nodes[index]
                    .edges
                    .iter()
                    .for_each(|edge| reach[edge.node] += flow * edge.chance);
            }
            if moved < 1e-3 {
                break;
            }
        }
        let leaves = self
            .nodes
            .iter()
            .enumerate()
            .filter(|(_, node)| node.edges.is_empty() && node.depth < depth);
        let mut open: Vec<(f64, usize, Position)> = leaves
            .filter_map(|(index, node)| {
                let doubt = 1.0 - node.equities.cubeless.powi(2);
                Some((reach[index] * doubt, index, node.position?)).filter(|it| it.0 > NEGLIGIBLE)
            })
            .collect();
        open.sort_by(|a, b| b.0.total_cmp(&a.0));
        open.into_iter().take(count).map(|(_, index, position)| (index, position)).collect()
    }

    fn rolled(&self, index: usize) -> Equities {
        self.nodes[index].edges.iter().fold(Equities::default(), |sum, edge| {
            let equities = self.nodes[edge.node].equities;
            sum + if edge.opposed { equities.opposed() } else { equities } * edge.chance
        })
    }

    /// Backs the leaves' equities up, until they no longer change.
    fn settle(&mut self) {
        for _ in 0..MAX_SWEEPS {
            let mut change = 0.0f64;
            for &index in self.inner.iter().rev() {
                let new = self.rolled(index).with_option();
                let step = new + std::mem::replace(&mut self.nodes[index].equities, new) * -1.0;
                change = [step.centre, step.mine, step.theirs]
                    .into_iter()
                    .map(f64::abs)
                    .fold(change, f64::max);
            }
            if change < 1e-6 {
                break;
            }
        }
    }
}
