import json
import shutil
import subprocess

import pytest

BY_VOICE = ("--group-pattern", "^(.*)_")


@pytest.fixture
def evaluate(hymm):
    """The JSON of an evaluation by plain HMMs, less its timings."""

    def run(*words):
        result = json.loads(hymm("evaluate", *words, "--method", "hmm", "--format", "json").stdout)
        for score in result["scores"]:
            del score["train_seconds"]
        return result

    return run


@pytest.fixture
def own_words(words, tmp_path):
    return shutil.copytree(words, tmp_path / "words")


def test_whole_groups_are_held_out(hymm, words):
    answers = hymm.rows("evaluate", words, *BY_VOICE, "--method", "hmm", "--list", "answers")
    assert sorted(row["path"] for row in answers) == sorted(map(str, words.glob("*/*")))
    voices_and_splits = {(row["path"].split("/")[-1][:2], row["split"]) for row in answers}
    assert len(voices_and_splits) == len({split for _, split in voices_and_splits}) == 7


def test_a_fold_is_what_train_and_predict_give(hymm, own_words, tmp_path):
    answers = hymm.rows("evaluate", own_words, *BY_VOICE, "--method", "hmm", "--list", "answers")
    held_out = [row for row in answers if row["split"] == "1"]
    files = [shutil.move(row["path"], tmp_path / f"{i}.wav") for i, row in enumerate(held_out)]
    hymm("train", own_words, *BY_VOICE, "--method", "hmm", "-o", tmp_path / "model")
    predicted = hymm.rows("predict", tmp_path / "model", *files)
    assert [(row["best"], row["confidence"]) for row in predicted] == [
        (row["best"], row["confidence"]) for row in held_out
    ]


def test_formats_agree(hymm, words, evaluate):
    options = (words, *BY_VOICE, "--hold-out", "sample")
    result = evaluate(*options)
    (score,) = result["scores"]
    assert result["protocol"] == "5-fold cross-validation, holding out single examples"
    assert score["low"] < score["accuracy"] == score["right"] / 42 <= score["high"]
    assert score["accuracy"] > 0.9
    assert [part["tested"] for part in score["classes"]] == [14, 14, 14]
    (row,) = hymm.rows("evaluate", *options, "--method", "hmm")
    assert float(row["accuracy"]) == score["accuracy"]
    assert f"({score['right']} of 42;" in hymm("evaluate", *options, "--method", "hmm").stdout


def test_methods_share_splits_and_noise_at_any_thread_count(words, evaluate):
    options = (words, "--train-share", "0.3", "--repeats", "3", "--snr", "30,-15")
    alone = evaluate(*options, "--threads", "1")["scores"]
    paired = evaluate(*options, "--threads", "3", "--compare", "hmm states=2", "--compare", "hmm")
    assert paired["scores"][3:] == alone
    assert paired["scores"][0]["method"] == "hmm states=2"
    assert [(score["snr"], score["tested"]) for score in alone] == [(None, 90), (30, 90), (-15, 90)]
    assert alone[2]["accuracy"] < alone[0]["accuracy"] - 0.2


def test_copies_count_once_and_are_named(own_words, evaluate):
    first = own_words / "left" / "m1_0.wav"
    subprocess.run(["sox", first, own_words / "left" / "twin.flac"], check=True)
    shutil.copy(first, own_words / "stop" / "stray.wav")
    result = evaluate(own_words)
    assert result["scores"][0]["tested"] == 43
    copies = {each["kind"]: each["path"] for each in result["findings"] if "same_as" in each}
    assert copies == {
        "duplicate": str(own_words / "left" / "twin.flac"),
        "two_labels": str(own_words / "stop" / "stray.wav"),
    }
    assert len(result["warnings"]) == 2


def test_a_model_is_scored_and_its_training_files_are_named(hymm, words, word_model, say, tmp_path):
    say("left", tmp_path / "left" / "new.wav", "m4")
    shutil.copy(words / "left" / "m1_0.wav", tmp_path / "left" / "seen.wav")
    say("banana", tmp_path / "banana" / "foreign.wav")
    say(",", tmp_path / "_unknown_" / "silence.wav")
    done = hymm("evaluate", tmp_path, "--model", word_model, "--format", "json")
    (score,) = json.loads(done.stdout)["scores"]
    assert (score["tested"], score["right"], score["unknown_tested"]) == (2, 2, 2)
    assert score["unknown_refused"] >= 0.5
    assert "seen.wav: the model was trained on this" in done.stderr
    assert "new.wav" not in done.stderr
    assert '"banana"' in done.stderr


def test_unknowns_and_lone_examples_stay_out_of_the_accuracy(own_words, say, evaluate):
    for word in ["apple", "seven", "morning", "carpet"]:
        say(word, own_words / "_unknown_" / f"{word}.wav")
    say("alone", own_words / "alone" / "only.wav")
    result = evaluate(own_words)
    assert (result["scores"][0]["tested"], result["scores"][0]["unknown_tested"]) == (42, 4)
    assert result["warnings"] == ['class "alone": never tested; it needs a second example']


def test_damaged_files_are_all_listed_or_skipped(hymm, own_words, evaluate):
    for word in ["left", "stop"]:
        (own_words / word / "cut.wav").write_bytes(b"RIFF")
    assert hymm("evaluate", own_words, status=1).stderr.count("cut.wav") == 2
    result = evaluate(own_words, "--skip-bad-files")
    assert (result["scores"][0]["tested"], len(result["warnings"])) == (42, 2)


def test_what_cannot_be_held_out_is_refused(hymm, words, say, tmp_path):
    assert "--group-pattern" in hymm.refuses("evaluate", words, "--hold-out", "group")
    for word in ["yes", "no"]:
        say(word, tmp_path / word / "only.wav")
    assert "add more examples" in hymm.refuses("evaluate", tmp_path)


@pytest.mark.parametrize(
    "options",
    [
        "--folds 1",
        "--folds 3 --train-share 0.5",
        "--repeats 3",
        "--snr loud",
        "--compare nonesuch",
        "--model x --compare hmm",
        "--model x --states 8",
    ],
)
def test_wrong_usage(hymm, words, options):
    hymm("evaluate", words, *options.split(), status=2)


def test_a_report_replaces_only_a_report(hymm, words, word_model, tmp_path):
    page = tmp_path / "page.html"
    command = ("evaluate", words, "--model", word_model, "--report")
    page.write_text("<!doctype html>\nmy own page")
    assert "not a report" in hymm.refuses(*command, page)
    assert page.read_text() == "<!doctype html>\nmy own page"
    assert "folder" in hymm.refuses(*command, tmp_path / "missing" / "page.html")

    page.unlink()
    hymm(*command, page)
    first = page.read_text()
    hymm(*command, page, "--snr", "5")
    assert page.read_text() != first
