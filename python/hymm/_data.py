"""Signals whose kind is beyond doubt, and reading them from files."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hymm import _native

FilePath: TypeAlias = str | os.PathLike[str]


@dataclass(frozen=True, eq=False)
class Audio:
    """Sound at `rate` samples a second: floats with a full scale of 1, or PCM integers.

    With several channels, the longer axis is time.
    """

    samples: NDArray[Any]
    rate: int


@dataclass(frozen=True, eq=False)
class Image:
    """A picture: rows by columns, and optionally by grey and alpha, RGB or RGBA."""

    pixels: NDArray[Any]


@dataclass(frozen=True, eq=False)
class Series:
    """Measurements at even steps: a row per step and a column per channel.

    `rate` is in steps a second, or 0 when unknown. Named `channels` are matched by name.
    """

    values: NDArray[Any]
    rate: float = 0
    channels: tuple[str, ...] = ()


Signal: TypeAlias = Audio | Image | Series


def _signal_of(example: _native.Example) -> Signal:
    kinds: dict[str, type[Signal]] = {"audio": Audio, "image": Image, "series": Series}
    kind, *fields = example.contents()
    return kinds[kind](*fields)


def read_signal(path: FilePath, *, rate: float = 0) -> Signal:
    """Decode a file of sound, a picture or a series. `rate` is for tables with no time column."""
    return _signal_of(_native.Example.of_file(path, rate))


def read_dataset(
    path: FilePath, *, group_pattern: str = "", rate: float = 0
) -> tuple[list[Path | Signal], NDArray[np.str_], NDArray[np.str_]]:
    """List what `hymm train` would read, as `X, y, groups`.

    `path` is a folder of class folders, a manifest, a .ts file or a long table. Examples that are
    whole files stay paths. The first capture of `group_pattern` in a file's name is its group;
    an example without a group has an empty one.
    """
    examples = _native.read_dataset(path, group_pattern, rate)
    # A path alone would lose the rate.
    inputs = [
        example.path if example.path and not rate else _signal_of(example) for example in examples
    ]
    labels = np.array([example.label for example in examples])
    return inputs, labels, np.array([example.group for example in examples])
