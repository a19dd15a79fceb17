"""What the engine finds. Scores run from 0 to 1, and margins are 95%."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._native import Game, Turn


@dataclass(frozen=True)
class Line:
    """A turn, and where it leads."""

    turn: Turn
    expect: float
    """The score that its player can expect."""
    mate: int | None
    """N for a win within 2N turns whatever the dice do, -N for such a loss, 0 for a loss now."""
    pv: str
    """The tokens of this turn, then of the best play for the likeliest rolls after it."""


@dataclass(frozen=True)
class Analysis:
    """What a search has found."""

    expect: float
    """The score that the side to move can expect."""
    lines: list[Line]
    """With a roll its turns, best first. Before the roll, the best turn of each roll."""
    depth: int
    nodes: int
    time: float
    from_tables: bool
    """Whether endgame tables gave every value."""
    exact: bool
    """Whether those values are exact, as they are in a game with no draw by repetition."""
    roughness: str | None
    """A warning if the game has no network of its own yet, and borrows another's."""

    def __str__(self) -> str:
        rows = [f"{line.expect:6.1%}  {line.turn}" for line in self.lines]
        return "\n".join(filter(None, [*rows, self.roughness]))


@dataclass(frozen=True)
class RolledLine:
    """A turn that was played out."""

    turn: Turn
    expect: float
    margin: float
    behind: float
    """How far it is below the best turn, in games with the same dice."""
    behind_margin: float
    games: int


@dataclass(frozen=True)
class Rollout:
    """What playing a position out has found."""

    expect: float
    """The score that the side to move can expect, with a roll by its best turn."""
    margin: float
    games: int
    lines: list[RolledLine]
    """With a roll, the turns that were compared, best first."""
    established: bool
    """Whether all the others are behind the first by more than their margins."""
    roughness: str | None
    """A warning if the game has no network of its own yet, and borrows another's."""

    def __str__(self) -> str:
        rows = [f"{line.expect:6.1%} ± {line.margin:.1%}  {line.turn}" for line in self.lines]
        rows = rows or [f"{self.expect:.1%} ± {self.margin:.1%}"]
        return "\n".join(filter(None, [*rows, self.roughness]))


@dataclass(frozen=True)
class Review:
    """The luck of every roll of a game, and the cost of every turn."""

    turns: list[dict[str, Any]] = field(repr=False)
    """As in `aleator review --json`, like `summary`."""
    summary: dict[str, Any]
    text: str = field(repr=False)
    pgn: str = field(repr=False)
    html: str = field(repr=False)

    def __str__(self) -> str:
        return self.text.rstrip()


@dataclass(frozen=True, eq=False)
class SelfPlay:
    """A game of the engine against itself. The other fields have an entry for each roll."""

    game: Game
    rolls: list[str] = field(repr=False)
    turns: list[Turn] = field(repr=False)
    values: NDArray[np.float64] = field(repr=False)
    """The score that each turn's player expected after it."""
    results: NDArray[np.float64] = field(repr=False)
    """The score that each turn's player got in the end."""
