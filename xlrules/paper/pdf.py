"""Pages as PDF."""

import json
import re
import unicodedata
from importlib.resources import files
from typing import Any

import typst

from xlrules.paper.page import GRID, Cell, Line, Page

PAPERS = {"a4": "a4", "letter": "us-letter"}
_FONTS = ["Libertinus Serif", "DejaVu Sans Mono"]  # both come with typst


def _cell(cell: Cell) -> dict[str, Any]:
    return {**cell._asdict(), "pieces": [(type(each).__name__, each) for each in cell.pieces]}


def _lines(lines: list[Line]) -> list[list[dict[str, Any]]]:
    return [list(map(_cell, line)) for line in lines]


def _data(pages: list[Page], paper: str) -> str:
    drawn = [
        {
            "title": page.title,
            "sections": [
                {
                    "header": _lines(section.header),
                    "cards": [
                        {"heading": c.heading, "lines": _lines(c.lines)} for c in section.cards
                    ],
                    "notes": list(map(_cell, section.notes)),
                }
                for section in page.sections
            ],
        }
        for page in pages
    ]
    data = {"paper": PAPERS[paper], "grid": GRID, "fonts": _FONTS, "pages": drawn}
    return unicodedata.normalize("NFC", json.dumps(data, ensure_ascii=False))


def pdf(pages: list[Page], paper: str) -> tuple[bytes, str]:
    """The file, and a warning if some letter is in no font."""
    source = files(__package__).joinpath("sheet.typ").read_bytes()
    inputs = {"data": _data(pages, paper)}
    refusal = ""
    # Looking through the machine's fonts is slow, so it comes second. Only PDF/A reports a
    # missing letter.
    for own_only in (True, False):
        try:
            made: bytes = typst.compile(
                source, sys_inputs=inputs, ignore_system_fonts=own_only, pdf_standards=["a-2b"]
            )
            return made, ""
        except typst.TypstError as error:
            refusal = str(error)
    made = typst.compile(source, sys_inputs=inputs)
    if not (missing := re.findall(r'"(.+?)"`? could not be displayed', refusal)):
        return made, ""
    return made, (
        f"no font on this machine has {' '.join(list(dict.fromkeys(missing))[:10])}, so it prints "
        "as a box. Install a font for that script, such as one of the Noto fonts."
    )
