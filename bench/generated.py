"""Makes data sets of every kind of input. A class is a smooth random curve, and a take bends it."""

import wave
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

# Writes one take of a class, to a path that has no suffix yet.
Writer = Callable[[Path, int, np.random.Generator], None]


def curve(
    label: int, random: np.random.Generator, steps: int, channels: int, turns: int = 4
) -> NDArray[np.float64]:
    """Steps by channels, from -1 to 1."""
    weights = np.random.default_rng(label).normal(size=(2 * turns, channels))
    weights += random.normal(0, 0.25, weights.shape)
    time = np.linspace(0, 1, steps) ** random.uniform(0.85, 1.15)
    phases = np.pi * np.outer(time, np.arange(1, turns + 1))
    values = np.hstack([np.sin(phases), np.cos(phases)]) @ weights
    return np.asarray(values / np.abs(values).max(axis=0))


def write_wav(stem: Path, samples: NDArray[np.float64], rate: int, channels: int = 1) -> None:
    with wave.open(f"{stem}.wav", "wb") as file:
        file.setparams((channels, 2, rate, 0, "NONE", ""))
        file.writeframes((32767 * samples.clip(-1, 1)).astype("<i2").repeat(channels).tobytes())


def words(rate: int = 16_000, seconds: float = 1, spoken: float = 0.5, channels: int = 1) -> Writer:
    """Three gliding formants, amid faint noise."""

    def write(stem: Path, label: int, random: np.random.Generator) -> None:
        length = int(rate * spoken * random.uniform(0.85, 1.15))
        glides = curve(label, random, 200, 3) * [250, 500, 500] + [500, 1500, 2800]
        time = np.linspace(0, 199, length)
        samples = random.normal(0, 0.001, int(rate * seconds))
        word = samples[(len(samples) - length) // 2 :][:length]
        for hertz in glides.T:
            phase = np.cumsum(np.interp(time, np.arange(200), hertz)) * 2 * np.pi / rate
            word += 0.1 * np.sin(phase) * np.hanning(length) ** 0.3
        write_wav(stem, samples, rate, channels)

    return write


def drawings(width: int, height: int, pen: int, turns: int = 3, suffix: str = "png") -> Writer:
    def write(stem: Path, label: int, random: np.random.Generator) -> None:
        points = (0.5 + 0.35 * curve(label, random, 30 * turns, 2, turns)) * [width, height]
        page = Image.new("L", (width, height), 230)
        ImageDraw.Draw(page).line(points.ravel().tolist(), 30, pen, "curve")
        if suffix == "jpg":  # a camera's colour and grain are most of the work of decoding
            grain = random.integers(0, 12, (height, width), np.uint8)
            page = Image.fromarray(np.asarray(page) + grain).convert("RGB")
        page.save(f"{stem}.{suffix}")

    return write


def movements(steps: int, channels: int) -> Writer:
    def write(stem: Path, label: int, random: np.random.Generator) -> None:
        values = curve(label, random, int(steps * random.uniform(0.9, 1.1)), channels)
        np.savetxt(f"{stem}.csv", values + random.normal(0, 0.02, values.shape), "%.4f", ",")

    return write


# By the value of --input.
USUAL = {
    "speech": words(),
    "character": drawings(64, 64, 4),
    "signature": drawings(600, 300, 3, turns=12),
    "series": movements(100, 3),
    "pen": movements(60, 2),
}
METHODS = ("auto", "hmm", "segment-svm", "committee")


def class_folders(folder: Path, write: Writer, classes: int, takes: int, seed: int = 0) -> Path:
    """Fills `folder` unless it is there already, and returns it."""
    if not folder.exists():
        for label in range(classes):
            (folder / str(label)).mkdir(parents=True)
            for take in range(takes):
                random = np.random.default_rng([seed, label, take])
                write(folder / str(label) / str(take), label, random)
    return folder
