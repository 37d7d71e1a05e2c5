"""`cmake --install` and the Debian package, from the tree in build/."""

import re
import shutil

import pytest

from tests.cli.conftest import ROOT

BUILD = ROOT / "build"
EXAMPLE = ROOT / "examples" / "cpp"


def blocks(language):
    page = (ROOT / "docs" / "cpp.md").read_text()
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.MULTILINE | re.DOTALL)


def build_project(run, source, prefix, folder):
    run("cmake", "-S", source, "-B", folder, "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", folder)
    return folder


def test_the_manual_shows_the_example():
    assert blocks("cpp")[0] == (EXAMPLE / "recognize.cpp").read_text()
    assert blocks("cmake") == [(EXAMPLE / "CMakeLists.txt").read_text()]


def test_an_outside_project_builds_the_manuals_examples(run, check_command, words, tmp_path):
    run("cmake", "--install", BUILD, "--prefix", tmp_path / "first")
    prefix = (tmp_path / "first").rename(tmp_path / "moved")
    check_command(prefix / "bin" / "hymm")

    # The later examples are statements, and run as one program.
    source = shutil.copytree(EXAMPLE, tmp_path / "source")
    statements = "".join(blocks("cpp")[1:])
    (source / "rest.cpp").write_text(
        f"#include <hymm/hymm.h>\n#include <iostream>\nint main() {{\n{statements}}}\n"
    )
    with (source / "CMakeLists.txt").open("a") as project:
        project.write("add_executable(rest rest.cpp)\ntarget_link_libraries(rest hymm::hymm)\n")
    built = build_project(run, source, prefix, tmp_path / "built")
    (tmp_path / "words").symlink_to(words)
    assert run(built / "recognize", "words.hymm", "clip.wav", cwd=tmp_path) == "left\n"
    assert "left at " in run(built / "rest", cwd=tmp_path)


@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="dpkg-dev is not installed")
def test_the_debian_package(run, check_command, tmp_path):
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path)
    (package,) = tmp_path.glob("hymm_*.deb")
    depends = run("dpkg-deb", "--field", package, "Depends")
    for library in ("libc6", "libsndfile1", "libhwy1", "libportaudio2"):
        assert library in depends
    run("dpkg-deb", "--extract", package, tmp_path / "root")
    prefix = tmp_path / "root" / "usr"
    check_command(prefix / "bin" / "hymm")
    built = build_project(run, EXAMPLE, prefix, tmp_path / "built")
    assert run(built / "recognize", "words.hymm", "clip.wav", cwd=tmp_path) == "left\n"

    # Whatever `hymm` loads, every `hymm predict` waits for.
    assert not re.search("libhymm|portaudio|httplib|python", run("ldd", prefix / "bin" / "hymm"))
