"""Fits a small model on the engine's self-play, and then plays with it as a bot.

    python3 examples/learned_bot.py fit model.npy --variant diced --games 300
    aleator match --variant diced --games 200 --pgn learned.pgn \\
        --engine cmd=python3 arg=examples/learned_bot.py arg=play arg=model.npy \\
        --engine proto=random

The model is linear: it gives each piece a worth on each square.
"""

import argparse
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import aleator

Numbers = NDArray[np.float32]

# The first planes are those of the pieces, the player's own and then the opponent's.
PIECE_PLANES = 12
# How hard the worths of the squares are pulled to zero. Those of the pieces are left free.
RIDGE = 50.0


def features(turns: list[aleator.Turn]) -> Numbers:
    """For the position after each turn: the sum of every plane, and the square of every piece."""
    planes = aleator.arrays(turns)
    sums = planes.sum(axis=(2, 3)).astype(np.float32)
    sums[:, PIECE_PLANES:] /= 64
    squares = planes[:, :PIECE_PLANES].reshape(len(turns), -1)
    return np.hstack([sums, squares], dtype=np.float32)


def fit(variant: str, games: int, seed: int) -> Numbers:
    """Fits the log-odds of the engine's values, which are far less noisy than the results."""
    size = len(aleator.PLANES) + 64 * PIECE_PLANES
    products = np.diag(np.where(np.arange(size) < len(aleator.PLANES), 0.01, RIDGE))
    sums = np.zeros(size)
    for played in aleator.Engine().self_play(variant, games, seed=seed, explore=0.3):
        inputs, values = features(played.turns), played.values.clip(0.02, 0.98)
        products += inputs.T @ inputs
        sums += inputs.T @ np.log(values / (1 - values))
    return np.linalg.solve(products, sums).astype(np.float32)


def play(weights: Numbers) -> None:
    def choose(game: aleator.Game, roll: str) -> aleator.Turn:
        turns = game.turns(roll)
        won = "1-0" if game.side == "white" else "0-1"
        wins = [turn for turn in turns if turn.result == won]
        return wins[0] if wins else turns[int(np.argmax(features(turns) @ weights))]

    aleator.run_bot(choose)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("job", choices=["fit", "play"])
    parser.add_argument("model", type=Path, help="the file of the model's weights")
    parser.add_argument("--variant", default="diced", help="the game to fit it on")
    parser.add_argument("--games", type=int, default=300, help="how many games to fit it on")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    try:
        if args.job == "play":
            play(np.load(args.model))
        elif args.model.exists():
            parser.error(f"{args.model} is there already")
        else:
            weights = fit(args.variant, args.games, args.seed)
            with args.model.open("xb") as file:
                np.save(file, weights)
    except (OSError, ValueError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
