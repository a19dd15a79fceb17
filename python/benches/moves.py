"""Compares random play in Diced Chess with random play in ordinary chess by python-chess.

    python3 python/benches/moves.py

The two loops take turns, and each lists all that may be played before it picks. Only real moves
count, though Aleator also has the passes to play.
"""

import random
import statistics
import time
from collections.abc import Callable

import chess

import aleator

ROUNDS = 20
SECONDS = 0.25


def diced_game(seed: int) -> int:
    """Plays one game at random, and counts its moves."""
    game, dice, chooser, moves = aleator.Game("diced"), aleator.Dice(seed), random.Random(seed), 0
    while game.result == "*":
        turn = chooser.choice(game.turns(dice.roll(game)))
        game.play(turn)
        moves += len(turn.moves)
    return moves


def chess_game(seed: int) -> int:
    board, chooser, moves = chess.Board(), random.Random(seed), 0
    while not board.is_game_over():
        board.push(chooser.choice(list(board.legal_moves)))
        moves += 1
    return moves


def speed(play: Callable[[int], int], seed: int) -> float:
    """Moves a second of processor time, over whole games."""
    began, moves = time.process_time(), 0
    while (taken := time.process_time() - began) < SECONDS:
        moves, seed = moves + play(seed), seed + 1
    return moves / taken


def main() -> None:
    pairs = [(speed(diced_game, n << 32), speed(chess_game, n << 32)) for n in range(ROUNDS)]
    ours, theirs = (statistics.mean(column) for column in zip(*pairs, strict=True))
    ratios = [first / second for first, second in pairs]
    margin = 2.09 * statistics.stdev(ratios) / ROUNDS**0.5
    print(f"Aleator {aleator.__version__}, Diced Chess: {ours:,.0f} moves a second")
    print(f"python-chess {chess.__version__}, chess: {theirs:,.0f} moves a second")
    print(f"{statistics.mean(ratios):.1f} ± {margin:.1f} times as many")


if __name__ == "__main__":
    main()
