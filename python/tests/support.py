import random

import aleator


def random_game(variant, seed=1, turns=10_000):
    game, dice, chooser = aleator.Game(variant), aleator.Dice(seed), random.Random(seed)
    for _ in range(turns):
        if game.result != "*":
            break
        game.play(chooser.choice(game.turns(dice.roll(game))))
    return game
