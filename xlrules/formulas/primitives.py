"""The spreadsheet functions that formulas may use, and what each gives.

All are in Excel 2010 and Google Sheets. They are computed here only to fill in cached values, so
that a preview shows numbers. A general formula engine would hold every cell's tree in memory,
which a roster of 100,000 rows does not allow.
"""

import math
import operator
import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property
from typing import Any

from xlrules.core.fields import as_text, is_number

_NUMBER = re.compile(r" *[+-]?[0-9]+(\.[0-9]+)? *")


class CellError(Exception):
    """What a cell would show as #VALUE! or #N/A."""


class Column(list[Any]):
    """A range of one column. Searches go through an index, so that they stay linear."""

    @cached_property
    def keys(self) -> list[Any]:
        return [_key(each) for each in self]

    @cached_property
    def first(self) -> dict[Any, int]:
        return dict(zip(reversed(self.keys), range(len(self), 0, -1), strict=True))

    @cached_property
    def counts(self) -> Counter[Any]:
        return Counter(self.keys)


class Area(list[Column]):
    """A range of several columns."""


def _key(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value


def number(value: Any) -> Any:
    if not isinstance(value, str):
        return value or 0
    if not _NUMBER.fullmatch(value):
        raise CellError
    return float(value) if "." in value else int(value)


def text(value: Any) -> str:
    return value if type(value) is str else "" if value is None else as_text(value)


def truth(value: Any) -> bool:
    if isinstance(value, str):
        raise CellError
    return bool(value)


def _sorts(value: Any, other: Any) -> tuple[int, Any]:
    """Numbers come before text, and that before TRUE and FALSE. A blank is of any kind."""
    if value is None:
        value = 0 if other is None else type(other)()
    return (1, value.lower()) if type(value) is str else (2 * (type(value) is bool), value)


def _comparing(compare: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
    return lambda a, b: compare(_sorts(a, b), _sorts(b, a))


def _numbers(*values: Any) -> list[Any]:
    spread = (each for v in values for each in (v if isinstance(v, Column) else [v]))
    return list(filter(is_number, spread))


def _found(position: int) -> int:
    if position < 1:
        raise CellError
    return position


def _index(cells: Column | Area, row: Any, column: Any = 1) -> Any:
    line = cells[_found(int(number(column))) - 1] if isinstance(cells, Area) else cells
    return line[_found(int(number(row))) - 1]


def _mid(whole: Any, start: Any, length: Any) -> str:
    start, length = _found(int(number(start))) - 1, _found(int(number(length)) + 1) - 1
    return text(whole)[start : start + length]


def _written(value: Any, form: str) -> str:
    """TEXT, for the two forms that are used: "0" and "+0;-0;;"."""
    if isinstance(value, str):
        return value if form == "0" else ""
    rounded = int(math.copysign(math.floor(abs(value or 0) + 0.5), value or 0))
    return str(rounded) if form == "0" else f"{rounded:+d}" if value else ""


def _next_row(key: Any, keys: Column, after: Any) -> int:
    try:
        return keys.keys.index(_key(key), number(after)) + 1
    except ValueError:
        raise CellError from None


PRIMITIVES: dict[str, Callable[..., Any]] = {
    "+": lambda a, b: number(a) + number(b),
    "-": lambda a, b: number(a) - number(b),
    "*": lambda a, b: number(a) * number(b),
    "/": lambda a, b: number(a) / number(b),
    "&": lambda a, b: text(a) + text(b),
    "=": _comparing(operator.eq),
    "<>": _comparing(operator.ne),
    "<": _comparing(operator.lt),
    "<=": _comparing(operator.le),
    ">": _comparing(operator.gt),
    ">=": _comparing(operator.ge),
    "ABS": lambda a: abs(number(a)),
    "AND": lambda *each: all(map(truth, each)),
    "CHAR": chr,
    "COUNT": lambda *each: len(_numbers(*each)),
    "FIND": lambda part, whole: _found(text(whole).find(text(part)) + 1),
    "INDEX": _index,
    "INT": lambda a: math.floor(number(a)),
    "ISNUMBER": is_number,
    "LEFT": lambda whole, length: _mid(whole, 1, length),
    "LEN": lambda a: len(text(a)),
    "LOWER": lambda a: text(a).lower(),
    "MATCH": lambda key, keys, _: _found(keys.first.get(_key(key), 0)),
    "MAX": lambda *each: max(_numbers(*each), default=0),
    "MID": _mid,
    "MIN": lambda *each: min(_numbers(*each), default=0),
    "MOD": lambda a, b: number(a) % number(b),
    "N": lambda a: 0 if a is None or isinstance(a, str) else a + 0,
    "NOT": lambda a: not truth(a),
    "OR": lambda *each: any(map(truth, each)),
    "RANK": lambda own, among: 1 + sum(each > number(own) for each in _numbers(among)),
    "REPT": lambda a, times: text(a) * int(number(times)),
    "RIGHT": lambda whole, length: text(whole)[-length:],
    "ROWS": lambda cells: len(cells[0] if isinstance(cells, Area) else cells),
    "SUBSTITUTE": lambda whole, old, new: text(whole).replace(text(old), text(new)),
    "SUM": lambda *each: sum(_numbers(*each)),
    "TEXT": _written,
    "TRIM": lambda a: " ".join(filter(None, text(a).split(" "))),
    "VALUE": number,
    "HAS_ANY": lambda whole, parts: any(part in text(whole) for part in parts),
    "NEXT_ROW": _next_row,
    "TIMES": lambda key, keys: keys.counts[_key(key)],
}
# Those that need a range inside an expression, which formulas cannot write themselves.
SPELLED_OUT = {
    "HAS_ANY": "(SUMPRODUCT(ISNUMBER(FIND({1},{0}))*1)>0)",
    "NEXT_ROW": "({2}+MATCH({0},INDEX({1},{2}+1):INDEX({1},ROWS({1})),0))",
    "TIMES": "SUMPRODUCT(({1}={0})*1)",
}
LAZY = ("IF", "IFERROR")
