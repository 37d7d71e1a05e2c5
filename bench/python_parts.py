"""The Python package against hmmlearn, librosa and the command, on one thread.

    PYTHONPATH=build/python python bench/python_parts.py [hmm] [mfcc] [batch] [--data DATA]

It needs the `bench` dependency group. Each time is the least CPU time of a few runs, and each
ratio is the other's time over ours. hmmlearn has two implementations: "log" is its default, and
"scaling" is faster but can underflow.
"""

import argparse
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

import hymm

PROGRAM = Path(__file__).resolve().parents[1] / "build" / "hymm"
COLUMNS = 13
SYMBOLS = 64
ITERATIONS = 3
SHAPES = {"2,000 x 50": [50] * 2000, "1 x 100,000": [100_000]}


def cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def least_time(work: Callable[[], object], budget: float = 1.0) -> float:
    """Repeats `work` until the budget is spent, and at most 30 times."""
    times: list[float] = []
    while sum(times) < budget and len(times) < 30:
        start = cpu_seconds()
        work()
        times.append(cpu_seconds() - start)
    return min(times)


def make_hmm(module: Any, kind: str, states: int, chain: str, **options: Any) -> Any:
    """The same random model from either library. It trains for exactly ITERATIONS."""
    random = np.random.default_rng(states)
    shape: tuple[int, ...] = (states, COLUMNS)
    if kind == "GMMHMM":
        options["n_mix"], shape = 4, (states, 4, COLUMNS)
    model = getattr(module, kind)(states, init_params="", n_iter=ITERATIONS, tol=-np.inf, **options)
    transitions = random.dirichlet(np.ones(states), states) + np.eye(states)
    if chain == "banded":
        transitions = np.triu(np.tril(transitions, 2), -1)
    model.startprob_ = np.full(states, 1 / states)
    model.transmat_ = transitions / transitions.sum(axis=1, keepdims=True)
    if kind == "CategoricalHMM":
        model.emissionprob_ = random.dirichlet(np.ones(SYMBOLS), states)
        return model
    if kind == "GMMHMM":
        model.weights_ = np.full(shape[:2], 1 / 4)
    model.means_ = random.normal(size=shape)
    model.covars_ = random.uniform(0.5, 2, shape)
    return model


def time_method(make: Callable[[], Any], method: str, steps: Any, lengths: list[int]) -> float:
    ready, counts = make(), np.array(lengths)
    return least_time(
        lambda: getattr(make() if method == "fit" else ready, method)(steps, counts), 0.5
    )


def compare_hmms(kind: str, chain: str, state_counts: list[int]) -> None:
    import hmmlearn.hmm

    print(f"\n{kind}, {chain}, {ITERATIONS} iterations: ms (ratio to log, ratio to scaling)")
    print("| States | Sequences | fit | score | decode |\n|---|---|---|---|---|")
    for states in state_counts:
        ours = partial(make_hmm, hymm.hmm, kind, states, chain, threads=1)
        theirs = partial(make_hmm, hmmlearn.hmm, kind, states, chain)
        steps, _ = ours().sample(100_000, random_state=0)
        for shape, lengths in SHAPES.items():
            cells = []
            for method in ("fit", "score", "decode"):
                own = time_method(ours, method, steps, lengths)
                # The two implementations share one decoder.
                variants = ["log"] if method == "decode" else ["log", "scaling"]
                makers = (partial(theirs, implementation=variant) for variant in variants)
                ratios = (time_method(make, method, steps, lengths) / own for make in makers)
                cells.append(f"{1000 * own:.1f} ({', '.join(f'{r:.1f}x' for r in ratios)})")
            print(f"| {states} | {shape} | {' | '.join(cells)} |", flush=True)


def compare_mfccs() -> None:
    import librosa

    print("\n13 MFCCs of 32 bands at 16 kHz\n| Sound | ms | Ratio to librosa |\n|---|---|---|")
    same = {"n_mfcc": 13, "n_mels": 32, "n_fft": 512, "win_length": 400, "hop_length": 160}
    peer: Any = librosa.feature.mfcc
    for seconds in (1, 10, 300):
        sound = np.random.default_rng(0).normal(0, 0.1, seconds * 16000).astype(np.float32)
        theirs = partial(peer, y=sound, sr=16000, center=False, htk=True, **same)
        theirs()  # it compiles on first use
        own = least_time(partial(hymm.features.mfcc, sound, 16000))
        print(f"| {seconds} s | {1000 * own:.3f} | {least_time(theirs) / own:.1f}x |", flush=True)


def compare_batches(data: Path) -> None:
    """Both load the model and read the files. Importing the package is not counted."""
    paths, labels, groups = hymm.read_dataset(data)
    batch = [str(path) for path in paths] * (1 + 5000 // len(paths))
    with tempfile.TemporaryDirectory() as folder:
        model, manifest = Path(folder, "model.hymm"), Path(folder, "batch.csv")
        hymm.Classifier(threads=1).fit(paths, labels, groups).save(model)
        manifest.write_text("path\n" + "\n".join(os.path.relpath(path, folder) for path in batch))
        words = [PROGRAM, "predict", model, manifest, "--threads", "1", "--format", "csv"]
        run = partial(subprocess.run, list(map(str, words)), check=True, stdout=subprocess.DEVNULL)
        command = least_time(run, 3)
        python = least_time(lambda: hymm.load(model, threads=1).recognize(batch), 3)
    print(f"\n{len(batch)} files: the command takes {command:.3f} s and Python {python:.3f} s,")
    print(f"which is {100 * (python / command - 1):+.1f} %")


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the Python package against its peers.")
    parser.add_argument("parts", nargs="*", default=["hmm", "mfcc"], help="hmm, mfcc or batch")
    parser.add_argument("--kind", default="GaussianHMM", help="or GMMHMM or CategoricalHMM")
    parser.add_argument("--chain", default="full", choices=["full", "banded"])
    parser.add_argument("--states", type=int, nargs="+", default=[5, 20, 100])
    parser.add_argument("--data", type=Path, help="for batch: files that hymm train takes")
    arguments = parser.parse_args()
    if "batch" in arguments.parts and not arguments.data:
        parser.error("batch needs --data")
    with threadpool_limits(1):
        if "hmm" in arguments.parts:
            compare_hmms(arguments.kind, arguments.chain, arguments.states)
        if "mfcc" in arguments.parts:
            compare_mfccs()
        if "batch" in arguments.parts:
            compare_batches(arguments.data)


if __name__ == "__main__":
    main()
