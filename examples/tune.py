"""Tunes the search's constants together, by matches of two random perturbations (SPSA).

cargo build --release --features unstable
python3 examples/tune.py target/release/aleator diced,sixspells tuning.json 2000

The file holds each constant's value and step. It is rewritten after every match, so the same
command goes on from where it stopped. `docs/strength.md` says more.
"""

import argparse
import json
import os
import random
import subprocess
import tempfile
from pathlib import Path

GAMES_PER_MATCH = 20
# How many steps a constant moves if its perturbation wins every game of a match, at the start.
GAIN = 1.0
# The gain halves after this many matches.
PATIENCE = 500


def option(values: dict[str, float]) -> str:
    return "option.Tuning=" + ",".join(f"{name}:{value}" for name, value in values.items())


def lead(args: argparse.Namespace, sides: list[dict[str, float]], seed: int) -> float:
    """How far the first side's score, with the luck taken out, is above a half."""
    with tempfile.TemporaryDirectory() as folder:
        variants = args.variants.split(",")
        variant = variants[seed % len(variants)]
        command = [args.engine, "match", "--variant", variant, "--json", "--seed", str(seed)]
        for name, values in zip(["plus", "minus"], sides, strict=True):
            command += ["--engine", f"name={name}", option(values)]
        command += ["--each", args.limit, "option.Hash=4", "option.Move Overhead=1"]
        command += ["--games", str(GAMES_PER_MATCH), "--pgn", str(Path(folder) / "games.pgn")]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise SystemExit(done.stderr.strip())
    return float(json.loads(done.stdout)["adjusted_score"]) - 0.5


def main() -> None:
    parser = argparse.ArgumentParser(description="Tunes the search's constants by matches.")
    parser.add_argument("engine", help="an Aleator built with the feature unstable")
    parser.add_argument("variants", help="one game, or several with commas, which take turns")
    parser.add_argument("state", type=Path, help='JSON: {"constants": {NAME: [VALUE, STEP]}}')
    parser.add_argument("matches", type=int, help="how many to have played in all")
    parser.add_argument("--limit", default="st=0.002", help="st=, tc= or nodes=, as in a match")
    args = parser.parse_args()

    os.environ["ALEATOR_TUNING"] = "1"
    state = json.loads(args.state.read_text())
    constants: dict[str, list[float]] = state["constants"]
    for number in range(state.get("matches", 0), args.matches):
        dice = random.Random(number)
        shifts = {name: dice.choice([-step, step]) for name, (_, step) in constants.items()}
        sides = [
            {name: constants[name][0] + sign * shift for name, shift in shifts.items()}
            for sign in (1, -1)
        ]
        gain = 2 * GAIN * lead(args, sides, number + 1) / (1 + number / PATIENCE)
        for name, shift in shifts.items():
            constants[name][0] += gain * shift
        state["matches"] = number + 1
        draft = args.state.with_suffix(".new")
        draft.write_text(json.dumps(state, indent=1) + "\n")
        draft.replace(args.state)
    for name, (value, _) in constants.items():
        print(f"{name}: {value:.4g}")


if __name__ == "__main__":
    main()
