"""The training options of the C++ library, as parameters of an estimator."""

import inspect
from dataclasses import dataclass
from typing import Any

import numpy as np

from hymm import _native


@dataclass(frozen=True)
class Option:
    flag: str  # as on the command line
    default: Any
    values: str
    help: str


def _from_text(text: str, values: str) -> Any:
    if values == "off|on":
        return text == "on"
    if ".." not in values:
        return text
    return int(text) if text.lstrip("-").isdigit() else float(text)


def to_text(value: Any) -> str:
    """A parameter's value as the command line would give it."""
    if isinstance(value, bool | np.bool_):
        return "on" if value else "off"
    if isinstance(value, list | tuple):
        return ",".join(map(to_text, value))
    return str(value)


OPTIONS = {
    flag.replace("-", "_"): Option(flag, _from_text(default, values), values, help)
    for flag, default, values, help in _native.settings()
}


def declare_options(estimator: Any) -> None:
    """Spell out the `**options` of a constructor: scikit-learn reads parameters from there."""
    signature = inspect.signature(estimator.__init__)
    *named, _ = signature.parameters.values()
    lines = []
    for name, option in OPTIONS.items():
        if name in signature.parameters:
            continue
        named.append(
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=option.default)
        )
        values = "bool" if isinstance(option.default, bool) else option.values
        lines.append(f"{name} : {values}, default={option.default!r}\n    {option.help}")
    estimator.__init__.__signature__ = signature.replace(parameters=named)
    if estimator.__doc__:
        head, marker, tail = inspect.cleandoc(estimator.__doc__).partition("\n\nAttributes\n")
        estimator.__doc__ = "\n".join([head, *lines]) + marker + tail
