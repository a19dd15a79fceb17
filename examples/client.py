"""Plays a whole game over Aleator's text protocol, knowing none of its rules.

White is the engine, and Black picks a legal move at random. Prints the tokens, then the result:

    python3 examples/client.py target/release/aleator diced [SEED]
"""

import random
import subprocess
import sys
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


def play(engine: Engine, variant: str, seed: int) -> None:
    engine.ask("uci", "uciok")
    engine.tell(f"setoption name UCI_Variant value {variant}")
    engine.tell(f"setoption name Seed value {seed}")
    chooser = random.Random(seed or None)
    tokens: list[str] = []
    while True:
        engine.tell(f"position startpos moves {' '.join(tokens)}")
        result, reason, *pairs = engine.ask("status", "status")
        if result != "*":
            print(*tokens)
            print(result, reason)
            return
        [roll] = engine.ask("roll", "rolled")
        if pairs[pairs.index("turn") + 1] == "w":
            [move] = engine.ask("go movetime 20", "bestmove")
        else:
            move = chooser.choice(engine.ask("legal", "legal"))
        tokens.append(f"{roll}:{move}")


def main() -> None:
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    program, variant, *seed = sys.argv[1:]
    pipe = subprocess.PIPE
    with subprocess.Popen([program], stdin=pipe, stdout=pipe, text=True) as process:
        assert process.stdin and process.stdout
        play(Engine(process.stdin, process.stdout), variant, int(seed[0]) if seed else 0)


if __name__ == "__main__":
    main()
