"""Results go to standard output; problems and progress to standard error."""

import codecs
import io
import os
import re
import shutil
import sys
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def _nearest_letters(error: UnicodeError) -> tuple[str, int]:
    """On a console that lacks a letter, Ryōko is Ryoko."""
    assert isinstance(error, UnicodeEncodeError)
    parts = (unicodedata.normalize("NFKD", c)[0] for c in error.object[error.start : error.end])
    return "".join(part if part.isascii() else "?" for part in parts), error.end


def prepare_streams() -> None:
    codecs.register_error("nearest", _nearest_letters)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="nearest")


def _safe(text: str) -> str:
    """A name must not be able to move the cursor."""
    return _CONTROL.sub(" ", text)


def say(text: str = "") -> None:
    click.echo(_safe(text))


def tell(text: str) -> None:
    click.echo(_safe(text), err=True)


def quoted(word: str | Path) -> str:
    """As it can be pasted into any of the usual shells."""
    return str(word) if re.fullmatch(r"[\w./\\:-]+", str(word)) else f'"{word}"'


def table(title: str, rows: Sequence[Sequence[str]]) -> None:
    """The first row is the header."""
    from rich import box
    from rich.cells import cell_len
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    cells = [[" ".join(_safe(cell).split()) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    say(title)
    if not sys.stdout.isatty() or len(rows) > 500:  # whole lines, for a pipe; rich is slow on these
        for row in cells:
            padded = (c + " " * (w - cell_len(c)) for c, w in zip(row, widths, strict=True))
            say("  ".join(padded).rstrip())
    else:
        drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for header in cells[0]:
            drawn.add_column(Text(header), overflow="fold")
        for row in cells[1:]:
            drawn.add_row(*map(Text, row))
        plain = bool(os.environ.get("NO_COLOR"))
        width = shutil.get_terminal_size().columns
        Console(width=width, color_system=None if plain else "auto").print(drawn)
    say()


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """A line that says what is going on, on a terminal only."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status("", spinner="line", spinner_style="none") as status:
        yield lambda words: status.update(Text(_safe(words)))
