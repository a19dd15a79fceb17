"""Reports what each Diced ending is worth, and how well the engine judges it without its table.

aleator tables --all
python3 examples/endings.py aleator 1000 [FOLDER OF TABLES]
"""

import itertools
import random
import re
import statistics
import subprocess
import sys
import tempfile

SEED = 1
NODES = 20_000


class Engine:
    """Aleator, with the tables of a folder, or by default with those of the cache folder."""

    def __init__(self, program: str, tables: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([program], stdin=pipe, stdout=pipe, text=True, bufsize=1)
        self.send("setoption name UCI_Variant value diced")
        self.send(f"setoption name TablePath value {tables}")

    def send(self, line: str) -> None:
        print(line, file=self.process.stdin)

    def search(self, fen: str, commands: str) -> tuple[str, float | None]:
        """The best move, and the mover's expected score in points if the search gave one."""
        self.send(f"position fen {fen}\n{commands}")
        value = None
        for line in self.process.stdout or []:
            if found := re.search(r" expect (\S+)", line):
                value = 100 * float(found[1])
            if line.startswith("bestmove"):
                return line.split()[1], value
        sys.exit("the engine has gone")

    def expect(self, fen: str, nodes: int) -> float | None:
        """White's expected score in points, unless the position is illegal or over."""
        value = self.search(fen, f"go preroll nodes {nodes}")[1]
        return value if value is None or fen.endswith("w") else 100 - value

    def choice(self, fen: str, roll: str, limits: str) -> tuple[str, float]:
        """The move played with a roll, and the mover's expected score in points."""
        move, value = self.search(fen, f"roll {roll}\ngo {limits}")
        return move, value or 0.0


def cost(exact: Engine, plain: Engine, fen: str, rng: random.Random) -> float:
    """The points that a random roll's move loses, when it is chosen without the tables."""
    roll = "".join(sorted(rng.choices("123456", k=2), reverse=True))
    # The search before the roll has filled the table, which a player's would not have.
    plain.send("ucinewgame")
    move = plain.choice(fen, roll, f"nodes {NODES}")[0]
    if move == "0000":
        return 0.0
    played = exact.choice(fen, roll, f"depth 1 searchmoves {move}")[1]
    return exact.choice(fen, roll, "depth 1")[1] - played


def random_fen(men: str, rng: random.Random) -> str:
    squares = ["1"] * 64
    for man, square in zip(men, rng.sample(range(64), len(men)), strict=True):
        squares[square] = man
    ranks = ("".join(squares[rank : rank + 8]) for rank in range(0, 64, 8))
    board = re.sub("1+", lambda gap: str(len(gap[0])), "/".join(ranks))
    return f"{board} {rng.choice('wb')}"


def mean(values: list[float], places: int = 1) -> str:
    margin = 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.mean(values):5.{places}f} ± {margin:.{places}f}"


def main(program: str, count: int, tables: str, empty: str) -> None:
    rng, exact, plain = random.Random(SEED), Engine(program, tables), Engine(program, empty)
    pairs = list(itertools.combinations_with_replacement("QRBNP", 2))
    endings = [(man, "") for man in "QRBNP"] + pairs + [(a + b, "") for a, b in pairs]
    all_errors: list[float] = []
    costs: list[float] = []
    dice = random.Random(SEED)
    for white, black in endings:
        values: list[float] = []
        errors: list[float] = []
        while len(values) < count:
            fen = random_fen(f"K{white}k{black.lower()}", rng)
            if (value := exact.expect(fen, 1)) is not None:
                values.append(value)
                if len(values) % 10 == 0 and (guess := plain.expect(fen, NODES)) is not None:
                    errors.append(abs(guess - value))
                    if len(white + black) == 2:
                        all_errors.append(errors[-1])
                        costs.append(cost(exact, plain, fen, dice))
        print(f"K{white}vK{black}".ljust(6), f"worth {mean(values)}  error {mean(errors)}")
    print(f"Four men without their tables: out by {mean(all_errors, 2)} points")
    print(f"The move chosen costs {mean(costs, 4)} points a roll")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as no_tables:
        main(sys.argv[1], int(sys.argv[2]), "".join(sys.argv[3:4]), no_tables)
