"""The module that xlwings loads: one attribute for each function of the catalog."""

from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any

import xlwings as xw

from xlrules.functions import CATALOG
from xlrules.functions.catalog import Function


def _udf(entry: Function) -> Callable[..., Any]:
    def udf(*cells: object) -> Any:
        return entry(*cells)

    udf.__name__ = udf.__qualname__ = entry.name
    udf.__doc__ = entry.help
    udf.__annotations__ = {}  # xlwings would take them for converters
    udf.__signature__ = Signature(  # type: ignore[attr-defined]
        [
            Parameter(
                arg.name,
                Parameter.POSITIONAL_OR_KEYWORD,
                default=None if arg.optional else Parameter.empty,
            )
            for arg in entry.args
        ]
    )
    for arg in entry.args:
        xw.arg(arg.name, doc=arg.description, **arg.xlwings_options)(udf)
    wrapped: Callable[..., Any] = xw.func(category="xlrules")(udf)
    return wrapped


globals().update({name: _udf(entry) for name, entry in CATALOG.items()})
__all__ = list(CATALOG)
