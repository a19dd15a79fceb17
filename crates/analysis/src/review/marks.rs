//! The marks for errors and for luck. The thresholds follow those of GNU Backgammon.

/// How bad a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum MoveMark {
    /// It cost 1.5 points of a game's 100, or more.
    Inaccuracy,
    /// 3 or more.
    Mistake,
    /// 6 or more.
    Blunder,
}

impl MoveMark {
    #[doc(hidden)]
    pub const ALL: [MoveMark; 3] = [MoveMark::Inaccuracy, MoveMark::Mistake, MoveMark::Blunder];

    /// The mark, if any, for a move that loses this much expected score.
    pub fn of(loss: f64) -> Option<MoveMark> {
        MoveMark::ALL.into_iter().rfind(|&slip| loss >= [0.015, 0.03, 0.06][slip as usize])
    }

    /// Such as `blunder`.
    pub fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }

    pub(super) fn plural(self) -> &'static str {
        ["inaccuracies", "mistakes", "blunders"][self as usize]
    }

    /// Such as `??`.
    pub fn suffix(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    /// The number that PGN has for the suffix.
    pub(super) fn glyph(self) -> u8 {
        [6, 2, 4][self as usize]
    }
}

/// How far a roll was from the average.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LuckMark {
    /// It gained 30 points of a game's 100, or more.
    Great,
    /// It gained 15.
    Good,
    /// It lost 15.
    Bad,
    /// It lost 30.
    Awful,
}

impl LuckMark {
    /// The mark, if any, for a roll that gains this much expected score.
    pub fn of(luck: f64) -> Option<LuckMark> {
        match luck {
            0.3.. => Some(LuckMark::Great),
            0.15.. => Some(LuckMark::Good),
            ..=-0.3 => Some(LuckMark::Awful),
            ..=-0.15 => Some(LuckMark::Bad),
            _ => None,
        }
    }

    /// Such as `great roll`.
    pub fn name(self) -> &'static str {
        ["great roll", "good roll", "bad roll", "awful roll"][self as usize]
    }
}
