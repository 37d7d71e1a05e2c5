"""Models that earlier releases saved must go on opening, and giving the answers that they gave.

Each folder here holds one format's models. Never rewrite one: when the format changes, add a folder
with `python -m tests.saved_models.test_saved_models FOLDER`.
"""

import json
import sys
import tempfile
from pathlib import Path
from random import Random

import numpy as np
import pytest

from tests.cli.conftest import Hymm
from tests.cli.wavy_lines import write_example

HERE = Path(__file__).parent
# Between them these use every front end and every kind of member.
MODELS = [("speech", method) for method in ("auto", "hmm", "segment-svm", "committee")] + [
    (kind, "auto") for kind in ("character", "signature", "series", "pen")
]


def answers_of(model, kind, scratch):
    """For two known classes, one between them, and one that is far from both."""
    random = Random(1)
    lobes = (1, 2, 1.5, 7)
    files = [write_example(kind, n, random, scratch / f"input{i}") for i, n in enumerate(lobes)]
    answers = Hymm().rows("predict", model, *files)
    verdicts = Hymm().rows("verify", model, "--as", "1", *files)
    return [
        [answer["label"], answer["best"], float(answer["confidence"]), float(verdict["score"])]
        for answer, verdict in zip(answers, verdicts, strict=True)
    ]


@pytest.mark.parametrize("folder", sorted(HERE.glob("format-*")), ids=lambda folder: folder.name)
@pytest.mark.parametrize(("kind", "method"), MODELS)
def test_a_saved_model_gives_its_answers(folder, kind, method, tmp_path):
    name = f"{kind}-{method}"
    expected = json.loads((folder / "answers.json").read_text())[name]
    found = answers_of(folder / f"{name}.hymm", kind, tmp_path)
    assert [row[1] for row in found[:2]] == ["1", "2"]
    for now, then in zip(found, expected, strict=True):
        assert now[:2] == then[:2]
        assert now[2:] == pytest.approx(then[2:], rel=0.02, abs=0.02)


def save_models(folder):
    folder.mkdir()
    lines = []
    for kind, method in MODELS:
        with tempfile.TemporaryDirectory() as scratch:
            random, data = Random(0), Path(scratch, "data")
            for lobes, take in np.ndindex(2, 4):
                (data / str(lobes + 1)).mkdir(parents=True, exist_ok=True)
                write_example(kind, lobes + 1, random, data / str(lobes + 1) / str(take))
            model = folder / f"{kind}-{method}.hymm"
            Hymm()("train", data, "-o", model, "--input", kind, "--method", method, "--effort", 0.1)
            lines.append(f'"{model.stem}": {json.dumps(answers_of(model, kind, Path(scratch)))}')
    (folder / "answers.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    save_models(Path(sys.argv[1]))
