"""Input that is damaged, mixed up or past a limit, which is refused before any method sees it."""

import json
import os
import resource
import shutil
import struct
import subprocess
import zlib

import pytest
from PIL import Image

import hymm as library
from tests.inputs.tools import tool

FAST = ("--method", "hmm")


@pytest.fixture(scope="module")
def word_model(hymm, words, tmp_path_factory):
    hymm("train", words, "-o", model := tmp_path_factory.mktemp("model") / "words.hymm", *FAST)
    return model


def fit(data, **options):
    return library.Classifier("hmm", **options).fit(*library.read_dataset(data))


def test_sound_comes_through_a_pipe(hymm, word_model):
    with subprocess.Popen(["espeak-ng", "--stdout", "stop"], stdout=subprocess.PIPE) as voice:
        (row,) = hymm.rows("predict", word_model, "-", stdin=voice.stdout)
    assert row["best"] == "stop"


def test_without_ffmpeg_the_message_says_so(hymm, words, word_model, tmp_path):
    tool("ffmpeg", "-i", words / "stop" / "m1_0.wav", tmp_path / "phone.m4a")
    line = hymm.refuses("predict", word_model, tmp_path / "phone.m4a", env={"PATH": str(tmp_path)})
    assert "phone.m4a" in line and "install ffmpeg" in line


@pytest.mark.parametrize("kind", ["ogg", "opus", "webm", "m4a", "mp3", "flac"])
def test_sound_that_was_cut_short_is_refused(hymm, word_model, say, tmp_path, kind):
    speech = say("left right stop " * 4, tmp_path / "speech.wav")
    tool("ffmpeg", "-i", speech, cut := tmp_path / f"cut.{kind}")
    os.truncate(cut, cut.stat().st_size * 2 // 3)
    assert "damaged" in hymm.refuses("predict", word_model, cut)
    with pytest.raises(library.Error, match="damaged"):
        library.read_signal(cut)


def test_damaged_files_are_all_named_and_spoil_no_others(hymm, words, word_model, tmp_path):
    data = shutil.copytree(words, tmp_path / "data")
    (data / "left" / "cut.wav").write_bytes((data / "left" / "m1_0.wav").read_bytes()[:9000])
    (data / "stop" / "empty.wav").touch()
    model = tmp_path / "model.hymm"
    cut, empty = hymm("train", data, "-o", model, *FAST, status=1).stderr.splitlines()
    assert "cut.wav: is cut short" in cut and "empty.wav: is empty" in empty
    assert not model.exists()
    hymm("train", data, "-o", model, *FAST, "--skip-bad-files")
    with pytest.raises(library.Error, match=r"(?s)cut\.wav.*empty\.wav"):
        fit(data)
    with pytest.warns(library.TrainingWarning, match="skipped"):
        fit(data, skip_bad_files=True)

    rows = hymm.rows("predict", word_model, data / "left", status=1)
    assert [row["best"] for row in rows] == [""] + ["left"] * (len(rows) - 1)


def test_an_empty_class_or_a_mix_of_kinds_is_refused(hymm, words, tmp_path):
    data = shutil.copytree(words, tmp_path / "data")
    (data / "go").mkdir()
    assert "go: this class has no" in hymm.refuses("train", data, "-o", tmp_path / "model")
    with pytest.raises(library.Error, match="go: this class has no"):
        fit(data)
    Image.linear_gradient("L").save(data / "go" / "sign.png")
    assert "sign.png" in hymm.refuses("train", data, "-o", tmp_path / "model")
    with pytest.raises(library.Error, match=r"sign\.png"):
        fit(data)


def test_a_damaged_model_is_refused_and_other_files_are_not_replaced(
    hymm, words, word_model, tmp_path
):
    (tmp_path / "cut.hymm").write_bytes(word_model.read_bytes()[:-1])
    assert "cut.hymm: the model is cut" in hymm.refuses("predict", tmp_path / "cut.hymm", words)
    (tmp_path / "thesis.txt").write_text("Chapter 1")
    assert "not a hymm model" in hymm.refuses("train", words, "-o", tmp_path / "thesis.txt")
    assert (tmp_path / "thesis.txt").read_text() == "Chapter 1"


def test_the_safetensors_package_opens_a_model(word_model):
    from safetensors import safe_open

    with safe_open(word_model, "numpy") as model:
        record = json.loads(model.metadata()["record"])
        assert record["classes"] == ["left", "right", "stop"]
        assert model.get_tensor(record["fingerprints"]["tensor"]).shape[0] == 1
        types = {str(model.get_tensor(name).dtype) for name in model.offset_keys()}
        assert types == {"float16", "float32"}


def png_chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def test_input_past_a_limit_is_refused_in_little_memory(hymm, words, word_model, tmp_path):
    header = png_chunk(b"IHDR", struct.pack(">IIBBBBB", 60_000, 60_000, 8, 0, 0, 0, 0))
    starts = {
        "day.wav": (words / "stop" / "m1_0.wav").read_bytes()[:40] + b"\xff" * 4,
        "log.csv": b"1,2\n" * 100,
    }
    for name, start in starts.items():
        (tmp_path / name).write_bytes(start)
        os.truncate(tmp_path / name, 4 << 30)
    (tmp_path / "wall.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + png_chunk(b"IDAT", b""))
    (tmp_path / "rows.csv").write_text("x\n" + "1\n" * 1_000_001)
    (tmp_path / "wide.csv").write_text(("7," * 5000 + "7\n") * 3)

    def cap_memory():
        resource.setrlimit(resource.RLIMIT_AS, (500 << 20, 500 << 20))

    (manifest := tmp_path / "many.csv").write_text("path,label\n" + "takes/a.wav,a\n" * 500_001)
    assert "limit" in hymm.refuses("train", manifest, "-o", tmp_path / "m", preexec_fn=cap_memory)
    manifest.unlink()
    for file in tmp_path.iterdir():
        line = hymm.refuses("predict", word_model, file, "--threads", 1, preexec_fn=cap_memory)
        assert file.name in line and "limit" in line
        with pytest.raises(library.Error, match="limit"):
            library.read_signal(file)
