"""Pictures as scanners, paint programs and phones write them."""

import numpy as np
import pytest
from PIL import Image

from tests.inputs.tools import tool

STROKES = {
    "T": "line 9,9 39,9 line 24,9 24,39",
    "L": "line 9,9 9,39 line 9,39 39,39",
    "7": "line 9,9 39,9 line 39,9 19,39",
    "=": "line 9,17 39,17 line 9,31 39,31",
}
EXIF_ORIENTATION = 0x0112


def draw(strokes, path, turn=0, width=3, zoom=1):
    path.parent.mkdir(exist_ok=True)
    drawing = f"scale {zoom},{zoom} rotate {turn} {strokes}"
    pen = ["-stroke", "black", "-strokewidth", width, "-draw", drawing]
    tool("convert", "-size", f"{48 * zoom}x{48 * zoom}", "xc:white", *pen, path)
    return path


@pytest.fixture(scope="module")
def letters(tmp_path_factory):
    data = tmp_path_factory.mktemp("letters")
    for label, strokes in STROKES.items():
        for turn in (-6, -2, 2, 6):
            draw(strokes, data / label / f"{turn}.png", turn)
    return data


@pytest.fixture(scope="module")
def model(doors, letters):
    return doors.train(letters, "letters")


@pytest.fixture(scope="module")
def formats(tmp_path_factory):
    folder = tmp_path_factory.mktemp("formats")
    page = draw(STROKES["7"], folder / "page.png")
    alpha = "-negate -alpha shape -depth 8"
    for name, options in {
        "1.png": "-monochrome", "palette.png": "-define png:format=png8",
        "48.png": "-define png:format=png48 -interlace PNG", "blue.png": "+level-colors blue,white",
        "a.jpg": "", "cmyk.jpg": "-colorspace CMYK -interlace JPEG", "a.tif": "", "a.bmp": "",
        "fax.tif": "-monochrome -compress Group4", "turned.tif": "-rotate -90 -orient RightTop",
        "a.webp": "", "light.png": "-negate", "alpha.png": f"-background black {alpha}",
        "white-alpha.png": f"-background white {alpha}", "alpha.bmp": f"-background black {alpha}",
        "alpha.gif": f"-background black {alpha}",
    }.items():  # fmt: skip
        tool("convert", page, *options.split(), folder / name)
    return folder


@pytest.fixture(scope="module")
def photo(tmp_path_factory):
    """12 megapixels, on its side: grey paper, a shadow, specks, and a thin pen off the centre."""
    ink = draw(STROKES["7"], tmp_path_factory.mktemp("ink") / "7.png", width=1, zoom=20)
    page = np.full((3000, 4000), 190, np.float32)
    page[300:1260, 2600:3560] *= 0.25 + 0.75 * np.asarray(Image.open(ink).convert("1", dither=0))
    page *= 0.8 + 0.2 * np.tanh(np.linspace(-12, 4, 4000, dtype=np.float32))
    for top, left in np.random.default_rng(0).integers(2990, size=(20, 2)):
        page[top : top + 6, left : left + 6] *= 0.3
    exif = Image.Exif()
    exif[EXIF_ORIENTATION] = 6
    folder = tmp_path_factory.mktemp("photo")
    Image.fromarray(np.rot90(page).astype(np.uint8)).save(folder / "photo.jpg", exif=exif)
    return folder


def test_every_format_gives_the_same_class(doors, model, formats):
    doors.expect(model, formats, "7")


def test_a_photo_gives_the_same_class(doors, model, photo):
    doors.expect(model, photo, "7")


def test_every_piece_of_a_character_counts(doors, model, tmp_path):
    draw(STROKES["="], tmp_path / "=.png")
    draw("line 9,9 39,9 line 24,14 24,39", tmp_path / "T.png")
    assert doors.answers(model, tmp_path) == {"=.png": "=", "T.png": "T"}


def test_a_blank_page_is_unknown(doors, model, tmp_path):
    for colour in ("white", "black", "none"):
        tool("convert", "-size", "64x64", f"xc:{colour}", tmp_path / f"{colour}.png")
    doors.expect(model, tmp_path, None)
