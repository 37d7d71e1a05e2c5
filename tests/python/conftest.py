"""Small data sets and models for the tests of the Python package, which build/python holds."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

import hymm
from tests.cli.conftest import Hymm, say, words  # noqa: F401

SHAPES = {
    "cross": [[(0, 0), (1, 1)], [(0, 1), (1, 0)]],
    "ell": [[(0, 0), (0, 1), (1, 1)]],
    "zed": [[(0, 0), (1, 0), (0, 1), (1, 1)]],
}


@pytest.fixture(scope="session")
def command():
    return Hymm()


@pytest.fixture(scope="session")
def speech(words):  # noqa: F811
    """Paths, labels and speakers."""
    return hymm.read_dataset(words, group_pattern="^([a-z0-9]+)_")


@pytest.fixture(scope="session")
def speech_model(speech):
    return hymm.Classifier(effort=0.1).fit(*speech)


@pytest.fixture(scope="session")
def drawings():
    """Grey arrays of several sizes, and their labels."""
    random = np.random.default_rng(1)
    pictures, labels = [], []
    for label, strokes in SHAPES.items():
        for size in range(60, 108, 6):
            page = Image.new("L", (size, size), 255)
            for stroke in strokes:
                points = (np.array(stroke) * 0.6 + 0.2) * size + random.normal(
                    0, 2, (len(stroke), 2)
                )
                ImageDraw.Draw(page).line(points.ravel().tolist(), fill=0, width=4)
            pictures.append(np.asarray(page))
            labels.append(label)
    return pictures, np.array(labels)


@pytest.fixture(scope="session")
def gestures():
    """Series of several lengths with two channels, and labels whose text sorts in another order."""
    random = np.random.default_rng(2)
    series, labels = [], np.repeat([2, 10, 33], 8)
    for label in labels:
        time = np.linspace(0, 2 * np.pi, random.integers(40, 60))
        turns = {2: 1, 10: 2, 33: -1}[label]
        circle = np.column_stack([np.sin(turns * time), 1 - np.cos(turns * time)])
        series.append(circle + random.normal(0, 0.05, circle.shape))
    return series, labels


@pytest.fixture(scope="session")
def gesture_model(gestures):
    return hymm.Classifier(effort=0.1).fit(*gestures)
