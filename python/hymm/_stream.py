"""Finding words in endless sound, and gestures in endless sensor readings."""

import threading
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from hymm import _native
from hymm._errors import Error
from hymm._inputs import columns, full_scale, numbers

# Ctrl-C is heard between pieces. Events do not depend on where the cuts are.
_PIECE_SAMPLES = 1 << 16
_PIECE_STEPS = 1 << 10


class Event(NamedTuple):
    """A word or a gesture. Times are seconds, or step numbers for a series of unknown rate."""

    start: float
    end: float
    label: Any
    confidence: float


class Stream:
    """Reports what a classifier knows as its signal arrives. `Classifier.stream` makes one."""

    def __init__(self, native: _native.Stream, is_sound: bool, labels: Mapping[str, Any]) -> None:
        self._native = native
        self._is_sound = is_sound
        self._labels = labels
        self._lock = threading.Lock()  # the GIL is released while a stream works

    def push(self, chunk: ArrayLike) -> list[Event]:
        """Take mono samples, or a row per step of a series; return the events they complete."""
        array = columns(numbers(chunk, "chunk", range(1, 3)))
        if not self._is_sound:
            push, piece = self._native.push_steps, _PIECE_STEPS
            array = np.ascontiguousarray(array, np.float32)
        elif array.shape[1] == 1:
            push, piece = self._native.push_samples, _PIECE_SAMPLES
            array = full_scale(array[:, 0])
        else:
            raise Error(f"chunk: its shape is {array.shape}; give one channel of sound")
        with self._lock:
            pieces = (array[first : first + piece] for first in range(0, len(array), piece))
            return [event for part in pieces for event in self._events(push(part))]

    def finish(self) -> list[Event]:
        """Return the events that were still open. Nothing may be pushed afterwards."""
        with self._lock:
            return self._events(self._native.finish())

    def _events(self, rows: list[tuple[float, float, str, float]]) -> list[Event]:
        return [Event(start, end, self._labels[name], sure) for start, end, name, sure in rows]
