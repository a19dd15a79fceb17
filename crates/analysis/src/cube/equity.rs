//! What a position is worth in stakes, for each place of the cube.

use std::ops::{Add, Mul};

use aleator_rules::Position;

use super::{Cube, CubeAction};

/// How much of its ideal worth the cube keeps, as Janowski defined it. Chances move in leaps where a
/// roll can take the king, and so the moment to double is often missed.
fn efficiency(position: &Position) -> f64 {
    if position.rules().takes_king() { 0.6 } else { 0.7 }
}

/// One player's expected winnings, with the stake as it stands counted as 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Equities {
    pub cubeless: f64,
    pub centre: f64,
    pub mine: f64,
    pub theirs: f64,
}

impl Equities {
    /// Those of a game that is over, in which the player has this `score`.
    pub fn of_result(score: f64) -> Equities {
        let equity = 2.0 * score - 1.0;
        Equities { cubeless: equity, centre: equity, mine: equity, theirs: equity }
    }

    /// A guess for the player about to roll without doubling, whose expected score is `expect`.
    /// What that roll may decide at once is counted exactly, since no cube is turned before it.
    pub fn estimate(position: &Position, expect: f64) -> Equities {
        let cubeless = Equities::of_result(expect);
        // Against a player who cannot win there is no risk in doubling at the next chance.
        let doubled = (2.0 * cubeless.cubeless).clamp(-1.0, 1.0);
        if position.cannot_win(!position.turn()) {
            return Equities { centre: doubled, mine: doubled, ..cubeless };
        } else if position.cannot_win(position.turn()) {
            return Equities { centre: doubled, theirs: doubled, ..cubeless };
        }
        let (win, loss) = (
            position.king_capture_chance().min(expect),
            (1.0 - position.survival()).min(1.0 - expect),
        );
        let rest = 1.0 - win - loss;
        if rest < 1e-9 {
            return cubeless;
        }
        let (chance, live) = ((expect - win) / rest, efficiency(position));
        // Were chances to move smoothly, a player with the cube would win on reaching four in five.
        let between =
            |lost: f64, won: f64| 2.0 * ((chance - lost) / (won - lost)).clamp(0.0, 1.0) - 1.0;
        let ideal = Equities {
            cubeless: between(0.0, 1.0),
            centre: between(0.2, 0.8),
            mine: between(0.0, 0.8),
            theirs: between(0.2, 1.0),
        };
        let later = ideal * live + Equities::of_result(chance) * (1.0 - live);
        Equities::of_result(1.0) * (win - loss) + later * rest
    }

    /// The same for the opponent.
    pub fn opposed(self) -> Equities {
        Equities { mine: self.theirs, theirs: self.mine, ..self } * -1.0
    }

    pub fn with(self, cube: Cube) -> f64 {
        match cube {
            Cube::Centre => self.centre,
            Cube::Mine => self.mine,
        }
    }

    /// The worth of a double that is taken.
    pub fn take(self) -> f64 {
        2.0 * self.theirs
    }

    pub fn action(self, cube: Cube) -> CubeAction {
        CubeAction::best(self.with(cube), self.take())
    }

    /// From the equities of rolling on, those of a player who may first double.
    pub fn with_option(self) -> Equities {
        let doubled = self.take().min(1.0);
        Equities { centre: self.centre.max(doubled), mine: self.mine.max(doubled), ..self }
    }
}

impl Add for Equities {
    type Output = Equities;

    fn add(self, other: Equities) -> Equities {
        Equities {
            cubeless: self.cubeless + other.cubeless,
            centre: self.centre + other.centre,
            mine: self.mine + other.mine,
            theirs: self.theirs + other.theirs,
        }
    }
}

impl Mul<f64> for Equities {
    type Output = Equities;

    fn mul(self, factor: f64) -> Equities {
        let Equities { cubeless, centre, mine, theirs } = self;
        let [cubeless, centre, mine, theirs] =
            [cubeless, centre, mine, theirs].map(|it| it * factor);
        Equities { cubeless, centre, mine, theirs }
    }
}
