import csv
import gzip
import io
import os
import socket
from pathlib import Path

import pytest
from PIL import Image

ODD_LABELS = ["../x", "..", ".", "/etc", "a\\b", "<b>", "=1+1", 'a,"b"', "100%2F", "سلام"]


def files_under(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_model_is_the_one_that_train_makes(studio, sweep, run_hymm, tmp_path):
    assert studio.send("POST", "predict", sweep("up", 9))[0] == 409
    studio.add_sweeps(4)
    studio.post("examples/remove", label="up", name="3.wav")
    studio.post("train")
    assert studio.wait()["model"]["examples"] == 11

    answer = studio.post("predict", sweep("down", 9))
    assert answer["best"] == answer["candidates"][0]["label"] == "down"
    assert run_hymm("train", studio.folder, "-o", tmp_path / "model").returncode == 0
    assert studio.get("model") == (tmp_path / "model").read_bytes()


def test_uploads_come_as_curl_sends_them(start_studio, sweep):
    studio = start_studio("--method", "hmm")
    studio.add_sweeps(2)
    studio.post("train")
    studio.wait()
    clip = sweep("up", 9)
    form = b'--cut\r\nContent-Disposition: form-data; name="f"; filename="a.wav"\r\n\r\n'
    for body, media_type in [
        (clip, "application/x-www-form-urlencoded"),
        (form + clip + b"\r\n--cut--\r\n", "multipart/form-data; boundary=cut"),
        (iter([clip[:99], clip[99:]]), "audio/wav"),
    ]:
        assert studio.post("predict", body, headers={"Content-Type": media_type})["best"] == "up"
    status, reply = studio.send("POST", "predict", b"\0\1\2")
    assert status == 400
    assert "upload" in reply["error"]


def test_odd_labels_stay_labels(start_studio, sweep, tmp_path):
    studio = start_studio("--method", "hmm")
    for take, label in enumerate(ODD_LABELS):
        studio.post("examples", sweep("up", take), label=label, name="../../take.wav")
    assert sorted(studio.classes()) == sorted(ODD_LABELS)
    assert all(len(names) == 1 for names in studio.classes().values())
    assert {path.parent.parent for path in files_under(tmp_path)} == {studio.folder}

    studio.post("train")
    assert studio.wait()["model"]["classes"] == sorted(ODD_LABELS)


def test_no_example_is_ever_replaced(studio, sweep):
    takes = [sweep("up", take) for take in range(4)]
    assert studio.post("examples", takes[0], label="a", name="x.wav") == {"name": "x.wav"}
    assert studio.post("examples", takes[1], label="a", name="x.wav") == {"name": "x-2.wav"}
    studio.post("examples", takes[2], label="b", name="x.wav")
    assert studio.send("POST", "classes/rename", label="b", to="a")[0] == 409
    assert studio.post("examples/relabel", label="b", name="x.wav", to="a") == {"name": "x-3.wav"}

    ticket = studio.post("classes/remove", label="a")["ticket"]
    assert studio.classes() == {"b": []}
    studio.post("examples", takes[3], label="a", name="x.wav")
    studio.post("restore", ticket=ticket)
    assert sorted(files_under(studio.folder / "a").values()) == sorted(takes)
    assert studio.send("POST", "restore", ticket=ticket)[0] == 404


def test_only_examples_of_one_kind_are_kept(studio, sweep):
    studio.post("examples", sweep("up", 0), label="a", name="x.wav")
    before = files_under(studio.folder)
    picture = io.BytesIO()
    Image.new("L", (8, 8)).save(picture, "png")
    for body, cause in [(picture.getvalue(), "one kind"), (b"RIFF", "y.png"), (b"", "y.png")]:
        status, reply = studio.send("POST", "examples", body, label="b", name="y.png")
        assert status == 400
        assert cause in reply["error"]
    assert files_under(studio.folder) == before
    assert list(studio.classes()) == ["a"]


@pytest.mark.parametrize("name", ["README.txt", "take.wav~", "Thumbs.db"])
def test_nothing_is_kept_that_training_would_ignore(studio, sweep, name):
    assert studio.send("POST", "examples", sweep("up", 0), label="a", name=name)[0] == 400
    assert files_under(studio.folder) == {}


def test_nothing_outside_the_folder_is_read_or_changed(studio, sweep, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    (outside / "x.wav").write_bytes(sweep("up", 0))
    studio.post("examples", sweep("up", 1), label="a", name="y.wav")
    for name in ["../../outside/x.wav", str(outside / "x.wav")]:
        assert studio.send("GET", "examples/sound", label="a", name=name)[0] == 404
        assert studio.send("POST", "examples/remove", label="a", name=name)[0] == 404
    assert studio.send("POST", "restore", ticket="../../outside")[0] == 404

    (studio.folder / "linked").symlink_to(outside)
    (studio.folder / ".removed").symlink_to(outside)
    assert studio.send("POST", "examples", sweep("up", 2), label="linked", name="z.wav")[0] == 403
    assert studio.send("POST", "examples/relabel", label="linked", name="x.wav", to="a")[0] == 403
    assert studio.send("POST", "examples/remove", label="a", name="y.wav")[0] == 403
    assert list(outside.iterdir()) == [outside / "x.wav"]


def test_other_hosts_and_origins_are_refused(studio):
    for headers in [
        {"Host": "example.com"},
        {"Host": f"localhost.example.com:{studio.port}"},
        {"Origin": "http://example.com"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ]:
        assert studio.send("POST", "classes", headers=headers, label="a")[0] == 403
        assert studio.send("GET", "classes", headers=headers)[0] == 403
    assert studio.classes() == {}
    own = {"Host": f"localhost:{studio.port}", "Origin": f"http://localhost:{studio.port}"}
    studio.post("classes", headers=own, label="a")


def test_a_refused_request_ends_its_connection(studio):
    with socket.create_connection(("127.0.0.1", studio.port), timeout=3) as connection:
        connection.sendall(b"GET /api/status HTTP/1.1\r\nHost: example.com\r\n\r\n")
        assert connection.makefile("rb").read().startswith(b"HTTP/1.1 403")


def test_uploads_are_limited(studio):
    body = bytes(studio.get("classes")["most_upload_bytes"] + 1)
    assert studio.send("POST", "examples", body, label="a", name="x.wav")[0] == 413
    zipped = gzip.compress(body, 1)
    assert studio.send("POST", "predict", zipped, {"Content-Encoding": "gzip"})[0] == 413


def test_it_listens_on_loopback_and_shares_no_port(studio, run_hymm):
    with Path("/proc/net/tcp").open() as table:
        rows = list(csv.reader(table, delimiter=" ", skipinitialspace=True))
    listeners = [row[1] for row in rows if row[3] == "0A" and row[1].endswith(f"{studio.port:04X}")]
    assert listeners == [f"0100007F:{studio.port:04X}"]
    second = run_hymm("studio", studio.folder, "--port", str(studio.port))
    assert second.returncode == 1
    assert "--port" in second.stderr


def test_a_failed_or_cancelled_task_keeps_the_model(start_studio):
    studio = start_studio("--method", "hmm")
    studio.add_sweeps(4)
    studio.post("train")
    model = studio.wait()["model"]

    pipe = studio.folder / "up" / "slow.wav"
    os.mkfifo(pipe)  # the task cannot get past this until the test lets it
    studio.post("report")
    assert studio.send("POST", "train")[0] == 409
    studio.post("cancel")
    writer = os.open(pipe, os.O_RDWR)
    pipe.unlink()
    os.close(writer)
    status = studio.wait()
    assert (status["model"], status["report"], status["error"]) == (model, None, None)

    studio.post("classes", label="empty")
    studio.post("train")
    status = studio.wait()
    assert "empty" in status["error"]
    assert status["model"] == model
