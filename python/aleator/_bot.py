"""A function as an engine for `aleator match`."""

import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout

from ._native import Bot, Game, Turn


def run_bot(choose: Callable[[Game, str], Turn | str]) -> None:
    """Speaks the text protocol on standard input and output, until `quit` or the end of input.

    `choose(game, roll)` is called once for each turn that has a move, with a copy of the game. It
    gives one of `game.turns(roll)`, or a whole turn as text. What it prints goes to standard
    error. If it raises an exception, the match shows the traceback and the bot loses that game.
    """
    if not callable(choose):
        raise TypeError(f"run_bot needs a function, not {type(choose).__name__}")
    if sys.stdin.isatty():
        print("This bot is waiting for `aleator match` to speak. Type quit.", file=sys.stderr)
    bot, output = Bot(), sys.stdout.buffer
    sys.stdout.flush()
    with redirect_stdout(sys.stderr):
        while line := _next_line():
            replies = bot.answer(line, choose, _describe)
            if replies is None:
                return
            output.write("".join(f"{reply}\n" for reply in replies).encode())
            output.flush()


def _next_line() -> str:
    """Of a line that is too long, it keeps just enough to have it refused."""
    line = rest = sys.stdin.buffer.readline(Bot.MAX_LINE + 2)
    while rest and not rest.endswith(b"\n"):
        rest = sys.stdin.buffer.readline(Bot.MAX_LINE)
    return line.decode(errors="replace")


def _describe(error: Exception) -> tuple[str, str]:
    """The cause and the traceback, which also goes to standard error."""
    trace = "".join(traceback.format_exception(error))
    sys.stderr.write(trace)
    cause, trace = (
        text.encode(errors="backslashreplace").decode()
        for text in (f"{type(error).__name__}: {error}", trace)
    )
    return cause, trace
