#!/usr/bin/env python3
"""Rebuilds the tables and the figure of docs/papers.md on public data.

cmake --preset dev && cmake --build --preset dev --target papers_bench
bench/papers.py --data DATA --figure docs/images/segments.png
"""

from __future__ import annotations

import argparse
import csv
import gzip
import json
import struct
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, stdev

from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
CONDITIONS = ("clean", "30 dB", "20 dB", "10 dB")
SEGMENTS = ("1", "5", "13", "13 with context")
HEJAZI_CONFUSIONS = ["2/9", "7/8", "1/3"]
NUMERALS_PER_DIGIT = 1080

Row = tuple[Path, str, str]  # path, label, group


@dataclass(frozen=True)
class Outcome:
    """The answers of one system on one split; one line from papers_bench."""

    variant: str
    system: str
    condition: str
    seconds: float
    labels: list[str]
    truth: list[int]
    answers: list[int]

    def pairs(self) -> list[tuple[str, str]]:
        return [
            (self.labels[t], self.labels[a]) for t, a in zip(self.truth, self.answers, strict=True)
        ]


class Results:
    def __init__(self, lines: str) -> None:
        self.outcomes = [Outcome(**json.loads(line)) for line in lines.splitlines()]

    def of(self, variant: str, system: str, condition: str = "clean") -> list[Outcome]:
        return [
            o
            for o in self.outcomes
            if (o.variant, o.system, o.condition) == (variant, system, condition)
        ]

    def pairs(self, variant: str, system: str, condition: str) -> list[tuple[str, str]]:
        return [pair for outcome in self.of(variant, system, condition) for pair in outcome.pairs()]

    def by_split(self, variant: str, system: str) -> list[float]:
        return [accuracy(outcome.pairs()) for outcome in self.of(variant, system)]

    def by_digit(self, variant: str, system: str, condition: str) -> list[float]:
        pairs = self.pairs(variant, system, condition)
        return [
            accuracy([p for p in pairs if p[0] == digit]) for digit in sorted({p[0] for p in pairs})
        ]


def accuracy(pairs: Sequence[tuple[str, str]]) -> float:
    return 100 * sum(label == answer for label, answer in pairs) / len(pairs)


def spread(values: Sequence[float]) -> str:
    return f"{mean(values):.2f} ± {stdev(values) if len(values) > 1 else 0:.2f}"


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n{title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(row) + " |", flush=True)


def recordings(folder: Path, left_out: str = "") -> list[Row]:
    paths = sorted(folder.glob("*/*.flac"))
    return [(p, p.parent.name, p.stem.split("_")[0]) for p in paths if p.parent.name != left_out]


def signatures(folder: Path) -> list[Row]:
    return [(path, path.parent.name, "") for path in sorted(folder.glob("*/*.png"))]


def numerals(folder: Path, scratch: Path) -> Iterator[Row]:
    """The first of each digit in MNIST's training set, written out as pictures."""
    pixels = gzip.decompress((folder / "train-images-idx3-ubyte.gz").read_bytes())
    labels = gzip.decompress((folder / "train-labels-idx1-ubyte.gz").read_bytes())[8:]
    height, width = struct.unpack_from(">II", pixels, 8)
    taken: Counter[int] = Counter()
    for index, label in enumerate(labels):
        taken[label] += 1
        if taken[label] <= NUMERALS_PER_DIGIT:
            start = 16 + index * width * height
            path = scratch / f"{index}.png"
            Image.frombytes("L", (width, height), pixels[start : start + width * height]).save(path)
            yield path, str(label), ""


@dataclass(frozen=True)
class Bench:
    program: Path
    scratch: Path
    options: list[str]

    def run(self, rows: Iterable[Row], options: str) -> Results:
        manifest = self.scratch / "examples.csv"
        with manifest.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("path", "label", "group"), *rows])
        command = [str(self.program), str(manifest), *options.split(), *self.options]
        return Results(
            subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
        )


def ferrer_table(title: str, bench: Bench, rows: Iterable[Row], options: str) -> None:
    results = bench.run(rows, f"method=committee hold-out=sample {options}")
    every = ("hmm", "mlp", "ocon", "rbf", "gmdh", "committee", "top1seg", "sumseg")
    systems = [system for system in every if results.of("standard", system)]
    table = [
        [
            training,
            *(spread(results.by_split(training, system)) for system in systems),
            f"{mean(o.seconds for o in results.of(training, 'committee')):.2f}",
        ]
        for training in ("standard", "corrective", "k-fold")
    ]
    print_table(f"{title} (± across splits)", ["training", *systems, "CPU seconds to train"], table)


def hejazi_tables(title: str, results: Results) -> None:
    columns = [("13", "hmm"), ("13", "candidates"), *((count, "hybrid") for count in SEGMENTS)]
    print_table(
        f"Hejazi tables 1 and 2, {title} (± across digits)",
        ["noise", "HMM", "in its top three", *(f"segments: {count}" for count in SEGMENTS)],
        (
            [noise, *(spread(results.by_digit(*column, noise)) for column in columns)]
            for noise in CONDITIONS
        ),
    )
    for system in ("hmm", "hybrid"):
        wrong = [pair for pair in results.pairs("13", system, "clean") if pair[0] != pair[1]]
        errors = Counter("/".join(sorted(pair)) for pair in wrong)
        commonest = [pair for pair, _ in errors.most_common(4)]
        print(f"\nOf the {len(wrong)} clean errors of the {system}:")
        for title, pairs in (("the commonest", commonest), ("the paper's", HEJAZI_CONFUSIONS)):
            print(f"- {title}: " + ", ".join(f"{pair} ({errors[pair]})" for pair in pairs))


def draw_figure(splits: dict[str, Results], path: Path) -> None:
    """Hejazi's figure 5."""
    import matplotlib.pyplot as plt  # only here, so that the tables do not need it

    figure, panels = plt.subplots(
        1, len(splits), figsize=(9, 3.4), sharey=True, layout="constrained"
    )
    for panel, (title, results) in zip(panels, splits.items(), strict=True):
        lines = {"HMM alone": ("13", "hmm")} | {
            f"segments: {count}": (count, "hybrid") for count in SEGMENTS
        }
        for name, (variant, system) in lines.items():
            panel.plot(
                CONDITIONS,
                [mean(results.by_digit(variant, system, c)) for c in CONDITIONS],
                marker="o",
                label=name,
            )
        panel.set(title=title, xlabel="white noise")
        panel.grid(alpha=0.3)
    panels[0].set_ylabel("accuracy, %")
    panels[0].legend()
    figure.savefig(path)


def main() -> None:
    parts = ("speech", "numerals", "signatures", "persian")
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--data", type=Path, default=ROOT.parent / "shared/data", help="the folder of data sets"
    )
    parser.add_argument("--program", type=Path, default=ROOT / "build/papers_bench")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--figure", type=Path, help="where to draw figure 5; needs matplotlib")
    parser.add_argument(
        "--set", nargs="+", default=[], metavar="NAME=VALUE", help="such as repeats=2 codewords=128"
    )
    arguments = parser.parse_args()
    data: Path = arguments.data.resolve()
    if not data.is_dir():
        parser.error(f"{data} is not a folder; name the folder of data sets with --data")

    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.program.resolve(), Path(scratch), arguments.set)
        if "speech" in arguments.only:
            rows = recordings(data / "english-digits")
            ferrer_table(
                "Ferrer table I, speech", bench, rows, "train-share=0.3 members=hmm,mlp,rbf"
            )
        if "numerals" in arguments.only:
            rows = list(numerals(data / "mnist", bench.scratch))
            ferrer_table(
                "Ferrer table II, numerals", bench, rows, "train-share=0.4 members=hmm,mlp,rbf"
            )
        if "signatures" in arguments.only:
            rows = signatures(data / "signatures/genuine")
            ferrer_table(
                "Ferrer table III, signatures", bench, rows, "train-share=0.6 members=hmm,rbf"
            )
        if "persian" in arguments.only:
            rows = recordings(data / "persian-digits", left_out="0")
            splits = {
                "split by sample": bench.run(
                    rows, "method=segment-svm hold-out=sample train-share=0.73"
                ),
                "split by speaker": bench.run(rows, "method=segment-svm hold-out=group folds=9"),
            }
            for title, results in splits.items():
                hejazi_tables(title, results)
            if arguments.figure:
                draw_figure(splits, arguments.figure)


if __name__ == "__main__":
    main()
