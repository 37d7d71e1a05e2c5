"""Turns whatever users hold into the examples of the C++ library."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hymm._data import Audio, Image, Series, Signal
from hymm._errors import Error
from hymm._native import Example

_LOWEST_SAMPLE_RATE = 4000


def numbers(values: Any, name: str, dimensions: range) -> NDArray[Any]:
    """`values` as an array of real numbers with one of the given numbers of axes."""
    try:
        array = np.asarray(values)
        if array.dtype == object:
            array = array.astype(np.float64)
    except (TypeError, ValueError) as error:
        raise Error(f"{name}: it is not an array of numbers ({error})") from None
    if array.dtype.kind not in "biuf":
        raise Error(f"{name}: it holds {array.dtype} values; give real numbers")
    if array.ndim not in dimensions:
        wanted = " or ".join(map(str, dimensions))
        raise Error(f"{name}: its shape is {array.shape}; give an array with {wanted} axes")
    return array


def full_scale(samples: NDArray[Any]) -> NDArray[np.float32]:
    """Integers are PCM. No format has 64 bits, so those came from a list of 16-bit values."""
    if samples.dtype.kind not in "iu":
        return np.ascontiguousarray(samples, np.float32)
    half = np.float32(2 ** (8 * samples.itemsize - 1 if samples.itemsize < 8 else 15))
    scaled = np.ascontiguousarray(samples, np.float32) / half
    return scaled - np.float32(1) if samples.dtype.kind == "u" else scaled


def columns(values: NDArray[Any]) -> NDArray[Any]:
    """One axis is one column."""
    return values[:, None] if values.ndim == 1 else values


def channel_names(names: Iterable[str]) -> list[str]:
    """As the table reader gives them."""
    return [name.strip().lower() for name in names]


def _bytes_of(pixels: NDArray[Any], name: str) -> NDArray[np.uint8]:
    if pixels.dtype == np.uint8 or pixels.size == 0:
        return np.ascontiguousarray(pixels, np.uint8)
    low, high = min(float(pixels.min()), 0), float(pixels.max())
    if not np.isfinite(high - low):
        raise Error(f"{name}: it has pixels that are not finite; correct them")
    # White is 1 or 255 where the values suggest so, and otherwise the lightest pixel.
    white = 1 if high <= 1 else 255 if 64 <= high <= 255 else high
    return np.ascontiguousarray(np.rint((pixels - float(low)) * (255 / (white - low))), np.uint8)


def _example_of(signal: Signal, name: str) -> Example:
    if isinstance(signal, Image):
        pixels = numbers(signal.pixels, name, range(2, 4))
        return Example.of_image(_bytes_of(np.atleast_3d(pixels), name), name)
    if isinstance(signal, Audio):
        frames = columns(numbers(signal.samples, name, range(1, 3)))
        if frames.shape[1] > frames.shape[0] > 0:
            frames = frames.T
        if not 0 < signal.rate < 2**31:
            raise Error(f"{name}: sound needs its sample rate; give rate=, or (samples, rate)")
        return Example.of_audio(full_scale(frames), round(signal.rate), name)
    steps = np.ascontiguousarray(columns(numbers(signal.values, name, range(1, 3))), np.float32)
    if len(signal.channels) not in (0, steps.shape[1]):
        raise Error(f"{name}: it has {steps.shape[1]} columns; give a name for each, or none")
    return Example.of_series(steps, signal.rate, channel_names(signal.channels), name)


@dataclass(frozen=True)
class Reading:
    """How bare arrays are understood. The fields are as in Classifier; a rate of 0 is none."""

    input: str = "auto"
    rate: float = 0
    channels_first: bool = False

    def example(self, item: Any, name: str) -> Example:
        """Raises Error for an array that is of no use. Files are read later."""
        if isinstance(item, str | os.PathLike):
            return Example.of_file(item, self.rate)
        if isinstance(item, Audio | Image | Series):
            return _example_of(item, name)
        if isinstance(item, bytes):
            return Example.of_bytes(item, self.rate, name)
        if isinstance(item, tuple) and len(item) == 2 and np.ndim(item[0]) > 0 == np.ndim(item[1]):
            return replace(self, rate=float(item[1])).example(item[0], name)
        if hasattr(item, "columns"):
            # A data frame goes through the table reader, which knows time columns and units.
            table = item.to_csv(index=item.index.dtype.kind in "fMm")
            return Example.of_bytes(table.encode(), self.rate, name)
        if hasattr(item, "getbands"):  # a Pillow image, whose array could be of palette indices
            plain = item.mode in ("L", "F") or item.mode.startswith("I")
            return _example_of(Image(np.asarray(item if plain else item.convert("RGBA"))), name)
        return _example_of(self._signal(numbers(item, name, range(1, 4)), name), name)

    def example_or_fault(self, item: Any, name: str) -> Example:
        """The same, but a bad array fails as a bad file does: when the library comes to read it."""
        try:
            return self.example(item, name)
        except Error as error:
            return Example.of_fault(str(error))

    def _signal(self, array: NDArray[Any], name: str) -> Signal:
        kind = self._guess_kind(array, name) if self.input == "auto" else self.input
        if kind == "speech":
            return Audio(array, round(self.rate))
        if kind in ("character", "signature"):
            planes = self.channels_first and array.ndim == 3
            return Image(np.moveaxis(array, 0, -1) if planes else array)
        return Series(array.T if self.channels_first else array, self.rate)

    def _guess_kind(self, array: NDArray[Any], name: str) -> str:
        if array.ndim == 3:
            return "character"
        if self.rate:
            return "speech" if self.rate >= _LOWEST_SAMPLE_RATE else "series"
        if array.ndim == 1:
            raise Error(f"{name}: it could be sound or a series; give rate=, or input='series'")
        is_picture = array.dtype in (np.uint8, np.bool_) and not self.channels_first
        return "character" if is_picture else "series"


def items_of(inputs: Any) -> list[Any]:
    """The examples of `X`. Iterating over one example would go wrong silently, so it is refused."""
    if hasattr(inputs, "columns"):
        inputs = inputs.to_numpy()
    if isinstance(inputs, str | bytes | os.PathLike) or not isinstance(inputs, Iterable):
        raise Error("X must be a list of examples; put a single one in a list")
    if isinstance(inputs, np.ndarray) and inputs.dtype.kind in "OU" and inputs.shape[1:] == (1,):
        inputs = inputs[:, 0]
    return list(inputs)
