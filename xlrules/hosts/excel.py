"""The macros and settings that wire an .xlsm to xlwings, built without Excel."""

import importlib.util
import re
import sys
import tempfile
import zipfile
from pathlib import Path

from pyopenvba import ExcelFile

from xlrules.functions import CATALOG
from xlrules.functions.catalog import Function

MODULE = "xlrules.udfs"
WRAPPERS = "xlwings_udfs"
INTERPRETER = "Interpreter_Win"


def settings() -> dict[str, str]:
    return {
        INTERPRETER: sys.executable,
        "UDF Modules": MODULE,
        # The module is installed. Looking for the workbook's folder only fails, on OneDrive.
        "Add_Workbook_To_PythonPath": "false",
    }


def _wrapper(entry: Function) -> list[str]:
    """As xlwings writes it. Its own generator can only be imported on Windows."""
    name = entry.name
    declared = ", ".join("Optional " * arg.optional + arg.name for arg in entry.args)
    passed = ", ".join(arg.name for arg in entry.args)
    call = f'{name} = XLPy.CallUDF("{MODULE}", "{name}", Array({passed})'
    return [
        f"Function {name}({declared})",
        '    #If App = "Microsoft Excel" Then',
        "        If TypeOf Application.Caller Is Range Then On Error GoTo failed",
        f"        {call}, ThisWorkbook, Application.Caller)",
        "        Exit Function",
        "    #Else",
        f"        {call})",
        "        Exit Function",
        "    #End If",
        "failed:",
        f"    {name} = Err.Description",
        "End Function",
        "",
    ]


def wrappers() -> list[str]:
    return [line for name in sorted(CATALOG) for line in _wrapper(CATALOG[name])]


def vba_project() -> bytes:
    """The installed xlwings' own macros, which name its DLL by version, and our wrappers."""
    xlwings = importlib.util.find_spec("xlwings")
    assert xlwings and xlwings.origin
    lines = [f'Attribute VB_Name = "{WRAPPERS}"', "Option Explicit"]
    lines += ['#Const App = "Microsoft Excel"', *wrappers()]
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, "macros.xlsm")
        with ExcelFile(Path(xlwings.origin).with_name("quickstart_standalone.xlsm")) as template:
            template.vba_project().delete_module("Module1")  # its sample
            template.vba_project().add_module(WRAPPERS, "\r\n".join(lines))
            template.save(draft)
        with zipfile.ZipFile(draft) as saved:
            return saved.read("xl/vbaProject.bin")


def xlwings_version_in(workbook: Path) -> str | None:
    with ExcelFile(workbook) as opened:
        code = opened.get_module("xlwings") if "xlwings" in opened.module_names() else ""
    found = re.search(r'XLWINGS_VERSION As String = "([^"]+)"', code)
    return found[1] if found else None
