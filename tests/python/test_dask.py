"""examples/on_dask.py, as a user runs it."""

import os
import re
import subprocess
import sys
from pathlib import Path

import hymm
from tests.cli.conftest import ROOT


def test_search_and_batch_on_two_workers(words, speech, say, tmp_path):
    clips = {word: say(word, tmp_path / f"{word}.wav", "m1", 150) for word in ("left", "stop")}
    (tmp_path / "inputs").mkdir()
    for i in range(1200):
        os.link(clips["left" if i % 3 else "stop"], tmp_path / "inputs" / f"{i}.wav")
    options = ["--group-pattern", "^([a-z0-9]+)_", "--inputs", tmp_path / "inputs"]
    done = subprocess.run(
        [sys.executable, ROOT / "examples" / "on_dask.py", words, *options],
        env=os.environ | {"PYTHONPATH": str(Path(hymm.__file__).parents[1])},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    best, *counts = done.stdout.splitlines()
    assert float(re.fullmatch(r"best: \{'mixtures.*\}, accuracy (.*)", best)[1]) > 0.9
    assert counts == ["800 left", "400 stop"]
