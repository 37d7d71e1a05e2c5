"""Runs the Python examples of the README and the manual, each page as one script."""

import re
import shutil

import numpy as np
import pytest
from PIL import Image

import hymm
from tests.cli.conftest import ROOT

BLOCK = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [
    page
    for page in [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/**/*.md"))]
    if BLOCK.search(page.read_text())
]


@pytest.fixture
def readers_folder(words, say, speech_model, drawings, tmp_path, monkeypatch):
    """The files that examples may name."""
    shutil.copytree(words, tmp_path / "words")
    say("left", tmp_path / "clip.wav", speed=150)
    speech_model.save(tmp_path / "words.hymm")
    for i, (picture, label) in enumerate(zip(*drawings, strict=True)):
        (tmp_path / "symbols" / label).mkdir(parents=True, exist_ok=True)
        Image.fromarray(picture).save(tmp_path / "symbols" / label / f"{i}.png")
    Image.fromarray(np.pad(drawings[0][0], 9, "edge")).save(tmp_path / "scan.png")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
@pytest.mark.usefixtures("readers_folder")
def test_examples_run(page):
    text = page.read_text()
    names = {"__name__": "__main__"}
    for block in BLOCK.finditer(text):
        above = "\n" * text.count(
            "\n", 0, block.start(1)
        )  # so that tracebacks give the page's lines
        exec(compile(above + block[1], page, "exec"), names)


def test_the_manual_names_all_that_is_public():
    text = (ROOT / "docs" / "python.md").read_text()
    public = {*hymm.__all__, *hymm.features.__all__, *hymm.hmm.__all__}
    assert {name for name in public if name not in text} == set()
