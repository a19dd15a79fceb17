"""Starts a build of the program and speaks its text protocol, for the scripts that measure it."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO


class Engine:
    def __init__(self, commands: IO[str], replies: IO[str]) -> None:
        self.commands = commands
        self.replies = replies

    def tell(self, command: str) -> None:
        print(command, file=self.commands, flush=True)

    def ask(self, command: str, reply: str) -> list[str]:
        """Sends a command, and gives the rest of the first line that starts with `reply`."""
        self.tell(command)
        for line in self.replies:
            if line.startswith("info string error:"):
                sys.exit(line.strip())
            words = line.split()
            if words[:1] == [reply]:
                return words[1:]
        sys.exit("the engine has gone")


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
