"""hmmlearn's four layouts of covariances, and the library's variances and correlations.

A `shape` is that of the means: the axes of the Gaussians, and then the columns. Tied Gaussians are
those along the last of their axes.
"""

import numpy as np

from hymm._base_hmm import Doubles
from hymm._errors import OptionError


def layout(kind: str, shape: tuple[int, ...]) -> tuple[int, ...]:
    """The shape of `covars_`."""
    width = shape[-1]
    layouts = {
        "diag": shape,
        "spherical": shape[:-1],
        "full": (*shape, width),
        "tied": (*shape[:-2], width, width),
    }
    if kind not in layouts:
        raise OptionError(f"covariance_type takes {'|'.join(layouts)}, not {kind!r}")
    return layouts[kind]


def split(kind: str, covars: Doubles, shape: tuple[int, ...]) -> tuple[Doubles, Doubles]:
    """The variances of each Gaussian, and their correlations if the kind has any."""
    if kind == "diag":
        return covars, np.empty(0)
    if kind == "spherical":
        return np.repeat(covars[..., None], shape[-1], axis=-1), np.empty(0)
    if kind == "tied":
        covars = np.repeat(covars[..., None, :, :], shape[-2], axis=-3)
    variances = np.diagonal(covars, axis1=-2, axis2=-1).copy()
    with np.errstate(invalid="ignore", divide="ignore"):  # the library refuses such variances
        deviations = np.sqrt(variances)
        return variances, covars / deviations[..., :, None] / deviations[..., None, :]


def join(kind: str, variances: Doubles, correlations: Doubles) -> Doubles:
    """The inverse of `split`. Without correlations, matrices are diagonal."""
    if kind == "diag":
        return variances
    if kind == "spherical":
        return np.asarray(variances.mean(axis=-1))
    width = variances.shape[-1]
    shares = correlations.reshape(*variances.shape, width) if correlations.size else np.eye(width)
    deviations = np.sqrt(variances)
    covars: Doubles = shares * (deviations[..., :, None] * deviations[..., None, :])
    return covars[..., 0, :, :] if kind == "tied" else covars
