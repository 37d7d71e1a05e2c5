"""Hidden Markov models with the arguments, attributes and methods of hmmlearn's.

Unlike there, `min_covar` and `covars_prior` are relative to the data, so that results do not
depend on its units, and training never lowers a probability below 1e-10.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hymm import _covariances, _native
from hymm._base_hmm import BaseHMM, Doubles, Monitor, Seed, whole_numbers
from hymm._inputs import columns, numbers

__all__ = ["GMMHMM", "BaseHMM", "CategoricalHMM", "GaussianHMM", "Monitor"]


class _GaussianBase(BaseHMM):
    covariance_type: str
    min_covar: float
    covars_prior: float
    means_: Doubles

    @property
    def n_features(self) -> int:
        """The columns of the data."""
        return int(np.shape(self.means_)[-1])

    def _split_covars(self, shape: tuple[int, ...]) -> tuple[Doubles, Doubles]:
        kind = self.covariance_type
        covars = self._table(self._emission_tables()["c"], *_covariances.layout(kind, shape))
        return _covariances.split(kind, covars, shape)

    def _steps(self, X: ArrayLike) -> NDArray[Any]:
        frames = numbers(X, "X", range(2, 3))
        return np.ascontiguousarray(frames, np.float32 if frames.dtype == np.float32 else float)

    def _fit_options(self) -> _native.FitOptions:
        options = super()._fit_options()
        options.means = "m" in self.params
        options.variances = "c" in self.params
        options.spherical = self.covariance_type == "spherical"
        options.tied = np.shape(self.means_)[-2] if self.covariance_type == "tied" else 1
        options.variance_floor = self.min_covar
        options.variance_frames = self.covars_prior
        return options


class GaussianHMM(_GaussianBase):
    """An HMM with one Gaussian for each state.

    Parameters
    ----------
    n_components : int
        The number of states.
    covariance_type : diag|spherical|full|tied
    min_covar : float
        The least variance, as a share of its column's variance in the training data.
    startprob_prior, transmat_prior : float
        Dirichlet priors: each count gets this less 1.
    covars_prior : float
        How many imagined frames of the average variance each Gaussian sees.
    algorithm : viterbi|map
        What `decode` and `predict` do.
    random_state : int, RandomState or Generator, optional
    n_iter : int
    tol : float
        Training stops when the log-likelihood gains less.
    params, init_params : str
        What `fit` learns and what it initialises: s for `startprob_`, t for `transmat_`, m for
        `means_` and c for `covars_`. Probabilities of 0 stay 0.
    threads : int
        0 uses every core, when there are many sequences. Results do not depend on it.
    """

    def __init__(
        self,
        n_components: int = 1,
        covariance_type: str = "diag",
        *,
        min_covar: float = 1e-12,
        startprob_prior: float = 1.0,
        transmat_prior: float = 1.0,
        covars_prior: float = 1e-2,
        algorithm: str = "viterbi",
        random_state: Seed = None,
        n_iter: int = 10,
        tol: float = 1e-2,
        params: str = "stmc",
        init_params: str = "stmc",
        threads: int = 0,
    ) -> None:
        self.n_components = n_components
        self.covariance_type = covariance_type
        self.min_covar = min_covar
        self.startprob_prior = startprob_prior
        self.transmat_prior = transmat_prior
        self.covars_prior = covars_prior
        self.algorithm = algorithm
        self.random_state = random_state
        self.n_iter = n_iter
        self.tol = tol
        self.params = params
        self.init_params = init_params
        self.threads = threads

    @property
    def covars_(self) -> Doubles:
        """Set in the layout of `covariance_type`, and read as a matrix for each state."""
        return _covariances.join("full", *self._split_covars((self.n_components, self.n_features)))

    @covars_.setter
    def covars_(self, covars: ArrayLike) -> None:
        self._covars_ = np.array(covars, np.float64)

    def _emission_tables(self) -> dict[str, str]:
        return {"m": "means_", "c": "_covars_"}

    def _shaped(self, *tables: Doubles) -> dict[str, Doubles]:
        means, variances = (table.reshape(self.n_components, -1) for table in tables[1:3])
        return {"m": means, "c": _covariances.join(self.covariance_type, variances, tables[3])}

    def _initial(self, steps: NDArray[Any], seed: int) -> _native.Hmm:
        return _native.Hmm.initial_gaussians(steps, self.n_components, 1, seed)

    def _with_emissions(self, start: Doubles, transitions: Doubles) -> _native.Hmm:
        means = self._table("means_", self.n_components, -1)
        variances, correlations = self._split_covars(means.shape)
        weights = np.ones(self.n_components)
        return _native.Hmm.of_gaussians(
            start, transitions, weights, means, variances, correlations, 1, self.n_features
        )


class GMMHMM(_GaussianBase):
    """An HMM with a mixture of `n_mix` Gaussians for each state.

    The parameters are those of `GaussianHMM`, with w for `weights_` and its Dirichlet prior
    `weights_prior`. `means_` is states by Gaussians by columns, and
    "tied" ties the Gaussians of a state.
    """

    weights_: Doubles
    covars_: Doubles

    def __init__(
        self,
        n_components: int = 1,
        n_mix: int = 1,
        *,
        covariance_type: str = "diag",
        min_covar: float = 1e-12,
        startprob_prior: float = 1.0,
        transmat_prior: float = 1.0,
        weights_prior: float = 1.0,
        covars_prior: float = 1e-2,
        algorithm: str = "viterbi",
        random_state: Seed = None,
        n_iter: int = 10,
        tol: float = 1e-2,
        params: str = "stmcw",
        init_params: str = "stmcw",
        threads: int = 0,
    ) -> None:
        self.n_components = n_components
        self.n_mix = n_mix
        self.covariance_type = covariance_type
        self.min_covar = min_covar
        self.startprob_prior = startprob_prior
        self.transmat_prior = transmat_prior
        self.weights_prior = weights_prior
        self.covars_prior = covars_prior
        self.algorithm = algorithm
        self.random_state = random_state
        self.n_iter = n_iter
        self.tol = tol
        self.params = params
        self.init_params = init_params
        self.threads = threads

    def _fit_options(self) -> _native.FitOptions:
        options = super()._fit_options()
        options.weights = "w" in self.params
        options.weight_count = self.weights_prior - 1
        return options

    def _emission_tables(self) -> dict[str, str]:
        return {"w": "weights_", "m": "means_", "c": "covars_"}

    def _shaped(self, *tables: Doubles) -> dict[str, Doubles]:
        shape = self.n_components, self.n_mix, -1
        weights, means, variances = (table.reshape(shape) for table in tables[:3])
        covars = _covariances.join(self.covariance_type, variances, tables[3])
        return {"w": weights[..., 0], "m": means, "c": covars}

    def _initial(self, steps: NDArray[Any], seed: int) -> _native.Hmm:
        return _native.Hmm.initial_gaussians(steps, self.n_components, self.n_mix, seed)

    def _with_emissions(self, start: Doubles, transitions: Doubles) -> _native.Hmm:
        weights = self._table("weights_", self.n_components, self.n_mix)
        means = self._table("means_", *weights.shape, -1)
        variances, correlations = self._split_covars(means.shape)
        return _native.Hmm.of_gaussians(
            start, transitions, weights, means, variances, correlations, self.n_mix, self.n_features
        )


class CategoricalHMM(BaseHMM):
    """An HMM whose states emit the symbols 0 to `n_features - 1`, one at each step.

    The parameters are those of `GaussianHMM`, with e for `emissionprob_` and its Dirichlet prior
    `emissionprob_prior`. Without `n_features`, the largest symbol in training is the last.
    """

    emissionprob_: Doubles

    def __init__(
        self,
        n_components: int = 1,
        *,
        startprob_prior: float = 1.0,
        transmat_prior: float = 1.0,
        emissionprob_prior: float = 1.0,
        n_features: int | None = None,
        algorithm: str = "viterbi",
        random_state: Seed = None,
        n_iter: int = 10,
        tol: float = 1e-2,
        params: str = "ste",
        init_params: str = "ste",
        threads: int = 0,
    ) -> None:
        self.n_components = n_components
        self.startprob_prior = startprob_prior
        self.transmat_prior = transmat_prior
        self.emissionprob_prior = emissionprob_prior
        self.n_features = n_features
        self.algorithm = algorithm
        self.random_state = random_state
        self.n_iter = n_iter
        self.tol = tol
        self.params = params
        self.init_params = init_params
        self.threads = threads

    def _fit_options(self) -> _native.FitOptions:
        options = super()._fit_options()
        options.weights = "e" in self.params
        options.weight_count = self.emissionprob_prior - 1
        return options

    def _emission_tables(self) -> dict[str, str]:
        return {"e": "emissionprob_"}

    def _shaped(self, *tables: Doubles) -> dict[str, Doubles]:
        return {"e": tables[0].reshape(self.n_components, -1)}

    def _steps(self, X: ArrayLike) -> NDArray[Any]:
        return whole_numbers(columns(numbers(X, "X", range(1, 3))), "X")

    def _initial(self, steps: NDArray[Any], seed: int) -> _native.Hmm:
        symbols = self.n_features or int(steps.max(initial=0)) + 1
        return _native.Hmm.initial_categories(self.n_components, symbols, seed)

    def _with_emissions(self, start: Doubles, transitions: Doubles) -> _native.Hmm:
        table = self._table("emissionprob_", self.n_components, self.n_features or -1)
        return _native.Hmm.of_categories(start, transitions, table, table.shape[1])
