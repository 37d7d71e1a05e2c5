"""Pictures of what a model saw, and verification of real signatures."""

import pytest

PNG = b"\x89PNG"


def test_inspect_draws_a_picture_but_never_over_other_files(hymm, words, word_model, tmp_path):
    word = next((words / "left").iterdir())
    picture = tmp_path / "seen.png"
    for _ in range(2):
        hymm("inspect", word_model, word, "--picture", picture)
    assert picture.read_bytes().startswith(PNG)

    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    assert "another name" in hymm.refuses("inspect", word_model, word, "--picture", notes)
    assert notes.read_text() == "mine"
    assert "another name" in hymm.refuses("inspect", word_model, picture, "--picture", picture)
    hymm("inspect", word_model, "--picture", picture, status=2)


@pytest.mark.parametrize("signers", [3, 20])
def test_skilled_forgeries_are_refused(hymm, shared_data, tmp_path, signers):
    def manifest(name, kind, takes):
        folders = sorted((shared_data / "signatures" / kind).iterdir())[:signers]
        rows = [f"{folder}/{take:02}.png,{folder.name}\n" for folder in folders for take in takes]
        (tmp_path / name).write_text("path,label\n" + "".join(rows))
        return tmp_path / name

    def accepted(kind):
        rows = hymm.rows("verify", model, manifest("test.csv", kind, range(13, 25)))
        return sum(row["accepted"] == "true" for row in rows) / len(rows)

    model = tmp_path / "signers.hymm"
    hymm("train", manifest("train.csv", "genuine", range(1, 13)), "-o", model)
    assert accepted("genuine") >= 0.8
    assert accepted("forged") <= 0.1
