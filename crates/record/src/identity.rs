//! When two names are one player, and two records one game.

use std::collections::HashMap;
use std::fmt;

use aleator_base::is_unseen;
use aleator_rules::{Color, Game, Move, plain_dash};
use unicode_normalization::UnicodeNormalization;

use crate::{Date, Record};

/// The tokens that make a game unlikely to be played twice, with dice and without.
const TELLING_LENGTHS: [usize; 2] = [3, 10];

/// What all spellings of one player's name have in common. Letter case, stray spaces, the way that
/// accents are stored and the shape of a dash or an apostrophe do not matter, and `Lee, Ann` is
/// `Ann Lee`.
pub fn player_key(name: &str) -> String {
    let plain = |c| if matches!(c, '’' | '‘' | 'ʼ') { '\'' } else { plain_dash(c) };
    let name: String = name.nfkd().filter(|&c| !is_unseen(c)).map(plain).collect();
    // By way of capitals, `ß` is `ss`.
    let name = name.to_uppercase().to_lowercase().replace(". ", ".").replace('.', ". ");
    let (family, given) = name.split_once(',').unwrap_or((&name, ""));
    given.split_whitespace().chain(family.split_whitespace()).collect::<Vec<_>>().join(" ")
}

/// What tells a game from others. It displays as 32 hexadecimal digits, which are the same on every
/// machine and in every release, so that they can be stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameId(u128);

impl GameId {
    /// That of the start, the rolls and the moves alone.
    pub fn of_moves(game: &Game) -> GameId {
        let basis = GameId(0x6c62272e07bb014262b821756295c58d);
        game.steps().iter().fold(
            basis.with(game.variant().to_line()).with(game.start()),
            |id, step| {
                let roll = step.roll.map_or(String::new(), |roll| roll.to_string());
                id.with(roll).with(Move::text(step.mv))
            },
        )
    }

    /// Adds a line to the hash, which is FNV-1a.
    fn with(self, part: impl fmt::Display) -> GameId {
        let step = |hash: u128, byte: u8| (hash ^ u128::from(byte)).wrapping_mul(1 << 88 | 0x13b);
        GameId(format!("{part}\n").bytes().fold(self.0, step))
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

#[doc(hidden)]
impl Record {
    /// The same for two records of one game: those with the same play, result, players, date and
    /// round. Their format and their comments may differ.
    pub fn id(&self) -> GameId {
        let known = |name| self.tags.known(name).unwrap_or("").trim().to_owned();
        let date = self.tags.date().unwrap_or_default();
        let date = Date::read(&date).map_or(date, |date| date.to_string());
        let [white, black] = Color::ALL.map(|side| player_key(self.player(side)));
        let occasion =
            ["Event", "Site"].into_iter().filter(|_| !self.has_telling_play()).map(known);
        let parts = [white, black, date, known("Round")].into_iter().chain(occasion);
        parts.fold(GameId::of_moves(&self.game).with(self.result()), GameId::with)
    }

    fn has_telling_play(&self) -> bool {
        self.game.steps().len() >= TELLING_LENGTHS[usize::from(!self.game.variant().has_dice())]
    }
}

/// The games met so far, so that each is counted once.
#[derive(Debug, Default)]
pub struct SeenGames {
    /// How often each has been counted, and how often it stands in the current file.
    counts: HashMap<GameId, (u32, u32)>,
    repeats: u64,
}

impl SeenGames {
    /// Whether this game is met for the first time. Games with next to no moves can be alike by
    /// chance, and repeat only those of an earlier file.
    pub fn is_new(&mut self, record: &Record) -> bool {
        let (counted, in_file) = self.counts.entry(record.id()).or_default();
        *in_file = if record.has_telling_play() { 1 } else { in_file.saturating_add(1) };
        let is_new = in_file > counted;
        *counted += u32::from(is_new);
        self.repeats += u64::from(!is_new);
        is_new
    }

    pub fn start_file(&mut self) {
        self.counts.values_mut().for_each(|count| count.1 = 0);
    }

    /// Tells the user of any games that were met again.
    pub fn note(&self) -> Option<String> {
        match self.repeats {
            0 => None,
            1 => Some("1 game is repeated, and counts once".to_owned()),
            repeats => Some(format!("{repeats} games are repeated; each counts once")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_a_name_have_one_key_and_other_names_do_not() {
        let players = [
            "Ann Lee| ann  LEE |Ann\u{a0}Lee|Lee, Ann|Lee,Ann",
            "José|Jose\u{301}|JOSÉ",
            "Jose",
            "O'Weiß-Li, T. R.|T.R. O’WEISS‐LI",
            "AnnLee",
        ];
        let keys = players.map(|names| Vec::from_iter(names.split('|').map(player_key)));
        for (index, own) in keys.iter().enumerate() {
            assert!(own.iter().all(|key| *key == own[0]), "{own:?}");
            assert!(keys[..index].iter().all(|other| other[0] != own[0]), "{own:?}");
        }
    }

    #[test]
    fn a_game_is_known_again_in_another_format_but_not_on_another_day() {
        let id =
            |tags: &str, moves: &str| format!("{tags}\n{moves}").parse::<Record>().unwrap().id();
        let (tags, moves) =
            ("[White \"Ann\"][Date \"2026.03.01\"]", "1.(QP)e4 (KP)e5 2.(BN)Nf3 1-0");
        let pgn = "1. e4 {[%roll 51] Fine.} e5 {[%roll 61]} 2. Nf3 {[%roll 32]} 1-0";
        assert_eq!(id(tags, moves), id("[Site \"x\"][White \"ann\"][Date \"2026-3-1\"]", pgn));
        assert_ne!(id(tags, moves), id(&tags.replace("01", "02"), moves));
        assert_ne!(id(tags, moves), id(tags, &moves.replace("KP", "RP")));
        // Stored games are found by this text.
        assert_eq!(id(tags, moves).to_string(), "b6e57b12727ee65d90db108d14b82071");
    }

    #[test]
    fn bare_results_may_be_alike_within_a_file() {
        let (record, mut seen) = ("[White \"A\"] 1-0".parse().unwrap(), SeenGames::default());
        assert_eq!([(); 2].map(|()| seen.is_new(&record)), [true, true]);
        seen.start_file();
        assert_eq!([(); 3].map(|()| seen.is_new(&record)), [false, false, true]);
        assert_eq!(seen.note().unwrap(), "2 games are repeated; each counts once");
    }
}
