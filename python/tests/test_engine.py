import copy
import json
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import random_game

from aleator import PLANES, Dice, Engine, Game, Record, Turn, arrays


def test_lines_are_ranked_turns_of_the_game(variant, engine):
    game, dice = Game(variant), Dice(3)
    while game.result == "*" and len(game.history()) < 12:
        roll = dice.roll(game)
        found, turns = engine.analyse(game, roll, depth=1, lines=3), game.turns(roll)
        expects = [line.expect for line in found.lines]
        assert expects == sorted(expects, reverse=True) and found.expect == expects[0]
        assert all(line.turn in turns for line in found.lines)
        assert engine.analyse(game, roll, depth=1, turns=turns[-1:]).lines[0].turn == turns[-1]
        game.play(found.lines[0].turn)


def test_before_the_roll_each_roll_has_a_line(variant, engine):
    game = random_game(variant, turns=2)
    lines = engine.analyse(game, depth=1).lines
    assert [line.turn.roll for line in lines] == list(game.rolls())
    assert all(line.turn in game.turns(line.turn.roll) for line in lines[::5])


def test_the_answers_are_those_of_the_program(program):
    def ask(*arguments, text=None):
        output = subprocess.check_output([program, *arguments, "--json"], input=text, text=True)
        return json.loads(output)

    game, where = Game("diced"), ["--variant", "diced", "--roll", "21"]
    said = ask("analyse", *where, "--depth", "2", "--lines", "3")["moves"]
    found = Engine().analyse(game, 21, depth=2, lines=3)
    assert [line.turn.san for line in found.lines] == [line["san"] for line in said]
    assert found.expect == pytest.approx(said[0]["expect"])

    said = ask("rollout", *where, "--candidates", "e4 f3", "--games", "8", "--cutoff", "4")
    rolled = Engine().rollout(game, 21, turns=["e4", "f3"], games=8, cutoff=4)
    for line, row in zip(rolled.lines, said["moves"], strict=True):
        assert line.turn.san == row["san"]
        for name in ("expect", "margin", "behind", "behind_margin", "games"):
            assert getattr(line, name) == pytest.approx(row[name])

    record = Record.parse('[FEN "6k1/5ppp/8/8/7r/8/8/RK6 w"] 1.(RP)Ra4 (RP)Rxa4')
    said = ask("review", "-", "--depth", "2", text=record.pgn())
    review = Engine().review(record, depth=2)
    assert (review.turns, review.summary) == (said["turns"], said["summary"])
    assert review.turns[0]["best_san"] == "Ra8#"
    assert all("Ra8#" in form for form in (str(review), review.pgn, review.html))
    for answer in (found, rolled, review):
        assert pickle.loads(pickle.dumps(answer)) == answer


def test_a_batch_is_valued_for_each_items_own_player(variant, engine):
    game = random_game(variant, turns=4)
    turns = [turn for roll in list(game.rolls())[::7] for turn in game.turns(roll)[:40]]
    games = [game.copy() for _ in turns]
    for after, turn in zip(games, turns, strict=True):
        after.play(turn)
    values, again = engine.evaluate(games), [after.side == game.side for after in games]
    assert engine.evaluate(iter(turns)) == pytest.approx(np.where(again, values, 1 - values))
    assert list(values) == [engine.evaluate([after])[0] for after in games]
    over = random_game(variant)
    assert engine.evaluate([over])[0] == over.points(over.side)
    assert engine.evaluate([]).shape == (0,)


def test_a_borrowed_network_is_owned_up_to(engine, folder):
    (folder / "new.toml").write_text('base = "diced"\ncheck_rolls = 1\n')
    game = Game("new.toml")
    for answer in (engine.analyse(game, 21, depth=1), engine.rollout(game, games=2, cutoff=1)):
        assert "rough" in answer.roughness and str(answer).endswith(answer.roughness)
    assert engine.analyse(Game("diced"), 21, depth=1).roughness is None


def test_an_extra_queen_is_worth_having(engine):
    games = [Game("diced", f"4k3/pppp4/8/8/8/8/PPPP4/3QK3 {side}") for side in "wb"]
    white, black = engine.evaluate(games)
    assert white > 0.6 and black < 0.4


def test_the_planes_show_a_position_from_the_players_side():
    def shown(game, roll=None, **options):
        [planes] = arrays([game], [roll], **options)
        return {name: plane for name, plane in zip(PLANES, planes, strict=True) if plane.any()}

    def squares(plane):
        return [f"{'abcdefgh'[file]}{rank + 1}" for rank, file in np.argwhere(plane)]

    game = Game("sixspells", "r3k3/8/8/8/Pp6/8/8/4K2R[Nnn] b Kq a3 0 9")
    planes = shown(game, 4)
    assert {name: squares(plane) for name, plane in planes.items() if not plane.all()} == {
        "own pawn": ["b5"],
        "own rook": ["a1"],
        "own king": ["e1"],
        "their pawn": ["a5"],
        "their rook": ["h8"],
        "their king": ["e8"],
        "en passant": ["a6"],
    }
    assert {name: plane.max() for name, plane in planes.items() if plane.all()} == {
        "own long castling": 1,
        "their short castling": 1,
        "own knight in reserve": 2,
        "their knight in reserve": 1,
        "dice showing 4": 1,
        "to move": 1,
    }
    assert squares(shown(game, side="white")["own rook"]) == ["h1"]
    planes = shown(Game("diced", "4k3/8/8/8/8/8/8/r3K3 w - - 7 9 2"), "PP")
    numbers = [planes[name].max() for name in ("halfmove clock", "failed rolls", "dice showing 1")]
    assert numbers == [7, 2, 2]
    planes = shown(Turn(Game("diced"), 21, "Nf3"))
    assert squares(planes["own knight"]) == ["b1", "f3"] and "to move" not in planes
    assert arrays([]).shape == (0, len(PLANES), 8, 8)


def test_self_play_gives_each_roll_its_turn_value_and_result(variant, engine):
    [played] = engine.self_play(variant, seed=4, explore=0.2)
    assert played.game.result != "*" and played.turns == played.game.history()
    assert played.rolls == [turn.roll for turn in played.turns]
    assert list(played.results) == [played.game.points(turn.side) for turn in played.turns]
    assert len(played.values) == len(played.turns) and 0.2 < played.values[0] < 0.8
    if played.game.reason in ("checkmate", "forfeit", "king-captured"):
        assert played.values[-1] == played.results[-1]


def test_self_play_follows_its_seed(engine):
    first, second = (played.game for played in engine.self_play("onedie", 2, seed=1))
    assert first == next(engine.self_play(Game("onedie"), seed=1)).game != second


def test_a_copy_of_an_engine_has_its_settings():
    game = random_game("diced", turns=6)
    handmade = Engine(hash=1, options={"Evaluation": "handmade"})
    assert handmade.evaluate([game]) != Engine().evaluate([game])
    for other in (copy.copy(handmade), pickle.loads(pickle.dumps(handmade))):
        assert other.evaluate([game]) == handmade.evaluate([game])


@pytest.mark.parametrize(
    "call",
    [
        lambda engine: engine.analyse(Game("diced"), time=600),
        lambda engine: engine.rollout(Game("diced"), time=600),
        lambda engine: engine.review(random_game("diced", turns=4), time=600),
    ],
)
@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_a_long_call_lets_another_thread_interrupt_it(engine, call):
    began, before = time.monotonic(), signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
        call(engine)
    signal.signal(signal.SIGINT, before)
    assert time.monotonic() - began < 60
    assert engine.analyse(Game("diced"), 21, depth=1).lines[0].turn.moves


def test_threads_can_share_an_engine(engine):
    game = Game("diced")
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda roll: engine.analyse(game, roll, depth=2), game.rolls())
        assert [analysis.lines[0].turn.roll for analysis in found] == list(game.rolls())


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
def test_a_forked_process_can_search_and_make_its_own_tables():
    def in_tables(piece):
        game = Game("diced", f"4k3/8/8/8/8/8/8/{piece}3K3 w")
        return engine.analyse(game, 66, depth=2).from_tables

    engine = Engine(threads=2, hash=1)
    assert in_tables("N")
    child = multiprocessing.get_context("fork").Process(target=lambda: sys.exit(not in_tables("B")))
    child.start()
    child.join(60)
    child.kill()
    assert child.exitcode == 0


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda e, g: Engine(threads=0), ValueError, "Threads must be"),
        (lambda e, g: Engine(level=11), ValueError, "Level must be"),
        (lambda e, g: Engine(network="absent.net"), FileNotFoundError, "absent.net"),
        (lambda e, g: Engine(network=__file__), ValueError, "test_engine"),
        (lambda e, g: Engine(options={"Speed": 1}), ValueError, "no option 'Speed'"),
        (lambda e, g: e.analyse(g, 21, depth=-1), ValueError, "depth is below 1"),
        (lambda e, g: e.analyse(g, 21, depth=2**40), ValueError, "depth is too large"),
        (lambda e, g: e.analyse(g, 21, nodes=1e4), TypeError, "nodes must be a whole number"),
        (lambda e, g: e.analyse(g, 21, depth=65), ValueError, "from 1 to 64"),
        (lambda e, g: e.analyse(g, 21, time="2s"), TypeError, "time must be a number"),
        (lambda e, g: e.analyse(g, 21, time=float("nan")), ValueError, "time must be"),
        (lambda e, g: e.analyse(g, 21, time=1e300), ValueError, "too long"),
        (lambda e, g: e.analyse(g, turns=["e4"]), ValueError, "need their roll"),
        (lambda e, g: e.analyse(g, 21, turns="e4"), TypeError, "list"),
        (lambda e, g: e.analyse(g, 21, turns=[]), ValueError, "empty"),
        (lambda e, g: e.analyse(g, 21, turns=["--"]), ValueError, "may not pass"),
        (lambda e, g: e.analyse(g, 21, turns=g.turns(31)), ValueError, "not for the roll 21"),
        (lambda e, g: e.analyse(random_game("diced"), 21), ValueError, "game is over"),
        (lambda e, g: e.evaluate([g.fen]), TypeError, "a Game or a Turn"),
        (lambda e, g: e.rollout(Game("chess")), ValueError, "no dice"),
        (lambda e, g: e.review("a.pgn"), TypeError, "a Game or a Record"),
        (lambda e, g: e.self_play(g, explore=2), ValueError, "from 0 to 1"),
        (lambda e, g: arrays([g, g], [21]), ValueError, "1 rolls for 2"),
        (lambda e, g: arrays([g], [7]), ValueError, "not a roll"),
    ],
)
def test_a_refusal_names_its_cause(engine, call, error, cause):
    with pytest.raises(error, match=cause):
        call(engine, Game("diced"))
