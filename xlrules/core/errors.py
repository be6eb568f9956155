"""The errors that a GM may see."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

ERROR_MARK = "#RULE! "


class RuleError(ValueError):
    """Bad input. The message names the cause and the fix, and is fit to show as it is."""


@contextmanager
def about(place: str) -> Iterator[None]:
    """Put `place` in front of any RuleError raised inside."""
    try:
        yield
    except RuleError as error:
        raise RuleError(f"{place}: {error}") from None
