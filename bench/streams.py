#!/usr/bin/env python3
"""Measures `hymm listen` on streams that are built from the yardstick's test clips.

Needs NumPy, soundfile and soxr, and the tasks as the yardstick lays them out.
"""

from __future__ import annotations

import argparse
import csv
import json
import os
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import soundfile
import soxr
from scenes import (
    SPEECH_LEVEL,
    Clip,
    Row,
    Scene,
    Sound,
    at_speech_level,
    scene,
    spaced,
    trimmed,
    word_span,
)

NOISES = ("babble", "boiler", "factory", "washer")


def edit_distance(said: Sequence[str], heard: Sequence[str]) -> int:
    costs = list(range(len(heard) + 1))
    for i, word in enumerate(said, 1):
        previous, costs = costs, [i]
        for j, other in enumerate(heard):
            costs.append(min(previous[j] + (word != other), previous[j + 1] + 1, costs[j] + 1))
    return costs[-1]


def pcm(sound: Sound) -> bytes:
    return bytes((32767 * sound.clip(-1, 1)).round().astype("<i2").data)


def percent(count: float, total: int) -> str:
    return f"{100 * count / total:5.1f} %"


class Bench:
    def __init__(self, arguments: argparse.Namespace, scratch: Path) -> None:
        self.hymm: Path = arguments.hymm.resolve()
        self.data: Path = arguments.data
        self.tasks: Path = arguments.tasks
        self.models: Path = arguments.models or scratch
        self.models.mkdir(parents=True, exist_ok=True)
        self.method: str = arguments.method
        self.most_clips: int = arguments.clips
        self.hours: float = arguments.hours
        self.scratch = scratch

    def run(self, *words: object) -> list[dict[str, str]]:
        command = [str(word) for word in (self.hymm, *words, "--threads", 1, "--format", "csv")]
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
        return list(csv.DictReader(output.splitlines()))

    def model(self, fold: str) -> Path:
        path = self.models / f"{fold.replace('/', '-')}-{self.method}.hymm"
        if not path.exists():
            training = ["train", self.tasks / fold / "train.csv", "--method", self.method]
            command = [str(word) for word in (self.hymm, *training, "-o", path, "--threads", 1)]
            subprocess.run(command, check=True, capture_output=True)
        return path

    def test_files(self, fold: str) -> tuple[list[Path], list[tuple[str, bool]]]:
        """And for each, its label and whether that is in the vocabulary."""
        folder = self.tasks / fold
        names = (folder / "test-clean.csv").read_text().split()[1:][: self.most_clips]
        truth = json.loads((folder / "truth-clean.json").read_text())
        return [folder / name for name in names], truth[: len(names)]

    def test_clips(self, fold: str) -> tuple[list[Clip], int]:
        paths, truth = self.test_files(fold)
        clips = [Clip(read(path), *facts) for path, facts in zip(paths, truth, strict=True)]
        return clips, soundfile.info(paths[0]).samplerate

    def noise(self, name: str, rate: int) -> Sound:
        sound, own_rate = soundfile.read(self.data / "noise" / f"{name}.flac")
        return np.asarray(soxr.resample(sound, own_rate, rate) / sound.std())

    def noisy_scene(self, fold: str, noise_name: str, share: slice = slice(None)) -> Scene:
        """With pauses of 0.3 to 2 s, and noise 20 dB under the speech."""
        clips, rate = self.test_clips(fold)
        clean = spaced([at_speech_level(clip, rate) for clip in clips[share]], rate)
        noise = np.resize(self.noise(noise_name, rate), len(clean.sound))
        return Scene(clean.sound + SPEECH_LEVEL / 10 * noise, rate, clean.clips, clean.spans)

    def listen(self, fold: str, sound: Sound, rate: int, *options: str) -> list[Row]:
        path = self.scratch / "stream.wav"
        soundfile.write(path, sound.clip(-1, 1), rate)
        rows = self.run("listen", self.model(fold), path, *options)
        return [Row(float(row["start"]), float(row["end"]), row["label"]) for row in rows]

    def predict(self, fold: str, recording: Scene) -> list[str]:
        """The label of each clip, cut from the recording with its noise; empty if refused."""
        with tempfile.TemporaryDirectory(dir=self.scratch) as folder:
            for number, span in enumerate(recording.spans):
                start, end = (round(time * recording.rate) for time in span)
                sound = recording.sound[start:end].clip(-1, 1)
                soundfile.write(f"{folder}/{number:05}.wav", sound, recording.rate)
            return [row["label"] for row in self.run("predict", self.model(fold), folder)]

    def start_on_a_pipe(self, fold: str, rate: int) -> subprocess.Popen[bytes]:
        words = (self.hymm, "listen", self.model(fold), "-", "--rate", rate, "--format", "csv")
        pipe = subprocess.PIPE
        return subprocess.Popen([str(word) for word in words], stdin=pipe, stdout=pipe, bufsize=0)


def read(path: Path) -> Sound:
    return np.asarray(soundfile.read(path, always_2d=True)[0].mean(axis=1))


PAUSED_FOLDS = (
    "english-own-voice/fold0",
    "english-new-speaker/fold0",
    "persian-new-speaker/fold0",
    "arabic-40-words/fold0",
)
FORTY_WORDS = PAUSED_FOLDS[-1]
OPEN_SET_FOLDS = ("arabic-open-set/fold0", "arabic-open-set/fold1")


def pauses(bench: Bench) -> None:
    """Word errors with pauses, a quarter of the clips in each noise at 20 dB."""
    for fold in PAUSED_FOLDS:
        words = wrong = missed = inserted = predict_errors = 0
        for part, noise in enumerate(NOISES):
            recording = bench.noisy_scene(fold, noise, slice(part, None, len(NOISES)))
            rows = bench.listen(fold, recording.sound, recording.rate)
            found, strays = recording.labels_by_clip(rows)
            inserted += strays
            answers = bench.predict(fold, recording)
            for clip, labels, answer in zip(recording.clips, found, answers, strict=True):
                words += 1
                missed += not labels
                wrong += bool(labels) and clip.label not in labels
                inserted += len(labels[1:])
                predict_errors += answer != clip.label
        print(
            f"  {fold:27} listen {percent(wrong + missed + inserted, words)}"
            f"  predict {percent(predict_errors, words)}"
            f"  ({words} words: {wrong} wrong, {missed} missed, {inserted} inserted)"
        )


def digit_strings(bench: Bench, speakers: Sequence[str], first_take: int) -> Scene:
    """Strings of 3 to 7 digits by one speaker, with no gap, and a second between strings."""
    random = np.random.default_rng(0)
    clips: list[Clip] = []
    gaps: list[float] = []
    while len(clips) < bench.most_clips:
        speaker, size = random.choice(speakers), int(random.integers(3, 8))
        for digit in random.integers(10, size=size):
            name = f"english-digits/{digit}/{speaker}_{random.integers(first_take, 50)}.flac"
            clips.append(Clip(read(bench.data / name), str(digit)))
        gaps += [1] + [0] * (size - 1)
    return scene(clips, 8000, gaps)


def training_speakers(bench: Bench, fold: str) -> list[str]:
    with (bench.tasks / fold / "train.csv").open() as manifest:
        return sorted({row["group"] for row in csv.DictReader(manifest)})


def strings(bench: Bench) -> None:
    """Word errors in digit strings, from takes that training never saw."""
    folds = {"english-new-speaker/fold0": 20} | {f"english-own-voice/fold{k}": 3 for k in range(6)}
    for fold, takes in folds.items():
        recording = digit_strings(bench, training_speakers(bench, fold), takes)
        said = [clip.label for clip in recording.clips]
        heard = [row.label for row in bench.listen(fold, recording.sound, recording.rate)]
        alone = sum(a != b for a, b in zip(said, bench.predict(fold, recording), strict=True))
        print(
            f"  {fold:27} listen {percent(edit_distance(said, heard), len(said))}"
            f"  predict, on the digits apart {percent(alone, len(said))}"
            f"  ({len(said)} said, {len(heard)} reported)"
        )


def noise_alone(bench: Bench) -> None:
    """Rows in noise alone: each recording, and all four switched on and off at many levels."""
    for fold in (*PAUSED_FOLDS, *OPEN_SET_FOLDS):
        noises = [SPEECH_LEVEL * bench.noise(name, 16000) for name in NOISES]
        steady = sum(len(bench.listen(fold, noise, 16000)) for noise in noises)
        gains = (1, 0, 0.3, 3, 0.1)
        steps = [
            gain * part
            for noise in noises
            for gain, part in zip(gains, np.split(noise, len(gains)), strict=True)
        ]
        changing = len(bench.listen(fold, np.concatenate(steps), 16000))
        print(f"  {fold:27} steady {steady}  changing {changing}")


def open_set(bench: Bench) -> None:
    """Words outside the vocabulary that are reported, and words in it that are not."""
    for fold in OPEN_SET_FOLDS:
        clips, rate = bench.test_clips(fold)
        recording = spaced(clips, rate)
        found, _ = recording.labels_by_clip(bench.listen(fold, recording.sound, rate))
        answers = [[label] if label else [] for label in bench.predict(fold, recording)]
        for name, labels in (("listen", found), ("predict", answers)):
            pairs = list(zip(clips, labels, strict=True))
            others = [bool(heard) for clip, heard in pairs if not clip.known]
            misses = [clip.label not in heard for clip, heard in pairs if clip.known]
            print(
                f"  {fold:27} {name:8} other words {percent(sum(others), len(others))}"
                f"  misses {percent(sum(misses), len(misses))}"
            )


def chatter(bench: Bench) -> None:
    """Rows for each word of running speech: words outside the vocabulary, six at a time."""
    for fold in OPEN_SET_FOLDS:
        clips, rate = bench.test_clips(fold)
        others = [at_speech_level(trimmed(clip, rate), rate) for clip in clips if not clip.known]
        talk = scene(others, rate, [number % 6 == 0 for number in range(len(others))])
        print(f"  {fold:27} {percent(len(bench.listen(fold, talk.sound, rate)), len(others))}")


def wake(bench: Bench) -> None:
    """The same behind --wake, with each class in turn: other words alone, then wake and command."""
    for fold in OPEN_SET_FOLDS:
        clips, rate = bench.test_clips(fold)
        others = spaced([clip for clip in clips if not clip.known], rate)
        known = [clip for clip in clips if clip.known]
        wake_words = sorted({clip.label for clip in known})
        false_rows: list[int] = []
        misses: list[bool] = []
        for word in wake_words:
            false_rows.append(len(bench.listen(fold, others.sound, rate, "--wake", word)))
            calls = [clip for clip in known if clip.label == word]
            commands = [clip for clip in known if clip.label != word][len(misses) :]
            pairs = [clip for pair in zip(calls, commands, strict=False) for clip in pair]
            if not pairs:
                continue
            orders = scene(pairs, rate, [5, 0.3] * (len(pairs) // 2))
            found, _ = orders.labels_by_clip(bench.listen(fold, orders.sound, rate, "--wake", word))
            misses += [c.label not in heard for c, heard in zip(pairs, found, strict=True)][1::2]
        print(
            f"  {fold:27} other words {percent(float(np.mean(false_rows)), len(others.clips))}"
            f" (worst wake word {percent(max(false_rows), len(others.clips))})"
            f"  commands missed {percent(sum(misses), len(misses))}"
        )


def wait_until_idle(process: subprocess.Popen[bytes]) -> None:
    status = Path(f"/proc/{process.pid}/stat")
    while status.read_text().rpartition(")")[2].split()[0] not in "SZ":
        os.sched_yield()


def delays(bench: Bench, fold: str, recording: Scene, rate: int) -> list[float]:
    """Feeds a pipe 20 ms at a time, and notes how much had gone in when each row came out."""
    sound = pcm(soxr.resample(recording.sound, recording.rate, rate))
    step = 2 * rate // 50
    result = []
    with bench.start_on_a_pipe(fold, rate) as process:
        assert process.stdin and process.stdout
        os.set_blocking(process.stdout.fileno(), False)
        for sent in range(step, len(sound), step):
            process.stdin.write(sound[sent - step : sent])
            wait_until_idle(process)
            for start, end, label, _ in csv.reader(
                (process.stdout.read() or b"").decode().splitlines()
            ):
                if start == "start":
                    continue
                clip = recording.clip_of(Row(float(start), float(end), label))
                if clip is not None and recording.clips[clip].label == label:
                    ended = (
                        recording.spans[clip][0]
                        + word_span(recording.clips[clip], recording.rate)[1]
                    )
                    result.append(sent / 2 / rate - ended)
    return result


def latency(bench: Bench) -> None:
    """Milliseconds of audio from a word's end to its row, for rows that are right."""
    digits = "english-new-speaker/fold0"
    in_a_row = digit_strings(bench, training_speakers(bench, digits), 20)
    cases = [
        (
            "40 words in babble",
            FORTY_WORDS,
            bench.noisy_scene(FORTY_WORDS, "babble", slice(150)),
            16000,
        ),
        (
            "the same at 48 kHz",
            FORTY_WORDS,
            bench.noisy_scene(FORTY_WORDS, "babble", slice(150)),
            48000,
        ),
        ("digits in a row", digits, in_a_row, 8000),
    ]
    for name, fold, recording, rate in cases:
        times = 1000 * np.array(delays(bench, fold, recording, rate))
        median, high, worst = np.quantile(times, [0.5, 0.95, 1])
        print(
            f"  {name:27} median {median:.0f}  95 % {high:.0f}  most {worst:.0f}"
            f"  within 400: {percent(np.sum(times <= 400.5), len(times))} of {len(times)}"
        )


def peak_megabytes(process: subprocess.Popen[bytes]) -> float:
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def endurance(bench: Bench) -> None:
    """Speed and memory with 40 words, one every two seconds in babble, through a pipe."""
    recording = bench.noisy_scene(FORTY_WORDS, "babble", slice(150))
    sound, seconds = pcm(recording.sound), len(recording.sound) / recording.rate
    rounds = max(2, round(3600 * bench.hours / seconds))
    peaks = []
    with bench.start_on_a_pipe(FORTY_WORDS, recording.rate) as process:
        assert process.stdin and process.stdout
        os.set_blocking(process.stdout.fileno(), False)
        for _ in range(rounds):
            process.stdin.write(sound)
            process.stdout.read()
            peaks.append(peak_megabytes(process))
        process.stdin.close()
        usage = os.wait4(process.pid, 0)[2]
    print(
        f"  {rounds * seconds / (usage.ru_utime + usage.ru_stime):.0f} times real time;"
        f" {peaks[0]:.1f} MB after {seconds / 60:.0f} minutes,"
        f" {peaks[-1]:.1f} MB after {rounds * seconds / 3600:.1f} hours"
    )


def gestures(bench: Bench) -> None:
    """Errors in sensor tables: test examples between rests, which drift from one to the next."""
    random = np.random.default_rng(0)
    for fold in ("pebble-gestures/fold0", "uwave-gestures/fold0", "racket-sports/fold0"):
        paths, truth = bench.test_files(fold)
        examples = [np.loadtxt(path, delimiter=",", skiprows=1, ndmin=2) for path in paths]
        tremor = 0.02 * np.mean([example.std(axis=0) for example in examples], axis=0)
        parts = []
        for before, example in zip([examples[0], *examples], examples, strict=False):
            rest = np.linspace(before[-1], example[0], round(random.uniform(2, 4) * len(example)))
            parts += [rest + tremor * random.standard_normal(rest.shape), example]
        table = bench.scratch / "stream.csv"
        np.savetxt(table, np.concatenate(parts), fmt="%.6g", delimiter=",")
        said = [label for label, _ in truth]
        heard = [row["label"] for row in bench.run("listen", bench.model(fold), table)]
        answers = [row["label"] for row in bench.run("predict", bench.model(fold), *paths)]
        alone = sum(a != b for a, b in zip(said, answers, strict=True))
        print(
            f"  {fold:27} listen {percent(edit_distance(said, heard), len(said))}"
            f"  predict {percent(alone, len(said))}  ({len(said)} made, {len(heard)} reported)"
        )


PARTS: dict[str, Callable[[Bench], None]] = {
    "pauses": pauses,
    "strings": strings,
    "noise": noise_alone,
    "open-set": open_set,
    "chatter": chatter,
    "wake": wake,
    "latency": latency,
    "endurance": endurance,
    "gestures": gestures,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; without any, all")
    parser.add_argument("--hymm", type=Path, default=Path("build/hymm"))
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--tasks", type=Path, default=Path(tempfile.gettempdir()) / "yardstick")
    parser.add_argument("--models", type=Path, help="a folder that keeps the models between runs")
    parser.add_argument("--method", default="auto")
    parser.add_argument("--clips", type=int, default=1000, help="the most for one measurement")
    parser.add_argument("--hours", type=float, default=10, help="of audio, for endurance")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments, Path(scratch))
        for name in arguments.parts or PARTS:
            print(PARTS[name].__doc__, flush=True)
            PARTS[name](bench)


if __name__ == "__main__":
    main()
