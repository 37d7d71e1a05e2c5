"""Times the refusal of input that is just past each limit, under a cap of 500 MB on memory.

Needs NumPy, Pillow and ffmpeg, and 400 MB of temporary space.
"""

import argparse
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from generated import USUAL, class_folders
from PIL import Image

CAP = 500 << 20


def cases(work: Path, model: Path) -> Iterator[tuple[str, list[object]]]:
    """Each case's name, and the words of a command that must refuse it."""
    for name, options in {
        "a.wav": [], "a.flac": [], "a.ogg": [], "a.m4a": [], "a.mp3": ["-write_xing", "0"],
    }.items():  # fmt: skip
        tone = ["-f", "lavfi", "-i", "sine=duration=610:sample_rate=44100"]
        subprocess.run(["ffmpeg", "-v", "error", *tone, *options, work / name], check=True)
        yield f"610 s of {name[2:]}", ["predict", model, work / name]

    for name in ("a.png", "a.jpg", "a.tif"):
        Image.new("1", (11_000, 11_000)).save(work / name)
        yield f"121 megapixels of {name[2:]}", ["predict", model, work / name]

    table = work / "table.csv"
    for name, header, line, lines in (
        ("1,000,001 rows", "x,y,z", "0.25,1.5,-3", 1_000_001),
        ("1,025 channels", ",".join(f"c{c}" for c in range(1025)), "1.5," * 1024 + "1", 100),
        ("31 million values", ",".join(f"c{c}" for c in range(100)), "1.5," * 99 + "1", 310_000),
    ):
        table.write_text(f"{header}\n" + f"{line}\n" * lines)
        yield name, ["predict", model, table]

    for name, rows, classes in (
        ("2,001 classes", 2001, 2001),
        ("500,001 examples", 500_001, 2),
    ):
        table.write_text("path,label\n" + "".join(f"{i}.wav,{i % classes}\n" for i in range(rows)))
        yield name, ["train", table, "-o", work / "unused.hymm"]

    (large := work / "large.hymm").write_bytes(model.read_bytes())
    os.truncate(large, 1001 << 20)
    yield "A model of 1,001 MiB", ["inspect", large]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hymm", default="build/hymm")
    hymm = parser.parse_args().hymm
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        data, model = class_folders(work / "words", USUAL["speech"], 2, 2), work / "words.hymm"
        subprocess.run([hymm, "train", data, "-o", model], check=True, capture_output=True)
        for name, words in cases(work, model):
            start = time.perf_counter()
            run = subprocess.run(
                [hymm, *map(str, words)],
                capture_output=True,
                text=True,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP)),
            )
            refused = run.returncode == 1 and "limit" in run.stderr
            outcome = "refused" if refused else f"NOT REFUSED FOR THE LIMIT: {run.stderr[:200]}"
            print(f"{name:26}{time.perf_counter() - start:6.2f} s  {outcome}", flush=True)


if __name__ == "__main__":
    main()
