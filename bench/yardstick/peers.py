"""What a competent user would put together instead, each from files to answers."""

from __future__ import annotations

import importlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import librosa
import numpy as np
import soundfile
from PIL import Image
from scipy.ndimage import gaussian_filter, median_filter
from skimage.feature import hog
from skimage.filters import threshold_otsu

import peer_kaldi
from layout import Task, read_csv
from measure import Answer, Predictor, Trainer

Scorer = Callable[[list], np.ndarray]  # inputs -> one row of class scores each
Fit = Callable[[Task, list, np.ndarray], Scorer]


def read(task: Task, path: Path) -> object:
    if task.kind == "speech":
        samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
        return librosa.resample(samples.mean(axis=1), orig_sr=rate, target_sr=min(rate, 16000)), min(rate, 16000)
    if task.kind == "ink":
        return ink(np.asarray(Image.open(path).convert("L"), np.float32) / 255, "signature" in task.name)
    frames = np.loadtxt(path, delimiter=",", skiprows=1, ndmin=2)
    if task.name.startswith("pen-"):  # position and size say nothing; direction of travel does
        frames = (frames - frames.mean(axis=0)) / (frames.std(axis=0) + 1e-6)
        velocity = np.gradient(frames, axis=0)
        frames = np.hstack([frames, velocity / (velocity.std(axis=0) + 1e-6)])
    return frames


def ink(grey: np.ndarray, signature: bool) -> np.ndarray:
    """Bright ink on black. Signatures are centred and scaled by their moments; characters keep their shape."""
    if signature:
        strokes = (grey < threshold_otsu(grey)).astype(np.float32)
        y, x = np.nonzero(strokes)
        box = (x.mean() - 2.4 * x.std(), y.mean() - 2.8 * y.std(), x.mean() + 2.4 * x.std(), y.mean() + 2.8 * y.std())
        small = Image.fromarray(strokes).crop(tuple(map(round, box))).resize((96, 48), Image.Resampling.BOX)
        return np.sqrt(gaussian_filter(np.asarray(small), 0.7).clip(0))
    on_paper = grey[[0, -1]].mean() > 0.5
    if grey.shape == (28, 28) and not on_paper:
        return grey
    strokes = Image.fromarray(1 - grey if on_paper else grey)
    size = [max(1, round(20 * side / max(strokes.size))) for side in strokes.size]
    canvas = Image.new("F", (28, 28))
    canvas.paste(strokes.resize(size, Image.Resampling.BILINEAR), (14 - size[0] // 2, 14 - size[1] // 2))
    return np.asarray(canvas)


def log_mel(samples: np.ndarray, rate: int) -> np.ndarray:
    """Bands by frames, trimmed to the loudest stretch that stands out of the background."""
    samples = np.pad(librosa.effects.preemphasis(samples), (0, max(0, rate // 6 - len(samples))))
    power = librosa.feature.melspectrogram(
        y=samples, sr=rate, n_fft=rate * 32 // 1000, win_length=rate // 40, hop_length=rate // 100, n_mels=32, fmin=60, htk=True
    )
    voiced = (power / np.linspace(0.15, 1, len(power))[:, None] ** 2).sum(axis=0)  # undoes the pre-emphasis
    level = librosa.power_to_db(median_filter(voiced, 15, mode="constant"), ref=np.max, amin=1e-20)  # ignores clicks
    loud = np.flatnonzero(level > max(-30, min(np.percentile(level[level > -60], 35) + 6, -10)))
    words = np.split(loud, np.flatnonzero(np.diff(loud) > 25) + 1)
    word = max(words, key=lambda frames: np.sqrt(voiced[frames]).sum())
    return librosa.power_to_db(power[:, max(0, word[0] - 10) : word[-1] + 13], ref=np.max, top_db=60)


def frames_of(task: Task, item: Any) -> np.ndarray:
    if task.kind != "speech":
        return item
    cepstra = librosa.feature.mfcc(S=log_mel(*item), n_mfcc=13)
    deltas = [librosa.feature.delta(cepstra, width=5, order=k, mode="nearest") for k in (1, 2)]
    return np.vstack([cepstra, *deltas]).T.astype(np.float64)


def stretched(frames: np.ndarray, length: int) -> np.ndarray:
    """Channels by `length` steps."""
    at = np.linspace(0, len(frames) - 1, length)
    return np.array([np.interp(at, np.arange(len(frames)), channel) for channel in frames.T], np.float32)


def standardised(task: Task, items: list) -> tuple[list[np.ndarray], Callable[[list], list[np.ndarray]]]:
    train = [frames_of(task, item) for item in items]
    mean, deviation = np.vstack(train).mean(axis=0), np.vstack(train).std(axis=0) + 1e-6
    return [(f - mean) / deviation for f in train], lambda new: [(frames_of(task, i) - mean) / deviation for i in new]


def fit_hmmlearn(task: Task, items: list, y: np.ndarray) -> Scorer:
    """One ten-state left-to-right Gaussian HMM a class, started from an even split, with variance priors."""
    from hmmlearn.hmm import GaussianHMM

    train, prepare = standardised(task, items)
    states = min(10, *map(len, train))
    models = []
    for label in range(y.max() + 1):
        own = [f for f, c in zip(train, y, strict=True) if c == label]
        parts = [np.vstack(p) for p in zip(*(np.array_split(f, states) for f in own), strict=True)]
        model = GaussianHMM(states, "diag", covars_prior=5.0, covars_weight=11, n_iter=10, init_params="", params="mc")
        model.startprob_ = np.eye(states)[0]
        steps = 0.75 * np.eye(states) + 0.25 * np.eye(states, k=1)
        model.transmat_ = steps / steps.sum(axis=1, keepdims=True)
        model.means_ = np.array([p.mean(axis=0) for p in parts])
        model.covars_ = np.array([p.var(axis=0) + 0.1 for p in parts])
        model.means_prior, model.means_weight = model.means_.copy(), 0.01
        models.append(model.fit(np.vstack(own), [len(f) for f in own]))
    return lambda new: np.array([[m.score(f) / len(f) for m in models] for f in prepare(new)])


def fit_minirocket(task: Task, items: list, y: np.ndarray) -> Scorer:
    from aeon.transformations.collection import convolution_based
    from sklearn.linear_model import RidgeClassifierCV
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    train, prepare = standardised(task, items)
    length = int(np.clip(np.percentile([len(f) for f in train], 75), 32, 320))
    # aeon 0.9 has a class of its own for several channels; later releases merged the two.
    rocket = getattr(convolution_based, "MiniRocketMultivariate", convolution_based.MiniRocket)
    model = make_pipeline(rocket(random_state=0), StandardScaler(with_mean=False), RidgeClassifierCV(np.logspace(-3, 3, 10)))
    model.fit(np.array([stretched(f, length) for f in train]), y)
    return lambda new: model.decision_function(np.array([stretched(f, length) for f in prepare(new)]))


def fit_dtw(task: Task, items: list, y: np.ndarray) -> Scorer:
    """The nearest training example of each class under time warping."""
    from aeon.distances import dtw_pairwise_distance

    train, prepare = standardised(task, items)
    length = int(np.clip(np.median([len(f) for f in train]), 16, 200 if task.metric == "eer" else 100))
    templates = np.array([stretched(f, length) for f in train], np.float64)
    spread = np.ones(y.max() + 1)
    if task.metric == "eer":  # relative to how far each writer's own signatures lie apart
        own = (dtw_pairwise_distance(templates[y == label], window=0.25) for label in range(y.max() + 1))
        spread = np.array([np.sort(distances, axis=1)[:, 1].mean() for distances in own])

    def score(new: list) -> np.ndarray:
        queries = np.array([stretched(f, length) for f in prepare(new)], np.float64)
        distances = dtw_pairwise_distance(queries, templates, window=0.25)
        return -np.array([distances[:, y == label].min(axis=1) for label in range(y.max() + 1)]).T / spread

    return score


def fit_hog_svm(task: Task, items: list, y: np.ndarray) -> Scorer:
    from sklearn.multiclass import OneVsRestClassifier
    from sklearn.svm import SVC

    cell = (4, 4) if items[0].shape == (28, 28) else (8, 8)

    def describe(images: list) -> np.ndarray:
        return np.array([hog(image, 9, cell, (2, 2)) for image in images])

    model = OneVsRestClassifier(SVC(C=10)).fit(describe(items), y)
    return lambda new: model.decision_function(describe(new))


def fit_cnn(task: Task, items: list, y: np.ndarray) -> Scorer:
    import peer_cnn

    return peer_cnn.fit(task, items, y)


def warm_up() -> None:
    """Keeps imports and first-call costs out of the peers' times."""
    for module in ("peer_cnn", "hmmlearn.hmm", "aeon.distances", "aeon.transformations.collection.convolution_based"):
        importlib.import_module(module)
    log_mel(np.random.default_rng(0).standard_normal(8000, np.float32), 8000)


def trainer(fit: Fit) -> Trainer:
    def train(task: Task, manifest: Path) -> Predictor:
        rows = read_csv(manifest)
        labels, y = np.unique([row["label"] for row in rows], return_inverse=True)
        score = fit(task, [read(task, manifest.parent / row["path"]) for row in rows], y)

        def predict(test: Path) -> list[Answer]:
            questions = read_csv(test)
            scores = score([read(task, test.parent / row["path"]) for row in questions])
            if task.metric == "eer":
                claims = np.searchsorted(labels, [row["label"] for row in questions])
                return [Answer(labels[c], s[c]) for c, s in zip(claims, scores, strict=True)]
            return [Answer(labels[s.argmax()], s.max() - np.sort(s)[-2]) for s in scores]

        return predict

    return train


PEERS: dict[str, tuple[set[str], Trainer]] = {
    "kaldi": ({"speech"}, peer_kaldi.train),
    "hmmlearn": ({"speech", "series"}, trainer(fit_hmmlearn)),
    "minirocket": ({"speech", "series"}, trainer(fit_minirocket)),
    "dtw": ({"series"}, trainer(fit_dtw)),
    "hog-svm": ({"ink"}, trainer(fit_hog_svm)),
    "cnn": ({"speech", "ink", "series"}, trainer(fit_cnn)),
}
