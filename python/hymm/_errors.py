class Error(ValueError):
    """Bad input or a failed operation. The message names the input, the cause and the remedy."""


class OptionError(Error):
    """A parameter has a value that it cannot take."""


class TrainingWarning(UserWarning):
    """Training went on, but an example was skipped or looks wrong."""
