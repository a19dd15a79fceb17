//! Boards, rolls and bars, in colour on a terminal that has it and in plain ASCII elsewhere.

use std::io;

use aleator_rules::{Color, Move, Position, Square};
use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, AnsiColor, Style};

/// What standard output can show.
#[derive(Clone, Copy)]
pub(in crate::cli) struct Screen {
    rich: bool,
}

impl Screen {
    pub fn detect() -> Screen {
        // Making the stream also has a Windows console obey the codes.
        let colored = AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi;
        Screen { rich: colored && supports_unicode::supports_unicode() }
    }

    /// The board with `bottom`'s side nearest and the squares of some moves `marked`, then any reserves.
    pub fn board(
        self,
        position: &Position,
        bottom: Color,
        marked: impl IntoIterator<Item = Move>,
    ) -> String {
        let plain = position.diagram(bottom);
        if !self.rich {
            return plain;
        }
        let marked = &Vec::from_iter(marked);
        let seen = |index: u8| bottom.pick(index, 7 - index);
        let mut text = String::new();
        for rank in (0..8).rev().map(seen) {
            text += &format!(" {} ", rank + 1);
            text.extend((0..8).map(|file| cell(position, Square::at(seen(file), rank), marked)));
            text.push('\n');
        }
        text += "  ";
        text.extend((0..8).map(|file| format!("  {}", Square::at(seen(file), 0).file_char())));
        text.push('\n');
        text.extend(plain.split_inclusive('\n').filter(|line| line.contains("reserve")));
        text
    }

    /// A bar of `width` characters, filled to a `share` from 0 to 1.
    pub fn bar(self, share: f64, width: usize) -> String {
        if !self.rich {
            return format!("{:.<width$}", "#".repeat((share * width as f64).round() as usize));
        }
        let eighths = (share * 8.0 * width as f64).round() as usize;
        let part = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        painted(
            Ansi256Color(252).on(Ansi256Color(239)),
            &format!("{:width$}", "█".repeat(eighths / 8) + part),
        )
    }

    /// A bar that grows from its middle, by up to `reach` characters, for a `share` from -1 to 1.
    pub fn balance(self, share: f64, reach: usize) -> String {
        let length = (share.abs() * reach as f64).round() as usize;
        let (sign, color) =
            if share < 0.0 { ("-", AnsiColor::Red) } else { ("+", AnsiColor::Green) };
        let run = if self.rich { "■" } else { sign }.repeat(length);
        let (left, right) = if share < 0.0 { (run.as_str(), "") } else { ("", run.as_str()) };
        let halves = [format!("{left:>reach$}"), format!("{right:reach$}")];
        match self.rich {
            true => halves.map(|half| painted(color.on_default(), &half)).join("│"),
            false => halves.join("|"),
        }
    }

    pub fn bold(self, text: &str) -> String {
        if self.rich { painted(Style::new().bold(), text) } else { text.to_owned() }
    }
}

/// One square, in the colours of a 256-colour terminal.
fn cell(position: &Position, square: Square, marked: &[Move]) -> String {
    let is_dark = (square.file() + square.rank()).is_multiple_of(2);
    let [light, dark] = if position.in_check() && square == position.board().king(position.turn()) {
        [167, 167]
    } else if marked.iter().any(|mv| mv.to() == square || mv.from() == Some(square)) {
        [143, 100]
    } else {
        [137, 94]
    };
    let (ink, sign) = position.piece_at(square).map_or((16, " "), |(color, piece)| {
        (color.pick(231, 16), ["♟\u{fe0e}", "♞", "♝", "♜", "♛", "♚"][piece.index()])
    });
    painted(
        Ansi256Color(ink).on(Ansi256Color(if is_dark { dark } else { light })),
        &format!(" {sign} "),
    )
}

fn painted(style: Style, text: &str) -> String {
    format!("{style}{text}{style:#}")
}
