"""Fixtures for the tests that install hymm in each of the ways that docs/install.md gives."""

import os
import subprocess

import pytest

from tests.cli.conftest import say, words  # noqa: F401


@pytest.fixture(scope="session")
def run():
    """Runs a program that must succeed, and gives its output. Keywords set variables."""

    def run(*command, cwd=None, **variables):
        environment = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}
        environment |= {name: str(value) for name, value in variables.items()}
        done = subprocess.run(
            list(map(str, command)), cwd=cwd, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-4000:]
        return done.stdout

    return run


@pytest.fixture
def check_command(run, words, say, tmp_path):  # noqa: F811
    """Tries an installed `hymm`, and leaves words.hymm and clip.wav in tmp_path."""

    def check(program):
        say("left", tmp_path / "clip.wav", speed=150)
        run(program, "train", words, "-o", "words.hymm", "--method", "hmm", cwd=tmp_path)
        answers = run(program, "predict", "words.hymm", "clip.wav", "--format", "csv", cwd=tmp_path)
        assert "clip.wav,left,left," in answers
        assert "listen" in run(program, "listen", "--help")  # which hymm-live answers

    return check
