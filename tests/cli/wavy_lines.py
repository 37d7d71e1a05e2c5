"""One family of classes for every kind of input: a wavy line, sung, drawn or tabled."""

import math
import wave

import numpy as np
from PIL import Image


def stroke(lobes, random):
    """x and y along a wavy line; the class is its number of lobes."""
    turn = np.linspace(0, 2 * math.pi, 40 + round(8 * random.random()))
    lean, phase = random.random() - 0.5, 0.6 * random.random()
    return np.column_stack([turn / 3 - 1 + 0.2 * lean * np.sin(turn), np.sin(lobes * turn + phase)])


def write_example(kind, lobes, random, stem):
    points = stroke(lobes, random)
    along = np.linspace(0, len(points) - 1, 4000)
    x, y = (np.interp(along, np.arange(len(points)), column) for column in points.T)
    if kind == "speech":
        pitch = np.cumsum(2 * math.pi * (1100 + 600 * y) / 11025)
        samples = np.pad(8000 * (np.sin(pitch) + np.sin(3 * pitch)) * np.hanning(len(y)), 1000)
        with wave.open(str(path := stem.with_suffix(".wav")), "wb") as file:
            file.setparams((1, 2, 11025, 0, "NONE", ""))
            file.writeframes(samples.round().astype("<i2").tobytes())
    elif kind in ("character", "signature"):
        page = np.full((100, 100), 255, np.uint8)
        for right, down in np.ndindex(3, 3):
            page[(49.3 + 35 * y).astype(int) + down, (49.3 + 35 * x).astype(int) + right] = 0
        Image.fromarray(page).save(path := stem.with_suffix(".png"))
    else:
        np.savetxt(path := stem.with_suffix(".csv"), points, "%.4f", ",", header="x,y", comments="")
    return path
