//! A match between two networks, with the luck taken out.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use aleator_analysis::Sample;
use aleator_base::Stop;
use aleator_engine::eval::Evaluator;
use aleator_engine::eval::network::Network;
use aleator_engine::playout::{MAX_TURNS, PlayedTurn, Playout, Policy, score_without_luck};
use aleator_engine::search::RollValue;
use aleator_rules::{Color, Dice, Game, Position, Roll, Variant};
use anyhow::Result;

pub struct Duel<'a> {
    pub variant: Variant,
    pub networks: [&'a Arc<Network>; 2],
    /// How many turns deep both search.
    pub depth: u32,
    pub seed: u64,
}

/// Plays one side's turns, until it is the other's.
struct Seat {
    side: Color,
    depth: u32,
    dice: Dice,
}

impl Policy for Seat {
    fn begin_turn(&mut self, game: &Game, played: &[PlayedTurn]) -> Option<u32> {
        (game.position().turn() == self.side && played.len() < MAX_TURNS).then_some(self.depth)
    }

    fn roll(&mut self, position: &Position, _: &[RollValue]) -> Roll {
        self.dice.roll(position.variant())
    }
}

impl Duel<'_> {
    /// The first network's scores in so many `pairs` of games with the colours swapped, or in as many as
    /// end before `stop`. They are played on the threads of the current rayon pool.
    pub fn play(&self, pairs: u64, stop: &Stop) -> Result<Sample> {
        let next = AtomicU64::new(0);
        let play = |_: rayon::BroadcastContext| -> Result<Vec<(u64, f64)>> {
            let player = |index: usize| {
                let evaluator = Evaluator::with_network(self.networks[index].clone());
                Playout::new(evaluator, self.depth).map(Playout::deepening_one_roll)
            };
            let mut players = [player(0)?, player(1)?];
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let pair = |number| {
                let [white, black] =
                    Color::ALL.map(|side| self.game(&mut players, side, number, stop));
                (!stop.is_stopped()).then_some((number, white + black))
            };
            Ok(numbers.take_while(|&number| number < pairs).map_while(pair).collect())
        };
        let mut played = rayon::broadcast(play).into_iter().collect::<Result<Vec<_>>>()?.concat();
        // In this order the sums are the same on any number of threads.
        played.sort_by_key(|pair| pair.0);
        let mut scores = Sample::default();
        played.into_iter().for_each(|(_, points)| scores.add(points, 2.0));
        Ok(scores)
    }

    /// The score of the first player, who has `side`.
    fn game(&self, players: &mut [Playout; 2], side: Color, number: u64, stop: &Stop) -> f64 {
        let (mut game, mut turns) = (Game::new(self.variant), Vec::new());
        // The streams of self-play count up from 0.
        let dice = Dice::with_stream(self.seed, !number);
        let mut seat = Seat { side, depth: self.depth, dice };
        while game.outcome().is_none() && turns.len() < MAX_TURNS && !stop.is_stopped() {
            seat.side = game.position().turn();
            turns.extend(players[usize::from(seat.side != side)].run(&mut game, &mut seat, stop));
        }
        score_without_luck(&turns, game.outcome(), side)
    }
}
