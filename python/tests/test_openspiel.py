import functools
import pickle
import zlib

import pyspiel
import pytest
from open_spiel.python.algorithms.minimax import expectiminimax

from aleator import PLANES, Engine, Game
from aleator.openspiel import ACTIONS, MOVES

# Each has too many men for any endgame table.
POSITIONS = {
    "kings and pawns": "7k/5p1p/7P/8/8/p7/P1P5/K7 w",
    "a mate in the air": "k7/pp6/8/8/8/p7/P7/KN5R w",
    "in check": "k7/p7/P7/8/8/8/PP6/KN1r4 w",
}


def load(variant, fen=""):
    return pyspiel.load_game("aleator", {"variant": variant, "fen": fen})


def test_openspiels_own_test_passes(variant):
    pyspiel.random_sim_test(load(variant), num_sims=2, serialize=True, verbose=False)


@pytest.mark.parametrize("name", POSITIONS)
def test_expectiminimax_agrees_with_the_exact_search(variant, name):
    engine = Engine(exact=True, hash=1, options={"Quiescence": "off"})
    board, side = POSITIONS[name].split()
    state = load(variant, f"{board}{'[]' * (variant == 'sixspells')} {side}").new_initial_state()

    @functools.cache
    def static(fen):
        game = Game(state.game.rules, fen)
        return (2 * engine.evaluate([game])[0] - 1) * (1 if game.side == "white" else -1)

    def value(state, turns):
        """OpenSpiel's depth counts actions and ours counts turns, so go an action at a time."""
        if turns == 0:
            return static(state.game.fen)

        def go_on(child):
            last, game = child.game.history()[-1], child.game
            goes_on = game.dice_left or (not last.moves and game.side == last.side)
            return value(child, turns - (not goes_on))

        return expectiminimax(state, 1, go_on, 0)[0]

    def exact(state, depth):
        engine.new_game()
        return pytest.approx(
            2 * engine.analyse(state.game, state.roll, depth=depth).expect - 1, abs=1e-4
        )

    if variant != "threedice":
        assert value(state, 1) == exact(state, 1)
    if state.is_chance_node():
        state.apply_action(state.chance_outcomes()[-1][0])
    assert value(state, 2) == exact(state, 2)


def test_action_numbers_are_fixed():
    numbers = [ACTIONS[move] for move in ("0000", "e2e4", "N@c7", "e7e8q", "b3a1n")]
    assert numbers == [0, 64 * 12 + 28, 4210, 4563, 5216] and len(ACTIONS) == len(MOVES) == 5440
    assert zlib.crc32(" ".join(MOVES).encode()) == 1463523705


def test_every_kind_of_move_has_an_action():
    for fen in ("7k/1P6/3P4/8/8/8/8/K7[PNBRQ] w", "k7/8/8/8/8/3p4/1p6/7K[pnbrq] b"):
        for outcome in range(6):
            state = load("sixspells", fen).new_initial_state().child(outcome)
            moves = [state.action_to_string(action) for action in state.legal_actions()]
            assert sorted(moves) == sorted(state.game.moves(state.roll))


def test_a_chance_node_throws_all_the_dice_and_a_player_spends_them():
    game = load("threedice")
    state = game.new_initial_state()
    assert dict(state.chance_outcomes())[game.rolls.index("531")] == 6 / 216
    for action in [game.rolls.index("531"), *map(ACTIONS.get, ["e2e4", "f1c4"])]:
        state.apply_action(action)
        assert state.current_player() == 0
    assert game.observation_tensor_shape() == [len(PLANES), 8, 8]
    assert state.observation_tensor(0)[64 * PLANES.index("dice showing 5")] == 1
    assert pickle.loads(pickle.dumps(state)).game == state.game
    assert state.child(ACTIONS["d1h5"]).is_chance_node()
    for action in (ACTIONS["a2a3"], 9999):
        with pytest.raises(ValueError, match=r"a2a3|9999"):
            state.apply_action(action)


def test_a_roll_that_would_be_thrown_again_is_no_outcome():
    state = load("onedie").new_initial_state()
    assert state.chance_outcomes() == [(0, 0.5), (1, 0.5)]
    with pytest.raises(ValueError, match="chance outcomes"):
        state.apply_action(5)
