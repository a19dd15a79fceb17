"""The engine: searches, evaluations, rollouts, reviews and self-play."""

import json
import math
import os
import random
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import Dice, Game, Turn
from ._records import Record
from ._results import Analysis, Line, Review, RolledLine, Rollout, SelfPlay


class Engine:
    """Finds the best turns, in any game. It remembers its searches until `new_game`.

    `hash` is in megabytes, and `level` runs from 1 to 10. `network` is a file from `aleator train`,
    and `tables` a folder from `aleator tables`. `exact` turns off all pruning that could change a
    value. `options` takes any other option of the text protocol, by its name there.

    Its calls let other threads run, and obey Ctrl-C. Threads that share an engine take turns. A
    copy has the same settings, and remembers nothing.
    """

    def __init__(
        self,
        *,
        threads: int | None = None,
        hash: int | None = None,
        level: int | None = None,
        network: str | os.PathLike[str] | None = None,
        tables: str | os.PathLike[str] | None = None,
        exact: bool = False,
        options: Mapping[str, object] | None = None,
    ) -> None:
        named = {
            "Threads": threads,
            "Hash": hash,
            "Skill Level": level,
            "EvalFile": _existing(network),
            "TablePath": _existing(tables),
            "Exact": exact or None,
            **(options or {}),
        }
        self._options = {name: str(value) for name, value in named.items() if value is not None}
        self._start()

    def _start(self) -> None:
        self._engine = _native.Engine(list(self._options.items()))
        self._lock, self._process = threading.Lock(), os.getpid()

    @contextmanager
    def _borrowed(self) -> Iterator[_native.Engine]:
        # A forked process has none of its parent's threads.
        if self._process != os.getpid():
            self._start()
        with self._lock:
            yield self._engine

    def __getstate__(self) -> tuple[dict[str, str]]:
        return (self._options,)

    def __setstate__(self, state: tuple[dict[str, str]]) -> None:
        (self._options,) = state
        self._start()

    def __repr__(self) -> str:
        return f"aleator.Engine({f'options={self._options}' if self._options else ''})"

    def new_game(self) -> None:
        """Forgets every earlier search."""
        with self._borrowed() as engine:
            engine.new_game()

    def analyse(
        self,
        game: Game,
        roll: str | int | None = None,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        lines: int = 1,
        turns: Iterable[Turn | str] | None = None,
    ) -> Analysis:
        """Ranks the best `lines` turns of a roll, or with no roll finds the best turn of each.

        The first limit reached ends the search: a `depth` in turns, a number of `nodes`, or a
        `time` in seconds. With none it visits 200,000 nodes. `turns` ranks just those.
        Below level 10 the first line is the engine's choice, which may not be the best.
        """
        _check_counts(depth=depth, nodes=nodes, lines=lines)
        _check_amounts(time=time)
        with self._borrowed() as engine:
            found = engine.analyse(game, roll, _listed(turns), (depth, nodes, time), lines)
        return Analysis(lines=[Line(**line) for line in found.pop("lines")], **found)

    def evaluate(self, positions: Iterable[Game | Turn]) -> NDArray[np.float64]:
        """Gives the expected score of many positions, before the roll and with no search.

        A `Game` is valued for the side to move, and a `Turn` for the side that plays it.
        """
        positions = list(positions)
        with self._borrowed() as engine:
            return np.array(engine.evaluate(positions), np.float64)

    def rollout(
        self,
        game: Game,
        roll: str | int | None = None,
        *,
        turns: Iterable[Turn | str] | None = None,
        games: int | None = None,
        margin: float | None = None,
        time: float | None = None,
        cutoff: int | None = None,
        seed: int = 1,
    ) -> Rollout:
        """Plays a position out many times, or with a roll compares `turns` or else its best few.

        It stops at a number of `games`, a `margin` or a `time` in seconds, as `aleator rollout`
        does. `cutoff` ends each game after so many turns, at the engine's estimate.
        """
        _check_counts(games=games, cutoff=cutoff)
        _check_amounts(margin=margin, time=time)
        limits = (games, margin, time, cutoff)
        with self._borrowed() as engine:
            found = engine.rollout(game, roll, _listed(turns), limits, Dice(seed).seed)
        return Rollout(lines=[RolledLine(**line) for line in found.pop("lines")], **found)

    def review(
        self,
        game: Game | Record,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
    ) -> Review:
        """Judges every roll and turn of a game. The limits apply to each position."""
        _check_counts(depth=depth, nodes=nodes)
        _check_amounts(time=time)
        if not isinstance(game, Game | Record):
            raise TypeError(f"a review needs a Game or a Record, not {type(game).__name__}")
        record = Record(game) if isinstance(game, Game) else game
        with self._borrowed() as engine:
            forms = engine.review(record, (depth, nodes, time))
        fields = json.loads(forms.pop("json"))
        return Review(fields["turns"], fields["summary"], **forms)

    def self_play(
        self,
        start: Game | str | os.PathLike[str],
        games: int = 1,
        *,
        seed: int | None = None,
        depth: int = 1,
        explore: float = 0.0,
    ) -> Iterator[SelfPlay]:
        """Yields whole games against itself, from a `Game` or from the start of a named one.

        `explore` is the chance that a turn is chosen at random, which shows a model what bad turns
        are worth too. With one thread, a seed always gives the same games.
        """
        _check_counts(games=games, depth=depth)
        if not 0 <= explore <= 1:
            raise ValueError(f"explore must be from 0 to 1, not {explore}")
        first = start.copy() if isinstance(start, Game) else Game(start)
        dice = Dice(seed)
        chooser = random.Random(dice.seed)

        def play(game: Game) -> SelfPlay:
            self.new_game()
            lines = []
            while game.result == "*":
                roll = dice.roll(game)
                only = [chooser.choice(game.turns(roll))] if chooser.random() < explore else None
                lines.append(self.analyse(game, roll, depth=depth, turns=only).lines[0])
                game.play(lines[-1].turn)
            turns = [line.turn for line in lines]
            values = np.array([line.expect for line in lines], np.float64)
            results = np.array([game.points(turn.side) for turn in turns], np.float64)
            return SelfPlay(game, [turn.roll for turn in turns], turns, values, results)

        return (play(first.copy()) for _ in range(games))


def _existing(path: str | os.PathLike[str] | None) -> str | None:
    """The whole path, which a copy in another folder needs. Raises OSError if it is not there."""
    if path is None:
        return None
    os.stat(path)
    return os.path.abspath(path)


def _check_counts(**counts: int | None) -> None:
    for name, count in counts.items():
        if count is not None and not isinstance(count, int | np.integer):
            raise TypeError(f"{name} must be a whole number, not {type(count).__name__}")
        most = 2**64 - 1 if name == "nodes" else 2**32 - 1
        if count is not None and not 0 < count <= most:
            raise ValueError(f"{name} is {'too large' if count > 0 else 'below 1'}: {count}")


def _check_amounts(**numbers: float | None) -> None:
    for name, number in numbers.items():
        if number is not None and not isinstance(number, int | float | np.number):
            raise TypeError(f"{name} must be a number, not {type(number).__name__}")
        if number is not None and not 0 < number < math.inf:
            raise ValueError(f"{name} must be a number above 0, not {number}")


def _listed(turns: Iterable[Turn | str] | None) -> list[Turn | str]:
    if isinstance(turns, str | Turn):
        raise TypeError(f"turns must be a list, as in [{turns!r}]")
    listed = [] if turns is None else list(turns)
    if turns is not None and not listed:
        raise ValueError("turns is empty: leave it out to consider them all")
    return listed
