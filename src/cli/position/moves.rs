//! The text of `--moves`: tokens, bare moves or the inventor's notation, with any move numbers.

use aleator_base::{Result, quoted, refuse};
use aleator_record::{NO_REROLL, variant_of_roll};
use aleator_rules::{Effect, Game, Variant};
use anyhow::Context;

use crate::cli::common::warn;

/// The variant that the first roll belongs to.
pub(super) fn variant(moves: &str) -> Option<Variant> {
    words(moves).flat_map(tokens).find_map(|token| variant_of_roll(token.split_once(':')?.0))
}

pub(super) fn play(game: &mut Game, moves: &str) -> anyhow::Result<()> {
    let mut played_on = false;
    words(moves).zip(1..).try_for_each(|(word, number)| {
        if !marks_skip(game, word)
            && let Some(reason) = game.play_on()
            && !std::mem::replace(&mut played_on, true)
        {
            warn(format_args!("--moves: move {number} follows a draw by the rules ({reason})"));
        }
        play_word(game, word).with_context(|| format!("move {number} ({})", quoted(word)))
    })
}

/// A move with its roll has made its own skip, which a dash then only marks.
fn marks_skip(game: &Game, word: &str) -> bool {
    word == "--" && game.steps().last().is_some_and(|step| step.effect == Effect::Skip)
}

fn play_word(game: &mut Game, word: &str) -> Result<()> {
    if marks_skip(game, word) {
        return Ok(());
    }
    for (index, token) in tokens(word).iter().enumerate() {
        if index > 0 && game.steps().last().is_some_and(|step| step.effect != Effect::Reroll) {
            refuse!(Illegal, "{NO_REROLL}");
        }
        game.play_text(token)?;
    }
    Ok(())
}

/// The words, less their move numbers.
fn words(moves: &str) -> impl Iterator<Item = &str> {
    const DOTS: [char; 2] = ['.', '…'];
    moves.split_whitespace().filter_map(|word| {
        let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let word = if rest.starts_with(DOTS) { rest.trim_start_matches(DOTS) } else { word };
        (!word.is_empty()).then_some(word)
    })
}

/// `(QR)(KP)Ke7` is `QR:--` and `KP:Ke7`. A word with no roll in brackets is a token as it stands.
fn tokens(mut word: &str) -> Vec<String> {
    let mut tokens = Vec::new();
    while let Some((roll, rest)) = word.strip_prefix('(').and_then(|word| word.split_once(')')) {
        if !rest.starts_with('(') {
            tokens.push(format!("{roll}:{rest}"));
            return tokens;
        }
        tokens.push(format!("{roll}:--"));
        word = rest;
    }
    tokens.push(word.to_owned());
    tokens
}
