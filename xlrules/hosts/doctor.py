"""What is set up on this machine, what a workbook needs, and the next step for each."""

import os
import platform
import re
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from xlrules import __version__
from xlrules.hosts import excel, libreoffice

OK, NOTE, FAULT = "ok", "note", "fault"
_LIBREOFFICE = (25, 2)  # older ones show #NAME? for add-in formulas in an .xlsx
_REINSTALL = "Install xlrules again."


class Finding(NamedTuple):
    verdict: str
    words: str
    step: str = ""


def _version(package: str) -> str | None:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return None


def _libraries() -> Finding:
    needed = [re.split(r"[^\w-]", r)[0] for r in metadata.requires("xlrules") or [] if ";" not in r]
    if missing := [name for name in needed if not _version(name)]:
        return Finding(FAULT, f"These libraries are missing: {', '.join(missing)}.", _REINSTALL)
    return Finding(OK, f"All libraries are installed, with xlwings {_version('xlwings')}.")


def _excel() -> Finding:
    if sys.platform != "win32":
        return Finding(
            NOTE,
            "xlwings functions in an .xlsm need Excel on Windows.",
            "Use an .xlsx workbook. For the functions in Excel here, run: xlrules addin lite",
        )
    folder, pattern = Path(sys.executable).parent, f"xlwings*-{_version('xlwings')}.dll"
    if not any(any(place.glob(pattern)) for place in (folder, folder.parent)):
        step = "Install xlrules in a virtual environment, or with pipx or uv."
        return Finding(NOTE, f"An .xlsm needs xlwings' DLL in {folder}, and it is not there.", step)
    return Finding(OK, "xlwings' DLL is in place, so an .xlsm built here can call this Python.")


def _soffice() -> str | None:
    places = [
        os.environ.get("PATH", ""),
        str(Path(os.environ.get("PROGRAMFILES", "C:/Program Files"), "LibreOffice/program")),
        "/Applications/LibreOffice.app/Contents/MacOS",
    ]
    return shutil.which("soffice", path=os.pathsep.join(places))


def _has_addin() -> bool:
    homes = [
        Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "libreoffice"),
        Path.home() / "Library/Application Support/LibreOffice",
        Path(os.environ.get("APPDATA") or Path.home(), "LibreOffice"),
    ]
    pattern = "*/user/uno_packages/cache/uno_packages/*/*/description.xml"
    found = (path.read_bytes() for home in homes for path in home.glob(pattern))
    return any(libreoffice.IDENTIFIER.encode() in description for description in found)


def _libreoffice() -> Finding:
    if not (program := _soffice()):
        return Finding(NOTE, "LibreOffice was not found. Only its add-in needs it.")
    try:
        said = subprocess.run([program, "--version"], capture_output=True, timeout=20).stdout
    except (OSError, subprocess.TimeoutExpired):
        said = b""
    found = re.search(rb"(\d+)\.(\d+)", said)
    name = f"LibreOffice {found[0].decode()}" if found else "LibreOffice"
    if found and (int(found[1]), int(found[2])) < _LIBREOFFICE:
        return Finding(NOTE, f"{name} is too old for udf workbooks.", "Install 25.2 or later.")
    if not _has_addin():
        step = "For udf workbooks only, run: xlrules addin libreoffice"
        return Finding(NOTE, f"{name} is installed, without the xlrules add-in.", step)
    return Finding(OK, f"{name} has the xlrules add-in.")


def machine() -> list[Finding]:
    python = f"xlrules {__version__} runs on Python {platform.python_version()}: {sys.executable}"
    return [Finding(OK, python), _libraries(), _excel(), _libreoffice()]


def _interpreter_in(path: Path) -> str:
    from openpyxl import load_workbook

    with path.open("rb") as opened:
        book = load_workbook(opened, read_only=True)
        rows = book["xlwings.conf"].values if "xlwings.conf" in book else []
        settings = {str(row[0]).upper(): str(row[1]) for row in rows if len(row) > 1}
    return settings.get(excel.INTERPRETER.upper(), "")


def _wiring(path: Path) -> Iterator[Finding]:
    rebuild = f'Rebuild it here: xlrules import "{path}" -o "{path}" --force'
    interpreter = _interpreter_in(path)
    if interpreter == sys.executable:
        yield Finding(OK, "It is wired to this Python.")
    elif interpreter and Path(interpreter).is_file():
        yield Finding(NOTE, f"It is wired to another Python: {interpreter}", rebuild)
    else:
        yield Finding(FAULT, f"Its Python is not on this machine: {interpreter or '?'}", rebuild)
    inside, installed = excel.xlwings_version_in(path), _version("xlwings")
    if inside == installed:
        yield Finding(OK, f"Its macros are those of xlwings {installed}.")
    else:
        words = f"Its macros are of xlwings {inside or 'unknown'}, and {installed} is installed."
        yield Finding(FAULT, words, rebuild)


def workbook(path: Path) -> list[Finding]:
    """For a file whose roster has been read."""
    if not zipfile.is_zipfile(path):
        return [Finding(NOTE, f"{path} is a roster, but no workbook with formulas.")]
    with zipfile.ZipFile(path) as archive:
        parts = archive.namelist()
        sheets = (archive.open(part) for part in parts if part.startswith("xl/worksheets/sheet"))
        calls = any(b"L5R_TN(" in sheet.read(2**22) for sheet in sheets)
    native = f'For anyone else: xlrules import "{path}" -o "{path.with_name("shared.xlsx")}"'
    if "xl/vbaProject.bin" in parts:
        return [Finding(NOTE, f"{path} calls xlwings, on Windows.", native), *_wiring(path)]
    if calls:
        return [Finding(NOTE, f"{path} needs the LibreOffice add-in.", native)]
    return [Finding(OK, f"{path} needs no macros and no add-in.")]
