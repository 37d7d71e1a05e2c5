"""A parameter search and a large batch of predictions, on a Dask cluster.

    python examples/on_dask.py DATA [--inputs FOLDER] [--scheduler ADDRESS]

Without a scheduler it starts two worker processes on this machine. Other machines need hymm
installed and the files at the same paths; or send them `hymm.read_signal(path)` in place of paths.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import joblib
from distributed import Client, LocalCluster
from sklearn.model_selection import GridSearchCV, GroupKFold, StratifiedKFold

import hymm


def search(data: Path, group_pattern: str) -> Any:
    """Every fit is a task. Dask supplies the parallelism, so each takes one thread."""
    inputs, labels, groups = hymm.read_dataset(data, group_pattern=group_pattern)
    grouped = len(set(groups)) >= 3
    grid = GridSearchCV(
        hymm.Classifier(method="hmm", threads=1),
        {"states": [4, 8], "mixtures": [1, 2]},
        cv=GroupKFold(3) if grouped else StratifiedKFold(3),
        n_jobs=-1,
    )
    with joblib.parallel_config(backend="dask"):
        return grid.fit(inputs, labels, groups=groups if grouped else None)


def recognize_part(inputs: Sequence[Path], model: hymm.Classifier) -> list[hymm.Answer]:
    return model.recognize(inputs, errors="keep")


def recognize_all(client: Any, model: hymm.Classifier, inputs: Sequence[Path]) -> list[hymm.Answer]:
    """The model travels to each worker once, and the inputs go in parts."""
    shared = client.scatter(model, broadcast=True)
    parts = [inputs[first : first + 250] for first in range(0, len(inputs), 250)]
    answers = client.gather(client.map(recognize_part, parts, model=shared))
    return [answer for part in answers for answer in part]


def main() -> None:
    parser = argparse.ArgumentParser(description="Search and predict on a Dask cluster.")
    parser.add_argument("data", type=Path, help="what hymm train takes")
    parser.add_argument("--group-pattern", default="", help="as for hymm train")
    parser.add_argument("--inputs", type=Path, help="a folder of files to recognize")
    parser.add_argument("--scheduler", help="the address of a running cluster")
    arguments = parser.parse_args()

    cluster = arguments.scheduler or LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with Client(cluster) as client:
        grid = search(arguments.data.resolve(), arguments.group_pattern)
        print(f"best: {grid.best_params_}, accuracy {grid.best_score_:.3f}")
        if arguments.inputs:
            files = sorted(path for path in arguments.inputs.resolve().rglob("*") if path.is_file())
            answers = recognize_all(client, grid.best_estimator_, files)
            counts = Counter(answer.error or answer.label or "unknown" for answer in answers)
            for outcome, count in counts.most_common():
                print(f"{count} {outcome}")


if __name__ == "__main__":
    main()
