"""Compares the nodes a second of two builds, which take turns on the positions of `aleator bench`.

    python3 examples/race.py NEW OLD diced [NETWORK]

With NETWORK both use that file, and not their built-in networks.
"""

import statistics
import sys
import time
from pathlib import Path

from launch import Engine, start

POSITIONS = Path(__file__).parent.parent / "src" / "cli" / "bench.txt"
NODES = 100_000
ROUNDS = 20


def seconds(engine: Engine, roll: str, fen: str) -> float:
    """How long it takes to visit NODES positions, starting with an empty table."""
    engine.tell("ucinewgame")
    engine.tell(f"position fen {fen}")
    engine.tell(f"roll {roll}")
    engine.ask("isready", "readyok")
    began = time.perf_counter()
    engine.ask(f"go nodes {NODES}", "bestmove")
    return time.perf_counter() - began


def main() -> None:
    if len(sys.argv) not in (4, 5):
        sys.exit(__doc__)
    new, old, variant, *network = sys.argv[1:]
    lines = [line.split(maxsplit=2) for line in POSITIONS.read_text().splitlines()]
    positions = [(roll, fen) for game, roll, fen in lines if game == variant and roll != "-"]
    if not positions:
        sys.exit(f"bench has no positions of {variant}")
    file = "".join(network)
    with start(new, variant, EvalFile=file) as one, start(old, variant, EvalFile=file) as other:
        ratios = []
        # The first round is not counted: in it the system hands out the tables' memory.
        for _ in range(ROUNDS + 1):
            times = [
                [seconds(engine, *position) for engine in (one, other)] for position in positions
            ]
            ratios.append(sum(pair[1] for pair in times) / sum(pair[0] for pair in times))
    margin = 2.09 * statistics.stdev(ratios[1:]) / ROUNDS**0.5
    print(f"{statistics.mean(ratios[1:]):.2f} ± {margin:.2f} times the nodes a second")


if __name__ == "__main__":
    main()
