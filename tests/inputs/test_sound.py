"""Sound as recorders, phones and browsers write it."""

import shutil
import struct

import pytest

from tests.inputs.tools import tool

SILENT = ("-r", 22050, "-n", "-b", 16)


def sox(*words):
    tool("sox", "-R", "-V1", *words)


@pytest.fixture(scope="module")
def model(doors, words):
    return doors.train(words, "words")


@pytest.fixture(scope="module")
def formats(words, tmp_path_factory):
    folder, clip = tmp_path_factory.mktemp("formats"), words / "stop" / "m1_0.wav"
    for name, options in {
        "8.WAV": "-b 8", "24.wav": "-b 24", "32.wav": "-b 32", "float.wav": "-e float",
        "mu.wav": "-e mu-law", "a.flac": "", "a.ogg": "", "a.aiff": "", "96k.wav": "-r 96k",
    }.items():  # fmt: skip
        sox("-G", clip, *options.split(), folder / name)
    sox(clip, folder / "one-silent.wav", "remix", 0, 1)
    sox(clip, folder / "one-inverted.wav", "remix", 1, "1v-1")
    tool("ffmpeg", "-i", clip, *(folder / f"a.{kind}" for kind in ("opus", "mp3", "m4a", "webm")))
    (folder / "browser.wav").write_bytes(tool("ffmpeg", "-i", clip, "-f", "webm", "-"))
    shutil.copy(folder / "a.m4a", folder / "-i concat:$(a); b.m4a")
    wav = clip.read_bytes()
    for size in (0, 0x7FFFF000, 0xFFFFFFFF):
        (folder / f"piped-{size}.wav").write_bytes(wav[:40] + struct.pack("<I", size) + wav[44:])
    return folder


def test_every_format_gives_the_same_word(doors, model, formats):
    doors.expect(model, formats, "stop")


def test_changed_recordings_give_the_same_word(doors, model, say, tmp_path):
    clip = say("left", tmp_path / "clip.wav", "m2")
    (changed := tmp_path / "changed").mkdir()
    for name, effects in {
        "quiet": "gain -30", "clipped": "gain 14", "offset": "gain -6 dcshift 0.2",
        "padded": "pad 3 2", "telephone": "rate 8000", "studio": "rate 96000",
    }.items():  # fmt: skip
        sox(clip, changed / f"{name}.wav", *effects.split())
    sox(*SILENT, click := tmp_path / "click.wav", "synth", 0.005, "square", 900, "pad", 0.1, 0.3)
    sox(click, clip, changed / "click.wav")
    sox(*SILENT, room := tmp_path / "room.wav", "synth", 6, "pinknoise", "gain", -45)
    sox("-m", changed / "padded.wav", room, changed / "room.wav")
    doors.expect(model, changed, "left")


def test_silence_noise_and_an_instant_are_unknown(doors, model, words, tmp_path):
    sox(*SILENT, tmp_path / "zeros.wav", "trim", 0, 1)
    sox(*SILENT, tmp_path / "room.wav", "synth", 6, "pinknoise", "gain", -45)
    sox(*SILENT, tmp_path / "engine.wav", "synth", 2, "brownnoise", "tremolo", 3, 60)
    sox(words / "left" / "m2_0.wav", tmp_path / "instant.wav", "trim", 0.1, 0.01)
    doors.expect(model, tmp_path, None)


def test_babble_is_unknown(doors, model, say, tmp_path):
    talk = ("many people are all talking in a room", "while we were only running an engine")
    voices = [
        say(f"{talk[n % 2]} " * 2, tmp_path / f"{n}.wav", f"{'mf'[n % 2]}{1 + n % 4}", 130 + 7 * n)
        for n in range(12)
    ]
    (babble := tmp_path / "babble").mkdir()
    for start in (0.5, 1.2, 1.9):
        sox("-m", *voices, babble / f"{start}.wav", "trim", start, 0.8)
    doors.expect(model, babble, None)


def test_rates_may_be_mixed_in_training(doors, words, formats, tmp_path):
    for number, clip in enumerate(sorted(words.glob("*/*"))):
        (tmp_path / clip.parent.name).mkdir(exist_ok=True)
        rate = (8000, 16000, 44100, 96000)[number % 4]
        sox("-G", clip, "-r", rate, tmp_path / clip.parent.name / clip.name)
    doors.expect(doors.train(tmp_path, "mixed"), formats, "stop")
