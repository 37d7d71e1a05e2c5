"""The studio and the report in Chromium."""

import subprocess
import wave

import numpy as np
from playwright.sync_api import expect

SHAPES = {
    "circle": [[(np.cos(turn), np.sin(turn)) for turn in np.linspace(0, 2 * np.pi, 13)]],
    "cross": [[(-1, -1), (1, 1)], [(1, -1), (-1, 1)]],
    "مثلث": [[(0, -1), (1, 1), (-1, 1), (0, -1)]],
}


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def add_class(page, label):
    page.get_by_label("Name of a new class").fill(label)
    page.keyboard.press("Enter")
    return page.get_by_role("article", name=label, exact=True)


def tiles(card):
    return card.locator(".tiles > button")


def train(page):
    button(page, "Train").click()
    expect(page.get_by_text("Learnt from")).to_be_visible()


def draw(page, pad, shape, rng):
    pad.scroll_into_view_if_needed()
    box = pad.bounding_box()
    centre = np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])
    size = box["height"] * rng.uniform(0.28, 0.38)
    for stroke in SHAPES[shape]:
        points = centre + size * (np.array(stroke) + rng.normal(0, 0.04, (len(stroke), 2)))
        page.mouse.move(*points[0])
        page.mouse.down()
        for point in points[1:]:
            page.mouse.move(*point)
        page.mouse.up()


def speak(path, word, pitches):
    """Writes the word once at each pitch, with pauses, over the faint noise of a room."""
    parts = [np.zeros(11_000)]
    for pitch in pitches:
        command = ["espeak-ng", "-z", "-p", str(pitch), "-s", str(120 + pitch), "--stdout", word]
        spoken = subprocess.run(command, capture_output=True, check=True).stdout
        parts += [np.frombuffer(spoken[44:], "<i2") / 2, np.zeros(15_000)]
    samples = np.concatenate(parts)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 22_050, 0, "NONE", ""))
        file.writeframes(np.random.default_rng(0).normal(samples, 20).astype("<i2"))


def test_from_nothing_to_a_recognized_drawing(studio, page):
    rng = np.random.default_rng(1)
    page.goto(studio.url)
    expect(button(page, "Train")).to_be_disabled()
    page.get_by_text("Draw", exact=True).click()
    for shape in SHAPES:
        card = add_class(page, shape)
        button(card, "Draw").click()
        for take in range(3):
            draw(page, card.get_by_label("Drawing pad"), shape, rng)
            page.keyboard.press("Enter")
            expect(tiles(card)).to_have_count(take + 1)
        page.keyboard.press("Escape")
    train(page)

    draw(page, page.locator("#try").get_by_label("Drawing pad"), "مثلث", rng)
    expect(page.locator(".verdict strong")).to_have_text("مثلث")
    button(page, "Add to مثلث").click()
    expect(page.get_by_text("The examples have changed")).to_be_visible()
    assert len(list((studio.folder / "مثلث").glob("*.png"))) == 4


def test_from_nothing_to_a_recognized_word(studio, page, microphone_file):
    page.goto(studio.url)
    for word in ["window", "lights"]:
        card = add_class(page, word)
        speak(microphone_file, word, [40, 50, 60])
        button(card, "Record").click()
        expect(card.get_by_label("Sound level")).to_be_visible()
        expect(tiles(card)).to_have_count(3)
        button(card, "Stop").click()
    train(page)

    speak(microphone_file, "window", [46])
    button(page, "Listen").click()
    expect(page.locator(".verdict strong")).to_have_text("window")
    button(page, "Stop").click()
    speak(microphone_file, "", [])
    page.locator("#try input").set_input_files(microphone_file)
    expect(page.locator(".verdict strong")).to_have_text("unknown")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert download.value.suggested_filename == "words.hymm"
    assert download.value.path().read_bytes() == studio.get("model")

    button(page, "Report").click()
    report = page.frame_locator("#report-frame")
    for heading in ["In noise", "What each member adds", "What to collect next"]:
        expect(report.get_by_role("heading", name=heading)).to_be_visible()
    button(report, "lights answered as lights: 3").click()
    expect(report.get_by_role("dialog").locator(".playable")).to_have_count(3)


def test_examples_are_dropped_moved_removed_and_restored(studio, page, sweep):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(studio.url)
    bold, upward = add_class(page, "<b>"), add_class(page, "../x")
    dropped = page.evaluate_handle(
        """(bytes) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([Uint8Array.from(bytes)], "take.wav"));
            transfer.items.add(new File(["RIFF"], "broken.wav"));
            return transfer;
        }""",
        list(sweep("up", 0)),
    )
    bold.dispatch_event("drop", {"dataTransfer": dropped})
    expect(page.locator(".toast.error")).to_contain_text("broken.wav")
    button(page, "Dismiss").click()

    with page.expect_response("**/sound?*") as played:
        tiles(bold).click()
    assert played.value.ok
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    bold.get_by_label("Move to").select_option("../x")
    tiles(upward).press("Delete")
    expect(page.get_by_text("Removed an example of ../x")).to_be_visible()
    assert studio.classes() == {"<b>": [], "../x": []}
    page.keyboard.press("Control+z")
    expect(tiles(upward)).to_have_count(1)
    button(page, "Undo").click()
    expect(tiles(bold)).to_have_count(1)

    bold.get_by_role("textbox").fill("<i>")
    page.keyboard.press("Enter")
    expect(tiles(page.get_by_role("article", name="<i>"))).to_have_count(1)
    assert page.locator("b, i").count() == 0


def test_the_report_stands_alone_and_shows_doubtful_files(page, sweep, run_hymm, tmp_path):
    for label, folder in {"up": "<b>", "down": "<img src=x>", "flat": "سلام"}.items():
        (tmp_path / "data" / folder).mkdir(parents=True)
        for take in range(10):
            (tmp_path / "data" / folder / f"{take}.wav").write_bytes(sweep(label, take))
    (tmp_path / "data" / "<b>" / "stray.wav").write_bytes(sweep("down", 20))
    (tmp_path / "data" / "<b>" / "twin.wav").write_bytes(sweep("up", 0))
    report = tmp_path / "report.html"
    done = run_hymm("evaluate", tmp_path / "data", "--method", "hmm", "--report", report)
    assert done.returncode == 0, done.stderr

    page.goto(report.as_uri())
    expect(page.get_by_text("30 of 31")).to_be_visible()
    expect(page.get_by_role("heading", name="Duplicated (1)")).to_be_visible()
    button(page, "<b> answered as <img src=x>: 1").click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("stray.wav")
    dialog.locator(".playable").click()
    assert dialog.locator("img").evaluate("(image) => image.decode().then(() => true)")
    assert page.locator("b, img[src=x]").count() == 0


def test_a_blocked_microphone_and_a_stopped_studio_are_explained(studio, page):
    page.add_init_script(
        "navigator.mediaDevices.getUserMedia = async () => {"
        "  throw new DOMException('', 'NotAllowedError'); }"
    )
    page.goto(studio.url)
    record = button(add_class(page, "yes"), "Record")
    record.click()
    expect(page.get_by_text("The microphone is blocked")).to_be_visible()
    expect(record).to_be_visible()
    studio.process.terminate()
    studio.process.wait()
    add_class(page, "no")
    expect(page.get_by_text("The studio is not answering")).to_be_visible()
