"""A workbook before it is written: sheets of blocks, whose slots hold inputs and formulas.

A formula is written in Python's syntax with a spreadsheet's functions, and `&` joins text. In it
`wounds` is the slot of that name in the same record, and `status.wounds` is a named range.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from xlrules.core.fields import Field
from xlrules.core.words import title


class Text(NamedTuple):
    row: int
    column: int
    words: str
    look: str
    span: int


@dataclass(eq=False)
class Sheet:
    """Rows and columns count from 0."""

    name: str
    widths: dict[int, float] = field(default_factory=dict)
    heights: dict[int, float] = field(default_factory=dict)
    texts: list[Text] = field(default_factory=list)
    slots: list["Slot"] = field(default_factory=list)
    frozen: tuple[int, int] = (0, 0)
    page: str = ""  # portrait or landscape, for a sheet that is meant for printing
    chart: "tuple[Slot, Slot] | None" = None
    hidden: bool = False

    def say(self, row: int, column: int, words: str, look: str = "plain", span: int = 1) -> None:
        self.texts.append(Text(row, column, words, look, span))


@dataclass(eq=False)
class Slot:
    """A column of a table, or one cell of a form."""

    block: "Block"
    name: str
    label: str
    look: str
    row: int
    column: int | None  # None: a helper, which is placed right of everything else
    formula: str | None = None
    values: Sequence[Any] = ()
    takes: Field | None = None
    takes_by_row: Sequence[Field] = ()
    choices: str = ""  # the slot whose values its drop-down offers
    span: int = 1

    @property
    def range_name(self) -> str:
        return title(f"{self.block.name}_{self.name}").replace(" ", "_")


class Book:
    def __init__(self, native: bool) -> None:
        self.native = native
        self.sheets: list[Sheet] = []
        self.blocks: dict[str, Block] = {}
        self.areas: dict[str, tuple[Slot, ...]] = {}  # named ranges of several columns

    def sheet(self, name: str, **options: Any) -> Sheet:
        self.sheets.append(Sheet(name, **options))
        return self.sheets[-1]

    def slot(self, path: str) -> Slot:
        block, name = path.split(".")
        return self.blocks[block].slots[name]


class Block:
    """A table: `size` records under a row of headers. `top` is the first record's row."""

    def __init__(
        self, book: Book, sheet: Sheet, name: str, size: int = 1, top: int = 1, left: int = 0
    ) -> None:
        self.sheet, self.name, self.size, self.top, self.left = sheet, name, size, top, left
        self.slots: dict[str, Slot] = {}
        self.headed = True
        # Unless `ready` holds, every shown formula gives `otherwise`.
        self.ready, self.otherwise = "True", "''"
        self._placed = 0
        book.blocks[name] = self

    def given(self, name: str, values: Sequence[Any] = (), look: str = "input", **how: Any) -> Slot:
        """Cells that hold values. The records past the last value are blank."""
        return self._place(name, look, values=values, **how)

    def shown(
        self, name: str, formula: str, look: str = "computed", always: bool = False, **how: Any
    ) -> Slot:
        return self._place(name, look, formula=formula if always else self._gated(formula), **how)

    def helper(self, name: str, formula: str, when_ready: bool = False) -> Slot:
        formula = f"IF({self.ready}, {formula}, '')" if when_ready else formula
        return self.add(Slot(self, name, title(name), "plain", self.top, None, formula))

    def helpers(self, **formulas: str) -> None:
        for name, formula in formulas.items():
            self.helper(name, formula)

    def add(self, slot: Slot) -> Slot:
        assert slot.name not in self.slots, f"{self.name} has {slot.name} twice"
        self.slots[slot.name] = slot
        self.sheet.slots.append(slot)
        return slot

    def _gated(self, formula: str) -> str:
        return f"IF({self.ready}, {formula}, {self.otherwise})"

    def _place(self, name: str, look: str, label: str = "", width: float = 0, **how: Any) -> Slot:
        slot = self.add(Slot(self, name, label or title(name), look, self.top, 0, **how))
        column = slot.column = self._locate(slot)
        if width:
            self.sheet.widths[column] = width
        return slot

    def _locate(self, slot: Slot) -> int:
        column = self.left + self._placed
        self._placed += slot.span
        look = "header" if slot.look.startswith("input") else "computed header"
        if self.headed:
            self.sheet.say(self.top - 1, column, slot.label, look, slot.span)
        return column


class Form(Block):
    """One record that runs down the sheet, with each label left of its cell."""

    def __init__(self, book: Book, sheet: Sheet, name: str, top: int = 1, left: int = 0) -> None:
        super().__init__(book, sheet, name, 1, top, left)

    def go_to(self, row: int, column: int, labelled: bool = True) -> None:
        """Go on from this place on the sheet."""
        self._placed, self.left, self.headed = row - self.top, column, labelled

    def _locate(self, slot: Slot) -> int:
        slot.row = self.top + self._placed
        self._placed += 1
        if self.headed:
            self.sheet.say(slot.row, self.left, slot.label, "label")
        return self.left + self.headed
