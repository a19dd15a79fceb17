//! Reading and writing FEN.

use std::fmt::{self, Write};
use std::str::FromStr;

use aleator_base::{Result, quoted, refuse};

use super::pasted::bare_fen;
use crate::board::{Bitboard, Board, CASTLES, Castle, Color, Piece, Square};
use crate::{Position, Roll, Variant};

/// A side's men, on the board and in reserve together.
const MAX_MEN: usize = 32;
/// Several times the longest FEN without padding.
const MAX_LENGTH: usize = 1000;

impl Position {
    /// The starting position.
    pub fn start(variant: Variant) -> Position {
        Position::from_fen(variant, &variant.rules().set.start)
            .expect("the starting position is legal")
    }

    /// Reads a FEN. Only the board and the side to move are required. Castling and en passant
    /// rights that the pieces do not bear out are dropped. The FEN may be as it was copied: in a
    /// PGN tag, after a label such as `FEN:`, in a web address, or as a line of EPD.
    ///
    /// In Six Spells, a FEN with no reserves in brackets is taken to have the pieces missing from
    /// the starting set in reserve; write `[]` for none.
    ///
    /// In three-dice chess the fourth field may run several squares together, and a seventh has the
    /// dice that are left, as the mover's pieces. They may also stand where counters are left out.
    ///
    /// ```
    /// # use aleator_rules as aleator;
    /// use aleator::{Position, Variant};
    /// let position = Position::from_fen(Variant::ThreeDice, "4k3/8/8/8/PpP5/8/8/4K3 b - a3c3 0 1 pk")?;
    /// assert_eq!(position.dice_left().map(|dice| dice.to_string()).as_deref(), Some("61"));
    /// # Ok::<(), aleator_base::Error>(())
    /// ```
    pub fn from_fen(variant: Variant, fen: &str) -> Result<Position> {
        Ok(Position::read_fen(variant, fen)?.0)
    }

    /// Like [`Position::from_fen`], with a note for the user if any reserves were guessed.
    #[doc(hidden)]
    pub fn read_fen(variant: Variant, fen: &str) -> Result<(Position, Option<String>)> {
        let (position, guessed) =
            read(variant, fen).map_err(|error| error.at(format!("FEN {}", quoted(fen.trim()))))?;
        let note = (guessed && !position.board.reserves_are_empty()).then(|| {
            let [white, black] = Color::ALL.map(|color| position.reserve_letters(color));
            format!(
                "the FEN gives no reserves, so the missing pieces were assumed: [{white}{black}]; \
                 write [] after the board for none"
            )
        });
        Ok((position, note))
    }

    /// Any men on a board, for a picture. The position need not be legal, so no moves may be asked
    /// of it. Only the board and any side to move are read.
    #[doc(hidden)]
    pub fn sketch(variant: Variant, fen: &str) -> Result<Position> {
        let read = || {
            let fields = fields(fen)?;
            let (mut board, reserves) = read_men(variant, &fields[0])?;
            let reserves = reserves.unwrap_or_default();
            if reserves.len() > MAX_MEN {
                refuse!(Limit, "it has more men in reserve than the limit of {MAX_MEN}");
            }
            reserves.into_iter().for_each(|(color, piece)| board.add_to_reserve(color, piece));
            board.settle(read_turn(Some(fields.get(1).map_or("w", String::as_str)))?, 0, None);
            board.forget_checks();
            Ok(Position::new(variant, board))
        };
        read().map_err(|error| error.at(format!("FEN {}", quoted(fen.trim()))))
    }

    /// The variant that a FEN's own form shows: reserves, a count of failed rolls, dice that are
    /// left, or several en passant squares.
    #[doc(hidden)]
    pub fn variant_of_fen(fen: &str) -> Option<Variant> {
        let fen = bare_fen(Some(fen).filter(|fen| fen.len() <= MAX_LENGTH)?);
        if fen.contains('[') || fen.matches('/').count() == 8 {
            return Variant::with_dice().find(|variant| variant.rules().has_reserves());
        }
        let fields: Vec<&str> = fen.split_whitespace().collect();
        let seventh = fields.get(6).filter(|_| fields.len() == 7);
        let last = fields.last().filter(|_| (5..=7).contains(&fields.len()));
        let has_dice = last
            .is_some_and(|field| read_dice(field).is_ok() && (seventh.is_some() || *field != "-"));
        let squares = fields.get(3).and_then(|field| read_squares(field).ok());
        if has_dice || squares.is_some_and(Bitboard::several) {
            return Variant::with_dice().find(|variant| variant.rules().set.move_per_die);
        }
        Variant::with_dice()
            .find(|variant| seventh.is_some() && variant.rules().set.check_rolls > 1)
    }
}

/// A FEN's fields, of which the first is the board with any reserves.
fn fields(fen: &str) -> Result<Vec<String>> {
    if fen.len() > MAX_LENGTH {
        refuse!(Limit, "it is longer than {MAX_LENGTH} bytes");
    }
    let fen = bare_fen(fen);
    let mut words = fen.split_whitespace().peekable();
    let Some(first) = words.next() else { refuse!(Syntax, "it is empty") };
    let men = first.to_owned() + words.next_if(|word| word.starts_with('[')).unwrap_or("");
    Ok([men].into_iter().chain(words.map(str::to_owned)).collect())
}

type Reserves = Vec<(Color, Piece)>;

/// The board, and the reserves if they are given.
fn read_men(variant: Variant, men: &str) -> Result<(Board, Option<Reserves>)> {
    let (placement, reserves) = split_reserves(men)?;
    let (board, reserves) = (read_placement(placement)?, reserves.map(read_reserves).transpose()?);
    if !variant.rules().has_reserves() && reserves.as_ref().is_some_and(|men| !men.is_empty()) {
        refuse!(Position, "{} has no reserves", variant.title());
    }
    Ok((board, reserves))
}

/// Gives the position, and whether its reserves were guessed.
fn read(variant: Variant, fen: &str) -> Result<(Position, bool)> {
    let fields = fields(fen)?;
    let (mut board, reserves) = read_men(variant, &fields[0])?;
    let mut fields = fields[1..].iter().map(String::as_str).peekable();
    let guessed = variant.rules().has_reserves() && reserves.is_none();
    let reserves = if guessed { missing_pieces(&board) } else { reserves.unwrap_or_default() };
    let may_be_over = variant.rules().king_can_be_taken() && board.pieces(Piece::King).len() == 1;
    for color in Color::ALL {
        if board.of(color, Piece::King).is_empty() && !may_be_over {
            refuse!(Position, "{color} has no king");
        }
        let held = reserves.iter().filter(|man| man.0 == color).count();
        check_side(&board, color, held, guessed)?;
    }
    for (color, piece) in reserves {
        board.add_to_reserve(color, piece);
    }

    // A game that is won by taking the king ends with the loser to move, but not in all programs.
    let written_turn = read_turn(fields.next())?;
    let has_won = board.of(!written_turn, Piece::King).is_empty();
    let turn = if has_won { !written_turn } else { written_turn };
    let castling = read_castling(fields.next().unwrap_or("-"))?;
    let en_passant = read_squares(fields.next().unwrap_or("-")).map_err(|e| e.at("en passant"))?;
    let en_passant = if has_won { Bitboard::EMPTY } else { en_passant };
    if !variant.rules().set.move_per_die {
        if en_passant.several() {
            refuse!(Syntax, "en passant: {} has at most one such square", variant.title());
        }
        board.settle(turn, castling, en_passant.into_iter().next());
        if variant.rules().takes_king() {
            let passed = en_passant.into_iter().find(|&square| board.may_have_passed(square));
            board.drop_checks(passed.filter(|_| !board.has_lost_king()));
        }
        if board.exposes_king() && !variant.rules().king_can_be_taken() {
            refuse!(Position, "{} is in check, but it is {turn}'s turn", !turn);
        }
    }

    let is_count = |field: &&str| !variant.rules().set.move_per_die || read_dice(field).is_err();
    board.halfmove_clock = read_count(fields.next_if(is_count), "the fifty-move count", u16::MAX)?;
    board.move_number = read_count(fields.next_if(is_count), "the move number", u32::MAX)?.max(1);
    if variant.rules().set.check_rolls > 1 {
        let most = variant.rules().set.check_rolls - 1;
        board.failed_rolls = read_count(fields.next(), "the count of failed rolls", most)?;
        if board.failed_rolls > 0 && !board.in_check() {
            refuse!(Position, "it counts failed rolls, but {turn} is not in check");
        }
    }
    let mut position = Position::new(variant, board);
    if variant.rules().set.move_per_die {
        let dice = read_own_dice(fields.next().unwrap_or("-"), written_turn)?.filter(|_| !has_won);
        position = position.settled(turn, castling, en_passant, dice)?;
    }
    if let Some(extra) = fields.next() {
        refuse!(Syntax, "{} follows the last field of a {} FEN", quoted(extra), variant.title());
    }
    Ok((position, guessed))
}

fn read_turn(field: Option<&str>) -> Result<Color> {
    match field {
        Some("w" | "W") => Ok(Color::White),
        Some("b" | "B") => Ok(Color::Black),
        Some(other) => refuse!(Syntax, "the side to move is {}, not w or b", quoted(other)),
        None => refuse!(Syntax, "the side to move (w or b) is missing"),
    }
}

/// Reads `-`, or squares that are run together.
fn read_squares(field: &str) -> Result<Bitboard> {
    let pairs = field.as_bytes().chunks(2).filter(|_| field != "-");
    let mut squares = pairs.map(|pair| std::str::from_utf8(pair).ok()?.parse::<Square>().ok());
    match squares.try_fold(Bitboard::EMPTY, |all, square| Some(all | square?.bit())) {
        Some(squares) => Ok(squares),
        None => refuse!(Syntax, "{} is not a square", quoted(field)),
    }
}

/// Reads `-`, or the dice that are left as pieces, in any order and either letter case.
pub(super) fn read_dice(field: &str) -> Result<Option<Roll>> {
    let pieces: Option<Vec<Piece>> = field.chars().map(Piece::from_letter).take(4).collect();
    match pieces.and_then(Roll::of_pieces) {
        None if field != "-" => {
            refuse!(Syntax, "the dice left are {}, not - or up to three of PNBRQK", quoted(field))
        }
        dice => Ok(dice),
    }
}

/// The same, but only in the letter case of the side to move.
fn read_own_dice(field: &str, turn: Color) -> Result<Option<Roll>> {
    let (dice, own) = (read_dice(field)?, turn.pick(field.to_uppercase(), field.to_lowercase()));
    if own != field {
        let case = turn.pick("capitals", "small letters");
        refuse!(Syntax, "{turn} is to move, so the dice are written in {case}: {own}, not {field}");
    }
    Ok(dice)
}

/// Reserves stand in brackets or, as some crazyhouse tools write them, as a ninth rank.
fn split_reserves(men: &str) -> Result<(&str, Option<&str>)> {
    if let Some((placement, rest)) = men.split_once('[') {
        let Some(letters) = rest.strip_suffix(']') else {
            refuse!(Syntax, "the reserves do not end with ]")
        };
        return Ok((placement, Some(letters)));
    }
    Ok(match men.rsplit_once('/') {
        Some((placement, letters))
            if placement.matches('/').count() == 7 && !letters.contains(char::is_numeric) =>
        {
            (placement, Some(letters))
        }
        _ => (men, None),
    })
}

fn read_man(letter: char) -> Option<(Color, Piece)> {
    let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
    Some((color, Piece::from_letter(letter)?))
}

fn read_placement(placement: &str) -> Result<Board> {
    let ranks = placement.split('/').count();
    if ranks != 8 {
        refuse!(Syntax, "the board needs 8 ranks parted by /, and has {ranks}");
    }
    let mut board = Board::empty();
    for (row, rank) in placement.split('/').zip((0..8).rev()) {
        let mut file = 0;
        // Crazyhouse marks a promoted piece with ~, which changes nothing here.
        for c in row.chars().filter(|&c| c != '~') {
            if let Some(gap @ 1..=8) = c.to_digit(10) {
                file += gap;
            } else if let Some((color, piece)) = read_man(c) {
                if file < 8 {
                    board.toggle(color, piece, Square::at(file as u8, rank));
                }
                file += 1;
            } else {
                refuse!(Syntax, "{} on rank {} is not a piece", quoted(&c.to_string()), rank + 1);
            }
        }
        if file != 8 {
            refuse!(Syntax, "rank {} has {file} squares, not 8", rank + 1);
        }
    }
    Ok(board)
}

fn read_reserves(letters: &str) -> Result<Reserves> {
    let read = |letter: char| match read_man(letter) {
        Some((_, Piece::King)) => refuse!(Position, "a king cannot be in reserve"),
        Some(man) => Ok(man),
        None => refuse!(Syntax, "{} in the reserves is not a piece", quoted(&letter.to_string())),
    };
    if letters == "-" { Ok(Vec::new()) } else { letters.chars().map(read).collect() }
}

/// What is missing from the starting set, taking each extra piece to have been a pawn.
fn missing_pieces(board: &Board) -> Reserves {
    let mut missing = Vec::new();
    for color in Color::ALL {
        let mut promoted = 0;
        for (piece, full_set) in Piece::RESERVE.into_iter().zip([1usize, 2, 2, 2, 8]) {
            let present = board.of(color, piece).len() as usize;
            let accounted = if piece == Piece::Pawn { present + promoted } else { present };
            promoted += present.saturating_sub(full_set);
            missing.extend(std::iter::repeat_n((color, piece), full_set.saturating_sub(accounted)));
        }
    }
    missing
}

fn check_side(board: &Board, color: Color, held: usize, guessed: bool) -> Result<()> {
    if let kings @ 2.. = board.of(color, Piece::King).len() {
        refuse!(Position, "{color} has {kings} kings");
    }
    let mut stranded = board.of(color, Piece::Pawn) & Bitboard::END_RANKS;
    // A pawn that takes the king does not promote.
    if board.of(!color, Piece::King).is_empty() && !stranded.several() {
        stranded &= Bitboard::rank_of(color, 0);
    }
    if stranded.any() {
        refuse!(Position, "{color} has a pawn on {}: none can be on rank 1 or 8", stranded.first());
    }
    let men = board.side(color).len() as usize + held;
    if men > MAX_MEN {
        let hint = if guessed { " (with the reserves assumed; write [] for none)" } else { "" };
        refuse!(Position, "{color} has {men} men{hint}, and the limit is {MAX_MEN}");
    }
    Ok(())
}

fn read_castling(field: &str) -> Result<u8> {
    let mut rights = 0;
    for letter in field.chars().filter(|&c| c != '-') {
        // Shredder-FEN has the rook's file.
        let file = |castle: &Castle| {
            castle.color.pick(castle.rook.file_char().to_ascii_uppercase(), castle.rook.file_char())
        };
        match CASTLES.iter().find(|castle| castle.letter == letter || file(castle) == letter) {
            Some(castle) => rights |= castle.right,
            None => refuse!(Syntax, "the castling rights are {}, not - or KQkq", quoted(field)),
        }
    }
    Ok(rights)
}

fn read_count<T>(field: Option<&str>, name: &str, most: T) -> Result<T>
where
    T: FromStr + PartialOrd + Default + fmt::Display,
{
    let Some(field) = field else { return Ok(T::default()) };
    match field.parse() {
        Ok(count) if count <= most => Ok(count),
        _ => refuse!(Syntax, "{name} is {}, not a number from 0 to {most}", quoted(field)),
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = &self.board;
        for rank in (0..8).rev() {
            let mut gap = 0;
            for file in 0..8 {
                let man = board.piece_at(Square::at(file, rank));
                gap += u8::from(man.is_none());
                if gap > 0 && (man.is_some() || file == 7) {
                    write!(f, "{}", std::mem::take(&mut gap))?;
                }
                if let Some((color, piece)) = man {
                    f.write_char(piece.letter_for(color))?;
                }
            }
            if rank > 0 {
                f.write_char('/')?;
            }
        }
        if self.variant.rules().has_reserves() {
            let [white, black] = Color::ALL.map(|color| self.reserve_letters(color));
            write!(f, "[{white}{black}]")?;
        }
        f.write_str(board.turn().pick(" w ", " b "))?;
        for castle in CASTLES.iter().filter(|castle| board.castling() & castle.right != 0) {
            f.write_char(castle.letter)?;
        }
        f.write_str(if board.castling() == 0 { "- " } else { " " })?;
        let en_passant = self.en_passant_squares();
        if en_passant.is_empty() {
            f.write_char('-')?;
        }
        en_passant.iter().try_for_each(|square| write!(f, "{square}"))?;
        write!(f, " {} {}", board.halfmove_clock, board.move_number)?;
        if board.failed_rolls > 0 {
            write!(f, " {}", board.failed_rolls)?;
        }
        if let Some(dice) = self.dice_left() {
            let letters: String =
                dice.pieces().map(|piece| piece.letter_for(self.turn())).collect();
            write!(f, " {}", String::from_iter(letters.chars().rev()))?;
        }
        Ok(())
    }
}
