"""Builds a wheel that carries its shared libraries and their licences, on Debian or Ubuntu.

    python scripts/build_wheel.py [-o FOLDER] [options of `pip wheel`]

It needs the `wheel` dependency group of pyproject.toml.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def run_module(*words: str | Path) -> None:
    # auditwheel calls patchelf, which pip put beside this interpreter.
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    subprocess.run([sys.executable, "-m", *words], check=True, env=os.environ | {"PATH": path})


def only(folder: Path, pattern: str) -> Path:
    (found,) = folder.glob(pattern)
    return found


def packages_of(libraries: Iterable[Path]) -> set[str]:
    """The Debian packages that bundled libraries came from. Fails if one came from none."""
    # auditwheel puts a hash into each name.
    patterns = ["*/" + re.sub(r"-[0-9a-f]{8}(?=\.)", "", library.name) for library in libraries]
    owners = subprocess.check_output(["dpkg-query", "--search", *patterns], text=True)
    return {line.partition(":")[0] for line in owners.splitlines()}


def add_licences(unpacked: Path) -> None:
    packages = packages_of(unpacked.glob("hymm.libs/*"))
    folder = only(unpacked, "*.dist-info") / "licenses" / "bundled"
    folder.mkdir(parents=True)
    for package in packages:
        notice = Path("/usr/share/doc", package, "copyright")
        shutil.copyfile(notice, folder / f"{package}.txt")
        # Debian's notices refer to the long licences, and do not repeat them.
        for name in re.findall(r"/usr/share/common-licenses/([\w.+-]*\w)", notice.read_text()):
            if (text := Path("/usr/share/common-licenses", name)).is_file():
                shutil.copyfile(text, folder / name)


def main() -> None:
    parser = argparse.ArgumentParser(description="Build a self-contained wheel.")
    parser.add_argument("-o", "--output", type=Path, default=ROOT / "dist")
    arguments, pip_options = parser.parse_known_args()
    arguments.output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        run_module("pip", "wheel", "--no-deps", "-w", work / "plain", *pip_options, ROOT)
        run_module("auditwheel", "repair", "-w", work / "repaired", only(work, "plain/*.whl"))
        run_module("wheel", "unpack", "-d", work / "unpacked", only(work, "repaired/*.whl"))
        add_licences(only(work, "unpacked/*"))
        run_module("wheel", "pack", "-d", arguments.output, only(work, "unpacked/*"))


if __name__ == "__main__":
    main()
