"""Checks that another build of hymm, as for another CPU, answers as build/hymm does.

build/hymm trains every method on every kind of input, and both then predict fresh examples.
"""

import argparse
import csv
import subprocess
import sys
import tempfile
from pathlib import Path

from generated import METHODS, USUAL, class_folders

PROGRAM = Path(__file__).parents[1] / "build" / "hymm"
CLASSES = 4
TOLERANCE = 0.005  # of a confidence: vectors of another width add in another order


def answers(command: list[str], model: Path, inputs: Path) -> list[dict[str, str]]:
    arguments = ["predict", str(model), str(inputs), "--format", "csv"]
    output = subprocess.check_output(command + arguments, text=True)
    return list(csv.DictReader(output.splitlines()))


def agrees(command: list[str], work: Path, kind: str, method: str) -> bool:
    data = class_folders(work / kind, USUAL[kind], CLASSES, 5)
    # The last class is new to the model, and so tries the doubtful answers and the refusals.
    inputs = class_folders(work / f"{kind}-inputs", USUAL[kind], CLASSES + 1, 2, seed=1)
    model = work / "model.hymm"
    options = ["--input", kind, "--method", method, "--effort", "0.2"]
    subprocess.run([PROGRAM, "train", data, "-o", model, *options], check=True, capture_output=True)
    here, there = answers([str(PROGRAM)], model, inputs), answers(command, model, inputs)
    pairs = list(zip(here, there, strict=True))
    same = sum((a["label"], a["best"]) == (b["label"], b["best"]) for a, b in pairs)
    gap = max(abs(float(a["confidence"]) - float(b["confidence"])) for a, b in pairs)
    print(f"{kind:10} {method:12} {same} of {len(pairs)} the same, confidences within {gap:.3f}")
    return same == len(pairs) and gap <= TOLERANCE


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", nargs=argparse.REMAINDER, help="what starts the other build")
    command = parser.parse_args().command or parser.error("name the other build")
    with tempfile.TemporaryDirectory() as work:
        agreed = [agrees(command, Path(work), kind, m) for kind in USUAL for m in METHODS]
    return 0 if all(agreed) else 1


if __name__ == "__main__":
    sys.exit(main())
