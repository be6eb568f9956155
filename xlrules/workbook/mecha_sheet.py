"""The Mecha Sheet: one pilot and his machine, for printing."""

from xlrules.core.words import title
from xlrules.formulas.layout import Block, Book, Form
from xlrules.formulas.recipes import first_of
from xlrules.mecha.defenses import COSTS
from xlrules.mecha.units import INTERCEPTABLE_DC
from xlrules.workbook import checking, picked_pilot

_DEFENSES_TOP = 11
_GEAR_TOP = 20


def _of_full(now: str) -> str:
    return f"IF(ISNUMBER({now}), {now} & ' of ' & full_{now}, 'not tracked')"


def _gear_columns(gear: Block) -> None:
    tags = {
        "kind": "True",
        "', energy'": "energy",
        "', guided'": "guided",
        "', intercepts'": "intercept",
        "', interceptable'": f"AND(kind == 'ranged', NOT(energy), dc >= {INTERCEPTABLE_DC})",
        "', burst ' & burst": "burst > 1",
        "'; ' & out": "out != ''",
    }
    gear.shown("item", "name", "computed words", label="Gear")
    gear.shown("attack", f"IF(kind == 'shield', '', {picked_pilot.attack_dice('pilot')})")
    gear.shown("damage", "dice")
    gear.shown("a_turn", "left", label="Uses a Turn")
    gear.shown("ammo_left", "ammo", label="Ammo")
    gear.shown("dp_left", "dp", label="DP")
    words = " & ".join(f"IF({test}, {tag}, '')" for tag, test in tags.items())
    gear.shown("tags", words, "computed words", label="Kind")


def add_mecha_sheet(book: Book, name: str | None, gear_slots: int) -> None:
    sheet = book.sheet("Mecha Sheet", page="portrait", heights={0: 26})
    sheet.widths = dict(enumerate([18, 16, 14, 12, 10, 10, 36]))
    sheet.say(0, 0, "Mecha sheet", "title")
    form = Form(book, sheet, "pilot", 2)
    form.given("name", [name], "input words", choices="flyers.name", label="Pilot", span=2)
    checking.add_problem(form, label="Problem", span=6)
    form.ready = "sound"
    form.shown("notes", "AT(pilots.notes, row)", "computed words", span=6)
    form.shown("machine", "IF(in_mecha, AT(pilots.mecha, row), 'on foot')", label="Mecha")
    form.shown("own_mv", "IF(in_mecha, mv, '')", label="MV")
    form.shown("own_armor", "armor", label="Armor")
    form.shown("dodge_adjacent", "IF(pilot_dodge.dice == '', '', AT(pilots.dodge_adjacent, row))")
    form.go_to(5, 3)
    for points in ("dp", "stamina", "mental"):
        form.shown(f"{points}_left", _of_full(points), label=title(points), span=2)
    checking.add_checks(form, "key != ''", picked_pilot.look_up_pilot(form))

    gear = picked_pilot.gear_block(book, sheet, "pilot", gear_slots, _GEAR_TOP)
    _gear_columns(gear)
    against = picked_pilot.talent_against("pilot")
    only = f"IF(OR({against} == '', {against} == 'any'), '', ' (against ' & {against} & ')')"
    for at, (defense, own) in enumerate(picked_pilot.own_defenses(form, gear).items()):
        line = Block(book, sheet, f"pilot_{defense}", top=_DEFENSES_TOP + at)
        line.headed, line.ready = not at, "pilot.sound"
        line.helper("why_not", first_of(own.unavailable))
        line.given("defense", [title(defense)], "label", label="Defense, in Order")
        line.shown("dice", f"IF(why_not == '', {own.dice}, '')", "result")
        note = f"{own.note} & {only}" if defense == "talent" else own.note
        note = f"IF(why_not == '', {note}, why_not)"
        line.shown("note", note, "computed words", label="With, or Why Not", span=4)
        line.given("cost", [COSTS[defense]], "computed words")
