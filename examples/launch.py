"""Starts an engine for the scripts that measure it."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

from client import Engine


@contextmanager
def start(program: str, variant: str, **options: object) -> Iterator[Engine]:
    pipe = subprocess.PIPE
    with subprocess.Popen([program], stdin=pipe, stdout=pipe, text=True) as process:
        assert process.stdin and process.stdout
        engine = Engine(process.stdin, process.stdout)
        engine.ask("uci", "uciok")
        for name, value in {"UCI_Variant": variant, **options}.items():
            engine.tell(f"setoption name {name} value {value}")
        yield engine
