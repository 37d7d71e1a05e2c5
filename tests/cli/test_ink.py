"""Pictures of what a model saw, and verification of real signatures."""

import statistics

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
    def manifest(kind, takes):
        folders = sorted((shared_data / "signatures" / kind).iterdir())[:signers]
        rows = [f"{folder}/{take:02}.png,{folder.name}\n" for folder in folders for take in takes]
        (tmp_path / "files.csv").write_text("path,label\n" + "".join(rows))
        return tmp_path / "files.csv"

    # One model's rates move by several points with the seed, so the bounds are on their mean.
    model, accepted = tmp_path / "signers.hymm", {"genuine": [], "forged": []}
    for seed in range(8):
        hymm("train", manifest("genuine", range(1, 13)), "-o", model, "--seed", seed)
        for kind, verdicts in accepted.items():
            rows = hymm.rows("verify", model, manifest(kind, range(13, 25)))
            verdicts.extend(row["accepted"] == "true" for row in rows)
    assert statistics.mean(accepted["genuine"]) >= 0.8
    assert statistics.mean(accepted["forged"]) <= 0.1
