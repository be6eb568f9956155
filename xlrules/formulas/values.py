"""What each formula gives, a column at a time."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import repeat
from typing import Any

from xlrules.formulas.layout import Slot
from xlrules.formulas.primitives import PRIMITIVES, Area, CellError, Column, truth
from xlrules.formulas.tree import Cell, Named, Node, Value, walk
from xlrules.functions import CATALOG

Step = Callable[[tuple[Any, ...]], Any]  # from the cells that a formula reads in its own record
_ERRORS = (CellError, IndexError, ZeroDivisionError)


def _or_else(first: Step, second: Step) -> Step:
    def step(cells: tuple[Any, ...]) -> Any:
        try:
            return first(cells)
        except _ERRORS:
            return second(cells)

    return step


def _calling(name: str, args: list[Step]) -> Step:
    if name == "IF":
        test, then, otherwise = args
        return lambda cells: then(cells) if truth(test(cells)) else otherwise(cells)
    if name == "IFERROR":
        return _or_else(*args)
    does = PRIMITIVES.get(name) or CATALOG[name]
    if len(args) == 1:
        only = args[0]
        step: Step = lambda cells: does(only(cells))  # noqa: E731
        return _or_else(step, lambda _: False) if name == "ISNUMBER" else step
    if len(args) == 2:
        first, second = args
        return lambda cells: does(first(cells), second(cells))
    return lambda cells: does(*[arg(cells) for arg in args])


def constant(name: str, args: Iterable[Any]) -> Any:
    """A primitive's answer for fixed arguments. Raises CellError."""
    return _calling(name, [_fixed(arg) for arg in args])(())


def _fixed(value: Any) -> Step:
    return lambda _: value


class Values:
    def __init__(self, trees: Mapping[Slot, Node]) -> None:
        self._trees = trees
        self._columns: dict[Slot, Column] = {}

    def of(self, slot: Slot) -> Column:
        if slot not in self._columns:
            blanks = repeat(None, slot.block.size - len(slot.values))
            values = self._computed(slot) if slot in self._trees else [*slot.values, *blanks]
            self._columns[slot] = Column(values)
        return self._columns[slot]

    def _computed(self, slot: Slot) -> Iterable[Any]:
        tree = self._trees[slot]
        reads = list(dict.fromkeys(node for node in walk(tree) if isinstance(node, Cell)))
        reads.sort(key=lambda cell: cell.above)
        step = self._step(tree, reads)

        @lru_cache(maxsize=4096, typed=True)  # most records repeat the cells that a formula reads
        def result(*cells: Any) -> Any:
            answer = step(cells)
            return 0 if answer is None else answer

        columns = [self.of(cell.slot) for cell in reads if not cell.above]
        records = zip(*columns, strict=True) if columns else repeat((), slot.block.size)
        if len(columns) == len(reads):
            return [result(*record) for record in records]
        values = [slot.label]  # what the first record has above it
        for record in records:
            values.append(result(*record, values[-1]))
        return values[1:]

    def _step(self, node: Node, reads: list[Cell]) -> Step:
        if isinstance(node, Value):
            return _fixed(node.value)
        if isinstance(node, Cell):
            at = reads.index(node)
            return lambda cells: cells[at]
        if isinstance(node, Named):
            return _fixed(self._range(node))
        args = [
            _fixed(self._rows(arg))
            if node.name in CATALOG and isinstance(arg, Named) and len(arg.slots) > 1
            else self._step(arg, reads)
            for arg in node.args
        ]
        return _calling(node.name, args)

    def _range(self, node: Named) -> Any:
        if len(node.slots) > 1:
            return Area(map(self.of, node.slots))
        column = self.of(node.slots[0])
        return column[0] if len(column) == 1 else column

    def _rows(self, node: Named) -> list[list[Any]]:
        """An area as a host hands it to one of our functions."""
        rows = zip(*map(self.of, node.slots), strict=True)
        return [list(row) for row in rows if any(each is not None for each in row)]
