"""Finding rosters whose labels run down the sheet: a character per column, or per sheet."""

import re
from collections.abc import Iterator
from itertools import count, takewhile
from typing import Any

from xlrules.core import spellings
from xlrules.core.words import by_spelling, counted, fold
from xlrules.rosters.grid import Cells, Found, Grid, card
from xlrules.rosters.headers import Headers
from xlrules.rosters.problems import Place, Report
from xlrules.rosters.tables import CHARACTERS

Band = dict[int, Cells]
_SKILL_PARTS = by_spelling(spellings.SKILL_TABLE)
_UNNAMED = re.compile(r"(sheet|feuille?|hoja|tabelle|) ?\d*", re.IGNORECASE)
_REACH = 3  # how far right of its label a value may be


def find(grid: Grid, headers: Headers, report: Report) -> list[Found]:
    found = (
        _by_column(grid, band, headers, report) or _form(grid, band, headers, report)
        for band in _bands(grid, headers)
    )
    return [each for each in found if each]


def _bands(grid: Grid, headers: Headers) -> list[Band]:
    """The sheet, cut above each Name label but the first."""
    bands: list[Band] = [{}]
    first = None
    for line, cells in grid.rows.items():
        name = next(filter(headers.is_key, cells.values()), None)
        if name and name == first:
            bands.append({})
        first = first or name
        bands[-1][line] = cells
    return bands


def _by_column(grid: Grid, band: Band, headers: Headers, report: Report) -> Found | None:
    keys = ((n, at) for n, cells in band.items() for at, v in cells.items() if headers.is_key(v))
    top, left = next(keys, (0, 0))
    columns = [at for at in band.get(top, {}) if at > left]
    if len(columns) < 2 or any(headers.is_label(band[top][at]) for at in columns):
        return None
    for cells in band.values():  # a second column of labels makes it a form
        for at, value in cells.items():
            if at > left and headers.is_label(value) and type(cells.get(at + 1)) in (int, float):
                return None
    labels = {line: str(cells[left]).strip() for line, cells in band.items() if left in cells}
    labels = {line: label for line, label in labels.items() if max(band[line]) > left}
    tables = headers.tables_of(labels.values(), grid.sheet or grid.file)
    if not tables:
        return None
    for line, cells in band.items():
        if line > top and left not in cells and max(cells) > left:
            report.warn(grid.place(line, left), "unread-row", "a row with no label was not read.")
    filled = sorted({at for line in labels for at in band[line] if at > left})
    entries = [(at, {n: band[n][at] for n in labels if at in band[n]}) for at in filled]
    return Found(
        tables[0],
        labels,
        list(entries),
        lambda at, line: grid.place(line or top, at or left),
        grid.place(),
    )


def _value_at(band: Band, line: int, at: int, headers: Headers) -> tuple[int, int] | None:
    """Where a label's value is: to its right or, in a row of labels, under it."""
    cells = band[line]
    right = next((n for n in range(at + 1, at + _REACH + 1) if n in cells), None)
    if right and not _is_label(cells[right], headers):
        return line, right
    # After Weapon, "knife" is a value, though it is also the name of a skill.
    if (
        right == at + 1
        and right + 1 not in cells
        and headers.meaning(CHARACTERS, cells[at])
        in (
            ("column", "weapon"),
            ("column", "name"),
            ("column", "side"),
        )
    ):
        return line, at + 1
    below = band.get(line + 1, {})
    if type(below.get(at)) in (int, float) and not _is_label(below.get(at - 1), headers):
        return line + 1, at
    return None


def _is_label(value: object, headers: Headers) -> bool:
    return headers.is_label(value) or (isinstance(value, str) and value.rstrip().endswith(":"))


def _skill_tables(
    grid: Grid, band: Band, headers: Headers, taken: set[tuple[int, int]]
) -> Iterator[tuple[str, Any, Place]]:
    """Rows under Skill | Rank | Emphasis, as one Skills value. Their cells go into `taken`."""
    skills, places = [], []
    for top, cells in band.items():
        for left, value in cells.items():
            if headers.meaning(CHARACTERS, value) != ("column", "skills"):
                continue
            span = [left, *takewhile(cells.__contains__, range(left + 1, left + 5))]
            parts = {_SKILL_PARTS.get(fold(str(cells[at]))): at for at in reversed(span)}
            if "rank" not in parts or type(cells.get(parts["rank"] + 1)) is int:
                continue
            places.append(grid.place(top + 1, left))
            for line in takewhile(lambda n: left in band.get(n, {}), count(top)):  # noqa: B023
                taken.update((line, at) for at in span)
                row = band[line]
                if line > top and parts["rank"] in row:
                    emphasis = row.get(parts.get("emphasis", 0), "")
                    skills.append(f"{row[left]} {row[parts['rank']]} ({emphasis})")
    if skills:
        yield "Skills", ", ".join(skills), places[0]


def _form(grid: Grid, band: Band, headers: Headers, report: Report) -> Found | None:
    taken: set[tuple[int, int]] = set()
    items = list(_skill_tables(grid, band, headers, taken))
    unread, numbers_left = [], False
    for line, cells in band.items():
        for at, value in cells.items():
            if (line, at) in taken:
                continue
            label, _, rest = str(value).partition(":")
            if _is_label(value, headers):
                if where := _value_at(band, line, at, headers):
                    taken.add(where)
                    items.append((value.strip(" :"), band[where[0]][where[1]], grid.place(*where)))
            elif rest.strip() and headers.is_label(label):
                items.append((label, rest.strip(), grid.place(line, at)))
            elif (
                isinstance(value, str) and at + 1 in cells and not _is_label(cells[at + 1], headers)
            ):
                taken.add((line, at + 1))
                items.append((value.strip(), cells[at + 1], grid.place(line, at + 1)))
            else:
                unread.append(grid.place(line, at).cell or "")
                numbers_left |= type(value) is int and type(cells.get(at + 1)) is int
    labels = [label for label, _, _ in items]
    named = any(map(headers.is_key, labels))
    # Numbers left over are more rows of a table that has lost its Name column.
    if not (named or numbers_left or _UNNAMED.fullmatch(grid.sheet or "")):
        items[:0] = [("Name", grid.sheet, grid.place())] * (sum(map(headers.is_label, labels)) > 2)
    tables = headers.tables_of([label for label, _, _ in items], grid.sheet or grid.file)
    if not tables:
        return None
    if not named:
        report.warn(grid.place(), "assumed-name", "no Name label, so the sheet's name was taken.")
    if unread:
        cells_passed = f"{counted(len(unread), 'cell')} with no label: {', '.join(unread[:12])}"
        report.note(grid.place(), f"passed over {cells_passed}")
    return card(tables[0], items, grid.place())
