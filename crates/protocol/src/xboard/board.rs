//! XBoard's board: setting it up, reading its FENs, and marking its squares.

use aleator_base::Result;
use aleator_rules::{Color, Move, Piece, Position, Roll, Square, Variant};

/// An engine cannot change XBoard's holdings, so they are a palette with this many of each piece.
const PALETTE_COUNT: usize = 20;

/// Teaches XBoard a variant that it does not know.
pub(super) fn setup(variant: Variant) -> Option<String> {
    let start = Position::start(variant).to_string();
    let (shape, fen) = match variant {
        Variant::ORTHODOX => return None,
        _ if variant.rules().has_reserves() => {
            // Bughouse has drops, yet adds no captured piece to the holdings.
            let palette: String =
                "PNBRQpnbrq".chars().map(|piece| piece.to_string().repeat(PALETTE_COUNT)).collect();
            ("8x8+5_bughouse", start.replace("[]", &format!("[{palette}]")))
        }
        _ => ("8x8+0_normal", start),
    };
    Some(format!("setup (PNBRQKpnbrqk) {shape} {fen}"))
}

/// Reads a FEN from XBoard, with a note if reserves were guessed. Holdings that no game could have
/// are the palette, and say nothing of the reserves.
pub(super) fn read_fen(variant: Variant, fen: &str) -> Result<(Position, Option<String>)> {
    let is_palette = |holdings: &str| {
        holdings.len() > 4 * PALETTE_COUNT && holdings.chars().all(|c| c.is_ascii_alphabetic())
    };
    let parts = fen.rsplit_once('[').and_then(|(men, rest)| Some((men, rest.split_once(']')?)));
    match parts {
        Some((men, (holdings, state))) if is_palette(holdings) => {
            Position::read_fen(variant, &format!("{men}{state}"))
        }
        _ => Position::read_fen(variant, fen),
    }
}

/// The piece of the palette that `lift` names. White's are on file j from rank 1 up, and Black's on
/// the file that XBoard calls `_` from rank 8 down.
fn palette_piece(place: &str) -> Option<(Color, Piece)> {
    let (color, index) = match *place.as_bytes() {
        [b'j', rank @ b'1'..=b'5'] => (Color::White, rank - b'1'),
        [b'_', rank @ b'4'..=b'8'] => (Color::Black, b'8' - rank),
        _ => return None,
    };
    Some((color, Piece::from_index(index.into())))
}

/// Marks where the piece lifted from `place` can go by one of `moves`.
pub(super) fn targets(position: &Position, moves: &[Move], place: &str) -> String {
    let lifted = |mv: &&Move| match mv.dropped() {
        Some(piece) => palette_piece(place) == Some((position.turn(), piece)),
        None => place.parse().ok() == mv.from() && mv.from().is_some(),
    };
    highlight(|square| {
        let &mv = moves.iter().filter(lifted).find(|mv| mv.to() == square)?;
        Some(match (mv.promotion(), position.board().victim(mv)) {
            (Some(_), _) => 'M',
            (None, Some(_)) => 'R',
            (None, None) => 'Y',
        })
    })
}

/// Marks the pieces that can move, if the roll has picked out a few: the marks hide what they are
/// on. A lower-case mark is no target.
pub(super) fn movers(position: &Position, roll: Roll, moves: &[Move]) -> String {
    let names_pieces = position.rules().picks_pieces(roll);
    let few = names_pieces || moves.iter().all(|&mv| position.board().victim(mv).is_some());
    highlight(|square| (few && moves.iter().any(|mv| mv.from() == Some(square))).then_some('g'))
}

pub(super) fn no_marks() -> String {
    highlight(|_| None)
}

/// Lets the lifted piece go to any empty square, without marking them.
pub(super) fn anywhere(position: &Position) -> String {
    highlight(|square| position.piece_at(square).is_none().then_some('T'))
}

fn highlight(mark: impl Fn(Square) -> Option<char>) -> String {
    let row = |rank| {
        let marks: Vec<_> = (0..8).map(|file| mark(Square::at(file, rank))).collect();
        let runs = marks.chunk_by(|a, b| a.is_none() && b.is_none());
        runs.map(|run| run[0].unwrap_or(char::from(b'0' + run.len() as u8))).collect::<String>()
    };
    format!("highlight {}", (0..8).rev().map(row).collect::<Vec<_>>().join("/"))
}
