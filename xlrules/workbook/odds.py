"""The Odds sheet: the chance of an L5R roll against each TN, with a chart."""

from xlrules.core.fields import TOTAL
from xlrules.formulas.layout import Block, Book, Form
from xlrules.l5r.dice import RAISE
from xlrules.workbook import checking

_CHARTED = 16


def add_odds(book: Book) -> None:
    sheet = book.sheet("Odds", page="landscape", widths={0: 12, 1: 12, 2: 3}, heights={0: 26})
    sheet.say(0, 0, "L5R odds", "title")
    form = Form(book, sheet, "odds", 2)
    form.given("dice", ["7k3"], "input words")
    tn = form.given("tn", [25], takes=TOTAL)
    form.ready = "sound"
    form.shown("chance", "L5R_CHANCE(dice, N(tn))", "percent result")
    form.go_to(1, 0, labelled=False)
    checking.add_problem(form, span=8, look="prompt")
    checks = [
        checking.RULES_FAULT,
        ("NOT(DICE(dice)._is_dice)", "'Dice takes 7k3, 7k3+4 or 3k3u.'"),
        ("TRIM(tn) == ''", "'Give a TN.'"),
        *checking.field_checks([tn]),
    ]
    checking.add_checks(form, "TRIM(dice) != ''", checks)

    curve = Block(book, sheet, "curve", _CHARTED, 7)
    curve.ready = "odds.sound"
    tns = curve.given("tn", range(RAISE, RAISE * _CHARTED + 1, RAISE), "computed")
    sheet.chart = tns, curve.shown("chance", "L5R_CHANCE(odds.dice, tn)", "percent")
