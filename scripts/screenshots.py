"""Remakes the pictures in docs/images, from words that espeak-ng says in several voices."""

import io
import shutil
import subprocess
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

ROOT = Path(__file__).resolve().parents[1]
PROGRAM = ROOT / "build" / "hymm"
VOICES = ("m1", "m3", "m7", "f1", "f2", "f4", "klatt")
COMMANDS = {"lights": "en", "music": "en", "window": "en", "سلام": "fa"}
RHYMES = dict.fromkeys(("bat", "bet", "cat", "mat", "net", "pet"), "en")


def say(word: str, voice: str, speed: int, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run(["espeak-ng", "-v", voice, "-s", str(speed), "-w", path, word], check=True)


def record(folder: Path, languages: dict[str, str], speeds: tuple[int, ...]) -> Path:
    for word, language in languages.items():
        for voice in VOICES:
            for speed in speeds:
                say(word, f"{language}+{voice}", speed, folder / word / f"{voice}_{speed}.wav")
    return folder


def save_picture(page: Page, name: str) -> None:
    picture = Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
    picture.quantize(256).save(ROOT / "docs" / "images" / name, optimize=True)


def show_studio(page: Page, work: Path) -> None:
    say("window", "en+m2", 165, work / "try.wav")
    command = [str(PROGRAM), "studio", str(record(work / "words", COMMANDS, (150,))), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as studio:
        try:
            assert studio.stdout
            page.goto(studio.stdout.readline().strip())
            page.locator("#train").click()
            page.locator("#try input").set_input_files(work / "try.wav")
            page.locator(".verdict").wait_for()
            save_picture(page, "studio.png")
        finally:
            studio.terminate()


def show_report(page: Page, work: Path) -> None:
    data, report = record(work / "rhymes", RHYMES, (130, 170, 210)), work / "report.html"
    options = ["--method", "hmm", "--group-pattern", "^(.*)_", "--report", str(report)]
    subprocess.run([PROGRAM, "evaluate", data, *options], check=True, stdout=subprocess.DEVNULL)
    page.goto(report.as_uri())
    save_picture(page, "report.png")


def main() -> None:
    with tempfile.TemporaryDirectory() as work, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1160, "height": 804})
        page.set_default_timeout(120_000)
        show_studio(page, Path(work))
        show_report(page, Path(work))


if __name__ == "__main__":
    main()
