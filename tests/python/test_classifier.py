"""The classifier against the command, and on every form of input."""

import os

import numpy as np
import pytest
from PIL import Image

import hymm


def test_python_and_the_command_train_the_same_file(command, words, speech, tmp_path):
    options = ["--effort", "0.1", "--seed", "3", "--group-pattern", "^([a-z0-9]+)_"]
    command("train", words, "-o", tmp_path / "command.hymm", *options)
    paths, labels, groups = speech
    arrays = [hymm.read_signal(path) for path in paths]
    hymm.Classifier(effort=0.1, seed=3).fit(arrays, labels, groups).save(tmp_path / "python.hymm")
    assert (tmp_path / "python.hymm").read_bytes() == (tmp_path / "command.hymm").read_bytes()


def test_python_and_the_command_give_the_same_answers(command, speech_model, say, tmp_path):
    clips = [say(word, tmp_path / f"{word}.wav", "m4") for word in ("left", "stop", "banana")]
    speech_model.save(tmp_path / "model.hymm")
    rows = command.rows("predict", tmp_path / "model.hymm", *clips)
    answers = hymm.load(tmp_path / "model.hymm").recognize(clips)
    assert answers == speech_model.recognize(clips)
    assert [answer.best for answer in answers[:2]] == ["left", "stop"]
    for row, answer in zip(rows, answers, strict=True):
        assert (row["label"] or None, row["best"]) == answer[:2]
        assert float(row["confidence"]) == pytest.approx(answer.confidence, rel=0.01)

    rows = command.rows("verify", tmp_path / "model.hymm", "--as", "left", *clips)
    for row, verdict in zip(rows, speech_model.verify(clips, "left"), strict=True):
        assert (row["accepted"] == "true") == verdict.accepted
        assert float(row["score"]) == pytest.approx(verdict.score, rel=0.01, abs=0.01)


def test_every_form_of_sound_is_the_same_sound(speech, speech_model):
    path = speech[0][0]
    audio = hymm.read_signal(path)
    pcm = (audio.samples * 32768).astype(np.int16)
    forms = [
        str(path),
        path.read_bytes(),
        audio,
        (audio.samples.astype(float), audio.rate),
        (pcm, audio.rate),
        (pcm.tolist(), audio.rate),
        (pcm.astype(np.int32) << 16, audio.rate),
        (np.column_stack([audio.samples, -audio.samples]), audio.rate),
        (np.vstack([audio.samples, audio.samples]), audio.rate),
    ]
    assert speech_model.recognize(forms) == speech_model.recognize([path]) * len(forms)


def test_every_form_of_picture_is_the_same_picture(drawings, tmp_path):
    pictures, labels = drawings
    model = hymm.Classifier(effort=0.1).fit(pictures[::2], labels[::2])
    assert model.input_ == "character"
    assert model.score(pictures[1::2], labels[1::2]) == 1
    grey = pictures[1]
    Image.fromarray(grey).save(tmp_path / "grey.png")
    forms = [
        tmp_path / "grey.png",
        grey / 255,
        grey.astype(float),
        grey.astype(np.uint16) * 257,
        grey > 128,
        np.asfortranarray(grey),
        np.dstack([grey] * 3),
        np.dstack([0 * grey] * 3 + [255 - grey]),
        Image.fromarray(grey).quantize(2),
    ]
    assert model.recognize(forms) == model.recognize([grey]) * len(forms)


def test_labels_keep_their_type_and_order(gestures, gesture_model, tmp_path):
    series, labels = gestures
    assert gesture_model.classes_.tolist() == [2, 10, 33]
    probabilities = gesture_model.predict_proba(series)
    np.testing.assert_allclose(probabilities.sum(axis=1), 1, rtol=1e-6)
    np.testing.assert_array_equal(gesture_model.classes_[probabilities.argmax(axis=1)], labels)
    np.testing.assert_array_equal(gesture_model.predict(series), labels)
    gesture_model.save(tmp_path / "model.hymm")
    assert hymm.load(tmp_path / "model.hymm").score(series, labels) == 1


def test_channels_may_come_first(gestures):
    series, labels = gestures
    cube = np.stack([steps[:40] for steps in series])
    plain = hymm.Classifier("hmm").fit(cube, labels)
    aeon = hymm.Classifier("hmm", channels_first=True).fit(cube.transpose(0, 2, 1), labels)
    assert aeon.recognize(cube.transpose(0, 2, 1)) == plain.recognize(cube)


def test_named_channels_match_by_name_and_gaps_are_bridged(gestures):
    series, labels = gestures
    model = hymm.Classifier("hmm").fit(
        [hymm.Series(s, channels=("X", "y")) for s in series], labels
    )
    swapped = hymm.Series(series[0][:, ::-1], channels=("y", "x"))
    padded = np.vstack([series[0], np.full((30, 2), np.nan)])
    assert model.recognize([swapped, padded]) == model.recognize([series[0]]) * 2
    padded[10:12, 0] = np.nan
    assert model.predict([padded]) == labels[0]


def test_a_data_frames_time_is_no_feature(gestures, gesture_model):
    pandas = pytest.importorskip("pandas")
    steps = gestures[0][0].astype(np.float32)
    frame = pandas.DataFrame(
        {"time": np.arange(len(steps)) / 50, "x": steps[:, 0], "y": steps[:, 1]}
    )
    expected = gesture_model.recognize([steps])
    assert gesture_model.recognize([frame, frame.set_index("time")]) == expected * 2


def test_predict_names_a_class_where_recognize_refuses(speech_model):
    silence = [(np.zeros(8000), 16000)]
    (answer,) = speech_model.recognize(silence)
    assert answer.label is None
    assert speech_model.predict(silence).tolist() == [answer.best]


def test_unknown_examples_are_no_class(gestures):
    series, labels = gestures
    names = np.where(labels == 33, hymm.UNKNOWN, labels.astype(str))
    model = hymm.Classifier("hmm").fit(series, names)
    assert model.classes_.tolist() == ["10", "2"]
    assert model.predict_proba(series).shape == (len(series), 2)
    assert model.recognize(series[-1:])[0].label is None


def test_verification(gestures, gesture_model):
    series, labels = gestures
    genuine = gesture_model.verify(series, labels)
    forged = gesture_model.verify(series, np.roll(labels, 8))
    assert min(verdict.score for verdict in genuine) > max(verdict.score for verdict in forged)
    assert not any(verdict.accepted for verdict in forged)
    assert gesture_model.verify(series[:1], 33.0, threshold=-1e30)[0].accepted
    with pytest.raises(hymm.Error, match=r'X\[0\]: the claim "7"'):
        gesture_model.verify(series[:1], 7)


def test_a_stream_finds_words_however_it_is_cut(speech, speech_model):
    paths, labels, _ = speech
    clips = [hymm.read_signal(path) for path in paths[::14]]
    rate = clips[0].rate
    sound = np.concatenate([part for clip in clips for part in (np.zeros(rate), clip.samples)])
    results = []
    for chunks in (1, 97):
        stream = speech_model.stream(rate)
        events = [event for chunk in np.array_split(sound, chunks) for event in stream.push(chunk)]
        results.append(events + stream.finish())
    assert results[0] == results[1]
    assert [event.label for event in results[0]] == labels[::14].tolist()
    assert results[0][0].start == pytest.approx(1, abs=0.2)


def test_a_stream_finds_gestures(gestures):
    series, labels = gestures
    model = hymm.Classifier("hmm").fit(series, labels)
    rest = np.random.default_rng(0).normal(0, 0.05, (60, 2))
    stream = model.stream()
    events = stream.push(np.vstack([rest, series[0], rest, series[8], rest])) + stream.finish()
    assert [event.label for event in events] == [labels[0], labels[8]]
    with pytest.raises(hymm.Error):
        model.stream().push(np.ones((5, 3)))


def test_missing_groups_are_no_group(gestures):
    pandas = pytest.importorskip("pandas")
    fits = (
        hymm.Classifier("hmm").fit(*gestures, groups=np.array(["a", "b", gap] * 8, object))
        for gap in ("", None, np.nan, pandas.NA)
    )
    assert len({tuple(model.recognize(gestures[0])) for model in fits}) == 1


def test_large_and_empty_batches(gestures, gesture_model, monkeypatch):
    series, labels = gestures
    monkeypatch.setattr("hymm._classifier._BATCH", 5)
    np.testing.assert_array_equal(gesture_model.predict(iter(series)), labels)
    assert len(gesture_model.verify(series, labels)) == len(series)
    assert gesture_model.predict_proba([]).shape == (0, 3)


def test_bad_inputs_are_named(speech, speech_model, tmp_path):
    missing = tmp_path / os.fsdecode(b"caf\xe9.wav")
    inputs = [speech[0][0], missing, np.ones(4000), [[1], [2, 3]]]
    with pytest.raises(hymm.Error) as refusal:
        speech_model.predict(inputs)
    lines = str(refusal.value).splitlines()
    assert lines[0].startswith(str(tmp_path))
    assert lines[1].startswith("X[2]: sound needs its sample rate")
    assert lines[2].startswith("X[3]: it is not an array of numbers")
    answers = speech_model.recognize(inputs, errors="keep")
    assert [answer.error for answer in answers] == [None, *lines]
    assert [answer.best for answer in answers] == ["left", None, None, None]


@pytest.mark.parametrize(
    ("inputs", "labels", "message"),
    [
        ("clip.wav", ["a"], "list of examples"),
        ([np.ones(9), np.ones(9)], ["a", "b"], "sound or a series"),
        ([np.ones((9, 2))], ["a", "b"], "each of 1 inputs"),
        ([np.ones((9, 2))], [None], "no label"),
        ([np.full((9, 2), np.inf)], ["a"], "infinite"),
        ([np.ones((0, 2))], ["a"], "no values"),
        ([np.ones((3, 9, 9), np.uint8)], ["a"], "channels last"),
        ([np.ones((0, 0), np.uint8)], ["a"], r"X\[0\]"),
        ([(np.full(9000, np.nan), 8000)], ["a"], "not finite"),
        ([], [], "no examples"),
    ],
)
def test_training_refuses(inputs, labels, message):
    with pytest.raises(hymm.Error, match=message):
        hymm.Classifier().fit(inputs, labels)


def test_skipped_examples_are_warned_of(gestures):
    series, labels = gestures
    with pytest.warns(hymm.TrainingWarning, match="absent.csv"):
        model = hymm.Classifier("hmm", skip_bad_files=True)
        model.fit([*series, "absent.csv"], [*labels, 99])
    assert model.summary_.examples == len(series)
    assert model.classes_.tolist() == [2, 10, 33]


def test_saving_spares_other_files_and_loading_checks(gesture_model, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    for action in (gesture_model.save, hymm.load):
        with pytest.raises(hymm.Error, match=r"notes\.txt"):
            action(notes)
    assert notes.read_text() == "mine"
