"""Files as other programs write them, from the command line to the answer."""

import codecs
import json
import math
import os
import random
import resource
import shutil
import struct
import subprocess
import zlib

import pytest

from tests.cli.conftest import METHODS

FAST = ("--method", "hmm")
GESTURES = {"slow": 1, '<b>, "=1+1"': 2, "../سریع": 3}
STROKES = {
    "T": "line 9,9 39,9 line 24,9 24,39",
    "L": "line 9,9 9,39 line 9,39 39,39",
    "7": "line 9,9 39,9 line 39,9 19,39",
}


def tool(*words):
    return subprocess.run([str(word) for word in words], check=True, capture_output=True).stdout


def best_of(hymm, model, folder):
    """By file name. Nothing may be refused, and no codec may print."""
    done = hymm("predict", model, folder, "--format", "json")
    assert done.stderr == ""
    return {row["path"].rpartition("/")[2]: row["best"] for row in json.loads(done.stdout)}


def trained(hymm, data, folder):
    hymm("train", data, "-o", folder / "model.hymm", *FAST)
    return folder / "model.hymm"


def gesture(speed, seed, times=None):
    noise = random.Random(seed)
    return [
        (t, math.sin(3 * speed * t) + noise.gauss(0, 0.05), 9.8 - t * speed + noise.gauss(0, 0.05))
        for t in times or [step / 50 for step in range(60)]
    ]


def table(rows, header="time,x,y", line="{0:.4f},{1:.4f},{2:.4f}"):
    lines = [line.format(*row, i=i) for i, row in enumerate(rows)]
    return "\n".join([header, *lines]).lstrip() + "\n"


def quoted(text):
    return '"' + text.replace('"', '""') + '"'


def long_table(seeds):
    text = "id,label,time,x,y\n"
    for label, speed in GESTURES.items():
        for seed in seeds:
            text += table(
                gesture(speed, seed), "", f"{speed}-{seed},{quoted(label)},{{}},{{}},{{}}"
            )
    return text


@pytest.fixture(scope="module")
def gesture_model(hymm, tmp_path_factory):
    folder = tmp_path_factory.mktemp("gestures")
    (folder / "all.csv").write_text(long_table(range(6)))
    return trained(hymm, folder / "all.csv", folder)


def draw(strokes, path, turn=0):
    path.parent.mkdir(exist_ok=True)
    pen = ["-stroke", "black", "-strokewidth", 3, "-draw", f"rotate {turn} {strokes}"]
    tool("convert", "-size", "48x48", "xc:white", *pen, path)
    return path


@pytest.fixture(scope="module")
def letters(tmp_path_factory):
    data = tmp_path_factory.mktemp("letters")
    for label, strokes in STROKES.items():
        for turn in (-6, -2, 2, 6):
            draw(strokes, data / label / f"{turn}.png", turn)
    return data


def expect_of_every_method(hymm, data, folder, label):
    files = list(folder.iterdir())
    for method in METHODS:
        hymm("train", data, "-o", model := folder / ".model.hymm", "--method", method)
        rows = hymm.rows("predict", model, *files)
        assert {row["path"]: row["best"] for row in rows} == {str(file): label for file in files}, (
            method
        )


def test_every_sound_format_gives_the_same_word(hymm, words, tmp_path):
    clip = words / "stop" / "m1_0.wav"
    for name, options in {
        "8.WAV": "-b 8", "24.wav": "-b 24", "32.wav": "-b 32", "float.wav": "-e float",
        "mu.wav": "-e mu-law", "a.flac": "", "a.ogg": "", "a.aiff": "", "96k.wav": "-r 96k",
    }.items():  # fmt: skip
        tool("sox", "-G", clip, *options.split(), tmp_path / name)
    tool("sox", clip, tmp_path / "one-silent.wav", "remix", 0, 1)
    tool("sox", clip, tmp_path / "one-inverted.wav", "remix", 1, "1v-1")
    tool("ffmpeg", "-i", clip, *(tmp_path / f"a.{kind}" for kind in ("opus", "mp3", "m4a")))
    (tmp_path / "browser.wav").write_bytes(tool("ffmpeg", "-i", clip, "-f", "webm", "-"))
    (tmp_path / "piped.wav").write_bytes(tool("ffmpeg", "-i", clip, "-f", "wav", "-"))
    shutil.copy(tmp_path / "a.m4a", tmp_path / "-i concat:$(a); b.m4a")
    expect_of_every_method(hymm, words, tmp_path, "stop")


def test_sound_comes_through_a_pipe(hymm, word_model):
    with subprocess.Popen(["espeak-ng", "--stdout", "stop"], stdout=subprocess.PIPE) as voice:
        (row,) = hymm.rows("predict", word_model, "-", stdin=voice.stdout)
    assert row["best"] == "stop"


def test_without_ffmpeg_the_message_says_so(hymm, words, word_model, tmp_path):
    tool("ffmpeg", "-i", words / "stop" / "m1_0.wav", tmp_path / "phone.m4a")
    line = hymm.refuses("predict", word_model, tmp_path / "phone.m4a", env={"PATH": str(tmp_path)})
    assert "phone.m4a" in line and "install ffmpeg" in line


def test_every_picture_format_gives_the_same_class(hymm, letters, tmp_path):
    page = draw(STROKES["7"], tmp_path / "page.png")
    alpha = "-negate -alpha shape -depth 8"
    for name, options in {
        "1.png": "-monochrome", "palette.png": "-define png:format=png8",
        "48.png": "-define png:format=png48 -interlace PNG", "blue.png": "+level-colors blue,white",
        "a.jpg": "", "cmyk.jpg": "-colorspace CMYK -interlace JPEG", "a.tif": "", "a.bmp": "",
        "fax.tif": "-monochrome -compress Group4", "turned.tif": "-rotate -90 -orient RightTop",
        "a.webp": "", "light.png": "-negate", "alpha.png": f"-background black {alpha}",
        "white-alpha.png": f"-background white {alpha}", "alpha.bmp": f"-background black {alpha}",
        "alpha.gif": f"-background black {alpha}",
    }.items():  # fmt: skip
        tool("convert", page, *options.split(), tmp_path / name)
    expect_of_every_method(hymm, letters, tmp_path, "7")


def test_every_table_form_gives_the_same_class(hymm, gesture_model, tmp_path):
    rows = gesture(3, seed=9)
    plain = table(rows)
    uneven = [step / 100 for step in range(60)] + [0.6 + step / 25 for step in range(15)]
    forms = {
        "plain.csv": plain,
        "german.csv": "\ufeff" + plain.replace(",", ";").replace(".", ",").replace("\n", "\r\n"),
        "titled.txt": "Left wrist, Monday\n\n" + plain.upper().replace(",", "\t") + "\t\t\n",
        "bare.csv": table(rows, "", "{1},{2}"),
        "bare-timed.csv": table(rows, ""),
        "indexed.csv": table(rows, ",x,y", "{i},{1},{2}"),
        "reordered.csv": table(rows, "Y,Time (s),X", "{2},{0},{1}"),
        "gap.csv": table([(t, math.nan if 0.5 < t < 0.6 else x, y) for t, x, y in rows]),
        "uneven.csv": table(gesture(3, 9, uneven)),
    }
    for name, text in forms.items():
        (tmp_path / name).write_bytes(text.encode())
    (tmp_path / "unicode.txt").write_bytes(codecs.BOM_UTF16_LE + plain.encode("utf-16-le"))
    expected = {file.name: "../سریع" for file in tmp_path.iterdir()}
    assert best_of(hymm, gesture_model, tmp_path) == expected


def test_a_long_table_gives_a_row_per_example_with_exact_labels(hymm, gesture_model, tmp_path):
    (tmp_path / "new.csv").write_text(long_table([9]))
    expected = {f"new.csv#{speed}-9": label for label, speed in GESTURES.items()}
    assert best_of(hymm, gesture_model, tmp_path / "new.csv") == expected


def test_folders_manifests_and_ts_files_give_the_same_model(hymm, tmp_path):
    manifest = "Takes\r\n\r\nLabel;Path\r\n"
    ts_file = "@problemName Takes\n@classLabel true\n@data\n"
    for speed, label in enumerate(["دست راست", "left hand"], start=1):
        (tmp_path / "data" / label).mkdir(parents=True)
        for seed in range(3):
            rows = gesture(speed, seed)
            (tmp_path / "data" / label / f"take {seed}.csv").write_text(table(rows, "", "{1},{2}"))
            manifest += f"{label};data\\{label}\\take {seed}.csv\r\n"
            channels = [",".join(str(row[channel]) for row in rows) for channel in (1, 2)]
            ts_file += ":".join([*channels, label]) + "\n"
    for clutter in (".DS_Store", "README.txt", "left hand/._take 0.csv", "left hand/Thumbs.db"):
        (tmp_path / "data" / clutter).write_bytes(b"\0\1")
    (tmp_path / "list.csv").write_bytes(manifest.encode("utf-8-sig"))
    (tmp_path / "all.ts").write_text(ts_file)

    done = hymm("train", tmp_path / "data", "-o", tmp_path / "first.hymm", *FAST)
    assert "4 files" in done.stdout + done.stderr
    for data in ("list.csv", "all.ts"):
        model = trained(hymm, tmp_path / data, tmp_path)
        assert model.read_bytes() == (tmp_path / "first.hymm").read_bytes()


def test_damaged_files_are_all_named_and_spoil_no_others(hymm, words, word_model, tmp_path):
    data = shutil.copytree(words, tmp_path / "data")
    (data / "left" / "cut.wav").write_bytes((data / "left" / "m1_0.wav").read_bytes()[:9000])
    (data / "stop" / "empty.wav").touch()
    model = tmp_path / "model.hymm"
    cut, empty = hymm("train", data, "-o", model, *FAST, status=1).stderr.splitlines()
    assert "cut.wav: is cut short" in cut and "empty.wav: is empty" in empty
    assert not model.exists()
    hymm("train", data, "-o", model, *FAST, "--skip-bad-files")

    rows = hymm.rows("predict", word_model, data / "left", status=1)
    assert [row["best"] for row in rows] == [""] + ["left"] * (len(rows) - 1)


def test_an_empty_class_or_a_mix_of_kinds_is_refused(hymm, words, tmp_path):
    data = shutil.copytree(words, tmp_path / "data")
    (data / "go").mkdir()
    assert "go: this class has no" in hymm.refuses("train", data, "-o", tmp_path / "model")
    draw(STROKES["T"], data / "go" / "sign.png")
    assert "sign.png" in hymm.refuses("train", data, "-o", tmp_path / "model")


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
        assert {str(model.get_tensor(name).dtype) for name in model.offset_keys()} == {
            "float16",
            "float32",
        }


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

    for file in tmp_path.iterdir():
        line = hymm.refuses("predict", word_model, file, "--threads", 1, preexec_fn=cap_memory)
        assert file.name in line and "limit" in line
