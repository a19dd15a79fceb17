"""Aleator's games for OpenSpiel. Importing this module registers them:

    import aleator.openspiel, pyspiel
    game = pyspiel.load_game("aleator", {"variant": "diced"})

The parameter `variant` is a built-in name or the path of a game's file, and `fen` gives another
start. Player 0 is White. A chance node throws all the dice, and an action is a single move, so a
player may act up to three times in a row.
"""

from itertools import product
from typing import Any

import numpy as np

try:
    import pyspiel
    from open_spiel.python.observation import IIGObserverForPublicInfoGame
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "aleator.openspiel needs OpenSpiel: pip install open-spiel", name=error.name
    ) from error

from ._arrays import arrays
from ._native import MAX_GAME_LENGTH, PLANES, Game

__all__ = ["ACTIONS", "MOVES", "AleatorGame", "AleatorState"]

_FILES = "abcdefgh"
_SQUARES = [file + rank for rank in "12345678" for file in _FILES]
_PASS = "0000"

MOVES: tuple[str, ...] = (
    _PASS,
    *[origin + target for origin, target in product(_SQUARES, repeat=2)][1:],
    *[f"{piece}@{square}" for piece, square in product("PNBRQ", _SQUARES)],
    # A pawn that jumps like a knight can promote from two ranks away.
    *[
        f"{origin}{ranks[0]}{target}{ranks[1]}{piece}"
        for ranks in ("78", "68", "21", "31")
        for origin, target, piece in product(_FILES, _FILES, "nbrq")
    ],
)
"""The move that each action stands for, which is the same in every game and every release."""

ACTIONS: dict[str, int] = {move: action for action, move in enumerate(MOVES)}
"""The action of each move."""


def _game_type(has_dice: bool) -> object:
    kinds = pyspiel.GameType
    modes = kinds.ChanceMode
    return kinds(
        short_name="aleator",
        long_name="Chess with dice",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=modes.EXPLICIT_STOCHASTIC if has_dice else modes.DETERMINISTIC,
        information=kinds.Information.PERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=2,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"variant": "diced", "fen": ""},
    )


class AleatorGame(pyspiel.Game):
    """One of Aleator's games. `rolls` has the roll that each chance outcome stands for."""

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = params or {}
        self._start = Game(params.get("variant", "diced"), params.get("fen") or None)
        self.rolls = self._start._all_rolls()
        info = pyspiel.GameInfo(
            num_distinct_actions=len(MOVES),
            max_chance_outcomes=len(self.rolls) if len(self.rolls) > 1 else 0,
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=MAX_GAME_LENGTH,
        )
        super().__init__(_game_type(len(self.rolls) > 1), info, params)

    def new_initial_state(self) -> "AleatorState":
        return AleatorState(self, self._start.copy())

    def make_py_observer(
        self,
        iig_obs_type: "pyspiel.IIGObservationType | None" = None,
        params: dict[str, Any] | None = None,
    ) -> object:
        if iig_obs_type is None or (iig_obs_type.public_info and not iig_obs_type.perfect_recall):
            return _Observer(params)
        return IIGObserverForPublicInfoGame(iig_obs_type, params)


class AleatorState(pyspiel.State):
    """`game` is the `aleator.Game` so far, and `roll` the dice to play, or None before they fall.

    An `aleator.Engine` can be asked about both. Change them only through OpenSpiel's methods.
    """

    def __init__(self, owner: AleatorGame, game: Game) -> None:
        super().__init__(owner)
        self.game = game
        self.roll = self._fixed_roll()

    def _fixed_roll(self) -> str | None:
        rolls = self.get_game().rolls
        return self.game.dice_left or (rolls[0] if len(rolls) == 1 else None)

    def current_player(self) -> int:
        if self.is_terminal():
            return int(pyspiel.PlayerId.TERMINAL)
        return int(pyspiel.PlayerId.CHANCE if self.roll is None else self.game.side == "black")

    def is_terminal(self) -> bool:
        return self.game.result != "*"

    def returns(self) -> list[float]:
        return {"1-0": [1.0, -1.0], "0-1": [-1.0, 1.0]}.get(self.game.result, [0.0, 0.0])

    def chance_outcomes(self) -> list[tuple[int, float]]:
        # A roll that is thrown again would make the tree endless.
        chances = self.game.rolls(void=False)
        return [(n, chances[r]) for n, r in enumerate(self.get_game().rolls) if r in chances]

    def _legal_actions(self, player: int) -> list[int]:
        assert self.roll is not None
        return sorted(ACTIONS[move] for move in self.game.moves(self.roll) or [_PASS])

    def _apply_action(self, action: int) -> None:
        if self.roll is None:
            if action not in dict(self.chance_outcomes()):
                raise ValueError(f"{action} is not one of the chance outcomes")
            self.roll = self.get_game().rolls[action]
        elif action in range(len(MOVES)):
            self.game.play(f"{self.roll}:{MOVES[action]}")
            self.roll = self._fixed_roll()
        else:
            raise ValueError(f"actions run from 0 to {len(MOVES) - 1}, not {action}")

    def _action_to_string(self, player: int, action: int) -> str:
        return str((self.get_game().rolls if player == pyspiel.PlayerId.CHANCE else MOVES)[action])

    def __str__(self) -> str:
        return self.game.fen if self.roll is None else f"{self.game.fen} ({self.roll})"


class _Observer:
    """The planes of `aleator.arrays`, always from White's side, as the actions are."""

    def __init__(self, params: dict[str, Any] | None) -> None:
        if params:
            raise ValueError(f"an observation takes no parameters, and was given {params}")
        self.tensor = np.zeros(len(PLANES) * 64, np.float32)
        self.dict = {"observation": self.tensor.reshape(len(PLANES), 8, 8)}

    def set_from(self, state: AleatorState, player: int) -> None:
        self.tensor[:] = arrays([state.game], [state.roll], side="white").ravel()

    def string_from(self, state: AleatorState, player: int) -> str:
        return str(state)


pyspiel.register_game(_game_type(has_dice=True), AleatorGame)
