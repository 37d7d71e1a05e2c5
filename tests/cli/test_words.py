"""train, predict and inspect on spoken words."""

import json
import os
import pty
import resource
import shutil
import signal
import subprocess

import pytest


@pytest.fixture(scope="module")
def small_model(hymm, words, tmp_path_factory):
    model = tmp_path_factory.mktemp("small") / "small.hymm"
    hymm("train", words, "-o", model, "--method", "hmm")
    return model


def sox(*words):
    subprocess.run(["sox", "-R", "-V1", *map(str, words)], check=True)


def test_a_new_voice_is_recognized(hymm, word_model, say, tmp_path):
    files = [say(word, tmp_path / f"{word}.wav", "m5") for word in ("stop", "left", "right")]
    rows = hymm.rows("predict", word_model, *files)
    assert [list(row.values())[:3] for row in rows] == [[str(f), f.stem, f.stem] for f in files]
    assert all(0.5 < float(row["confidence"]) <= 1 for row in rows)


def test_other_words_are_refused(hymm, word_model, say, tmp_path):
    others = ("banana", "machine", "university", "cheese")
    files = [say(word, tmp_path / f"{word}.wav") for word in others]
    assert [row["label"] for row in hymm.rows("predict", word_model, *files)] == [""] * 4


def test_training_says_what_to_expect_and_takes_noise(hymm, words, tmp_path):
    sox("-n", "-r", 8000, noise := tmp_path / "fan.wav", "synth", 1, "brownnoise")
    common = ["train", words, "--group-pattern", "^(.*)_", "--effort", 0.1]
    done = hymm(*common, "-o", tmp_path / "plain.hymm")
    assert done.stdout == ""
    assert "Accuracy to expect on new groups" in done.stderr
    hymm(*common, "-o", tmp_path / "noisy.hymm", "--train-noise", noise)
    assert (tmp_path / "plain.hymm").read_bytes() != (tmp_path / "noisy.hymm").read_bytes()


def test_a_terminal_gets_a_progress_bar(hymm, words, tmp_path):
    ours, theirs = pty.openpty()
    command = [hymm.path, "train", words, "-o", tmp_path / "model.hymm", "--effort", "100"]
    with subprocess.Popen(command, stderr=theirs) as training:
        os.close(theirs)
        assert b" % " in os.read(ours, 200)
        training.send_signal(signal.SIGINT)
    os.close(ours)
    assert list(tmp_path.iterdir()) == []


def test_a_damaged_file_keeps_its_row(hymm, small_model, words, tmp_path):
    (damaged := tmp_path / "damaged.wav").write_bytes(b"RIFF\0\0")
    done = hymm(
        "predict", small_model, damaged, words / "stop/m1_0.wav", "--format", "json", status=1
    )
    first, second = json.loads(done.stdout)
    assert first == {"path": str(damaged), "label": None, "best": None, "confidence": None}
    assert second["best"] == "stop"
    (line,) = done.stderr.splitlines()
    assert "damaged.wav" in line


def test_labels_stay_text(hymm, words, tmp_path):
    labels = {"left": "=1+1", "right": 'a,"b"', "stop": "ایست\x1b[2J"}
    for word, label in labels.items():
        shutil.copytree(words / word, tmp_path / "data" / label)
    hymm("train", tmp_path / "data", "-o", model := tmp_path / "model.hymm", "--method", "hmm")
    files = [words / word / "m1_0.wav" for word in labels]
    exact = json.loads(hymm("predict", model, *files, "--format", "json").stdout)
    assert [row["best"] for row in exact] == list(labels.values())
    assert [row["best"] for row in hymm.rows("predict", model, *files)][:2] == ["'=1+1", 'a,"b"']
    assert "\x1b" not in hymm("predict", model, *files).stdout


def test_a_full_disk_leaves_the_previous_model(hymm, small_model, words, tmp_path):
    def fill_the_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    model = shutil.copy(small_model, tmp_path / "model.hymm")
    command = ["train", words, "-o", model, "--method", "hmm", "--states", 3]
    assert "model.hymm" in hymm.refuses(*command, preexec_fn=fill_the_disk, restore_signals=False)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [small_model.read_bytes()]


def test_inspect_shows_the_model_and_an_answer(hymm, word_model, words):
    rows = hymm.rows("inspect", word_model)
    assert [row["value"] for row in rows if row["field"] == "class"] == ["left", "right", "stop"]
    described = json.loads(hymm("inspect", word_model, "--format", "json").stdout)
    assert described["input"] == "speech"
    assert hymm.rows("inspect", word_model, words / "stop/f1_0.wav")[0]["class"] == "stop"


@pytest.mark.parametrize(
    "usage", ["", "fly", "train", "train a -o b --method best", "predict a b --threads x"]
)
def test_wrong_usage_exits_with_2(hymm, usage):
    done = hymm(*usage.split(), status=2)
    assert done.stdout == ""
    assert "hymm" in done.stderr
