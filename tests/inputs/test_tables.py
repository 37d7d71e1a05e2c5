"""Tables and folders as loggers, spreadsheets and people write them."""

import codecs
import json
import math
import random

import pytest

GESTURES = {"slow": 1, '<b>, "=1+1"': 2, "../سریع": 3}


def gesture(speed, seed, times=None):
    noise = random.Random(seed)
    return [
        (t, math.sin(3 * speed * t) + noise.gauss(0, 0.05), 9.8 - t * speed + noise.gauss(0, 0.05))
        for t in times or [step / 50 for step in range(60)]
    ]


def table(rows, header="time,x,y", line="{0:.4f},{1:.4f},{2:.4f}"):
    lines = [line.format(*row, i=i) for i, row in enumerate(rows)]
    return "\n".join([header, *lines]).lstrip() + "\n"


def quoted(text):
    return '"' + text.replace('"', '""') + '"'


def long_table(seeds):
    text = "id,label,time,x,y\n"
    for label, speed in GESTURES.items():
        for seed in seeds:
            text += table(
                gesture(speed, seed), "", f"{speed}-{seed},{quoted(label)},{{}},{{}},{{}}"
            )
    return text


@pytest.fixture(scope="module")
def model(doors, tmp_path_factory):
    (data := tmp_path_factory.mktemp("gestures") / "all.csv").write_text(long_table(range(6)))
    return doors.train(data, "gestures")


def test_every_table_form_gives_the_same_class(doors, model, tmp_path):
    rows = gesture(3, seed=9)
    plain = table(rows)
    uneven = [step / 100 for step in range(60)] + [0.6 + step / 25 for step in range(15)]
    forms = {
        "plain.csv": plain,
        "german.csv": "\ufeff" + plain.replace(",", ";").replace(".", ",").replace("\n", "\r\n"),
        "titled.txt": "Left wrist, Monday\n\n" + plain.upper().replace(",", "\t") + "\t\t\n",
        "bare.csv": table(rows, "", "{1},{2}"),
        "bare-timed.csv": table(rows, ""),
        "indexed.csv": table(rows, ",x,y", "{i},{1},{2}"),
        "reordered.csv": table(rows, "Y,Time (s),X", "{2},{0},{1}"),
        "gap.csv": table([(t, math.nan if 0.5 < t < 0.6 else x, y) for t, x, y in rows]),
        "uneven.csv": table(gesture(3, 9, uneven)),
    }
    for name, text in forms.items():
        (tmp_path / name).write_bytes(text.encode())
    (tmp_path / "unicode.txt").write_bytes(codecs.BOM_UTF16_LE + plain.encode("utf-16-le"))
    doors.expect(model, tmp_path, "../سریع")


def test_a_long_table_gives_a_row_per_example_with_exact_labels(hymm, model, tmp_path):
    (tmp_path / "new.csv").write_text(long_table([9]))
    expected = {f"new.csv#{speed}-9": label for label, speed in GESTURES.items()}
    rows = json.loads(hymm("predict", model, tmp_path / "new.csv", "--format", "json").stdout)
    assert {row["path"].rpartition("/")[2]: row["best"] for row in rows} == expected


def test_folders_manifests_and_ts_files_give_the_same_model(doors, hymm, tmp_path):
    manifest = "Takes\r\n\r\nLabel;Path\r\n"
    ts_file = "@problemName Takes\n@classLabel true\n@data\n"
    for speed, label in enumerate(["دست راست", "left hand"], start=1):
        (tmp_path / "data" / label).mkdir(parents=True)
        for seed in range(3):
            rows = gesture(speed, seed)
            (tmp_path / "data" / label / f"take {seed}.csv").write_text(table(rows, "", "{1},{2}"))
            manifest += f"{label};data\\{label}\\take {seed}.csv\r\n"
            channels = [",".join(str(row[channel]) for row in rows) for channel in (1, 2)]
            ts_file += ":".join([*channels, label]) + "\n"
    for clutter in (".DS_Store", "README.txt", "left hand/._take 0.csv", "left hand/Thumbs.db"):
        (tmp_path / "data" / clutter).write_bytes(b"\0\1")
    (tmp_path / "list.csv").write_bytes(manifest.encode("utf-8-sig"))
    (tmp_path / "all.ts").write_text(ts_file)

    done = hymm("train", tmp_path / "data", "-o", tmp_path / "model.hymm", "--method", "hmm")
    assert "4 files" in done.stdout + done.stderr
    models = {
        doors.train(tmp_path / d, "same").read_bytes() for d in ("data", "list.csv", "all.ts")
    }
    assert len(models) == 1


@pytest.mark.parametrize("unit", [1e-9, 1e9])
def test_any_unit_any_length_and_idle_columns(doors, tmp_path, unit):
    def write(path, speed, seed, steps):
        rows = gesture(speed, seed, [1.2 * step / steps for step in range(steps)])
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(
            table([(x * unit, y * unit) for _, x, y in rows], "x,y,twin,still", "{0},{1},{1},7")
        )

    for speed in (1, 3):
        for seed, steps in enumerate((3, 40, 50, 60, 70, 4000)):
            write(tmp_path / "data" / str(speed) / f"{seed}.csv", speed, seed, steps)
        write(tmp_path / "new" / f"{speed}.csv", speed, 9, 55)
    model = doors.train(tmp_path / "data", "units")
    assert doors.answers(model, tmp_path / "new") == {"1.csv": "1", "3.csv": "3"}
