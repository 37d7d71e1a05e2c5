"""What all the HMMs of `hymm.hmm` share."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator
from sklearn.exceptions import NotFittedError
from sklearn.utils import check_random_state

from hymm import _native
from hymm._errors import Error, OptionError

Doubles: TypeAlias = NDArray[np.float64]
States: TypeAlias = NDArray[np.int64]
Seed: TypeAlias = int | np.random.RandomState | np.random.Generator | None
_Self = TypeVar("_Self", bound="BaseHMM")


@dataclass(frozen=True)
class Monitor:
    """How `fit` went. `converged` is False when the iterations ran out first."""

    history: list[float]
    """The log-likelihood before each iteration."""
    converged: bool

    @property
    def iter(self) -> int:
        return len(self.history)


def whole_numbers(values: ArrayLike, name: str) -> NDArray[np.int32]:
    array = np.asarray(values)
    with np.errstate(invalid="ignore"):
        whole = np.ascontiguousarray(array, np.int32)
    if not np.array_equal(whole, array):
        raise Error(f"{name} must hold whole numbers below 2**31")
    return whole


def _lengths(lengths: ArrayLike | None) -> NDArray[np.int32]:
    return whole_numbers([] if lengths is None else np.ravel(lengths), "lengths")


def _seed(state: Seed) -> int:
    source = state if isinstance(state, np.random.Generator) else check_random_state(state)
    return int.from_bytes(source.bytes(8), "little")


class BaseHMM(BaseEstimator, ABC):  # type: ignore[misc]
    """`X` holds sequences end to end, a row per step, and `lengths` says how long each is."""

    n_components: int
    startprob_prior: float
    transmat_prior: float
    algorithm: str
    random_state: Seed
    n_iter: int
    tol: float
    params: str
    init_params: str
    threads: int

    startprob_: Doubles
    transmat_: Doubles
    monitor_: Monitor

    def fit(self: _Self, X: ArrayLike, lengths: ArrayLike | None = None) -> _Self:
        """Estimate `params` by Baum-Welch, after initialising `init_params` and any unset."""
        steps = self._steps(X)
        tables = self._emission_tables() | {"s": "startprob_", "t": "transmat_"}
        unset = [letter for letter, name in tables.items() if not hasattr(self, name)]
        if fresh := {*self.init_params, *unset} & tables.keys():
            self._store(self._initial(steps, _seed(self.random_state)), "".join(fresh))
        fitted, history, converged = self._model().fit(
            steps, _lengths(lengths), self._fit_options(), self.threads
        )
        self._store(fitted, self.params)
        self.monitor_ = Monitor(history.tolist(), converged)
        return self

    def score(self, X: ArrayLike, lengths: ArrayLike | None = None) -> float:
        """The log-likelihood of all the sequences."""
        return float(self.score_sequences(X, lengths).sum())

    def score_sequences(self, X: ArrayLike, lengths: ArrayLike | None = None) -> Doubles:
        """The log-likelihood of each sequence."""
        return self._model().score(self._steps(X), _lengths(lengths), self.threads)

    def score_samples(
        self, X: ArrayLike, lengths: ArrayLike | None = None
    ) -> tuple[float, Doubles]:
        """`score` and `predict_proba` together."""
        score, posteriors = self._model().smooth(self._steps(X), _lengths(lengths), self.threads)
        shares = posteriors.astype(np.float64)
        shares /= shares.sum(axis=1, keepdims=True)  # to the precision of their new type
        return score, shares

    def decode(
        self, X: ArrayLike, lengths: ArrayLike | None = None, algorithm: str | None = None
    ) -> tuple[float, States]:
        """A score and a state for each step.

        "viterbi" gives the best path and its log-probability. "map" gives each step's most
        probable state and, as hmmlearn does, the sum of their probabilities.
        """
        algorithm = algorithm or self.algorithm
        if algorithm == "map":
            posteriors = self.predict_proba(X, lengths)
            return float(posteriors.max(axis=1).sum()), posteriors.argmax(axis=1)
        if algorithm != "viterbi":
            raise OptionError(f"algorithm takes 'viterbi' or 'map', not {algorithm!r}")
        score, states = self._model().decode(self._steps(X), _lengths(lengths), self.threads)
        return score, states.astype(np.int64)

    def predict(self, X: ArrayLike, lengths: ArrayLike | None = None) -> States:
        """The states of `decode`."""
        return self.decode(X, lengths)[1]

    def predict_proba(self, X: ArrayLike, lengths: ArrayLike | None = None) -> Doubles:
        """The probability of each state at each step, given the whole of its sequence."""
        return self.score_samples(X, lengths)[1]

    def sample(
        self, n_samples: int = 1, random_state: Seed = None, currstate: int | None = None
    ) -> tuple[NDArray[Any], States]:
        """Draw a sequence and its states. `currstate` fixes the first state."""
        start = None if currstate is None else np.eye(self.n_components)[currstate]
        seed = _seed(self.random_state if random_state is None else random_state)
        values, states = self._model(start).sample(n_samples, seed)
        return self._steps(values.reshape(n_samples, -1)), states.astype(np.int64)

    def _table(self, name: str, *shape: int) -> Doubles:
        """A parameter, which must have this shape; -1 stands for any size."""
        if not hasattr(self, name):
            raise NotFittedError(f"{name} is not set; call fit, or set it")
        table = np.ascontiguousarray(getattr(self, name), np.float64)
        sizes = zip(shape, table.shape, strict=False)
        if table.ndim != len(shape) or any(wanted not in (-1, size) for wanted, size in sizes):
            raise Error(f"{name} has the shape {table.shape}, and needs {shape}")
        return table

    def _model(self, start: Doubles | None = None) -> _native.Hmm:
        states = self.n_components
        start = self._table("startprob_", states) if start is None else start
        return self._with_emissions(start, self._table("transmat_", states, states))

    def _store(self, model: _native.Hmm, letters: str) -> None:
        start, transitions, *emissions = model.tables()
        tables = {"s": start, "t": transitions.reshape(self.n_components, -1)}
        tables |= self._shaped(*emissions)
        names = self._emission_tables() | {"s": "startprob_", "t": "transmat_"}
        for letter in names.keys() & letters:
            setattr(self, names[letter], tables[letter])

    def _fit_options(self) -> _native.FitOptions:
        options = _native.FitOptions()
        options.iterations = self.n_iter
        options.tolerance = self.tol
        options.start = "s" in self.params
        options.transitions = "t" in self.params
        options.start_count = self.startprob_prior - 1
        options.transition_count = self.transmat_prior - 1
        return options

    @abstractmethod
    def _emission_tables(self) -> dict[str, str]:
        """The attribute that each letter of `params` stands for."""

    @abstractmethod
    def _shaped(self, *tables: Doubles) -> dict[str, Doubles]:
        """The library's flat emission tables, by letter and in the attributes' shapes."""

    @abstractmethod
    def _steps(self, X: ArrayLike) -> NDArray[Any]:
        """`X` as the library takes it."""

    @abstractmethod
    def _initial(self, steps: NDArray[Any], seed: int) -> _native.Hmm: ...

    @abstractmethod
    def _with_emissions(self, start: Doubles, transitions: Doubles) -> _native.Hmm: ...
