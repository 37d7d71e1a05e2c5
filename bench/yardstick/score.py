#!/usr/bin/env python3
"""Scores the hymm command on the tasks, beside the best recorded peer and any peer run live."""

from __future__ import annotations

import argparse
import csv
import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean

sys.dont_write_bytecode = True
for library in ("OMP", "OPENBLAS", "MKL", "NUMBA"):  # one thread on both sides
    os.environ[f"{library}_NUM_THREADS"] = "1"

from layout import Task, read_csv
from measure import Answer, Predictor, Trainer, measure


def hymm(program: str, train_options: list[str]) -> Trainer:
    def run(*words: object) -> list[str]:
        done = subprocess.run([program, *map(str, words), "--threads", "1"], capture_output=True, text=True, check=False)
        if done.returncode:
            sys.exit(f"hymm {words[0]} exited with {done.returncode}: {done.stderr.strip()[-400:]}")
        return done.stdout.splitlines()

    def train(task: Task, manifest: Path) -> Predictor:
        scratch = tempfile.TemporaryDirectory()
        pen = ["--input", "pen"] if task.name.startswith("pen-") else []
        run("train", manifest, "-o", Path(scratch.name, "model.hymm"), *pen, *train_options)
        verb = "verify" if task.metric == "eer" else "predict"

        def predict(test: Path) -> list[Answer]:
            rows = list(csv.DictReader(run(verb, Path(scratch.name, "model.hymm"), test, "--format", "csv")))
            if [Path(row["path"]).name for row in rows] != [Path(row["path"]).name for row in read_csv(test)]:
                sys.exit(f"hymm {verb} did not answer the rows of {test} in order")
            if verb == "verify":
                return [Answer(row["claim"], float(row["score"]), row["accepted"] == "true") for row in rows]
            return [Answer(row["best"], float(row["confidence"]), bool(row["label"])) for row in rows]

        return predict

    return train


def compare_errors(task: Task, ours: dict, recorded: dict) -> list[tuple[str, float, bool]]:
    """Per condition: its name, our error over the best peer's, and whether we clearly lose."""
    rows = []
    for condition, error in sorted(ours["errors"].items()):
        best, peer = min((by_condition[condition], name) for name, by_condition in recorded.items())
        two_files = 200 / ours["files"][condition]
        name, ratio = f"{task.name}/{condition}", (error + two_files) / (best + two_files)
        rows.append((name, ratio, error > 1.15 * best + two_files + 0.01))
        threshold = "".join(f"  {key} {ours[key][condition]} %" for key in ("known_refused", "unknown_accepted") if key in ours)
        print(f"{name:36} {error:6.2f} %  {peer:>10} {best:6.2f} %  ratio {ratio:.2f}{threshold}", flush=True)
    return rows


def compare_times(task: Task, ours: dict, names: list[str]) -> dict[str, dict]:
    import peers

    peers.warm_up()
    results = {}
    for name in names:
        kinds, train = peers.PEERS[name]
        if task.kind in kinds:
            theirs = measure(task, train, time_predictions=True)
            results[name] = theirs | {f"{key}_speedup": theirs[key] / ours[key] for key in ("train_s", "ms_per_file")}
            times = "{train_s} s to train (we are {train_s_speedup:.1f}x), {ms_per_file} ms a file ({ms_per_file_speedup:.1f}x)"
            print(f"    {name}: {times.format(**results[name])}", flush=True)
    return results


def main(tasks: list[Task], recorded_peers: Path) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="kinds (speech, ink, series) or parts of task names; default: all")
    parser.add_argument("--hymm", default="hymm", help="the program to score")
    parser.add_argument("--train-options", default="", help="for example: --train-options='--method hmm'")
    parser.add_argument("--beside", default="", help="peers to run and time too, for example kaldi,cnn")
    parser.add_argument("--json", type=Path, help="write every figure here")
    options = parser.parse_args()

    recorded = json.loads(recorded_peers.read_text())
    chosen = [t for t in tasks if not options.only or any(word == t.kind or word in t.name for word in options.only)]
    if not chosen:
        parser.error(f"no such task; there are: {', '.join(t.name for t in tasks)}")
    results = {}
    rows: dict[str, list[tuple[str, float, bool]]] = defaultdict(list)
    for task in chosen:
        train = hymm(options.hymm, shlex.split(options.train_options))
        ours = results[task.name] = measure(task, train, time_predictions=bool(options.beside))
        rows[task.kind] += compare_errors(task, ours, recorded[task.name])
        if options.beside:
            print(f"    hymm: {ours['train_s']} s to train, {ours['ms_per_file']} ms a file")
            ours["peers"] = compare_times(task, ours, options.beside.split(","))
    summary = {
        kind: {"mean": round(geometric_mean(ratio for _, ratio, _ in r), 3), "lost": [name for name, _, lost in r if lost]}
        for kind, r in rows.items()
    }
    if options.json:
        options.json.write_text(json.dumps({"tasks": results, "error_ratio": summary}, indent=1))
    print(f"error ratio to the best peer: {summary}")


if __name__ == "__main__":
    from tasks import TASKS

    main(TASKS, Path(__file__).with_name("peer-errors.json"))
