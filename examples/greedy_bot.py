"""A bot for any of the games. It wins at once if it can, and otherwise takes the most material.

    aleator match --variant threedice --games 200 --pgn greedy.pgn \\
        --engine cmd=python3 arg=examples/greedy_bot.py --engine proto=random
"""

import random

import aleator

WORTH = {"P": 1, "N": 3, "B": 3, "R": 5, "Q": 9, "K": 100}


def gain(turn: aleator.Turn) -> tuple[bool, int, float]:
    wins = turn.result == ("1-0" if turn.side == "white" else "0-1")
    return wins, sum(WORTH[piece] for piece in turn.captures), random.random()


def choose(game: aleator.Game, roll: str) -> aleator.Turn:
    return max(game.turns(roll), key=gain)


if __name__ == "__main__":
    aleator.run_bot(choose)
