"""The three ways to install the Python package.

Each builds with the settings of build/, so that with ccache there, little is compiled again.
"""

import re
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from tests.cli.conftest import ROOT

SHARED_SETTINGS = (
    r"^(HYMM_WERROR|CMAKE_UNITY_BUILD\w*|CMAKE_CXX_(?:COMPILER|COMPILER_LAUNCHER|FLAGS)):\w+=(.+)$"
)

TRAIN_AND_PREDICT = """
import sys, hymm
assert hymm.__file__.startswith(sys.prefix), hymm.__file__
model = hymm.Classifier("hmm").fit(*hymm.read_dataset(sys.argv[1]))
assert model.recognize(["clip.wav"]) == hymm.load("words.hymm").recognize(["clip.wav"])
print(model.predict(["clip.wav"])[0])
print(open("/proc/self/maps").read())
"""


def build_options(build_dir):
    cache = (ROOT / "build" / "CMakeCache.txt").read_text()
    settings = re.findall(SHARED_SETTINGS, cache, re.MULTILINE)
    return [f"-Cbuild-dir={build_dir}", *(f"-Ccmake.define.{k}={v}" for k, v in settings)]


class Environment:
    """A new virtual environment. It borrows NumPy, scikit-learn and pip, to save their download."""

    def __init__(self, folder):
        venv.create(folder, symlinks=True)
        self.python = folder / "bin" / "python"
        self.command = folder / "bin" / "hymm"
        self.install = [self.python, "-m", "pip", "install", "--no-deps", "--no-cache-dir"]
        (packages,) = folder.glob("lib/python*/site-packages")
        (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))


@pytest.fixture
def fresh(tmp_path):
    return Environment(tmp_path / "venv")


@pytest.fixture
def check_package(run, check_command, fresh, words, tmp_path):
    """Gives the files that the Python process had loaded."""

    def check():
        check_command(fresh.command)
        best, maps = run(fresh.python, "-c", TRAIN_AND_PREDICT, words, cwd=tmp_path).split("\n", 1)
        assert best == "left"
        return {Path(path) for path in re.findall(r" (/.*)", maps)}

    return check


def test_pip_install_from_the_checkout(run, fresh, check_package):
    options = ["--no-build-isolation", *build_options("build-pip")]
    run(*fresh.install, *options, ".", cwd=ROOT, CCACHE_BASEDIR=ROOT)
    check_package()


def test_the_wheel_carries_its_libraries_and_their_licences(run, fresh, check_package, tmp_path):
    options = ["-o", tmp_path, "--no-build-isolation", *build_options("build-pip")]
    run(sys.executable, ROOT / "scripts" / "build_wheel.py", *options, CCACHE_BASEDIR=ROOT)
    (wheel,) = tmp_path.glob("hymm-*manylinux*.whl")
    run(*fresh.install, "--no-index", wheel)
    (sndfile,) = (path for path in check_package() if path.name.startswith("libsndfile"))
    assert sndfile.parent.name == "hymm.libs"
    with zipfile.ZipFile(wheel) as archive:
        names = {Path(name).name for name in archive.namelist()}
    assert {"py.typed", "_native.pyi", "LICENSE", "libsndfile1.txt", "LGPL-2.1"} <= names


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is no Git checkout")
def test_pip_install_from_git(run, fresh, check_package, tmp_path):
    """This one fetches its own build tools, and sees only what is committed."""
    source = f"git+{ROOT.as_uri()}"
    run(*fresh.install, *build_options("build"), source, TMPDIR=tmp_path, CCACHE_BASEDIR=tmp_path)
    check_package()
