#!/usr/bin/env python3
"""Trains on MNIST as published, and tests on its digits as people would draw and photograph them.

Needs NumPy, Pillow and scikit-image. Exits with 1 if a condition costs more than a point.
"""

from __future__ import annotations

import argparse
import csv
import gzip
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter
from skimage.morphology import skeletonize

Picture = NDArray[np.floating[Any]]  # from 0 to 1
RANDOM = np.random.default_rng(0)


def read_mnist(prefix: Path, count: int) -> tuple[Picture, list[str]]:
    images = gzip.decompress(Path(f"{prefix}-images-idx3-ubyte.gz").read_bytes())
    labels = gzip.decompress(Path(f"{prefix}-labels-idx1-ubyte.gz").read_bytes())
    digits = np.frombuffer(images, np.uint8, offset=16).reshape(-1, 28, 28)[:count]
    return digits.astype(np.float32) / 255, [str(label) for label in labels[8 : 8 + count]]


def as_image(picture: Picture) -> Image.Image:
    return Image.fromarray((255 * picture.clip(0, 1) + 0.5).astype(np.uint8))


def resized(picture: Picture, width: int, height: int) -> Picture:
    image = Image.fromarray(picture).resize((width, height), Image.Resampling.BICUBIC)
    return np.asarray(image, np.float32)


def thin_pen(digit: Picture) -> Picture:
    """The middle of each stroke, about a sixth as wide."""
    skeleton = skeletonize(resized(digit, 168, 168) > 0.35).astype(np.float32)
    return np.asarray(as_image(skeleton).filter(ImageFilter.MaxFilter(3)), np.float32) / 255


def placed(ink: Picture, width: int, height: int) -> Picture:
    page = np.zeros((height, width), np.float32)
    top, left = RANDOM.integers(np.subtract(page.shape, ink.shape))
    page[top : top + ink.shape[0], left : left + ink.shape[1]] = ink
    return page


def cropped(digit: Picture) -> Picture:
    ink = resized(digit, 84, 84)
    rows, cols = np.nonzero(ink > 0.5)
    return 1 - ink[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1]


def on_paper(ink: Picture) -> Picture:
    """Grey, grainy paper in uneven light, with specks and the edge of a shadow across it."""
    height, width = ink.shape
    y, x = np.mgrid[-1:1:200j, -1:1:200j].astype(np.float32)
    tilt, turn = RANDOM.uniform(0, 2 * np.pi, 2)
    light = 0.8 + 0.08 * (x * np.cos(tilt) + y * np.sin(tilt)) - 0.05 * (x * x + y * y)
    edge = x * np.cos(turn) + y * np.sin(turn) - RANDOM.uniform(-0.6, 0.6)
    light *= 0.82 + 0.18 * np.tanh(edge / RANDOM.uniform(0.01, 0.15))
    page: Picture = resized(light.astype(np.float32), width, height) * (1 - 0.75 * ink.clip(0, 1))
    for top, left, size in RANDOM.integers([0, 0, 1], [height, width, 2 + width // 600], (20, 3)):
        page[top : top + size, left : left + size] *= 0.3
    page += 0.05 * (RANDOM.random(page.shape, np.float32) - 0.5)
    return page


CONDITIONS: dict[str, Callable[[Picture], Picture]] = {
    "enlarged": lambda digit: resized(digit, 224, 224),
    "inverted": lambda digit: 1 - digit,
    "cropped": cropped,
    "off-centre": lambda digit: 1 - placed(digit, 160, 120),
    "thin pen": lambda digit: 1 - thin_pen(digit),
    "shaded": lambda digit: on_paper(placed(resized(digit, 140, 140), 240, 180)),
    "chalk": lambda digit: 1 - on_paper(placed(resized(digit, 140, 140), 240, 180)),
    "photo": lambda digit: on_paper(placed(resized(thin_pen(digit), 840, 840), 4000, 3000)),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mnist", type=Path, help="the folder of MNIST's four .gz files")
    parser.add_argument("only", nargs="*", help=f"some of: {', '.join(CONDITIONS)}")
    parser.add_argument("--hymm", default="build/hymm")
    parser.add_argument("--digits", type=int, default=2000, help="to test in each condition")
    parser.add_argument("--photos", type=int, default=200, help="to test at 12 megapixels")
    options = parser.parse_args()

    def hymm(*words: object) -> list[str]:
        command = [options.hymm, *map(str, words)]
        return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.split()

    with tempfile.TemporaryDirectory() as scratch:
        model = Path(scratch, "model.hymm")
        manifest = Path(scratch, "digits.csv")

        def write(digits: Picture, labels: list[str], name: str) -> None:
            change = CONDITIONS.get(name, lambda digit: digit)
            files = [f"{i}.{'jpg' if name == 'photo' else 'png'}" for i in range(len(digits))]
            for digit, file in zip(digits, files, strict=True):
                as_image(change(digit)).save(Path(scratch, file), compress_level=1)
            manifest.write_text("path,label\n" + "".join(map("{},{}\n".format, files, labels)))

        def answer(digits: Picture, name: str) -> NDArray[np.bool_]:
            """A row per digit: whether it was wrong, and whether it was refused."""
            write(digits, truth, name)
            rows = csv.DictReader(hymm("predict", model, manifest, "--format", "csv"))
            pairs = zip(rows, truth[: len(digits)], strict=True)
            return np.array([(row["best"] != label, not row["label"]) for row, label in pairs])

        write(*read_mnist(options.mnist / "train", 4320), "published")
        hymm("train", manifest, "-o", model)
        tests, truth = read_mnist(options.mnist / "t10k", options.digits)
        published = answer(tests, "published")
        print("condition   digits  wrong %  as published  refused %  as published")
        worst = 0.0
        for name in options.only or CONDITIONS:
            count = options.photos if name == "photo" else options.digits
            wrong, refused = 100 * answer(tests[:count], name).mean(axis=0)
            was_wrong, was_refused = 100 * published[:count].mean(axis=0)
            figures = f"{wrong:8.2f} {was_wrong:13.2f} {refused:10.1f} {was_refused:13.1f}"
            print(f"{name:11} {count:6} {figures}", flush=True)
            worst = max(worst, wrong - was_wrong)
    return int(worst > 1)


if __name__ == "__main__":
    sys.exit(main())
