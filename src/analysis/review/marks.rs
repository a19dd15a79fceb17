//! The marks for errors and for luck. The thresholds follow those of GNU Backgammon.

/// How bad a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum MoveMark {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl MoveMark {
    pub const ALL: [MoveMark; 3] = [MoveMark::Inaccuracy, MoveMark::Mistake, MoveMark::Blunder];

    /// The mark, if any, for a move that loses this much expected score.
    pub fn of(loss: f64) -> Option<MoveMark> {
        MoveMark::ALL.into_iter().rfind(|&slip| loss >= [0.015, 0.03, 0.06][slip as usize])
    }

    pub fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }

    pub(super) fn plural(self) -> &'static str {
        ["inaccuracies", "mistakes", "blunders"][self as usize]
    }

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
pub(crate) enum LuckMark {
    Great,
    Good,
    Bad,
    Awful,
}

impl LuckMark {
    pub fn of(luck: f64) -> Option<LuckMark> {
        match luck {
            0.3.. => Some(LuckMark::Great),
            0.15.. => Some(LuckMark::Good),
            ..=-0.3 => Some(LuckMark::Awful),
            ..=-0.15 => Some(LuckMark::Bad),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        ["great roll", "good roll", "bad roll", "awful roll"][self as usize]
    }
}
