"""Loads the studio's prediction endpoint, at rest and while it trains, and watches its memory.

It starts a studio of its own on DATA, a folder of class folders, which it only reads.
"""

import argparse
import http.client
import json
import re
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

BLOCKS = 5
TIMEOUT_SECONDS = 60


def call(port: int, method: str, endpoint: str, body: bytes | None = None) -> Any:
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=TIMEOUT_SECONDS)
    try:
        connection.request(method, f"/api/{endpoint}", body)
        response = connection.getresponse()
        reply = json.load(response)
    finally:
        connection.close()
    if response.status != 200:
        raise OSError(f"{endpoint}: {reply['error']}")
    return reply


def train(port: int, stop: threading.Event) -> None:
    status = call(port, "POST", "train")
    while status["task"]:
        status = call(port, "POST", "cancel") if stop.is_set() else call(port, "GET", "status")
        time.sleep(0.02)
    if status["error"]:
        raise OSError(status["error"])


def train_until(port: int, stop: threading.Event) -> int:
    trainings = 0
    while not stop.is_set():
        train(port, stop)
        trainings += 1
    return trainings


def resident_megabytes(pid: int) -> float:
    return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


def load(port: int, pid: int, files: list[bytes], requests: int, clients: int) -> int:
    """Prints a row of figures, and returns how many answers failed or differed from the first."""
    expected = [call(port, "POST", "predict", body) for body in files]

    def ask(number: int) -> float | None:
        which = number % len(files)
        start = time.perf_counter()
        try:
            answer = call(port, "POST", "predict", files[which])
        except (OSError, http.client.HTTPException):
            return None
        return time.perf_counter() - start if answer == expected[which] else None

    outcomes: list[float | None] = []
    memory = []
    began = time.perf_counter()
    with ThreadPoolExecutor(clients) as pool:
        for block in range(BLOCKS):
            outcomes += pool.map(ask, range(block, requests, BLOCKS))
            memory.append(f"{resident_megabytes(pid):.1f}")
    rate = requests / (time.perf_counter() - began)
    times = [1000 * seconds for seconds in outcomes if seconds is not None]
    cuts = statistics.quantiles(times, n=100)
    print(
        f"{requests - len(times)} errors, {rate:.0f} answers a second, median {cuts[49]:.1f} ms, "
        f"99th percentile {cuts[98]:.1f} ms; MB after each fifth: {', '.join(memory)}"
    )
    return requests - len(times)


@contextmanager
def running_studio(program: Path, data: Path, *options: str) -> Iterator[tuple[int, int]]:
    """Its port and its process."""
    command = [str(program), "studio", str(data), "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as studio:
        try:
            assert studio.stdout
            port = urlsplit(studio.stdout.readline().strip()).port
            if port is None:
                sys.exit(f"the studio did not start; try {' '.join(command)}")
            yield port, studio.pid
        finally:
            studio.terminate()


def measure(port: int, pid: int, options: argparse.Namespace) -> int:
    paths = sorted(options.data.glob("[!.]*/[!.]*"))
    files = [path.read_bytes() for path in paths[:: len(paths) // 50 + 1]]
    stop = threading.Event()
    train(port, stop)
    print("at rest:  ", end="")
    errors = load(port, pid, files, options.requests, options.clients)
    print("training: ", end="")
    with ThreadPoolExecutor(1) as pool:
        trainings = pool.submit(train_until, port, stop)
        try:
            errors += load(port, pid, files, options.requests, options.clients)
        finally:
            stop.set()
    print(f"{trainings.result()} trainings were started meanwhile")
    return errors


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--requests", type=int, default=10_000)
    parser.add_argument("--clients", type=int, default=8)
    parser.add_argument("--program", default=Path(__file__).parents[1] / "build" / "hymm")
    options = parser.parse_args()
    if not options.data.is_dir():
        parser.error(f"{options.data} is not a folder")
    with running_studio(options.program, options.data) as (port, pid):
        return 1 if measure(port, pid, options) else 0


if __name__ == "__main__":
    sys.exit(main())
