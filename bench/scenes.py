"""Long recordings that are put together from clips, with a note of where each clip lies."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Sound = NDArray[np.float64]
SPEECH_LEVEL = 0.03  # root mean square


@dataclass(frozen=True)
class Clip:
    sound: Sound
    label: str
    known: bool = True


@dataclass(frozen=True)
class Row:
    start: float
    end: float
    label: str


@dataclass(frozen=True)
class Scene:
    """Clips in one recording, and the seconds that each takes up."""

    sound: Sound
    rate: int
    clips: Sequence[Clip]
    spans: list[tuple[float, float]]

    def labels_by_clip(self, rows: Iterable[Row]) -> tuple[list[list[str]], int]:
        """The labels reported within each clip, and the number reported outside all."""
        found: list[list[str]] = [[] for _ in self.clips]
        strays = 0
        for row in rows:
            if (clip := self.clip_of(row)) is None:
                strays += 1
            else:
                found[clip].append(row.label)
        return found, strays

    def clip_of(self, row: Row) -> int | None:
        overlaps = [min(end, row.end) - max(start, row.start) for start, end in self.spans]
        return int(np.argmax(overlaps)) if max(overlaps) > 0 else None


def frame_powers(sound: Sound, rate: int) -> Sound:
    """Of each 20 ms, without clicks, as the yardstick takes them."""
    step = rate // 50
    powers = np.pad(sound[: len(sound) // step * step].reshape(-1, step).var(axis=1), 4)
    return np.asarray(np.median(np.lib.stride_tricks.sliding_window_view(powers, 9), axis=1))


def at_speech_level(clip: Clip, rate: int) -> Clip:
    powers = frame_powers(clip.sound, rate)
    level = np.sqrt(powers[powers >= powers.max() / 100].mean())
    return Clip(clip.sound * SPEECH_LEVEL / level, clip.label, clip.known)


def word_span(clip: Clip, rate: int) -> tuple[float, float]:
    """The first and the last moment within 25 dB of the peak."""
    powers = frame_powers(clip.sound, rate)
    loud = np.flatnonzero(powers >= powers.max() / 316)
    return loud[0] / 50, (loud[-1] + 1) / 50


def trimmed(clip: Clip, rate: int) -> Clip:
    start, end = word_span(clip, rate)
    return Clip(clip.sound[round(start * rate) : round(end * rate)], clip.label, clip.known)


def scene(clips: Sequence[Clip], rate: int, pauses: Iterable[float]) -> Scene:
    """Each clip comes after its pause, and a second of silence after all."""
    parts, spans, size = [], [], 0
    for clip, pause in zip(clips, pauses, strict=True):
        parts += [np.zeros(round(pause * rate)), clip.sound]
        start = size + len(parts[-2])
        size = start + len(clip.sound)
        spans.append((start / rate, size / rate))
    return Scene(np.concatenate([*parts, np.zeros(rate)]), rate, clips, spans)


def spaced(clips: Sequence[Clip], rate: int) -> Scene:
    return scene(clips, rate, np.random.default_rng(0).uniform(0.3, 2, len(clips)))
