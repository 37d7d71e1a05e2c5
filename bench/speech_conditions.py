#!/usr/bin/env python3
"""What a change of recording conditions between training and use costs, in points of accuracy.

Trains on the first takes of each word and speaker in a folder of WORD/SPEAKER_TAKE files, and tests
on the other takes as they are, and after each change. Needs ffmpeg and sox.
"""

import argparse
import csv
import subprocess
import tempfile
from pathlib import Path

# The ending of the file to write, after options for ffmpeg if it is MP3 or Opus, and else for sox.
CHANGES = {
    "as recorded": ("", "wav"),
    "MP3 at 32 kbit/s": ("-b:a 32k", "mp3"),
    "MP3 at 8 kbit/s": ("-b:a 8k", "mp3"),
    "Opus": ("", "opus"),
    "resampled to 44.1 kHz": ("gain -3 rate 44100", "wav"),
    "resampled to 8 kHz": ("gain -3 rate 8000", "wav"),
    "30 dB quieter": ("gain -30", "flac"),
    "padded with zeros": ("pad 1.503 2", "wav"),
    "reverberated": ("gain -6 pad 0 0.5 reverb 50 50 50", "wav"),
}


def run(*words: object) -> str:
    return subprocess.run([*map(str, words)], check=True, capture_output=True, text=True).stdout


def changed(clips: list[Path], effect: str, ending: str, folder: Path) -> list[Path]:
    folder.mkdir()
    files = [folder / f"{number}.{ending}" for number in range(len(clips))]
    if ending in ("mp3", "opus"):
        for first in range(0, len(clips), 50):  # ffmpeg is slow to start
            inputs = [word for clip in clips[first : first + 50] for word in ("-i", clip)]
            batch = enumerate(files[first : first + 50])
            outputs = [word for i, file in batch for word in ("-map", i, *effect.split(), file)]
            run("ffmpeg", *inputs, *outputs)
    else:
        for clip, file in zip(clips, files, strict=True):
            run("sox", "-R", "-D", clip, file, *effect.split())
    return files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--hymm", default="build/hymm")
    parser.add_argument("--method", default="auto")
    parser.add_argument("--train-takes", type=int, default=20, help="takes numbered below it train")
    parser.add_argument("--most", type=int, default=2000, help="how many clips to test at most")
    options = parser.parse_args()

    takes = {
        clip: int(clip.stem.split("_")[1]) for clip in sorted(options.data.resolve().glob("*/*_*"))
    }
    clips = [clip for clip, take in takes.items() if take >= options.train_takes]
    clips = clips[:: -(-len(clips) // options.most)]
    with tempfile.TemporaryDirectory() as scratch:
        manifest, model = Path(scratch, "train.csv"), Path(scratch, "model.hymm")
        with manifest.open("w", newline="") as file:
            rows = [(c, c.parent.name) for c, take in takes.items() if take < options.train_takes]
            csv.writer(file).writerows([("path", "label"), *rows])
        run(options.hymm, "train", manifest, "-o", model, "--method", options.method)
        for name, (effect, ending) in CHANGES.items():
            files = changed(clips, effect, ending, Path(scratch, name.replace("/", " ")))
            answers = run(options.hymm, "predict", model, *files, "--format", "csv").splitlines()
            pairs = list(zip(clips, csv.DictReader(answers), strict=True))
            right = 100 * sum(row["best"] == clip.parent.name for clip, row in pairs) / len(pairs)
            refused = 100 * sum(not row["label"] for _, row in pairs) / len(pairs)
            print(f"{name:24}{right:6.1f} % right{refused:6.1f} % refused", flush=True)


if __name__ == "__main__":
    main()
