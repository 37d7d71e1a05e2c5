"""The recognizer as a scikit-learn classifier."""

import json
import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from hymm import _native
from hymm._data import FilePath
from hymm._errors import Error, OptionError, TrainingWarning
from hymm._inputs import Reading, channel_names, items_of
from hymm._options import OPTIONS, declare_options, to_text
from hymm._stream import Stream

# Arrays are copied for the library this many at a time, so a large batch needs little more memory.
_BATCH = 2048


class Answer(NamedTuple):
    """What one input was taken for."""

    label: Any
    """The same as `best`, or None when the input is refused as unknown."""
    best: Any
    """The most likely class."""
    confidence: float
    """The probability that `best` is right, allowing for "none of these"."""
    error: str | None = None
    """Why the input could not be read, with `errors="keep"`; `best` is then None."""


class Verdict(NamedTuple):
    """Whether an input is what it claims. A higher score is more likely genuine."""

    accepted: bool
    score: float


class TrainingSummary(NamedTuple):
    """How training went. Held-out examples were answered by members that had not seen them."""

    examples: int
    held_out: int
    held_out_right: int
    held_out_by_group: bool
    weak_classes: list[Any]
    """The classes that need more examples, the neediest first."""


def _column(values: ArrayLike, name: str, count: int) -> NDArray[Any]:
    array = np.asarray(values)
    if array.shape not in ((count,), (count, 1)):
        raise Error(f"{name} has the shape {array.shape}; give a value for each of {count} inputs")
    return array.reshape(count)


def _text(value: Any) -> str:
    """A model holds its labels as text. None, NaN and pandas' NA are missing values."""
    known = value is not None and isinstance(same := value == value, bool | np.bool_) and same
    return str(value) if known else ""


def _texts(values: NDArray[Any]) -> list[str]:
    return [_text(value) for value in values.tolist()]


def _raise_any(errors: Iterable[str]) -> None:
    if faults := [error for error in errors if error]:
        raise Error("\n".join(faults))


class Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Learns spoken words, handwritten characters, signatures or gestures from a few examples.

    `X` is a list of paths, file contents, arrays of any lengths, `(array, rate)` pairs, data
    frames, Pillow images, or `Audio`, `Image` and `Series` objects.

    Parameters
    ----------
    method : auto|hmm|segment-svm|committee, default='auto'
        The recognizer to build.
    input : auto|speech|character|signature|series|pen, default='auto'
        The kind of input. Under 'auto' a bare array is sound if `rate` is 4000 or more, a picture
        if it has three axes or is of uint8 or bool, and otherwise a series.
    rate : float, optional
        Samples or steps a second, of arrays and tables that do not bring their own.
    channels_first : bool, default=False
        Whether arrays are channels by steps, as in aeon and sktime, or channels by rows by columns.
    noise : list, optional
        Recordings of the place of use, to mix into speech examples.
    threads : int, default=0
        0 uses every core. Results do not depend on it.

    Attributes
    ----------
    classes_ : ndarray
        The labels, in the order of the columns of `predict_proba`.
    input_ : str
        The kind of input that was found.
    summary_ : TrainingSummary
        Set by `fit`, but not by `load`.
    """

    # With metadata routing on, groups reach `fit` without a call to `set_fit_request`.
    __metadata_request__fit: ClassVar[dict[str, bool]] = {"groups": True}

    def __init__(
        self,
        method: str = "auto",
        input: str = "auto",
        *,
        rate: float | None = None,
        channels_first: bool = False,
        noise: Sequence[Any] | None = None,
        threads: int = 0,
        **options: Any,
    ) -> None:
        if unknown := sorted(options.keys() - OPTIONS.keys()):
            raise TypeError(f"Classifier has no parameter {unknown[0]!r}; see help(Classifier)")
        for name, option in OPTIONS.items():
            setattr(self, name, options.get(name, option.default))
        self.method = method
        self.input = input
        self.rate = rate
        self.channels_first = channels_first
        self.noise = noise
        self.threads = threads

    def fit(self, X: Any, y: ArrayLike, groups: ArrayLike | None = None) -> "Classifier":
        """Learn the labels `y`.

        `groups` names each example's speaker, writer or session. Confidences are then learnt on
        groups that were held out, so that they hold for new ones.
        """
        items = items_of(X)
        labels = _column(y, "y", len(items))
        reading = Reading(self.input, self.rate or 0, self.channels_first)
        examples = [reading.example_or_fault(item, f"X[{i}]") for i, item in enumerate(items)]
        texts = _texts(labels)
        for example, text in zip(examples, texts, strict=True):
            example.label = text
        if groups is not None:
            names = _texts(_column(groups, "groups", len(items)))
            for example, name in zip(examples, names, strict=True):
                example.group = name
        noise = [] if self.noise is None else items_of(self.noise)
        recognizer, learnt, held_out, right, by_group, weak, notes = _native.train(
            examples,
            {option.flag: to_text(getattr(self, name)) for name, option in OPTIONS.items()},
            [reading.example(item, f"noise[{i}]") for i, item in enumerate(noise)],
            self.threads,
        )
        position = {text: i for i, text in enumerate(texts)}
        self._adopt(recognizer, labels[[position[name] for name in recognizer.classes]])
        weak_classes = labels[[position[name] for name in weak]].tolist()
        self.summary_ = TrainingSummary(learnt, held_out, right, by_group, weak_classes)
        for note in notes:
            warnings.warn(note, TrainingWarning, stacklevel=2)
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        """The most likely class of each input, even of one that `recognize` would refuse."""
        parts = [best for best, *_ in self._recognize(X, "raise")]
        return self._labels.take(np.concatenate(parts, dtype=np.intp))

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """The probability of each of `classes_`, given that the input is one of them."""
        parts = [probabilities for *_, probabilities, _ in self._recognize(X, "raise")]
        return np.concatenate(parts)[:, np.argsort(self._labels)]

    def score(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The accuracy of `predict`."""
        best = self.predict(X)
        truth = _column(y, "y", len(best))
        if best.dtype.kind == "U":  # a loaded model's labels are text, whatever they once were
            truth = np.array(_texts(truth))
        weights = None if sample_weight is None else np.asarray(sample_weight, np.float64)
        return float(np.average(best == truth, weights=weights))

    def recognize(self, X: Any, *, errors: Literal["raise", "keep"] = "raise") -> list[Answer]:
        """An answer for each input, as `hymm predict` gives it.

        With `errors="keep"`, an input that cannot be read keeps its place and says why.
        """
        answers = []
        for best, accepted, confidences, _, faults in self._recognize(X, errors):
            columns = self._labels[best].tolist(), accepted.tolist(), confidences.tolist(), faults
            answers += [
                Answer(None, None, 0, fault) if fault else Answer(top if known else None, top, sure)
                for top, known, sure, fault in zip(*columns, strict=True)
            ]
        return answers

    def verify(self, X: Any, claims: Any, *, threshold: float | None = None) -> list[Verdict]:
        """Whether each input is a genuine example of the class that it claims to be.

        `claims` is one label for all, or one each. `threshold` replaces the model's lowest score.
        """
        items = items_of(X)
        each = [claims] * len(items) if np.ndim(claims) == 0 else claims
        texts = iter(self._class_names(_column(each, "claims", len(items)).tolist()))
        verdicts = []
        for examples in self._batches(items):
            for example in examples:
                example.label = next(texts)
            rows = self._recognizer.verify(examples, threshold, self.threads)
            _raise_any(fault for *_, fault in rows)
            verdicts += [Verdict(accepted, score) for accepted, score, _ in rows]
        return verdicts

    def stream(
        self,
        rate: float | None = None,
        *,
        channels: Sequence[str] = (),
        wake: Any = None,
        wake_window: float = 3,
        wake_confidence: float = 0.995,
    ) -> Stream:
        """Start listening to sound or a series that arrives in chunks, as `hymm listen` does.

        `channels` names a series' columns. With `wake`, other classes are reported only when they
        begin within `wake_window` of that one, heard with at least `wake_confidence`.
        """
        (wake_name,) = self._class_names([wake])
        native = _native.Stream(
            self._recognizer,
            rate or self.rate or 0,
            channel_names(channels),
            wake_name,
            wake_window,
            wake_confidence,
        )
        labels = dict(zip(self._recognizer.classes, self._labels.tolist(), strict=True))
        return Stream(native, self.input_ == "speech", labels)

    def save(self, path: FilePath) -> None:
        """Write the model file that `load`, the command and the C++ library all read."""
        check_is_fitted(self)
        self._recognizer.save(path)

    def describe(self) -> dict[str, Any]:
        """Every stage of the model with its parameters; tensors appear as their shapes."""
        check_is_fitted(self)
        return dict(json.loads(self._recognizer.describe()))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.three_d_array = True
        tags.input_tags.string = True
        tags.input_tags.allow_nan = True
        return tags

    def _adopt(self, recognizer: _native.Recognizer, labels: NDArray[Any]) -> None:
        """`labels` are the recognizer's classes, in its order and in the type that `y` had."""
        self._recognizer = recognizer
        self._labels = labels
        self.classes_ = np.sort(labels)
        self.input_ = recognizer.input

    def _class_names(self, labels: Iterable[Any]) -> list[str]:
        """The recognizer's names for labels, which need only equal its own, as 1 does 1.0."""
        check_is_fitted(self)
        names = dict(zip(self._labels.tolist(), self._recognizer.classes, strict=True))
        return [names.get(label) or _text(label) for label in labels]

    def _batches(self, items: list[Any]) -> Iterator[list[_native.Example]]:
        check_is_fitted(self)
        reading = Reading(self.input_, self.rate or 0, self.channels_first)
        for first in range(0, max(len(items), 1), _BATCH):
            batch = enumerate(items[first : first + _BATCH], first)
            yield [reading.example_or_fault(item, f"X[{i}]") for i, item in batch]

    def _recognize(self, X: Any, errors: str) -> Iterator[tuple[Any, Any, Any, Any, list[str]]]:
        if errors not in ("raise", "keep"):
            raise OptionError(f"errors takes 'raise' or 'keep', not {errors!r}")
        for examples in self._batches(items_of(X)):
            columns = self._recognizer.recognize(examples, self.threads)
            if errors == "raise":
                _raise_any(columns[-1])
            yield columns


declare_options(Classifier)


def load(
    path: FilePath, *, rate: float | None = None, channels_first: bool = False, threads: int = 0
) -> Classifier:
    """Read a model file, whoever trained it. Its labels are text.

    The other parameters are those of `Classifier`.
    """
    recognizer = _native.Recognizer.load(path)
    classifier = Classifier(
        recognizer.method,
        recognizer.input,
        rate=rate,
        channels_first=channels_first,
        threads=threads,
    )
    classifier._adopt(recognizer, np.array(recognizer.classes))
    return classifier
