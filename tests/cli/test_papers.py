"""Both papers' methods on sound and pictures, and the benchmark that rebuilds their tables."""

import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

METHODS = ["segment-svm", "committee"]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("front_end", [[], ["--cepstra", "lpc"]])
def test_words_at_a_new_pace(hymm, words, say, tmp_path, method, front_end):
    model = tmp_path / "model.hymm"
    hymm("train", words, "-o", model, "--method", method, *front_end)
    labels = sorted(folder.name for folder in words.iterdir())
    clips = [say(label, tmp_path / f"{label}.wav") for label in labels]
    assert [row["best"] for row in hymm.rows("predict", model, *clips)] == labels


def draw(shape, size, path):
    picture = Image.new("L", (80, 80), 255)
    pen = ImageDraw.Draw(picture)
    if shape == "ring":
        pen.ellipse((10, 10, 10 + size, 60), outline=0, width=4)
    else:
        corner = (10, 60) if shape == "ell" else (10 + size, 10)
        pen.line([(10, 10), corner, (10 + size, 60)], fill=0, width=4)
    path.parent.mkdir(parents=True, exist_ok=True)
    picture.save(path)
    return path


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("kind", ["character", "signature"])
def test_shapes_of_a_new_width(hymm, tmp_path, method, kind):
    shapes = ["ell", "ring", "seven"]
    for shape in shapes:
        for size in (30, 40, 50):
            draw(shape, size, tmp_path / "data" / shape / f"{size}.png")
    model = tmp_path / "model.hymm"
    hymm("train", tmp_path / "data", "-o", model, "--method", method, "--input", kind)
    pictures = [draw(shape, 45, tmp_path / f"{shape}.png") for shape in shapes]
    assert [row["best"] for row in hymm.rows("predict", model, *pictures)] == shapes


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        (["--members", "hmm,svm"], "hmm,mlp,ocon,rbf,gmdh"),
        (["--combiner", "topseg-mton", "--top-m", "3"], "raise top-n"),
    ],
)
def test_wrong_settings_are_usage_errors(hymm, words, tmp_path, options, advice):
    model = tmp_path / "model.hymm"
    done = hymm("train", words, "-o", model, "--method", "committee", *options, status=2)
    assert advice in done.stderr
    assert not model.exists()


def test_the_benchmark_reaches_the_papers_figure_for_speech(hymm, shared_data):
    program = hymm.path.with_name("papers_bench")
    if not program.exists():
        pytest.skip("papers_bench is not built")
    script = Path(__file__).resolve().parents[2] / "bench" / "papers.py"
    options = ["--data", shared_data, "--program", program, "--only", "speech"]
    command = [sys.executable, script, *options, "--set", "repeats=3"]
    table = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    header, _, *rows = [line.split(" | ") for line in table.splitlines() if line.startswith("|")]
    (corrective,) = [row for row in rows if "corrective" in row[0]]
    assert float(corrective[header.index("committee")].split()[0]) >= 96.9
