"""The feature extractors on their own. Sequences have a row per step, as HMMs take them.

A `sound` or a `picture` is anything that `Classifier` takes as one example.
"""

from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hymm import _native
from hymm._errors import Error
from hymm._inputs import Reading, columns, full_scale, numbers

__all__ = [
    "contour",
    "edge_directions",
    "log_spectra",
    "lpcc",
    "mfcc",
    "normalized_ink",
    "with_deltas",
]

Features: TypeAlias = NDArray[np.float32]
Filters: TypeAlias = Literal["mel", "slaney", "none"]
InkKind: TypeAlias = Literal["character", "signature", "auto"]


def _sound(sound: Any, rate: float | None) -> tuple[NDArray[np.float32], int]:
    if isinstance(sound, np.ndarray) and sound.ndim == 1 and rate:  # needs no copy, at any length
        return full_scale(numbers(sound, "sound", range(1, 2))), round(rate)
    kind, *fields = Reading("speech", rate or 0).example(sound, "sound").contents()
    if kind != "audio":
        raise Error(f"these features are for sound, and the input is of the kind {kind!r}")
    return fields[0], fields[1]


def _picture(picture: Any) -> _native.Example:
    return Reading("character").example(picture, "picture")


def log_spectra(
    sound: Any,
    rate: float | None = None,
    *,
    window: float = 0.025,
    hop: float = 0.010,
    filters: Filters = "mel",
    bands: int = 32,
    emphasis: float = 0.97,
) -> Features:
    """The natural logarithm of each band's power, with a floor 80 dB under the strongest.

    There is a row for each whole Hann `window`, every `hop` seconds; nothing is padded. The mel
    bank has `bands` triangles of height 1 on HTK's scale, from 60 Hz to 0.465 of the rate.
    "slaney" is the bank of the Auditory Toolbox, and "none" gives the power spectrum itself.
    """
    options = _native.SpectrumOptions(window, hop, filters, bands, emphasis)
    return _native.log_spectra(*_sound(sound, rate), options)


def mfcc(
    sound: Any,
    rate: float | None = None,
    *,
    coefficients: int = 13,
    window: float = 0.025,
    hop: float = 0.010,
    filters: Filters = "mel",
    bands: int = 32,
    emphasis: float = 0.97,
) -> Features:
    """The first `coefficients` of the orthonormal DCT-II of `log_spectra`."""
    options = _native.SpectrumOptions(window, hop, filters, bands, emphasis)
    return _native.mfcc(*_sound(sound, rate), coefficients, options)


def lpcc(
    sound: Any,
    rate: float | None = None,
    *,
    coefficients: int = 13,
    window: float = 0.025,
    hop: float = 0.010,
    emphasis: float = 0.97,
) -> Features:
    """Cepstra of an all-pole model of order `coefficients - 1`, after the log residual power."""
    options = _native.SpectrumOptions(window, hop, "none", 1, emphasis)
    return _native.lpcc(*_sound(sound, rate), coefficients, options)


def with_deltas(sequence: ArrayLike, orders: int = 2) -> Features:
    """Each row followed by `orders` orders of its slope over five steps; the ends are repeated."""
    steps = columns(numbers(sequence, "sequence", range(1, 3)))
    return _native.with_deltas(np.ascontiguousarray(steps, np.float32), orders)


def normalized_ink(
    picture: Any, kind: InkKind = "character", *, straighten: bool = True, thin: bool = False
) -> Features:
    """The ink without its paper, centred, scaled and straightened: 0 is paper and 1 is ink."""
    return _native.normalized_ink(_picture(picture), kind, straighten, thin)


def contour(
    picture: Any, kind: InkKind = "character", *, straighten: bool = True, thin: bool = False
) -> Features:
    """Even steps round `normalized_ink`. A row holds the position, the direction and the turn."""
    return _native.contour(_picture(picture), kind, straighten, thin)


def edge_directions(
    picture: Any, kind: InkKind = "character", *, straighten: bool = True, thin: bool = False
) -> Features:
    """A vector of how much edge faces each of 12 directions, in each of 7 by 7 zones."""
    return _native.edge_directions(_picture(picture), kind, straighten, thin).ravel()
