"""Fixtures for the tests that run the command as a user would."""

import csv
import io
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("HYMM_PROGRAM", ROOT / "build" / "hymm"))
METHODS = ("auto", "hmm", "segment-svm", "committee")
WORDS = ("left", "right", "stop")
VOICES = ("m1", "m2", "m3", "m7", "f1", "f2", "f4")


class Hymm:
    """Runs the program, and checks its exit status."""

    path = PROGRAM

    def __call__(self, *words, status=0, **options):
        command = [self.path, *map(str, words)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
        assert done.returncode == status, done.stderr
        return done

    def rows(self, *words, **options):
        return list(csv.DictReader(io.StringIO(self(*words, "--format", "csv", **options).stdout)))

    def refuses(self, *words, **options):
        """The one line of a refusal."""
        (line,) = self(*words, status=1, **options).stderr.splitlines()
        return line


def _say(text, path, voice="m1", speed=160, pitch=50):
    path.parent.mkdir(parents=True, exist_ok=True)
    settings = ["-v", f"en+{voice}", "-s", str(speed), "-p", str(pitch)]
    subprocess.run(["espeak-ng", *settings, "-w", path, text], check=True)
    return path


@pytest.fixture(scope="session")
def hymm():
    return Hymm()


@pytest.fixture(scope="session")
def say():
    """say(text, path, voice, speed, pitch) writes synthetic speech at 22,050 Hz."""
    return _say


@pytest.fixture(scope="session")
def words(tmp_path_factory):
    """A folder of WORD/VOICE_TAKE.wav. Do not change it."""
    folder = tmp_path_factory.mktemp("words")
    for word in WORDS:
        for voice in VOICES:
            for take, (speed, pitch) in enumerate([(140, 40), (180, 60)]):
                _say(word, folder / word / f"{voice}_{take}.wav", voice, speed, pitch)
    return folder


@pytest.fixture(scope="session")
def word_model(hymm, words, tmp_path_factory):
    """The default recognizer of `words`."""
    model = tmp_path_factory.mktemp("model") / "words.hymm"
    hymm("train", words, "-o", model)
    return model


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(os.environ.get("HYMM_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip(f"the public data sets are not in {folder}")
    return folder
