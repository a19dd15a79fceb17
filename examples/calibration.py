"""Says whether the engine's `expect` comes true, from the reviewed games of a match.

    aleator review self.pgn --depth 1 --json | python3 examples/calibration.py

Each turn is sorted by what its engine expected. The outcome is the result less all later luck.
"""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

Forecast = tuple[float, float]

BINS = 5
WHITE_POINTS = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}


def forecasts(game: dict[str, Any]) -> Iterator[Forecast]:
    """Yields what each mover expected and what followed, leaving out certainties."""
    outcome = WHITE_POINTS[game["result"]]
    for turn in reversed(game["turns"]):
        white = turn["side"] == "white"
        said = re.search(r"expect=([\d.]+)", turn.get("comment") or "")
        if said and 0 < float(said[1]) < 1:
            yield float(said[1]), outcome if white else 1 - outcome
        outcome -= turn["luck"] if white else -turn["luck"]


def main() -> None:
    """Prints a line for each bin. Turns of one game are not independent, so margins go by games."""
    bins: dict[int, dict[int, list[Forecast]]] = defaultdict(lambda: defaultdict(list))
    # Equal engines at a fixed depth play both games of a pair alike.
    distinct = {str([t["fen"] for t in g["turns"]]): g for g in map(json.loads, sys.stdin)}
    for number, game in enumerate(distinct.values()):
        if game.get("result") in WHITE_POINTS:
            for expected, outcome in forecasts(game):
                bins[int(expected * BINS)][number].append((expected, outcome))
    for _, games in sorted(bins.items()):
        turns = [turn for game in games.values() for turn in game]
        expected, outcome = (sum(column) / len(turns) for column in zip(*turns, strict=True))
        errors = (sum(o - e - (outcome - expected) for e, o in game) for game in games.values())
        margin = 1.96 * sum(error**2 for error in errors) ** 0.5 / len(turns)
        print(
            f"{len(turns):6} turns  expected {expected:.1%}  outcome {outcome:.1%} ± {margin:.1%}"
        )


if __name__ == "__main__":
    main()
