"""Training sets of awkward sizes, for every method and every kind of input."""

import math
import shutil
from random import Random

import pytest

from tests.cli.conftest import METHODS
from tests.cli.wavy_lines import write_example

pytestmark = [
    pytest.mark.parametrize("method", METHODS),
    pytest.mark.parametrize("kind", ["speech", "character", "signature", "series", "pen"]),
]


@pytest.fixture
def answers(hymm, kind, method, tmp_path):
    """answers({lobes: takes}, lobes...) trains on the first, and predicts new takes of the rest."""

    def train_and_predict(sizes, *asked, identical=False):
        random, data = Random(0), tmp_path / "data"
        for lobes, takes in sizes.items():
            (folder := data / str(lobes)).mkdir(parents=True)
            first = write_example(kind, lobes, random, folder / "0")
            for take in range(1, takes):
                if identical:
                    shutil.copy(first, first.with_stem(str(take)))
                else:
                    write_example(kind, lobes, random, folder / str(take))
        model = tmp_path / "model.hymm"
        hymm("train", data, "-o", model, "--input", kind, "--method", method, "--effort", 0.1)
        files = [write_example(kind, lobes, random, tmp_path / f"asked{lobes}") for lobes in asked]
        rows = hymm.rows("predict", model, *files)
        assert all(math.isfinite(float(row["confidence"])) for row in rows)
        return rows

    return train_and_predict


def test_one_example_a_class(answers):
    assert [row["best"] for row in answers({1: 1, 3: 1}, 1, 3)] == ["1", "3"]


def test_identical_examples(answers):
    assert [row["best"] for row in answers({1: 4, 3: 4}, 1, 3, identical=True)] == ["1", "3"]


def test_a_class_of_5_is_found_beside_one_of_500(answers):
    assert [row["best"] for row in answers({1: 5, 3: 500}, 1, 3)] == ["1", "3"]


def test_one_class_answers_itself_or_unknown(answers):
    assert [row["label"] for row in answers({1: 20}, 1, 6)] == ["1", ""]
