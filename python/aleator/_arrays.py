"""Positions as NumPy arrays."""

from collections.abc import Iterable
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ._native import PLANES, Game, Turn, planes


def arrays(
    positions: Iterable[Game | Turn],
    rolls: Iterable[str | int | None] | None = None,
    *,
    side: Literal["white", "black"] | None = None,
) -> NDArray[np.uint8]:
    """Gives positions as an array whose axes are the position, the plane, the rank and the file.

    A `Game` stands for its position as the side to move sees it, and a `Turn` for the position
    after it as the side that played it sees it. `side` shows them all from one side instead.
    `aleator.PLANES` names the planes. `rolls` has a roll, or None, for each position.
    """
    if isinstance(rolls, str):
        raise TypeError("rolls must be a list with a roll for each position, not a str")
    positions, given = list(positions), [] if rolls is None else list(rolls)
    if rolls is not None and len(given) != len(positions):
        raise ValueError(f"there are {len(given)} rolls for {len(positions)} positions")
    cells = np.frombuffer(planes(positions, given, side), np.uint8)
    return cells.reshape(len(positions), len(PLANES), 8, 8)
