"""Runs a recogniser over a task's folds and counts its errors and its time."""

from __future__ import annotations

import json
import statistics
import timeit
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from layout import Task, lay_out, read_csv, write_csv


class Answer(NamedTuple):
    label: str  # the best class, or the claimed one
    score: float
    accepted: bool = True


Predictor = Callable[[Path], list[Answer]]  # takes a test manifest
Trainer = Callable[[Task, Path], Predictor]  # takes a fold's train.csv


def error(right: np.ndarray, known: np.ndarray, score: np.ndarray) -> float:
    return float(1 - right.mean())


def open_set(right: np.ndarray, known: np.ndarray, score: np.ndarray) -> float:
    """Known inputs that are wrong or refused, at the threshold that accepts 5 % of unknown ones."""
    return float(1 - (right & (score > np.quantile(score[~known], 0.95)))[known].mean())


def equal_error_rate(right: np.ndarray, known: np.ndarray, score: np.ndarray) -> float:
    """One threshold for all writers."""
    rates = [((score[known] < t).mean(), (score[~known] >= t).mean()) for t in np.unique(score)]
    return float(np.mean(min(rates, key=lambda r: abs(r[0] - r[1]))))


METRICS = {"error": error, "open-set": open_set, "eer": equal_error_rate}
TIMED_ROWS = 3000


def milliseconds_per_file(predict: Predictor, manifest: Path) -> float:
    """The median of three runs, on a manifest repeated until start-up no longer decides."""
    rows = read_csv(manifest)
    rows *= -(-TIMED_ROWS // len(rows))
    write_csv(repeated := manifest.with_name("timed.csv"), list(rows[0]), (row.values() for row in rows))
    return 1e3 * statistics.median(timeit.repeat(lambda: predict(repeated), number=1, repeat=3)) / len(rows)


def measure(task: Task, train: Trainer, time_predictions: bool = False) -> dict:
    """Percentages per condition, folds pooled, and seconds per training."""
    rows: dict[str, list[tuple[bool, bool, float, bool]]] = defaultdict(list)
    folds, training = lay_out(task), 0.0
    for fold in folds:
        start = timeit.default_timer()
        predict = train(task, fold / "train.csv")
        training += timeit.default_timer() - start
        for manifest in sorted(fold.glob("test-*.csv")):
            condition = manifest.stem.removeprefix("test-")
            truth = json.loads((fold / f"truth-{condition}.json").read_text())
            for answer, (label, known) in zip(predict(manifest), truth, strict=True):
                rows[condition].append((answer.label == label, known, answer.score, answer.accepted))

    result: dict = defaultdict(dict, train_s=round(training / len(folds), 3))
    for condition, answers in rows.items():
        right, known, score, accepted = map(np.array, zip(*answers, strict=True))
        if not np.isfinite(score).all():
            raise ValueError(f"{task.name}/{condition}: a score is not finite")
        result["files"][condition] = int(known.sum())
        result["errors"][condition] = round(100 * METRICS[task.metric](right, known, score), 2)
        result["known_refused"][condition] = round(100 * float(1 - accepted[known].mean()), 1)
        if not known.all():
            result["unknown_accepted"][condition] = round(100 * float(accepted[~known].mean()), 1)
    if time_predictions:
        result["ms_per_file"] = round(milliseconds_per_file(predict, folds[-1] / "test-clean.csv"), 4)
    return dict(result)
