"""Training sets of awkward sizes, for every method and every kind of input."""

import shutil
from random import Random

import pytest

from tests.cli.wavy_lines import write_example

pytestmark = pytest.mark.parametrize("kind", ["speech", "character", "signature", "series", "pen"])


@pytest.fixture
def answers(doors, kind, tmp_path):
    """answers({lobes: takes}, lobes...) trains on the first, and predicts new takes of the rest."""

    def train_and_predict(sizes, *asked, identical=False, column="best"):
        random, data = Random(0), tmp_path / "data"
        for lobes, takes in sizes.items():
            (folder := data / str(lobes)).mkdir(parents=True)
            first = write_example(kind, lobes, random, folder / "0")
            for take in range(1, takes):
                if identical:
                    shutil.copy(first, first.with_stem(str(take)))
                else:
                    write_example(kind, lobes, random, folder / str(take))
        (new := tmp_path / "new").mkdir()
        for lobes in asked:
            write_example(kind, lobes, random, new / str(lobes))
        model = doors.train(data, "sizes", kind, effort=0.1)
        return list(doors.answers(model, new, column).values())

    return train_and_predict


def test_one_example_a_class(answers):
    assert answers({1: 1, 3: 1}, 1, 3) == ["1", "3"]


def test_identical_examples(answers):
    assert answers({1: 4, 3: 4}, 1, 3, identical=True) == ["1", "3"]


def test_a_class_of_5_is_found_beside_one_of_500(answers):
    assert answers({1: 5, 3: 500}, 1, 3) == ["1", "3"]


def test_one_class_answers_itself_or_unknown(answers):
    assert answers({1: 20}, 1, 6, column="label") == ["1", None]
