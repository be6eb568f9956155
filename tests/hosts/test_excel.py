import json
import subprocess
import sys
import zipfile

import openpyxl
import pytest
from oletools.olevba import VBA_Parser
from pyvbaanalysis import analyze_workbook

from tests.support import com_stand_in
from tests.support.cases import CASES, wrong
from xlrules import api
from xlrules.functions import CATALOG

NOT_AVAILABLE, SPILL = {"error": -2146826246}, {"error": -2146826243}
OMITTED = {"error": com_stand_in.OMITTED}


def through_xlwings(calls):
    done = subprocess.run(
        [sys.executable, com_stand_in.__file__],
        input=json.dumps(calls).encode(),
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr.decode()
    answer = json.loads(done.stdout)
    results = [r[0][0] if len(r) == len(r[0]) == 1 else r for r in answer["results"]]
    return results, answer["vba"]


@pytest.fixture(scope="module")
def xlsm(sample, tmp_path_factory):
    return api.write_workbook(sample, tmp_path_factory.mktemp("excel") / "campaign.xlsm").files[0]


def test_every_case_holds_through_xlwings_call_path():
    results, _ = through_xlwings([(case["function"], case["args"], False) for case in CASES])
    assert wrong(results) == []


def test_blanks_errors_ranges_and_omitted_arguments():
    calls = {
        25: ([3, "light", 5], True),
        39: ([3, "light", 5, 4, "FD", OMITTED, OMITTED, OMITTED], True),
        15: ([3, None, None, None, None, None, None, None], False),
        20: ([3, 5, None, 4, None, None, None, [["mastery_tn", "no"]]], False),
        21: ([3, 6, None, 4, None, None, None, [["rule", "value"], ["mastery_tn", False]]], False),
        "reflexes: got a blank": ([None], False),
        'armor: got the error "#N/A"': ([3, NOT_AVAILABLE], False),
        "bonus: got an error cell": ([3, 0, SPILL], False),
        "reflexes: got several values": ([[[1, 2], [3, 4]]], False),
        "rules: mastery_tn": ([3, 0, 0, 0, None, 0, 0, [["mastery_tn", "maybe"]]], False),
    }
    results, _ = through_xlwings([("L5R_TN", *call) for call in calls.values()])
    for expected, got in zip(calls, results, strict=True):
        assert (
            got == expected if isinstance(expected, int) else got.startswith(f"#RULE! {expected}")
        )


def test_the_wrappers_inside_are_those_that_xlwings_generates(xlsm):
    modules = {name: code for _, _, name, code in VBA_Parser(str(xlsm)).extract_macros()}
    _, generated = through_xlwings([])
    inside = modules["xlwings_udfs.bas"].replace("\r\n", "\n")
    assert inside[inside.index("Function ") :].strip() == generated.strip()
    assert generated.count("End Function") == len(CATALOG)
    assert "xlwings.bas" in modules


def test_the_wrappers_pass_a_vba_lint(xlsm):
    found = analyze_workbook(xlsm)
    assert found["xlwings_udfs"] == []


def test_it_is_wired_to_the_python_that_built_it(xlsm):
    settings = dict(openpyxl.load_workbook(xlsm)["xlwings.conf"].values)
    assert (settings["Interpreter_Win"], settings["UDF Modules"]) == (
        sys.executable,
        "xlrules.udfs",
    )
    assert b"macroEnabled" in zipfile.ZipFile(xlsm).read("[Content_Types].xml")


def test_computed_columns_call_the_functions_and_have_cached_values(xlsm):
    assert "L5R_TN(" in openpyxl.load_workbook(xlsm)["Characters"]["B2"].value
    assert openpyxl.load_workbook(xlsm, data_only=True)["Characters"]["B2"].value == 29


def test_help_fits_the_255_characters_that_excel_shows():
    texts = [text for f in CATALOG.values() for text in (f.help, *(a.description for a in f.args))]
    assert max(map(len, texts)) <= 255
