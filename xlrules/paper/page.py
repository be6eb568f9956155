"""What is printed: sections of cards, on a grid that both formats can draw."""

import re
from typing import NamedTuple

GRID = 40  # columns across the page
MOST_WEAPONS = 8
_MOST_BOXES = 40
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]+")
BLANK = "_____"


class Bold(str):
    pass


class Name(str):
    """A combatant's name: large, and never parted from its number."""


class Label(Bold):
    """A name among the odds: as small as the rest, and kept with its number too."""


class Boxes(str):
    """Large enough to tick with a pencil."""


class Whole(str):
    """Never broken across lines: a line could otherwise end inside 1d6!+1d8!."""


NEW_LINE = Whole("\n")


class Cell(NamedTuple):
    span: int
    pieces: tuple[str, ...]
    centred: bool = False

    @property
    def text(self) -> str:
        return "".join(self.pieces)


Line = list[Cell]


class Card(NamedTuple):
    """Lines that stay together on one page."""

    lines: list[Line]
    heading: str = ""


class Section(NamedTuple):
    header: list[Line]  # repeated on each page
    cards: list[Card]
    notes: list[Cell]


class Page(NamedTuple):
    """What starts on a new page. It goes on to more where it must."""

    title: str
    sections: list[Section]


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def cell(span: int, *pieces: object, centred: bool = False) -> Cell:
    typed = (piece if isinstance(piece, str) else str(piece) for piece in pieces if piece != "")
    safe = (piece if piece is NEW_LINE else type(piece)(printable(piece)) for piece in typed)
    return Cell(span, tuple(safe), centred)


def middle(span: int, *pieces: object) -> Cell:
    return cell(span, *pieces, centred=True)


def note(*pieces: str) -> Cell:
    return cell(GRID, *pieces)


def short(text: str | None, most: int = 160) -> str:
    words = " ".join((text or "").split())
    return words if len(words) <= most else words[: most - 3] + "..."


def boxes(full: int, left: int, most: int = _MOST_BOXES) -> str:
    """A box a point, in fives, with those that are gone ticked. Too many become a number."""
    if not 0 < full <= most:
        return remaining(full, left)
    row = "☒" * (full - left) + "☐" * left
    return Boxes(" ".join(row[at : at + 5] for at in range(0, full, 5)))


def remaining(full: int, left: int) -> str:
    return f"{left} {BLANK}" if left == full else f"{left} of {full} {BLANK}"


def name_lines(name: str, out: str, span: int, *rest: Cell) -> list[Line]:
    """A name that is too long for its cell gets a line of its own."""
    shown = Name(name if len(name) <= 200 else f"{name[:180]}...{name[-16:]}")
    mark = Bold(out and f" - {out.upper()}")
    if sum(1 if ord(letter) < 0x2E80 else 2 for letter in shown + mark) <= 2 * span:
        return [[cell(span, shown, mark), *rest]]
    return [[cell(GRID, shown, mark)], [cell(span), *rest]]
