"""The HMMs against hmmlearn's, and on data that would defeat single precision."""

import pickle

import hmmlearn.hmm
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.exceptions import NotFittedError

import hymm
from hymm.hmm import GMMHMM, CategoricalHMM, GaussianHMM

KINDS = ["GaussianHMM", "GMMHMM", "CategoricalHMM"]
LENGTHS = [1, 2, 40, 257, 700]


def make(module, kind, states, chain="full", **options):
    """The same random model from either library."""
    random = np.random.default_rng(states)
    transitions = random.dirichlet(np.ones(states), states) + 2 * np.eye(states)
    start = random.dirichlet(np.ones(states))
    if chain == "left-to-right":
        transitions, start = np.triu(np.tril(transitions, 2)), np.eye(states)[0]
    elif chain == "fixed start":
        start = np.eye(states)[-1]
    shape = (states, 3)
    if kind == "GMMHMM":
        options["n_mix"], shape = 2, (states, 2, 3)
    model = getattr(module, kind)(states, init_params="", **options)
    model.startprob_ = start
    model.transmat_ = transitions / transitions.sum(axis=1, keepdims=True)
    if kind == "CategoricalHMM":
        model.emissionprob_ = random.dirichlet(np.ones(6), states)
        return model
    if kind == "GMMHMM":
        model.weights_ = random.dirichlet([3, 3], states)
    model.means_ = random.normal(0, 2, shape)
    variances = random.uniform(0.5, 2, shape)
    roots = random.normal(0, 0.6, (*shape, 3))
    full = roots @ roots.swapaxes(-1, -2) + 0.2 * np.eye(3)
    layouts = {"diag": variances, "spherical": variances[..., 0], "tied": full[..., 0, :, :]}
    model.covars_ = layouts.get(model.covariance_type, full)
    return model


def draw(model):
    return np.concatenate([model.sample(length, random_state=length)[0] for length in LENGTHS])


@pytest.mark.parametrize("chain", ["full", "fixed start", "left-to-right"])
@pytest.mark.parametrize("states", [1, 5, 16, 37, 70])
@pytest.mark.parametrize("kind", KINDS)
def test_likelihoods_paths_and_posteriors_are_hmmlearns(kind, states, chain):
    ours, theirs = (make(module, kind, states, chain) for module in (hymm.hmm, hmmlearn.hmm))
    steps = draw(ours)
    score, posteriors = theirs.score_samples(steps, LENGTHS)
    assert ours.score(steps, LENGTHS) == pytest.approx(score, rel=1e-6)
    assert_allclose(ours.predict_proba(steps, LENGTHS), posteriors, atol=5e-5)
    score, path = theirs.decode(steps, LENGTHS)
    our_score, our_path = ours.decode(steps, LENGTHS)
    assert our_score == pytest.approx(score, rel=1e-6)
    # Symbols repeat, and so their best paths tie.
    assert np.mean(our_path == path) >= (0.99 if kind == "CategoricalHMM" else 1)


def test_map_decoding_is_hmmlearns():
    ours, theirs = (make(module, "GaussianHMM", 4) for module in (hymm.hmm, hmmlearn.hmm))
    steps = draw(ours)
    score, path = theirs.decode(steps, LENGTHS, algorithm="map")
    assert ours.decode(steps, LENGTHS, algorithm="map")[0] == pytest.approx(score, rel=1e-6)
    assert_array_equal(ours.set_params(algorithm="map").predict(steps, LENGTHS), path)


@pytest.mark.parametrize("chain", ["full", "left-to-right"])
@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("GaussianHMM", {"covars_prior": 0}),
        ("GaussianHMM", {"covars_prior": 0, "params": "tm", "transmat_prior": 3}),
        ("GMMHMM", {"params": "stmw", "weights_prior": 2}),
        # hmmlearn takes a mixture's variances about the means of the iteration before.
        ("GMMHMM", {"params": "c"}),
        ("CategoricalHMM", {"startprob_prior": 2, "emissionprob_prior": 1.5}),
    ],
)
def test_training_takes_hmmlearns_steps(kind, options, chain):
    ours, theirs = (
        make(module, kind, 3, chain, n_iter=4, tol=-np.inf, **options)
        for module in (hymm.hmm, hmmlearn.hmm)
    )
    if kind == "GMMHMM":
        ours.covars_prior = 0
    steps = draw(ours)
    ours.fit(steps, LENGTHS)
    theirs.fit(steps, LENGTHS)
    assert_allclose(ours.monitor_.history, theirs.monitor_.history, rtol=1e-5)
    assert not ours.monitor_.converged
    for name in ("startprob_", "transmat_", "weights_", "means_", "covars_", "emissionprob_"):
        if hasattr(theirs, name):
            assert_allclose(getattr(ours, name), getattr(theirs, name), rtol=1e-3, atol=1e-4)
    assert_array_equal(ours.transmat_ == 0, make(hymm.hmm, kind, 3, chain).transmat_ == 0)


@pytest.mark.parametrize("covariance_type", ["spherical", "full", "tied"])
@pytest.mark.parametrize("kind", ["GaussianHMM", "GMMHMM"])
def test_other_covariances_are_hmmlearns(kind, covariance_type):
    params = "stmc" if kind == "GaussianHMM" else "c"
    ours, theirs = (
        make(module, kind, 3, covariance_type=covariance_type, params=params, n_iter=1)
        for module in (hymm.hmm, hmmlearn.hmm)
    )
    steps = draw(ours)
    score, posteriors = theirs.score_samples(steps, LENGTHS)
    assert_allclose(ours.covars_, theirs.covars_)
    assert ours.score(steps, LENGTHS) == pytest.approx(score, rel=1e-6)
    assert_allclose(ours.predict_proba(steps, LENGTHS), posteriors, atol=5e-5)
    if (kind, covariance_type) == ("GMMHMM", "spherical"):
        theirs.covars_prior = -2.5  # its default is flat only when n_mix is the number of columns
    expected = theirs.fit(steps, LENGTHS).covars_
    # After training, hmmlearn repeats a spherical state's matrix for each column.
    expected = expected[:: len(expected) // 3]
    assert_allclose(ours.fit(steps, LENGTHS).covars_, expected, rtol=1e-3, atol=2e-3)

    steps, _ = ours.sample(50_000, random_state=0)
    before = ours.covars_
    assert_allclose(ours.fit(steps).covars_, before, atol=0.2)


@pytest.mark.parametrize("kind", KINDS)
def test_training_from_nothing_finds_the_source(kind):
    source = make(hymm.hmm, kind, 3)
    if kind == "GMMHMM":
        source.means_ += 6 * np.eye(3)[:, None]  # or the mixtures overlap, with many optima
    steps, _ = source.sample(10_000, random_state=0)
    blank = clone(source).set_params(init_params="stmcwe", n_iter=100, tol=0.05)
    fits = (clone(blank).set_params(random_state=seed).fit(steps) for seed in range(3))
    model = max(fits, key=lambda fitted: fitted.score(steps))
    assert np.diff(model.monitor_.history).min() > -0.01
    assert model.score(steps) > source.score(steps) - 50
    assert pickle.loads(pickle.dumps(model)).score(steps) == model.score(steps)


def test_samples_follow_the_parameters():
    model = make(hymm.hmm, "GaussianHMM", 3)
    frames, states = model.sample(60_000, random_state=np.random.default_rng(0), currstate=2)
    assert states[0] == 2
    for state in range(3):
        assert_allclose(frames[states == state].mean(axis=0), model.means_[state], atol=0.05)
        assert_allclose(np.cov(frames[states == state].T), model.covars_[state], atol=0.07)
        following = states[1:][states[:-1] == state]
        assert_allclose(np.bincount(following) / len(following), model.transmat_[state], atol=0.02)


@pytest.mark.parametrize(("offset", "scale"), [(1e9, 1), (0, 1e-9), (-1e60, 1e55), (1e-50, 1e-55)])
@pytest.mark.parametrize("covariance_type", ["diag", "full"])
def test_units_do_not_matter(offset, scale, covariance_type):
    frames = draw(make(hymm.hmm, "GMMHMM", 3))
    plain = GMMHMM(3, 2, covariance_type=covariance_type, random_state=0).fit(frames, LENGTHS)
    moved = clone(plain).fit(offset + scale * frames, LENGTHS)
    assert_allclose((moved.means_ - offset) / scale, plain.means_, atol=1e-3)
    assert_allclose(moved.covars_ / scale**2, plain.covars_, atol=1e-3)
    score = moved.score(offset + scale * frames, LENGTHS) + frames.size * np.log(scale)
    assert score == pytest.approx(plain.score(frames, LENGTHS), rel=1e-5)


def test_narrow_states_far_apart():
    random = np.random.default_rng(0)
    frames = np.repeat([0.0, 1000, 0, 2000], 500)[:, None] + random.normal(0, 0.1, (2000, 1))
    model = GaussianHMM(3, n_iter=30, random_state=0).fit(frames)
    assert_allclose(np.sqrt(model.covars_.ravel()), 0.1, rtol=0.1)
    theirs = hmmlearn.hmm.GaussianHMM(3)
    theirs.startprob_, theirs.transmat_ = model.startprob_, model.transmat_
    theirs.means_, theirs.covars_ = model.means_, model.covars_[:, 0]
    assert model.score(frames[::-1]) == pytest.approx(theirs.score(frames[::-1]), rel=1e-4)


@pytest.mark.parametrize("stay", [0.9, 1])
def test_a_long_sequence_keeps_its_digits(stay):
    """With symbols that reveal the states, the estimates are plain counts."""
    model = CategoricalHMM(3, init_params="", n_iter=1)
    model.startprob_, model.emissionprob_ = [1, 0, 0], np.eye(3)
    model.transmat_ = [[0.9 * stay, 0.1 * stay, 1 - stay], [0.1, 0.8, 0.1], [0.3, 0.3, 0.4]]
    symbols, states = model.sample(1_000_000, random_state=0)
    counts = np.bincount(3 * states[:-1] + states[1:]).reshape(3, 3)
    expected = np.log(np.array(model.transmat_)[states[:-1], states[1:]]).sum()
    assert model.score(symbols) == pytest.approx(expected, rel=1e-6)
    assert_allclose(model.fit(symbols).transmat_, counts / counts.sum(1, keepdims=True), atol=1e-6)


@pytest.mark.parametrize(
    "frames",
    [
        np.ones((50, 2)),
        np.ones((1, 2)),
        np.c_[np.arange(50.0), np.full(50, 1e9)],
        np.eye(3),
        np.outer(np.sin(np.arange(500)), [1, 1, -3e6]),
    ],
)
@pytest.mark.parametrize("covariance_type", ["diag", "spherical", "full", "tied"])
def test_degenerate_data_gives_a_valid_model(frames, covariance_type):
    model = GMMHMM(4, 2, covariance_type=covariance_type, covars_prior=0, random_state=0).fit(
        frames
    )
    assert np.isfinite(model.score(frames + 1))
    assert_allclose(model.predict_proba(frames).sum(axis=1), 1)
    assert_allclose(model.transmat_.sum(axis=1), 1)


def test_the_unseen_is_unlikely_and_the_impossible_is_said():
    model = CategoricalHMM(2, n_features=3, random_state=0).fit([0, 1, 1, 0, 1])
    assert -30 < model.score([0, 2]) < -20
    model.emissionprob_ = [[0.5, 0.5, 0], [0.5, 0.5, 0]]
    assert model.score_sequences([0, 2, 1], [2, 1]).tolist() == [
        -np.inf,
        pytest.approx(np.log(0.5)),
    ]
    assert model.decode([0, 2, 1])[0] == -np.inf
    with pytest.raises(hymm.Error, match="sequence 1 is impossible"):
        model.predict_proba([0, 2], [1, 1])


def test_threads_do_not_change_the_result():
    frames, _ = make(hymm.hmm, "GaussianHMM", 8).sample(40_000, random_state=0)
    one, many = (
        GaussianHMM(8, n_iter=3, random_state=0, threads=threads).fit(frames, [100] * 400)
        for threads in (1, 3)
    )
    assert_array_equal(one.means_, many.means_)
    assert_array_equal(one.transmat_, many.transmat_)


@pytest.mark.parametrize(
    ("kind", "changes", "arguments", "message"),
    [
        ("GaussianHMM", {}, [np.ones((4, 2))], "2 columns"),
        ("GaussianHMM", {}, [np.ones(4)], "2 axes"),
        ("GaussianHMM", {}, [np.ones((0, 3))], "at least one"),
        ("GaussianHMM", {}, [np.full((4, 3), np.nan)], "not finite"),
        ("GaussianHMM", {}, [np.ones((4, 3)), [2, 3]], "lengths sum to 5"),
        ("GaussianHMM", {}, [np.ones((4, 3)), [5, -1]], "at least 1"),
        ("GaussianHMM", {"transmat_": np.ones((2, 2))}, [np.ones((4, 3))], "sum to 1"),
        (
            "GaussianHMM",
            {"transmat_": np.ones(4) / 2},
            [np.ones((4, 3))],
            "transmat_ has the shape",
        ),
        ("GaussianHMM", {"covars_": np.zeros((2, 3))}, [np.ones((4, 3))], "positive"),
        ("GaussianHMM", {"covariance_type": "any"}, [np.ones((4, 3))], "covariance_type"),
        (
            "GaussianHMM",
            {"covariance_type": "tied", "covars_": np.ones((3, 3))},
            [np.ones((4, 3))],
            "positive definite",
        ),
        ("CategoricalHMM", {}, [[0, 6]], "symbol 6"),
        ("CategoricalHMM", {}, [[0, -1]], "symbol -1"),
        ("CategoricalHMM", {}, [[0, 0.5]], "whole numbers"),
        ("CategoricalHMM", {}, [[[0, 1]]], "one whole number per step"),
    ],
)
def test_refusals(kind, changes, arguments, message):
    model = make(hymm.hmm, kind, 2)
    for name, value in changes.items():
        setattr(model, name, value)
    for method in (model.score, model.decode, model.predict_proba, model.fit):
        with pytest.raises(hymm.Error, match=message):
            method(*arguments)


def test_a_model_needs_parameters():
    with pytest.raises(NotFittedError):
        GaussianHMM(2).score(np.ones((4, 3)))
