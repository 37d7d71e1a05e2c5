"""Learns your own words, characters, signatures or gestures from a few examples."""

from hymm import _native, features, hmm
from hymm._classifier import Answer, Classifier, TrainingSummary, Verdict, load
from hymm._data import Audio, Image, Series, read_dataset, read_signal
from hymm._errors import Error, OptionError, TrainingWarning
from hymm._stream import Event, Stream

__version__: str = _native.version

UNKNOWN: str = _native.unknown_label
"""The label of training examples that belong to no class: they show what should be refused."""

__all__ = [
    "UNKNOWN",
    "Answer",
    "Audio",
    "Classifier",
    "Error",
    "Event",
    "Image",
    "OptionError",
    "Series",
    "Stream",
    "TrainingSummary",
    "TrainingWarning",
    "Verdict",
    "features",
    "hmm",
    "load",
    "read_dataset",
    "read_signal",
]
