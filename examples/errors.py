"""Estimates what the engine's choices in the middlegame cost, by rollouts.

    python3 examples/errors.py aleator diced 1000

Each decision's two best moves are rolled out twice, with different dice. Both results differ from
the search's gap by the search's error and by noise, and only the error is in their covariance.
"""

import json
import random
import statistics
import subprocess
import sys
from collections.abc import Iterator

from launch import Engine, start

NODES = 15_000
GAMES = 36
# The turns of a game that count as its middlegame.
MIDDLEGAME = range(16, 80)
# Further apart than this, an error seldom changes the choice.
CLOSE = 0.05


def decisions(engine: Engine) -> Iterator[list[str]]:
    """A few positions with their rolls from each game of endless self-play, as arguments."""
    chooser = random.Random(1)
    while True:
        tokens: list[str] = []
        while len(tokens) < MIDDLEGAME.stop:
            engine.tell(f"position startpos moves {' '.join(tokens)}")
            if engine.ask("status", "status")[0] != "*":
                break
            [roll] = engine.ask("roll", "rolled")
            if len(tokens) in MIDDLEGAME and chooser.random() < 0.1:
                yield ["--moves", " ".join(tokens), "--roll", roll]
            tokens.append(f"{roll}:{engine.ask('go nodes 500', 'bestmove')[0]}")


def values(command: list[str]) -> dict[str, float]:
    """Each move's expected score, best first."""
    done = subprocess.run([*command, "--json"], capture_output=True, text=True, check=True)
    return {line["move"]: line["expect"] for line in json.loads(done.stdout)["moves"]}


def regret(gap: float, error: float) -> float:
    """What is lost on average by trusting a gap whose error has this standard deviation."""
    normal = statistics.NormalDist()
    return error * normal.pdf(gap / error) - gap * normal.cdf(-gap / error)


def main(program: str, variant: str, count: int) -> None:
    rolls = 0
    close: list[tuple[float, float]] = []
    products: list[float] = []
    with start(program, variant, Seed=1) as engine:
        for where in decisions(engine):
            rolls += 1
            where += ["--variant", variant, "--threads", "1"]
            best = values([program, "analyse", *where, "--nodes", str(NODES), "--lines", "2"])
            if len(best) < 2:
                continue
            first, second = best
            # Gaps and their errors shrink alike as a game is decided.
            gap, stake = best[first] - best[second], 0.1 + 3.6 * best[first] * (1 - best[first])
            if gap > CLOSE * stake:
                continue
            rollout = [program, "rollout", *where, "--candidates", f"{first} {second}"]
            rollout += ["--games", str(GAMES), "--cutoff", "24", "--seed"]
            halves = [values([*rollout, str(2 * rolls + half)]) for half in (0, 1)]
            errors = [(half[first] - half[second] - gap) / stake for half in halves]
            close.append((gap, stake))
            products.append(errors[0] * errors[1])
            if len(close) == count:
                break
    variance, margin = statistics.mean(products), 1.96 * statistics.stdev(products) / count**0.5
    print(f"{count} close decisions in {rolls} rolls")
    for name, shift in [("Estimate", 0.0), ("Least", -margin), ("Most", margin)]:
        error = max(variance + shift, 1e-12) ** 0.5
        cost = sum(regret(gap, error * stake) for gap, stake in close) / rolls
        print(
            f"{name:<9} a gap is out by {100 * error:.2f} points, and a roll costs {100 * cost:.3f}"
        )


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]))
