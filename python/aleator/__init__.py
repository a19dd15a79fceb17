"""Chess played with dice: the rules, an engine, game records and bots.

A `Game` referees, `Dice` roll and an `Engine` thinks:

    game, dice, engine = aleator.Game("threedice"), aleator.Dice(seed=1), aleator.Engine()
    while game.result == "*":
        game.play(engine.analyse(game, dice.roll(game), depth=1).lines[0].turn)
    print(game.pgn())

Scores run from 0 to 1, and a draw counts half. What the rules or the limits refuse raises
ValueError.
"""

from ._arrays import arrays
from ._bot import run_bot
from ._engine import Engine
from ._native import GAMES, PLANES, VERSION, Dice, Game, Turn
from ._records import Record, read_records
from ._results import Analysis, Line, Review, RolledLine, Rollout, SelfPlay

__version__ = VERSION

__all__ = [
    "GAMES",
    "PLANES",
    "Analysis",
    "Dice",
    "Engine",
    "Game",
    "Line",
    "Record",
    "Review",
    "RolledLine",
    "Rollout",
    "SelfPlay",
    "Turn",
    "arrays",
    "read_records",
    "run_bot",
]
