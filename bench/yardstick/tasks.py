"""The tasks: which examples train, which test, and how errors are counted."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas

from layout import Fold, Sample, Task
from samples import first_per_label, idx_pictures, picture, recording, series, ts_series

DATA = Path(os.environ.get("HYMM_DATA", "data"))
if not DATA.is_dir():
    raise SystemExit(f"there is no folder {DATA}; set HYMM_DATA to the data that README.md describes")
WHITE = {f"white{snr}": (None, snr) for snr in (30, 20, 10)}
REAL = {f"{name}10": (DATA / f"noise/{name}.flac", 10) for name in ("babble", "factory")}
ARABIC_TRAINING_SPEAKERS = {f"s{n:02}" for n in (1, 5, 6, 9, 11, 13, 15, 16, 17, 18, 19, 20, 22, 23, 24, 27, 29, 30)}


class Clip(NamedTuple):
    path: Path
    word: str
    speaker: str
    take: int


def clips(name: str) -> list[Clip]:
    paths = sorted((DATA / name).glob("*/*.flac"))
    return [Clip(p, p.parent.name, p.stem.split("_")[0], int(p.stem.split("_")[1])) for p in paths]


def spoken(chosen: list[Clip], noise: tuple[Path | None, int] | None = None) -> list[Sample]:
    return [recording(c.path, c.word, c.speaker, noise) for c in chosen]


def speech_fold(train: list[Clip], test: list[Clip], noises: dict | None = None) -> Fold:
    conditions = {"clean": None} | (noises or {})
    return Fold(spoken(train), {name: spoken(test, noise) for name, noise in conditions.items()})


def english_own_voice() -> Iterator[Fold]:
    """One model per speaker from three takes of each digit."""
    every = clips("english-digits")
    for speaker in sorted({c.speaker for c in every}):
        own = [c for c in every if c.speaker == speaker]
        yield speech_fold([c for c in own if c.take < 3], [c for c in own if c.take >= 3])


def english_new_speaker() -> Iterator[Fold]:
    """Five speakers train (20 takes a digit); the sixth tests."""
    every = clips("english-digits")
    for speaker in sorted({c.speaker for c in every}):
        train = [c for c in every if c.speaker != speaker and c.take < 20]
        yield speech_fold(train, [c for c in every if c.speaker == speaker])


def persian_new_speaker() -> Iterator[Fold]:
    """Six speakers train, without added noise; the other three test."""
    every = clips("persian-digits")
    for k in range(3):
        held = {f"s{n}" for n in range(1 + k, 10, 3)}
        train, test = [c for c in every if c.speaker not in held], [c for c in every if c.speaker in held]
        yield speech_fold(train, test, {"white10": WHITE["white10"]} | REAL)


def persian_paper() -> Iterator[Fold]:
    """Digits 1-9, about 70 % to train, as in Hejazi et al.; the same nine speakers on both sides."""
    every = [c for c in clips("persian-digits") if c.word != "0"]
    for held in ({0, 3, 6}, {1, 4, 7}, {2, 5, 8}):
        yield speech_fold([c for c in every if c.take not in held], [c for c in every if c.take in held], WHITE)


def arabic_40_words() -> Iterator[Fold]:
    """The data set's own 18 training speakers against the other 12."""
    every = clips("arabic-commands")
    train = [c for c in every if c.speaker in ARABIC_TRAINING_SPEAKERS]
    yield speech_fold(train, [c for c in every if c.speaker not in ARABIC_TRAINING_SPEAKERS], REAL)


def arabic_open_set() -> Iterator[Fold]:
    """Twenty words from ten speakers, one take each; the other twenty words must be refused."""
    every = clips("arabic-commands")
    speakers = sorted(ARABIC_TRAINING_SPEAKERS)[:10]
    for k in range(2):
        words = sorted({c.word for c in every})[k::2]
        train = [c for c in every if c.word in words and c.speaker in speakers and c.take == 1]
        test = spoken([c for c in every if c.speaker not in ARABIC_TRAINING_SPEAKERS])
        yield Fold(spoken(train), {"clean": [s._replace(known=s.label in words) for s in test]})


def mnist(per_digit: int) -> Iterator[Fold]:
    train = first_per_label(idx_pictures(DATA / "mnist/train"), per_digit)
    yield Fold(train, {"clean": idx_pictures(DATA / "mnist/t10k")})


def signatures(kind: str, takes: range) -> list[Sample]:
    paths = sorted((DATA / "signatures" / kind).glob("*/*.png"))
    return [picture(p, p.parent.name, kind == "genuine") for p in paths if int(p.stem) in takes]


def signatures_identify(count: int) -> Iterator[Fold]:
    yield Fold(signatures("genuine", range(1, count + 1)), {"clean": signatures("genuine", range(15, 25))})


def signatures_verify() -> Iterator[Fold]:
    """Twelve genuine signatures a writer train; no forgery does."""
    test = signatures("genuine", range(13, 25)) + signatures("forged", range(1, 25))
    yield Fold(signatures("genuine", range(1, 13)), {"clean": test})


def archive(name: str) -> Iterator[Fold]:
    train, test = (ts_series(DATA / f"series/{name}_{part}.ts.gz") for part in ("TRAIN", "TEST"))
    yield Fold(train, {"clean": test})


def pen_characters() -> Iterator[Fold]:
    """New writers. Upper and lower case share a class, as do o and 0: 35 classes."""
    rows = pandas.read_csv(DATA / "series/pen-characters.csv.gz", dtype={"label": str})
    every = [
        series(t[["x", "y"]].to_numpy(float), t.label.iloc[0].lower().replace("0", "o"), t.writer.iloc[0])
        for _, t in rows.groupby("id")
    ]
    for k in range(3):
        held = {f"w{n:02}" for n in range(1 + k, 12, 3)}
        yield Fold([s for s in every if s.group not in held], {"clean": [s for s in every if s.group in held]})


def pen_signatures_verify() -> Iterator[Fold]:
    """Five genuine signatures a writer train; ten later ones and twenty skilled forgeries test."""
    rows = pandas.read_csv(DATA / "series/pen-signatures.csv.gz")
    every = [
        (take, series(t[["x", "y", "pressure"]].to_numpy(np.float64), writer, known=bool(take <= 20)))
        for (writer, take), t in rows.groupby(["writer", "take"])
    ]
    yield Fold([s for take, s in every if take <= 5], {"clean": [s for take, s in every if take > 10]})


TASKS = [
    Task("english-own-voice", "speech", "error", english_own_voice),
    Task("english-new-speaker", "speech", "error", english_new_speaker),
    Task("persian-new-speaker", "speech", "error", persian_new_speaker),
    Task("persian-paper", "speech", "error", persian_paper),
    Task("arabic-40-words", "speech", "error", arabic_40_words),
    Task("arabic-open-set", "speech", "open-set", arabic_open_set),
    Task("mnist-100", "ink", "error", partial(mnist, 10)),
    Task("mnist-4320", "ink", "error", partial(mnist, 432)),
    Task("signatures-3", "ink", "error", partial(signatures_identify, 3)),
    Task("signatures-14", "ink", "error", partial(signatures_identify, 14)),
    Task("signatures-verify", "ink", "eer", signatures_verify),
    Task("japanese-vowels", "series", "error", partial(archive, "JapaneseVowels")),
    Task("wrist-handwriting", "series", "error", partial(archive, "Handwriting")),
    Task("uwave-gestures", "series", "error", partial(archive, "UWaveGestureLibrary")),
    Task("racket-sports", "series", "error", partial(archive, "RacketSports")),
    Task("pebble-gestures", "series", "error", partial(archive, "GesturePebbleZ1")),
    Task("pen-characters", "series", "error", pen_characters),
    Task("pen-signatures-verify", "series", "eer", pen_signatures_verify),
]
