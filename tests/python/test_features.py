"""The feature extractors against their definitions in NumPy and SciPy."""

import numpy as np
import pytest
import scipy.fft
import scipy.linalg
import scipy.signal
from numpy.testing import assert_allclose, assert_array_equal

import hymm
from hymm import features

RATE = 16000
SOUND = scipy.signal.lfilter([1], [1, -0.9, 0.5], np.random.default_rng(0).normal(0, 0.1, 5000))


def tapered_frames():
    frames = np.lib.stride_tricks.sliding_window_view(SOUND, 400)[::160]
    return (frames - frames.mean(axis=1, keepdims=True)) * scipy.signal.get_window("hann", 400)


def test_mel_spectra_and_cepstra():
    hertz = np.fft.rfftfreq(512, 1 / RATE)
    edges = 700 * np.expm1(np.linspace(np.log1p(60 / 700), np.log1p(0.465 * RATE / 700), 26))
    bank = np.array([np.interp(hertz, edges[b : b + 3], [0, 1, 0]) for b in range(24)])
    emphasis = np.abs(np.fft.rfft([1, -0.97], 512)) ** 2
    powers = np.abs(np.fft.rfft(tapered_frames(), 512)) ** 2 * emphasis @ bank.T
    expected = np.log(powers + 1e-8 * powers.max())
    assert_allclose(features.log_spectra(SOUND, RATE, bands=24), expected, atol=1e-4)
    cepstra = scipy.fft.dct(expected, norm="ortho")[:, :13]
    assert_allclose(features.mfcc((SOUND, RATE), bands=24), cepstra, atol=1e-4)


def test_lpc_cepstra():
    cepstra = features.lpcc(SOUND, RATE, coefficients=9, emphasis=0)
    for frame, cepstrum in zip(tapered_frames(), cepstra, strict=True):
        lags = np.correlate(frame, frame, "full")[399:408]
        predictor = scipy.linalg.solve_toeplitz(lags[:-1], lags[1:])
        residual = lags[0] - predictor @ lags[1:]
        spectrum = residual / np.abs(np.fft.rfft(np.r_[1, -predictor], 4096)) ** 2
        assert_allclose(cepstrum, np.fft.irfft(np.log(spectrum))[:9], atol=1e-3)


@pytest.mark.parametrize("gain", [1e-25, 1e25])
def test_level_only_shifts_the_logarithms(gain):
    expected = features.log_spectra(SOUND, RATE) + 2 * np.log(gain)
    assert_allclose(features.log_spectra(gain * SOUND, RATE), expected, atol=1e-3)


def test_silence_and_short_sound():
    assert np.isfinite(features.mfcc(np.zeros(1000), RATE)).all()
    assert features.with_deltas(features.mfcc(SOUND[:399], RATE)).shape == (0, 39)


def test_deltas():
    cepstra = features.mfcc(SOUND, RATE)
    slopes = scipy.signal.savgol_filter(cepstra, 5, 1, deriv=1, axis=0, mode="nearest")
    assert_allclose(features.with_deltas(cepstra, 1), np.hstack([cepstra, slopes]), atol=1e-5)


def test_ink_features_ignore_place_and_polarity(drawings):
    picture = drawings[0][0]
    moved = 255 - np.pad(picture, [(40, 0), (0, 20)], constant_values=255)
    for extract in (features.normalized_ink, features.edge_directions, features.contour):
        assert_allclose(extract(moved), extract(picture), atol=0.01)
    assert features.normalized_ink(picture).max() > 0.5
    assert features.edge_directions(picture).shape == (12 * 7 * 7,)
    assert_array_equal(features.normalized_ink(np.full((9, 9), 255, np.uint8)), 0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: features.mfcc(SOUND), "sample rate"),
        (lambda: features.mfcc(SOUND * np.nan, RATE), "not finite"),
        (lambda: features.mfcc(SOUND, RATE, window=400), "window takes"),
        (lambda: features.mfcc(SOUND, RATE, coefficients=40), "coefficients takes 1 to 32"),
        (lambda: features.mfcc(SOUND, RATE, filters="bark"), "filters takes"),
        (lambda: features.mfcc(hymm.Image(np.eye(9))), "for sound"),
        (lambda: features.contour(hymm.Audio(SOUND, RATE)), "for pictures"),
        (lambda: features.contour(np.eye(9), "pen"), "cannot be read as pen"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(hymm.Error, match=message):
        call()
