"""Pickles, forks, threads and signals."""

import multiprocessing
import os
import pickle
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import hymm


def test_a_pickle_answers_as_its_original(gestures, gesture_model):
    copy = pickle.loads(pickle.dumps(gesture_model))
    assert copy.recognize(gestures[0]) == gesture_model.recognize(gestures[0])
    assert copy.get_params() == gesture_model.get_params()


def _train_and_answer(series, labels):
    return hymm.Classifier("hmm", threads=2).fit(series, labels).recognize(series)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_trains_on_threads(gestures):
    expected = _train_and_answer(*gestures)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(_train_and_answer, gestures).get(timeout=60) == expected


def test_threads_share_a_model(gestures, gesture_model):
    with ThreadPoolExecutor(3) as pool:
        answers = list(pool.map(gesture_model.recognize, [gestures[0]] * 6))
    assert answers == [gesture_model.recognize(gestures[0])] * 6


@pytest.mark.parametrize("call", ["fit", "predict", "hmm"])
def test_ctrl_c_stops_a_long_call(call, speech, speech_model):
    """The timer can only fire in time if the GIL is free; the calls would take minutes."""
    frames = np.random.default_rng(0).normal(size=(20_000, 4))
    calls = {
        "fit": lambda: hymm.Classifier("hmm", iterations=1000, mixtures=64, states=100).fit(
            *speech
        ),
        "predict": lambda: speech_model.predict(speech[0] * 20_000),
        "hmm": lambda: hymm.hmm.GaussianHMM(20, n_iter=100_000, tol=-np.inf).fit(frames),
    }
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT])
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            calls[call]()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)
    assert speech_model.predict(speech[0][:1]) == speech[1][0]
