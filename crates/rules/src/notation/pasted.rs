//! Finding the FEN in what people copy: a PGN tag, a label, a web address or a line of EPD.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use super::fen::read_dice;
use super::plain_dash;

/// What may stand around a FEN: quotation marks, and the marks of Markdown and HTML.
const WRAPPING: &str = "\"'`“”„‘’«»*<>()\u{feff}\u{200b}";

/// The FEN in `text`. What is not understood is left in, for the reader of FEN to refuse.
pub(super) fn bare_fen(text: &str) -> Cow<'_, str> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "/ -[]~".contains(c);
    let has_board = |word: &str| word.matches('/').count() >= 7;
    if text.chars().all(is_plain) && text.split(' ').next().is_some_and(has_board) {
        return text.into();
    }
    let text: String = text.chars().map(plain_dash).collect();
    let mut text = unwrapped(&text);
    if let Some(tag) = text.strip_prefix('[').filter(|tag| after_label(tag).is_some()) {
        text = tag.strip_suffix(']').unwrap_or(tag);
    }
    let text = unwrapped(after_label(text).unwrap_or(text));
    if text.contains(';') && text.contains(' ') {
        return fen_of_epd(text).into();
    }
    let text = percent_decode_str(in_address(text)).decode_utf8_lossy();
    text.replace(['_', '+'], " ").into()
}

fn unwrapped(text: &str) -> &str {
    let wraps = |c: char| c.is_whitespace() || WRAPPING.contains(c);
    text.trim_start_matches(wraps).trim_end_matches(|c| wraps(c) || matches!(c, '.' | ','))
}

/// What follows `FEN:` or the command that sets a position in either protocol.
fn after_label(text: &str) -> Option<&str> {
    let text = text.trim_start();
    ["position fen", "setboard", "fen", "epd"].iter().find_map(|label| {
        let (head, rest) = text.split_at_checked(label.len())?;
        let value = rest.trim_start_matches([':', '=', ' ', '\t', '\u{a0}', '*', '"']);
        (head.eq_ignore_ascii_case(label) && value.len() < rest.len()).then_some(value)
    })
}

/// The part of a web address that holds the FEN: the value of `fen`, or else the end of the path.
fn in_address(text: &str) -> &str {
    let mut parameters = text.split(['?', '&', '#']).skip(1);
    if let Some(fen) = parameters.find_map(after_label) {
        return fen;
    }
    let host = text.split('/').next().unwrap_or(text);
    let is_host = host.contains('.') && host.ends_with(char::is_alphabetic);
    if !text.contains("://") && !is_host {
        return text;
    }
    let path = text.split(['?', '#']).next().unwrap_or(text);
    let is_rank = |part: &str| {
        let part = part.split('%').next().unwrap_or(part);
        !part.is_empty() && part.chars().all(|c| "12345678pnbrqkPNBRQK~".contains(c))
    };
    let mut starts = path.match_indices('/').map(|(slash, _)| &path[slash + 1..]);
    starts.find(|rest| rest.split('/').next().is_some_and(is_rank)).unwrap_or(text)
}

/// A line of EPD as a FEN. Its operations are dropped, but for `hmvc` and `fmvn`, which give the
/// counters if the line has none. A plain FEN stays as it is.
pub fn fen_of_epd(line: &str) -> String {
    let (head, tail) = line.split_once(';').unwrap_or((line, ""));
    // More fields than any FEN has are enough to have it refused.
    let words: Vec<&str> = head.split_whitespace().take(20).collect();
    let fixed = 4 + usize::from(words.get(1).is_some_and(|field| field.starts_with('[')));
    // The dice that are left follow any counters, and are letters too.
    let is_opcode = |&place: &usize| {
        let is_dice = place <= fixed + 2 && read_dice(words[place]).is_ok();
        words[place].starts_with(|c: char| c.is_alphabetic() || c == '#') && !is_dice
    };
    let (fields, first) =
        words.split_at((fixed..words.len()).find(is_opcode).unwrap_or(words.len()));
    let mut fields = fields.to_vec();
    // Every second piece between quotation marks is a string, which may hold anything.
    let in_string = head.matches('"').count() % 2;
    let operations = || tail.split('"').skip(in_string).step_by(2).flat_map(|part| part.split(';'));
    let operand = |opcode: &str| match first {
        [code, operand, ..] if *code == opcode => Some(*operand),
        _ => operations().find_map(|operation| {
            let (code, operand) = operation.trim().split_once(char::is_whitespace)?;
            (code == opcode).then(|| operand.trim())
        }),
    };
    let has_dice = fields.len() == fixed + 1 && fields[fixed].starts_with(char::is_alphabetic);
    if fields.len() == fixed || has_dice {
        fields
            .splice(fixed..fixed, [operand("hmvc").unwrap_or("0"), operand("fmvn").unwrap_or("1")]);
    }
    fields.join(" ")
}
