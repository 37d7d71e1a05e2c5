"""Turns recordings, images and series into task samples."""

from __future__ import annotations

import gzip
import zlib
from pathlib import Path

import numpy as np
import soundfile
import soxr
from PIL import Image

from layout import Sample, png, table, wav


def recording(path: Path, label: str, speaker: str, noise: tuple[Path | None, int] | None = None) -> Sample:
    """`noise` is (a recording, or None for white noise; the signal-to-noise ratio in dB)."""

    def write(stem: Path) -> Path:
        samples, rate = soundfile.read(path, always_2d=True)
        if noise:
            seed = zlib.crc32(f"{label}/{path.name}".encode())
            samples = _add_noise(samples.mean(axis=1), rate, *noise, np.random.default_rng(seed))
        return wav(stem, samples, rate)

    return Sample(write, label, speaker)


def _add_noise(speech: np.ndarray, rate: int, source: Path | None, snr: int, rng: np.random.Generator) -> np.ndarray:
    """The speech level is the mean power of the 20 ms frames within 20 dB of the loudest, clicks aside."""
    step = rate // 50
    power = np.pad(speech[: len(speech) // step * step].reshape(-1, step).var(axis=1), 4)
    power = np.median(np.lib.stride_tricks.sliding_window_view(power, 9), axis=1)
    level = power[power >= power.max() / 100].mean()
    if source is None:
        noise = rng.standard_normal(len(speech))
    else:
        info = soundfile.info(source)
        count = len(speech) * info.samplerate // rate + 64
        excerpt, _ = soundfile.read(source, count, int(rng.integers(info.frames - count)))
        noise = soxr.resample(excerpt, info.samplerate, rate)[: len(speech)]
    return speech + noise * np.sqrt(level / noise.var() / 10 ** (snr / 10))


def picture(image: Path | np.ndarray, label: str, known: bool = True) -> Sample:
    def write(stem: Path) -> Path:
        return png(stem, Image.open(image) if isinstance(image, Path) else Image.fromarray(image))

    return Sample(write, label, known=known)


def series(frames: np.ndarray, label: str, group: str = "", known: bool = True) -> Sample:
    return Sample(lambda stem: table(stem, frames), label, group, known)


def idx_pictures(prefix: Path) -> list[Sample]:
    """Reads PREFIX-images-idx3-ubyte.gz with its labels."""
    raw = gzip.decompress(Path(f"{prefix}-images-idx3-ubyte.gz").read_bytes())
    images = np.frombuffer(raw, np.uint8, offset=16).reshape(np.frombuffer(raw, ">u4", 3, 4))
    labels = gzip.decompress(Path(f"{prefix}-labels-idx1-ubyte.gz").read_bytes())[8:]
    return [picture(np.asarray(image), str(label)) for image, label in zip(images, labels, strict=True)]


def ts_series(path: Path) -> list[Sample]:
    """Reads a UEA/UCR .ts file, gzipped or not."""
    raw = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    rows = [line.split(":") for line in raw.decode("latin1").split("@data")[1].strip().splitlines()]
    return [series(np.array([c.split(",") for c in row[:-1]], float).T, row[-1].strip()) for row in rows]


def first_per_label(samples: list[Sample], count: int) -> list[Sample]:
    labels = sorted({s.label for s in samples})
    return [s for label in labels for s in [t for t in samples if t.label == label][:count]]
