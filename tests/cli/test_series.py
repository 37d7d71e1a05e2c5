"""Sensor tables and pen strokes through the command."""

import math
import random

import pytest

KINDS = range(4)


def movement(kind, seed, steps=56, noise=0.01):
    chance = random.Random(seed)
    return [
        [
            math.sin((3 + kind + 2 * channel) * step / steps + kind * channel)
            + chance.gauss(0, noise)
            for channel in range(3)
        ]
        for step in range(steps)
    ]


def write(path, rows, header="x,y,z", rate=None):
    path.parent.mkdir(parents=True, exist_ok=True)
    if rate:
        header = f"time,{header}"
        rows = [[step / rate, *row] for step, row in enumerate(rows)]
    path.write_text("\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n")
    return path


@pytest.fixture(scope="module")
def movements(tmp_path_factory):
    folder = tmp_path_factory.mktemp("movements")
    for kind in KINDS:
        for take in range(6):
            write(folder / str(kind) / f"{take}.csv", movement(kind, take), rate=50)
    return folder


@pytest.fixture(scope="module", params=["series", "pen"])
def model(request, hymm, movements):
    path = movements.with_name(f"{request.param}.hymm")
    hymm("train", movements, "-o", path, "--input", request.param, "--effort", 0.3)
    return path


@pytest.mark.parametrize("kind", KINDS)
def test_one_movement_in_many_forms_is_accepted(hymm, model, tmp_path, kind):
    rows = movement(kind, 99)
    files = [
        write(tmp_path / "reordered.csv", [row[::-1] for row in rows], header="Z,Y,X"),
        write(tmp_path / "faster.csv", movement(kind, 99, steps=224), rate=200),
        write(tmp_path / "trimmed.csv", rows[2:-2]),
        write(tmp_path / "padded.csv", rows[:1] * 3 + rows + rows[-1:] * 80),
    ]
    assert [row["label"] for row in hymm.rows("predict", model, *files)] == [str(kind)] * 4


def test_rest_and_noise_are_unknown(hymm, model, tmp_path):
    files = [
        write(tmp_path / "still.csv", [[0, 0, 1]] * 56),
        write(tmp_path / "noise.csv", movement(0, 1, noise=20)),
    ]
    assert [row["label"] for row in hymm.rows("predict", model, *files)] == ["", ""]


def test_a_missing_column_is_named(hymm, model, tmp_path):
    table = write(tmp_path / "other.csv", movement(0, 1), header="x,y,w")
    assert 'other.csv: it has no column "z"' in hymm("predict", model, table, status=1).stderr


def test_inspect_draws_the_alignment(hymm, model, movements, tmp_path):
    hymm("inspect", model, movements / "1" / "0.csv", "--picture", tmp_path / "seen.png")
    assert (tmp_path / "seen.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("method", ["hmm", "segment-svm", "committee"])
@pytest.mark.parametrize("input_kind", ["series", "pen"])
def test_the_other_methods_learn_them_too(hymm, movements, tmp_path, method, input_kind):
    path = tmp_path / "other.hymm"
    hymm("train", movements, "-o", path, "--method", method, "--input", input_kind)
    files = [write(tmp_path / f"{kind}.csv", movement(kind, 99)) for kind in KINDS]
    assert [row["best"] for row in hymm.rows("predict", path, *files)] == ["0", "1", "2", "3"]
