import json
import subprocess
import sys
import textwrap

import pytest

from aleator import Game, read_records


@pytest.fixture
def match(program, folder):
    """Plays a script against the random mover. Gives the games, the result and the warnings."""

    def play(*script, variant="diced", games=2):
        bot = ["name=bot", f"cmd={sys.executable}", *(f"arg={word}" for word in script)]
        command = [program, "match", "--variant", variant, "--games", str(games), "--seed", "1"]
        command += ["--pgn", "a.pgn", "--json", "--engine", *bot, "--engine", "proto=random"]
        done = subprocess.run(command, check=False, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stderr
        return list(read_records(folder / "a.pgn")), json.loads(done.stdout), done.stderr

    return play


def write_bot(folder, body):
    lines = ["import aleator, os, sys", "def choose(game, roll):", textwrap.indent(body, "    ")]
    (folder / "bot.py").write_text("\n".join([*lines, "aleator.run_bot(choose)"]))
    return "bot.py"


def talk(script, *commands):
    text = "\n".join(commands).encode(errors="surrogateescape")
    done = subprocess.run(
        [sys.executable, script], input=text, check=False, capture_output=True, timeout=60
    )
    return done.stdout.decode().splitlines(), done.stderr.decode(), done.returncode


def test_the_greedy_example_plays_every_game_with_no_limit(variant, match, root):
    records, _, warnings = match(root / "examples/greedy_bot.py", variant=variant)
    assert "warning" not in warnings and len(records) == 2
    assert all(record.game.rules == Game(variant).rules for record in records)
    assert all(record.game.reason not in ("fault", None) for record in records)


def test_the_learned_example_beats_the_random_mover(match, root):
    script = root / "examples/learned_bot.py"
    fit = [sys.executable, script, "fit", "model", "--variant", "sixspells", "--games", "8"]
    subprocess.run(fit, check=True)
    assert b"there already" in subprocess.run(fit, check=False, capture_output=True).stderr
    _, result, warnings = match(script, "play", "model", variant="sixspells", games=10)
    assert "warning" not in warnings and result["wins"] > result["losses"]


def test_an_exception_is_shown_and_loses_only_its_game(match, folder):
    body = 'if game.side == "white":\n    return 1 / 0\nreturn game.turns(roll)[0]'
    records, _, warnings = match(write_bot(folder, body), games=4)
    assert [record.game.reason == "fault" for record in records] == [True, False, True, False]
    cause = "bot failed, saying 'ZeroDivisionError: division by zero'"
    assert (records[0].game.result, records[0].tags["TerminationDetails"]) == ("0-1", cause)
    assert warnings.count(cause) == 2 and warnings.count("Traceback") == 1
    assert 'bot.py", line 4, in choose\n    return 1 / 0\n' in warnings


def test_a_turn_is_chosen_once_whatever_the_function_does_to_its_game(folder):
    body = 'print("asked", roll)\ngame.play(game.turns(roll)[0])\nreturn "e4 Bc4 Qh5"'
    replies, printed, _ = talk(
        write_bot(folder, body),
        "setoption name UCI_Variant value threedice",
        *["roll 531", "go"],
        *["position startpos moves 531:e2e4", "go"],
        *["position startpos moves 531:e2e4 53:f1c4", "roll 5", "go depth 3"],
        *["position startpos", "roll 654", "go", "quit", "isready"],
    )
    assert replies == [f"bestmove {move}" for move in ("e2e4", "f1c4", "d1h5", "0000")]
    assert printed.split() == ["asked", "531"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("pass", "TypeError: a turn must be a Turn or a str, not NoneType"),
        ("return game.turns(21)[0]", "is not for the roll 51"),
        ('return "Nf3"', "ValueError"),
        (r'raise OSError("\udcff\nbestmove e2e4")', "OSError"),
    ],
)
def test_a_wrong_answer_is_an_error_and_the_bot_goes_on(folder, body, cause):
    commands = ["setoption name UCI_Variant value diced", "roll 51", "go", "isready"]
    [*trace, error, move, ready], _, _ = talk(write_bot(folder, body), *commands)
    assert all(line.startswith("info string trace: ") for line in trace)
    assert error.startswith("info string error: ") and cause in error
    assert (move, ready) == ("bestmove (none)", "readyok")


def test_bad_commands_are_refused_and_an_exit_is_obeyed(folder):
    replies, _, code = talk(
        write_bot(folder, "sys.exit(3)"),
        *["\ufeffsetoption name UCI_Variant value diced\r", "", "\udcff", "go", "go perft 1"],
        *["position startpos moves " + "x " * (1 << 20), "go"],
        *["position startpos", "roll 51", "go"],
    )
    causes = ["does not know", "no roll is set", "own choice", "longer than", "was refused"]
    errors = [line for line in replies if line != "bestmove (none)"]
    assert all(cause in error for cause, error in zip(causes, errors, strict=True))
    assert (replies.count("bestmove (none)"), code) == (3, 3)
