"""listen, record and split. The microphone is ALSA's file plugin, in a configuration of our own."""

import array
import csv
import json
import math
import os
import random
import shutil
import signal
import subprocess
import wave

import pytest

RATE = 22050
SAID = ["left", "stop", "right"]
HEADER = "start,end,label,confidence\n"


def samples_of(path):
    with wave.open(str(path)) as file:
        return array.array("h", file.readframes(file.getnframes()))


def write_wav(path, samples):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(samples.tobytes())
    return path


def recording(clips, pause=0.6):
    """The clips between pauses, over a faint hiss."""
    silence = [0] * int(pause * RATE)
    clean = silence + [sample for clip in clips for sample in [*clip, *silence]]
    hiss = random.Random(0).choices(range(-20, 21), k=len(clean))
    return array.array("h", (a // 2 + b for a, b in zip(clean, hiss, strict=True)))


def labels(rows):
    return [row["label"] for row in rows]


@pytest.fixture(scope="module")
def clips(words):
    return [samples_of(words / word / "m1_0.wav") for word in SAID]


@pytest.fixture(scope="module")
def speech(clips, tmp_path_factory):
    return write_wav(tmp_path_factory.mktemp("speech") / "speech.wav", recording(clips))


def sound_system(folder, config):
    """An environment in which PortAudio finds the ALSA devices of `config`, and no sound server."""
    # PortAudio 19.6 aborts unless some device fails to open, as one does in any real setup.
    (folder / "alsa.conf").write_text(config + "\npcm.broken { type plug slave.pcm absent }")
    return os.environ | {
        "ALSA_CONFIG_PATH": str(folder / "alsa.conf"),
        "JACK_DEFAULT_SERVER": f"hymm-test-{os.getpid()}",
        "JACK_NO_START_SERVER": "1",
    }


@pytest.fixture
def microphone(speech, tmp_path):
    """A device that hears `speech`, as fast as it is read. It is opened for floats at 44.1 kHz."""
    heard = tmp_path / "heard.raw"
    subprocess.run(["sox", speech, "-r", "44100", "-e", "float", "-b", "32", heard], check=True)
    device = f'type file slave.pcm {{ type null }} file "/dev/null" infile "{heard}"'
    return sound_system(tmp_path, f"pcm.virtual {{ {device} }}")


@pytest.fixture
def start(hymm):
    """Starts the program on pipes, and kills it after the test or half a minute."""
    started = []

    def run(*words, **options):
        command = ["timeout", "--foreground", "-s", "KILL", "30", hymm.path, *map(str, words)]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        started.append(subprocess.Popen(command, **pipes, **options))
        return started[-1]

    yield run
    for process in started:
        with process:
            process.terminate()


def test_finds_the_words_of_a_recording(hymm, word_model, speech):
    rows = hymm.rows("listen", word_model, speech)
    assert labels(rows) == SAID
    assert float(rows[0]["start"]) == pytest.approx(0.6, abs=0.1)
    assert all(float(row["confidence"]) > 0.5 for row in rows)


def test_finds_words_said_in_a_row(hymm, word_model, clips, tmp_path):
    def trimmed(clip):
        loud = [n for n, sample in enumerate(clip) if abs(sample) > 200]
        return clip[loud[0] : loud[-1]]

    joined = [sample for clip in (*clips, clips[-1]) for sample in trimmed(clip)]
    path = write_wav(tmp_path / "joined.wav", recording([joined]))
    assert labels(hymm.rows("listen", word_model, path)) == [*SAID, SAID[-1]]


def test_wake_word(hymm, word_model, speech):
    rows = hymm.rows("listen", word_model, speech, "--wake", "stop", "--wake-confidence", 0.9)
    assert labels(rows) == ["stop", "right"]
    assert "not a class" in hymm("listen", word_model, speech, "--wake", "go", status=2).stderr


def test_a_model_of_one_class_is_a_wake_word(hymm, words, speech, tmp_path):
    shutil.copytree(words / "stop", tmp_path / "wake" / "stop")
    hymm("train", tmp_path / "wake", "-o", tmp_path / "wake.hymm")
    assert labels(hymm.rows("listen", tmp_path / "wake.hymm", speech)) == ["stop"]


@pytest.mark.parametrize("name", ["long.flac", "long.aiff", "long.mka"])
def test_reads_large_compressed_files(hymm, word_model, speech, tmp_path, name):
    path = tmp_path / name
    codec = [] if name.endswith("aiff") else ["-c:a", "flac", "-sample_fmt", "s32"]
    conversion = ["-ar", "96000", "-ac", "2", *codec]
    command = ["ffmpeg", "-v", "error", "-stream_loop", "3", "-i", speech, *conversion, path]
    subprocess.run(command, check=True)
    assert path.stat().st_size > 2**20
    assert labels(hymm.rows("listen", word_model, path)) == 4 * SAID


@pytest.mark.parametrize("raw", [False, True])
def test_rows_come_while_the_pipe_is_open(start, word_model, speech, raw):
    process = start("listen", word_model, "-", "--format", "csv", *["--rate", RATE] * raw)
    header = speech.read_bytes()[:40] + (0x80000000).to_bytes(4, "little")  # as from arecord
    process.stdin.write((b"" if raw else header) + samples_of(speech).tobytes())
    process.stdin.flush()
    lines = [process.stdout.readline().decode() for _ in range(1 + len(SAID))]
    assert labels(csv.DictReader(lines)) == SAID
    process.stdin.close()
    assert process.wait() == 0


def test_ctrl_c_closes_the_json_while_the_pipe_is_silent(start, word_model, speech):
    process = start("listen", word_model, "-", "--rate", RATE, "--format", "json")
    process.stdin.write(samples_of(speech).tobytes())
    process.stdin.flush()
    text = b"".join(process.stdout.readline() for _ in SAID)
    process.send_signal(signal.SIGINT)
    assert labels(json.loads(text + process.stdout.read())) == SAID
    assert (process.wait(), process.stderr.read()) == (0, b"")


def test_raw_sound_needs_its_rate(hymm, word_model, speech, tmp_path):
    (tmp_path / "speech.raw").write_bytes(samples_of(speech).tobytes())
    assert "rate" in hymm.refuses("listen", word_model, tmp_path / "speech.raw")


def test_no_word_in_recorded_noise(hymm, word_model, shared_data):
    noises = sorted((shared_data / "noise").iterdir())
    assert {hymm("listen", word_model, n, "--format", "csv").stdout for n in noises} == {HEADER}


def test_finds_gestures_in_a_table_on_standard_input(hymm, tmp_path):
    noise = random.Random(0)

    def gesture(turns, steps):
        phases = [2 * math.pi * turns * step / steps for step in range(steps)]
        return [
            f"{math.sin(p) + noise.gauss(0, 0.02)},{math.sin(p / 2) + noise.gauss(0, 0.02)}\n"
            for p in phases
        ]

    for turns in (1, 2):
        (tmp_path / "moves" / str(turns)).mkdir(parents=True)
        for steps in range(44, 58):
            path = tmp_path / "moves" / str(turns) / f"{steps}.csv"
            path.write_text("".join(["x,y\n", *gesture(turns, steps)]))
    hymm("train", tmp_path / "moves", "-o", tmp_path / "moves.hymm", "--give-up", 0.001)
    table = "".join(["x,y\n", *(row for turns in (0, 2, 0, 1, 0) for row in gesture(turns, 50))])

    rows = hymm.rows("listen", tmp_path / "moves.hymm", "-", input=table)
    assert labels(rows) == ["2", "1"]
    assert int(rows[1]["start"]) == pytest.approx(150, abs=4)
    rows = hymm.rows("listen", tmp_path / "moves.hymm", "-", "--rate", 25, input=table)
    assert float(rows[1]["start"]) == pytest.approx(6, abs=0.2)


def test_listens_to_the_microphone(hymm, start, word_model, microphone):
    devices = {row["name"]: row for row in hymm.rows("listen", "--list-devices", env=microphone)}
    number = devices["virtual"]["number"]
    process = start("listen", word_model, "--device", number, "--format", "csv", env=microphone)
    lines = [process.stdout.readline().decode() for _ in range(1 + len(SAID))]
    assert labels(csv.DictReader(lines)) == SAID
    process.send_signal(signal.SIGINT)
    assert process.wait() == 0
    assert "--list-devices" in hymm.refuses(
        "listen", word_model, "--device", "usb9", env=microphone
    )


def test_says_when_there_is_no_microphone(hymm, word_model, tmp_path):
    environment = sound_system(tmp_path, "")
    for words in (["listen", word_model], ["record", tmp_path / "new", "yes"]):
        assert "no microphone" in hymm.refuses(*words, env=environment)
    assert not (tmp_path / "new").exists()


def test_record_prompts_and_overwrites_nothing(hymm, start, word_model, microphone, tmp_path):
    folder = tmp_path / "new"
    (folder / "left").mkdir(parents=True)
    (folder / "left" / "take_001.wav").write_text("mine")
    words = ["left", "../stop", "right"]
    options = ["--takes", 1, "--device", "VIRT", "--format", "json"]
    rows, prompts = start(
        "record", folder, *words, *options, env=microphone, text=True
    ).communicate()
    assert 'Say "../stop" (1 of 1)' in prompts
    assert (folder / "left" / "take_001.wav").read_text() == "mine"
    paths = [row["path"] for row in json.loads(rows)]
    assert len(list(folder.glob("*/*.wav"))) == 4
    assert [row["best"] for row in hymm.rows("predict", word_model, *paths)] == SAID


def test_split_leaves_out_breaths_and_overwrites_nothing(hymm, word_model, clips, tmp_path):
    breath = [sample // 20 for sample in clips[1]]
    path = write_wav(tmp_path / "anna.wav", recording([breath, *clips]))
    assert "faint" in hymm("split", path, "-o", tmp_path / "clips").stderr
    rows = hymm.rows("split", path, "-o", tmp_path / "clips")
    assert rows[0]["path"].endswith("anna_004.wav")
    assert [row["best"] for row in hymm.rows("predict", word_model, tmp_path / "clips")] == 2 * SAID


def test_split_refuses_a_recording_of_nothing(hymm, tmp_path):
    path = write_wav(tmp_path / "hiss.wav", recording([[]]))
    assert "hiss.wav" in hymm.refuses("split", path, "-o", tmp_path / "clips")
    assert not (tmp_path / "clips").exists()
