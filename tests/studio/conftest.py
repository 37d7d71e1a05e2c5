import http.client
import io
import json
import os
import shutil
import subprocess
import time
import wave
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import numpy as np
import pytest

PROGRAM = os.environ.get("HYMM_PROGRAM", Path(__file__).parents[2] / "build" / "hymm")
SWEEPS = {"up": (300, 2400), "down": (2400, 300), "flat": (900, 1000)}


def sweep_wav(label, take):
    """A whistle that rises, falls or stays, a little different in each take."""
    rng = np.random.default_rng(take)
    pitch = np.linspace(*SWEEPS[label], 3200 + 100 * (take % 9)) * rng.uniform(0.95, 1.05)
    whistle = np.pad(0.3 * np.sin(2 * np.pi * np.cumsum(pitch) / 8000), 1200)
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes((32767 * whistle + rng.normal(0, 30, len(whistle))).astype("<i2"))
    return buffer.getvalue()


class Studio:
    """A running `hymm studio`, and a client for it."""

    def __init__(self, folder, *options):
        self.folder = folder
        command = [PROGRAM, "studio", folder, "--port", "0", "--threads", "1", *options]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.url = self.process.stdout.readline().strip()
        self.port = urlsplit(self.url).port

    def send(self, method, endpoint, body=None, headers=None, **query):
        """The status, and the reply: parsed if it is JSON."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        connection.request(method, f"/api/{endpoint}?{urlencode(query)}", body, headers or {})
        response = connection.getresponse()
        reply = response.read()
        connection.close()
        is_json = response.headers["Content-Type"] == "application/json"
        return response.status, json.loads(reply) if is_json else reply

    def get(self, endpoint, **query):
        status, reply = self.send("GET", endpoint, **query)
        assert status == 200, reply
        return reply

    def post(self, endpoint, body=None, **query):
        status, reply = self.send("POST", endpoint, body, **query)
        assert status == 200, reply
        return reply

    def wait(self):
        deadline = time.monotonic() + 120
        while (status := self.get("status"))["task"]:
            assert time.monotonic() < deadline
            time.sleep(0.02)
        return status

    def classes(self):
        return {each["label"]: each["examples"] for each in self.get("classes")["classes"]}

    def add_sweeps(self, takes):
        for label in SWEEPS:
            for take in range(takes):
                self.post("examples", sweep_wav(label, take), label=label, name=f"{take}.wav")


@pytest.fixture
def sweep():
    return sweep_wav


@pytest.fixture
def run_hymm():
    return lambda *words: subprocess.run(
        [PROGRAM, *words], capture_output=True, text=True, timeout=120, check=False
    )


@pytest.fixture
def start_studio(tmp_path):
    studios = []

    def start(*options):
        studios.append(Studio(tmp_path / "words", *options))
        return studios[-1]

    yield start
    for studio in studios:
        studio.process.terminate()
        studio.process.communicate()


@pytest.fixture
def studio(start_studio):
    return start_studio()


@pytest.fixture(scope="session")
def microphone_file(tmp_path_factory):
    """Chromium plays this WAV file, from its start, each time that the microphone is opened."""
    return tmp_path_factory.mktemp("microphone") / "speech.wav"


@pytest.fixture(scope="session")
def browser(microphone_file):
    from playwright.sync_api import expect, sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("Chromium is not on PATH")
    expect.set_options(timeout=60_000)
    flags = [
        "--disable-gpu",
        "--disable-quic",
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={microphone_file}%noloop",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def page(browser):
    """A page that fails the test if a script throws, or if anything is asked of another host."""
    page = browser.new_page(viewport={"width": 1200, "height": 800})
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    local = ("http://127.0.0.1:", "file:", "data:")
    page.on("request", lambda sent: sent.url.startswith(local) or faults.append(sent.url))
    yield page
    page.close()
    assert faults == []
