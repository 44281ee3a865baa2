"""The package's one kind of warning."""

import inspect
import warnings


class RunWarning(UserWarning):
    """A result that needs a second look, such as one of a chain that did not mix."""


def warn(message: str) -> None:
    """Warns at the line of the user's program that called into this package."""
    level, frame = 1, inspect.currentframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, RunWarning, stacklevel=level)
