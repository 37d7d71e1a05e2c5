"""Times every method and kind of input through the command, C++, Python and the studio.

Needs `make dev`, GNU time, and the Python of .venv. Times are CPU times on one thread, but those of
the parts `threads` and `studio` are by the clock, and so need an idle machine.
"""

import argparse
import gzip
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import studio_load
from generated import METHODS, USUAL, Writer, class_folders, drawings, movements, words, write_wav
from PIL import Image

ROOT = Path(__file__).parents[1]
BUILD = ROOT / "build"
sys.path.insert(0, str(BUILD / "python"))


@dataclass(frozen=True)
class Cost:
    cpu: float
    clock: float
    megabytes: float


def cost_of(*arguments: object, threads: int = 1) -> Cost:
    # A child of this process would inherit its peak memory; one of GNU time does not.
    command = ["time", "-f", "%M", BUILD / "hymm", *arguments, "--threads", threads]
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    run = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    clock, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    if run.returncode != 0:
        sys.exit(run.stderr)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Cost(cpu, clock, int(run.stderr.split()[-1]) / 1024)


def row(*cells: object) -> None:
    texts = [f"{float(f'{cell:.3g}'):g}" if isinstance(cell, float) else cell for cell in cells]
    print("|", " | ".join(map(str, texts)), "|", flush=True)


def heading(*names: str) -> None:
    row(*names)
    print("|---" * len(names) + "|")


def files_in(data: Path) -> list[Path]:
    return sorted(data.glob("*/*"))


class Bench:
    """Each method that PARTS lists prints one table."""

    COSTS = ("Train, s", "Peak, MB", "Predict, ms", "Cold start, ms")

    def __init__(self, work: Path, data: Path) -> None:
        self.work = work
        self.data = data
        self.model = work / "model.hymm"

    def usual(self, kind: str, classes: int = 10, takes: int = 3) -> Path:
        return class_folders(self.work / f"{kind}-{classes}-{takes}", USUAL[kind], classes, takes)

    def train(self, data: Path, kind: str, method: str = "auto", threads: int = 1) -> Cost:
        options = ("--input", kind, "--method", method)
        return cost_of("train", data, "-o", self.model, *options, threads=threads)

    def costs(self, data: Path, kind: str, method: str = "auto") -> tuple[float, ...]:
        """The figures of COSTS. A prediction includes reading its file."""
        training = self.train(data, kind, method)
        files = files_in(data)
        cold = statistics.median(cost_of("predict", self.model, files[0]).cpu for _ in range(3))
        count, spent = 2, 0.0
        while spent < 5 * cold:  # until start-up no longer decides
            count *= 4
            batch = [files[i * len(files) // count] for i in range(count)]
            spent = cost_of("predict", self.model, files[0], *batch).cpu - cold
        each = spent / count
        return training.cpu, training.megabytes, 1000 * each, 1000 * cold

    def methods(self) -> None:
        """The command, on three takes of ten classes"""
        heading("Input", "Method", *self.COSTS)
        for kind in USUAL:
            for method in METHODS:
                row(kind, method, *self.costs(self.usual(kind), kind, method))

    def classes(self) -> None:
        """The default method, on three takes of few and of many classes"""
        heading("Input", "Classes", *self.COSTS)
        for kind in USUAL:
            for classes in (2, 500):
                row(kind, classes, *self.costs(self.usual(kind, classes), kind))

    def unusual(self) -> None:
        """The default method, on three takes of three classes that nothing was tuned on"""
        inputs: dict[str, tuple[str, Writer]] = {
            "44.1 kHz stereo": ("speech", words(44_100, channels=2)),
            "a word in 10 s": ("speech", words(seconds=10)),
            "8 s of sound in 10 s": ("speech", words(seconds=10, spoken=8)),
            "12-megapixel photos": ("character", drawings(4000, 3000, 40, suffix="jpg")),
            "64 channels": ("series", movements(100, 64)),
            "10,000 steps": ("series", movements(10_000, 3)),
        }
        heading("Input", *self.COSTS)
        for name, (kind, write) in inputs.items():
            row(name, *self.costs(class_folders(self.work / name, write, 3, 3), kind))

    def libraries(self) -> None:
        """C++ and Python, on three takes of ten classes in memory"""
        import hymm

        heading(
            "Input", "Method", "Load, ms", "Train, s: C++", "Python", "Predict, ms: C++", "Python"
        )
        for kind in USUAL:
            files = files_in(self.usual(kind))
            signals = [hymm.read_signal(file) for file in files]
            for method in METHODS:
                model = hymm.Classifier(method=method, input=kind, threads=1)
                start = time.process_time()
                model.fit(signals, [file.parent.name for file in files])
                fitted = time.process_time()
                model.predict(signals * 5)
                each = (time.process_time() - fitted) / (5 * len(signals))
                model.save(self.model)
                command = [BUILD / "library_bench", self.model, self.usual(kind)]
                load, train, recognize = map(float, subprocess.check_output(command).split())
                row(kind, method, 1000 * load, train, fitted - start, 1000 * recognize, 1000 * each)

    def studio(self) -> None:
        """The studio's endpoint, on three takes of ten classes: ms a request, from one client"""
        heading("Input", *METHODS)
        for kind in USUAL:
            row(kind, *(1000 * self.request_seconds(kind, method) for method in METHODS))

    def request_seconds(self, kind: str, method: str) -> float:
        data, options = self.usual(kind), ("--input", kind, "--method", method)
        bodies = [file.read_bytes() for file in files_in(data)] * 10
        with studio_load.running_studio(BUILD / "hymm", data, *options) as (port, _):
            studio_load.train(port, threading.Event())
            start = time.perf_counter()
            for body in bodies:
                studio_load.call(port, "POST", "predict", body)
            return (time.perf_counter() - start) / len(bodies)

    def batches(self) -> None:
        """Peak MB in predicting a manifest of files"""
        sizes = (1_000, 10_000, 100_000)
        heading("Input", *(f"{size:,}" for size in sizes))
        for kind in ("speech", "character", "series"):
            self.train(self.usual(kind), kind)
            files, manifest, peaks = (
                files_in(self.usual(kind).resolve()),
                self.work / "batch.csv",
                [],
            )
            for size in sizes:
                rows = (f"{files[i % len(files)]}\n" for i in range(size))
                manifest.write_text("path\n" + "".join(rows))
                peaks.append(cost_of("predict", self.model, manifest).megabytes)
            row(kind, *peaks)

    def threads(self) -> None:
        """All cores against one, on twenty takes of ten classes"""
        cores = len(os.sched_getaffinity(0))
        heading("Input", "Train on one, s", f"Gain on {cores}", "Predict on one, s", "Gain")
        for kind in USUAL:
            data = self.usual(kind, takes=20)
            one, every = (self.train(data, kind, threads=n).clock for n in (1, cores))
            batch = ("predict", self.model, *[data] * (10 if kind == "signature" else 100))
            alone, together = (cost_of(*batch, threads=n).clock for n in (1, cores))
            row(kind, one, one / every, alone, alone / together)

    def scale(self) -> None:
        """Training on ten times the data"""
        if not self.data.is_dir():
            print(f"Skipped: there is no {self.data}; see --data.")
            return
        heading("Data", "Train, s", "Ten times", "Ratio", "Peak, MB", "Ten times", "Ratio")
        for name, kind, lay_out, size in (
            ("6,000 MNIST digits", "character", self.digits, 6000),
            ("2,400 Arabic words", "speech", self.varied_words, 1),
        ):
            small, large = (self.train(lay_out(n), kind) for n in (size, 10 * size))
            times = (small.cpu, large.cpu, large.cpu / small.cpu)
            row(name, *times, small.megabytes, large.megabytes, large.megabytes / small.megabytes)

    def digits(self, count: int) -> Path:
        folder = self.work / f"digits-{count}"
        if not folder.exists():
            pixels, labels = (
                gzip.decompress((self.data / "mnist" / f"train-{name}-ubyte.gz").read_bytes())
                for name in ("images-idx3", "labels-idx1")
            )
            pictures = np.frombuffer(pixels, np.uint8, offset=16).reshape(-1, 28, 28)
            for i, label in enumerate(labels[8:][:count]):
                (folder / str(label)).mkdir(parents=True, exist_ok=True)
                Image.fromarray(pictures[i]).save(folder / str(label) / f"{i}.png")
        return folder

    def varied_words(self, copies: int) -> Path:
        """Each copy has its own pace and level."""
        import hymm

        folder = self.work / f"words-{copies}"
        random = np.random.default_rng(0)
        for file in [] if folder.exists() else files_in(self.data / "arabic-commands"):
            audio = hymm.read_signal(file)
            assert isinstance(audio, hymm.Audio)
            (folder / file.parent.name).mkdir(parents=True, exist_ok=True)
            steps = np.arange(len(audio.samples))
            for copy in range(copies):
                times = np.arange(0, len(steps), random.uniform(0.9, 1.1))
                samples = np.interp(times, steps, audio.samples) * random.uniform(0.5, 1)
                write_wav(folder / file.parent.name / f"{file.stem}_{copy}", samples, audio.rate)
        return folder

    def kernels(self) -> None:
        """Matrix products against the core's peak"""
        options = ["--benchmark_format=json", "--benchmark_min_time=0.2"]
        runs = json.loads(subprocess.check_output([BUILD / "multiply_bench", *options]))
        peak = runs["benchmarks"][0]["flops"]
        heading("Product", "GFLOP/s", "% of peak")
        for run in runs["benchmarks"]:
            name = run["name"].split("/")[-1].replace("_", " ")
            row(name, run["flops"] / 1e9, round(100 * run["flops"] / peak))


PARTS: dict[str, Callable[[Bench], None]] = {
    part.__name__: part
    for part in (
        *(Bench.methods, Bench.classes, Bench.unusual, Bench.libraries),
        *(Bench.studio, Bench.batches, Bench.threads, Bench.scale, Bench.kernels),
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
    data = os.environ.get("HYMM_DATA", ROOT.parent / "shared" / "data")
    parser.add_argument("--data", type=Path, default=data, help="the public data sets, for scale")
    parser.add_argument("--work", type=Path, help="a folder that keeps the inputs for later runs")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    with tempfile.TemporaryDirectory() as temporary:
        bench = Bench(options.work or Path(temporary), options.data)
        for name in options.parts or PARTS:
            print(f"\n## {PARTS[name].__doc__}\n", flush=True)
            PARTS[name](bench)


if __name__ == "__main__":
    main()
