"""Models of every method, each trained and asked through the command and through the library."""

import json

import pytest

import hymm as library
from tests.cli.conftest import METHODS, hymm, say, words  # noqa: F401


class Doors:
    """Does everything both ways, and expects them to agree."""

    def __init__(self, command, method, folder):
        self.command, self.method, self.folder = command, method, folder

    def train(self, data, name, kind="auto", effort=0.3):
        model, twin = self.folder / f"{name}.hymm", self.folder / "twin.hymm"
        options = {"method": self.method, "input": kind, "effort": effort}
        self.command("train", data, "-o", model, *(f"--{k}={v}" for k, v in options.items()))
        library.Classifier(**options).fit(*library.read_dataset(data)).save(twin)
        assert twin.read_bytes() == model.read_bytes()
        return model

    def answers(self, model, folder, column="best"):
        """By file name. No file may be refused, and no codec may print."""
        files = sorted(folder.iterdir())
        done = self.command("predict", model, *files, "--format", "json")
        assert done.stderr == ""
        rows = json.loads(done.stdout)
        answers = library.load(model).recognize(files)
        assert [(row["label"] or None, row["best"]) for row in rows] == [a[:2] for a in answers]
        assert all(0 <= answer.confidence <= 1 for answer in answers)
        return {file.name: row[column] or None for file, row in zip(files, rows, strict=True)}

    def expect(self, model, folder, label):
        """Every file gives this class, or with None, is unknown."""
        answers = self.answers(model, folder, "best" if label else "label")
        assert answers and answers == dict.fromkeys(answers, label)


@pytest.fixture(scope="session", params=METHODS)
def doors(request, hymm, tmp_path_factory):  # noqa: F811
    return Doors(hymm, request.param, tmp_path_factory.mktemp(request.param))
