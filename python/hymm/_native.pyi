"""The types of the extension module, which python/native defines."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

_Path: TypeAlias = str | PathLike[str]
_Floats: TypeAlias = NDArray[np.float32]
_Doubles: TypeAlias = NDArray[np.float64]
_Ints: TypeAlias = NDArray[np.int32]
_Steps: TypeAlias = _Doubles | _Floats | _Ints
_Events: TypeAlias = list[tuple[float, float, str, float]]

version: str
unknown_label: str

class Example:
    label: str
    group: str
    @staticmethod
    def of_file(path: _Path, rate: float, /) -> Example: ...
    @staticmethod
    def of_bytes(contents: bytes, rate: float, name: str, /) -> Example: ...
    @staticmethod
    def of_audio(frames: _Floats, rate: int, name: str, /) -> Example: ...
    @staticmethod
    def of_image(pixels: NDArray[np.uint8], name: str, /) -> Example: ...
    @staticmethod
    def of_series(steps: _Floats, rate: float, channels: list[str], name: str, /) -> Example: ...
    @staticmethod
    def of_fault(fault: str, /) -> Example: ...
    @property
    def path(self) -> Path | None: ...
    def contents(self) -> tuple[Any, ...]: ...

def read_dataset(path: _Path, group_pattern: str, rate: float, /) -> list[Example]: ...

class Recognizer:
    @staticmethod
    def load(path: _Path, /) -> Recognizer: ...
    def save(self, path: _Path, /) -> None: ...
    def describe(self) -> str: ...
    @property
    def classes(self) -> list[str]: ...
    @property
    def input(self) -> str: ...
    @property
    def method(self) -> str: ...
    def recognize(
        self, examples: Sequence[Example], threads: int, /
    ) -> tuple[_Ints, NDArray[np.uint8], _Doubles, _Doubles, list[str]]: ...
    def verify(
        self, examples: Sequence[Example], threshold: float | None, threads: int, /
    ) -> list[tuple[bool, float, str]]: ...

def settings() -> list[tuple[str, str, str, str]]: ...
def train(
    examples: Sequence[Example],
    settings: Mapping[str, str],
    noise: Sequence[Example],
    threads: int,
    /,
) -> tuple[Recognizer, int, int, int, bool, list[str], list[str]]: ...

class Stream:
    def __init__(
        self,
        recognizer: Recognizer,
        rate: float,
        channels: list[str],
        wake: str,
        window: float,
        confidence: float,
        /,
    ) -> None: ...
    def push_samples(self, samples: _Floats, /) -> _Events: ...
    def push_steps(self, steps: _Floats, /) -> _Events: ...
    def finish(self) -> _Events: ...

class FitOptions:
    iterations: int
    tolerance: float
    start: bool
    transitions: bool
    weights: bool
    means: bool
    variances: bool
    spherical: bool
    tied: int
    start_count: float
    transition_count: float
    weight_count: float
    variance_frames: float
    variance_floor: float

class Hmm:
    @staticmethod
    def of_gaussians(
        start: _Doubles,
        transitions: _Doubles,
        weights: _Doubles,
        means: _Doubles,
        variances: _Doubles,
        correlations: _Doubles,
        mixtures: int,
        dimensions: int,
        /,
    ) -> Hmm: ...
    @staticmethod
    def of_categories(
        start: _Doubles, transitions: _Doubles, probabilities: _Doubles, symbols: int, /
    ) -> Hmm: ...
    @staticmethod
    def initial_gaussians(steps: _Steps, states: int, mixtures: int, seed: int, /) -> Hmm: ...
    @staticmethod
    def initial_categories(states: int, symbols: int, seed: int, /) -> Hmm: ...
    def tables(self) -> tuple[_Doubles, ...]: ...
    def fit(
        self, steps: _Steps, lengths: _Ints, options: FitOptions, threads: int, /
    ) -> tuple[Hmm, _Doubles, bool]: ...
    def score(self, steps: _Steps, lengths: _Ints, threads: int, /) -> _Doubles: ...
    def decode(self, steps: _Steps, lengths: _Ints, threads: int, /) -> tuple[float, _Ints]: ...
    def smooth(self, steps: _Steps, lengths: _Ints, threads: int, /) -> tuple[float, _Floats]: ...
    def sample(self, steps: int, seed: int, /) -> tuple[_Doubles, _Ints]: ...

class SpectrumOptions:
    def __init__(
        self, window: float, hop: float, filters: str, bands: int, emphasis: float, /
    ) -> None: ...

def log_spectra(samples: _Floats, rate: int, options: SpectrumOptions, /) -> _Floats: ...
def mfcc(
    samples: _Floats, rate: int, coefficients: int, options: SpectrumOptions, /
) -> _Floats: ...
def lpcc(
    samples: _Floats, rate: int, coefficients: int, options: SpectrumOptions, /
) -> _Floats: ...
def with_deltas(sequence: _Floats, orders: int, /) -> _Floats: ...
def normalized_ink(example: Example, kind: str, straighten: bool, thin: bool, /) -> _Floats: ...
def contour(example: Example, kind: str, straighten: bool, thin: bool, /) -> _Floats: ...
def edge_directions(example: Example, kind: str, straighten: bool, thin: bool, /) -> _Floats: ...
