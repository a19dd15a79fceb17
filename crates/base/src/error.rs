//! The library's one error type.

use std::fmt;

use crate::text::printable;

/// A refusal. Its text names the cause and is fit to show to a user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Text that is not a variant, square, roll, move, token or FEN.
    Syntax,
    /// A position that cannot arise, such as one without a king.
    Position,
    /// A roll or move that the rules do not allow here.
    Illegal,
    /// Play or search after the end of the game.
    GameOver,
    /// A request past a stated limit, or memory that could not be had.
    Limit,
    /// A network file that is unreadable, damaged or for another game.
    Network,
    /// An endgame table that is damaged, or cannot be written.
    Table,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    #[doc(hidden)]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Error {
        Error { kind, message: message.into() }
    }

    /// Names the place of the fault in front of its cause.
    #[doc(hidden)]
    pub fn at(self, place: impl fmt::Display) -> Error {
        Error::new(self.kind, format!("{place}: {}", self.message))
    }

    /// What the error is about.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Returns an [`Error`] of the named kind with a formatted message.
#[macro_export]
macro_rules! refuse {
    ($kind:ident, $($message:tt)*) => {
        return Err($crate::Error::new($crate::ErrorKind::$kind, format!($($message)*)))
    };
}

/// A user's text made safe for a message: in quotes, on one line, and cut short if long.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 100;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("'{}...'", printable(&text[..end])),
        None => format!("'{}'", printable(text)),
    }
}
