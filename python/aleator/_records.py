"""Reading and writing games in PGN, the inventor's notation and JSON."""

import io
import os
import warnings
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import IO

from ._native import Game, Reader, write_record

_PIECE = 1 << 16


@dataclass
class Record:
    """A game with its tags. Comments and variations that were read are kept with their moves."""

    game: Game
    tags: dict[str, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    """The players' and writers' slips that were forgiven in reading."""
    _annotated: str | None = field(default=None, repr=False, compare=False)

    @staticmethod
    def parse(
        text: str, *, variant: str | os.PathLike[str] | None = None, strict: bool = False
    ) -> "Record":
        """Reads a text that holds exactly one game. The options are those of `read_records`."""
        records = read_records(io.StringIO(text), variant=variant, strict=strict)
        record = next(records, None)
        if record is None:
            raise ValueError("the text has no game")
        if next(records, None):
            raise ValueError("the text has more than one game: use read_records")
        return record

    def pgn(self) -> str:
        """The game in PGN. It ends with a blank line, so that games can be joined into a file."""
        return write_record(self, "pgn")

    def spanton(self) -> str:
        """The game as the inventor of Diced Chess writes it: `1.(QP)e4`."""
        return write_record(self, "spanton")

    def json(self) -> str:
        """The game as one line of JSON, with no line end."""
        return write_record(self, "json")

    def __str__(self) -> str:
        return self.pgn().rstrip()


def read_records(
    file: str | os.PathLike[str] | IO[bytes] | IO[str],
    *,
    variant: str | os.PathLike[str] | None = None,
    strict: bool = False,
    skip_bad: bool = False,
) -> Iterator[Record]:
    """Yields the games of a file, given by its path or already open, one at a time.

    `variant` names the game of records that do not show their own, and `strict` refuses a game
    that would get a warning. A game that is refused raises ValueError, or with `skip_bad` is
    passed over with a warning.
    """
    if not isinstance(file, str | os.PathLike) and not hasattr(file, "read"):
        raise TypeError(f"a file must be a path or an open file, not {type(file).__name__}")
    with open(file, "rb") if isinstance(file, str | os.PathLike) else nullcontext(file) as source:
        name = getattr(source, "name", None)
        place = f"{name}: " if isinstance(name, str) else ""
        is_blank, has_games = True, False

        def next_piece() -> bytes:
            nonlocal is_blank
            piece: bytes | str = source.read(_PIECE)
            is_blank = is_blank and not piece.strip()
            return piece.encode() if isinstance(piece, str) else piece

        for entry in Reader(next_piece, variant, strict):
            has_games = True
            if not isinstance(entry, str):
                yield Record(*entry)
            elif skip_bad:
                warnings.warn(place + entry, stacklevel=2)
            else:
                raise ValueError(place + entry)
        if not has_games and not is_blank:
            raise ValueError(f"{place}no game found: expected PGN, or moves such as 1.(QP)e4")
