"""What a GM does to the workbook, done in LibreOffice."""

import json

import openpyxl
import pytest

from tests.support.campaigns import saved
from xlrules import api

SPARE = 6  # the first empty row of the sample's Characters


@pytest.fixture(scope="module", params=["native", "udf"])
def built(request, sample, tmp_path_factory):
    path = tmp_path_factory.mktemp("editing") / "campaign.xlsx"
    return api.write_workbook(sample, path, request.param).files[0]


@pytest.fixture
def book(office, built):
    office.open(built)
    return office


def one(book, name, at=None):
    cells = book.get(name)[name]
    return cells if at is None else cells[at]


def type_in(book, sheet, at, **cells):
    book.put({f"{sheet}_{name}": {at: value} for name, value in cells.items()})


def test_a_character_typed_into_a_spare_row_calculates_and_can_be_picked(book, here):
    typed = {"Air": 3, "Fire": 4, "Earth": 2, "Water": 3, "Armor": "Light Armour", "Count": 2}
    skills = "kenjutsu (katana) 4; Defence: 3"
    type_in(book, "Characters", SPARE, Name="Newcomer", Skills=skills, Weapon="Katana", **typed)
    got = [one(book, f"Characters_{name}", SPARE) for name in ("TN", "Attack", "Damage")]
    assert got == [23, "8k4+4", "6k2"]
    assert one(book, "Fighters_Name")[10:14] == ["Ronin Captain", "Newcomer 1", "Newcomer 2", " "]
    assert one(book, "Combatants_Name")[12:14] == ["Newcomer 2", "Mira Voss"]
    roster = api.load(book.save(here / "saved.xlsx"))
    derived = roster.derived(roster.characters[-1])
    assert [derived[name] for name in ("tn", "attack", "damage")] == got


BAD_CHARACTERS = [
    *(("Reflexes", value) for value in ("three", 2.5, 11, 0, None)),
    *(("Armor", value) for value in ("ligth", "l*", 2.5, 500)),
    *(("Weapon", value) for value in ("katanna", "kat*", "3k", "3k2 + 1", "2k2 archery")),
    *(("Attack_Bonus", value) for value in ("lots", "+1k", "1-2", "+1.5k0", 500)),
    *(("Stated_Attack", value) for value in ("5", "0k0", "5k2+x")),
    *(
        ("Skills", value)
        for value in ("Defense", "Defense 11", "Def 4", "Defense 2.5", "Kenjutsu 3 Defense 4")
    ),
    *(
        ("Skills", value)
        for value in ("Defense 3, Defense 4", "Kenjutsu AGI 4", "Defense 4 (Armed")
    ),
    ("Wounds", -1),
    ("As_Stated", "maybe"),
    ("Name", None),
]


def test_bad_input_shows_a_message_and_never_a_number(book):
    for column, value in BAD_CHARACTERS:
        good = one(book, f"Characters_{column}", 0)
        type_in(book, "Characters", 0, **{column: value})
        assert one(book, "Characters_Problem", 0).startswith("#RULE! "), (column, value)
        assert one(book, "Characters_TN")[:2] == ["#RULE! →", 34]
        assert one(book, "Fight_TN", 0) == "#RULE! →"
        assert book.errors() == []
        type_in(book, "Characters", 0, **{column: good or None})
    assert one(book, "Characters_TN", 0) == 29


def test_an_error_in_an_input_cell_shows_a_message(book):
    book.formula("Characters_Agility", 0, "=1/0")
    assert "shows an error" in one(book, "Characters_Problem", 0)
    assert one(book, "Characters_Attack", 0) == "#RULE! →"


def test_a_bad_house_rule_stops_everything_and_says_where(book):
    spare = one(book, "Rules_Rule").index("")
    for rule, value in [
        *(("mastery", "no"), ("ties", "defender"), ("armor.", 3), ("armor.silk", "thin")),
        *(("weapon.club", "big"), ("weapon.club", "2k2 bow 11")),
    ]:
        type_in(book, "Rules", spare, Rule=rule, Value=value)
        assert one(book, "Characters_Problem", 0).startswith("#RULE! Rules row "), rule
    type_in(book, "Rules", spare, Rule=None, Value=None)
    for at, value in [(0, "maybe"), (1, "both"), (2, 0), (4, "2x6"), (4, "3+2d6"), (4, "2d6-1d4")]:
        type_in(book, "Rules", at, Value=value)
        assert one(book, "Exchange_Problem").startswith(f"#RULE! Rules row {at + 2}"), value
        type_in(book, "Rules", at, Value=None)
    assert one(book, "Characters_TN", 0) == 29


def test_a_new_armor_and_weapon_work_at_once_and_the_commands_read_them(book, run, here):
    spare = one(book, "Rules_Rule").index("")
    type_in(book, "Rules", spare, Rule="armour.Riding", Value=12)
    type_in(book, "Rules", spare + 1, Rule="weapon.maul", Value="2k3 heavy")
    type_in(book, "Rules", 0, Value="no")
    type_in(book, "Characters", 0, Armor="riding", Weapon="maul")
    assert (one(book, "Characters_TN", 0), one(book, "Characters_Damage", 0)) == (32, "6k3")
    assert "maul" in one(book, "Offered_Weapon")
    data = json.loads(run("export", book.save(here / "saved.xlsx"), "-o", "-").stdout)
    assert data["rules"] == {"mastery_tn": "no", "armor.riding": 12, "weapon.maul": "2k3 heavy"}
    assert data["characters"][0]["derived"]["tn"] == 32


def test_status_reaches_every_sheet(book):
    names = one(book, "Status_Name")
    type_in(book, "Status", names.index("Toku Sakuraba"), Wounds=13)
    type_in(book, "Status", names.index("Bandit 2"), Wounds=5)
    assert one(book, "Characters_Attack", 0) == "6k3-2"
    assert one(book, "Fight_Wound_Rank")[4:6] == ["Healthy", "Nicked"]
    assert one(book, "Character_Wound_Rank") == "Grazed"
    type_in(book, "Status", names.index("Raider 1"), Stamina_Spent=8)
    assert one(book, "Dodge_Note") == "no Stamina left"
    type_in(book, "Status", names.index(""), Name="Toku Sakuraba", Wounds=2)
    assert "twice" in one(book, "Characters_Problem", 0)


def test_more_wounded_than_the_short_list_holds(office, here):
    data = {"characters": [{"name": f"N{n}", "air": 2, "earth": 2} for n in range(130)]}
    office.open(api.write_workbook(api.load(saved(here / "a.json", data)), "a.xlsx").files[0])
    office.put({"Status_Wounds": dict.fromkeys(range(130), 5)})
    assert one(office, "Characters_Wound_Rank")[:130] == ["Nicked"] * 130


def test_deleting_rows_breaks_nothing(book):
    for sheet in ("Rules", "Status", "Gear", "Encounters"):
        book.delete_row(sheet, 1)
    book.delete_row("Characters", 2)
    assert one(book, "Characters_TN")[:2] == [29, 25]
    assert "not on the Characters sheet" in one(book, "Fight_Problem", 1)
    assert book.errors() == []


def test_the_exchange_asks_for_one_roll_after_another(book):
    for typed, prompt in [
        ({}, "Roll attack"),
        ({"Attack_Roll": 14}, "Roll dodge"),
        ({"Dodge_Roll": 5}, "Roll parry"),
        ({"Parry_Roll": 3}, "Roll the damage"),
    ]:
        book.put(typed)
        assert one(book, "Exchange_Problem").startswith(prompt)
        assert one(book, "Outcome_Damage") == ""
    book.put({"Hit_Roll": 12})
    assert (one(book, "Outcome_Damage"), one(book, "Outcome_For_Status")) == (9, "DP Lost 9. ")
    book.put({"Exchange_Weapon": "Head Vulcan", "Attack_Roll": 3, "Dodge_Roll": 5})
    book.put({"Hit_Roll": {0: 6, 1: 5}})
    assert (one(book, "Outcome_Hits"), one(book, "Outcome_Damage")) == (2, 3)
    assert one(book, "Outcome_Attacker") == "Head Vulcan: Ammo Spent 6. "
    book.put({"Dodge_Roll": "five"})
    assert one(book, "Exchange_Problem").startswith("#RULE! ")
    assert one(book, "Outcome_Name") == ""


@pytest.mark.parametrize("suffix", [".xlsx", ".ods", ".xls"])
def test_every_command_reads_it_after_a_spreadsheet_program_saved_it(
    book, sample, run, here, suffix
):
    path = book.save(here / f"saved{suffix}")
    assert api.load(path) == sample
    assert json.loads(run("check", path, "--json").stdout) == []
    assert "Toku" in run("list", path).stdout
    assert "Best for" in run("odds", path, "--attacker", "Raider", "--defender", "Mira Voss").stdout
    run("encounter", path, "-o", "fight.pdf")
    run("import", path, "-o", "again.xlsx")


def test_wounds_left_on_the_fight_sheet_are_pointed_out(book, here):
    type_in(book, "Fight", 0, Wounds=14)
    [problem] = api.check(book.save(here / "saved.xlsx"))
    assert (problem.code, *problem.place[1:]) == ("unkept-wounds", "Fight", "A5")


def test_a_rebuild_says_that_an_added_sheet_is_not_carried_and_keeps_the_original(book, run, here):
    book.add_sheet("Plot", "The daimyo did it")
    path = book.save(here / "campaign.xlsx")
    before = path.read_bytes()
    assert "will not be in other.xlsx" in run("import", path, "-o", "other.xlsx").stderr
    said = run("import", path, "-o", path, "--force").output
    assert said.index("cannot carry the sheets that you added: Plot") < said.index("Wrote")
    assert (here / "campaign.backup-1.xlsx").read_bytes() == before


def test_a_number_typed_over_a_formula_is_pointed_out(book, here):
    type_in(book, "Characters", 0, TN=35)
    [problem] = api.check(book.save(here / "saved.xlsx"))
    assert (problem.code, problem.place.cell) == ("typed-over", "B2")


def test_recalculation_leaves_the_cells_looking_as_they_did(book, here):
    book.put({"Attack_Roll": 14, "Dodge_Roll": 5, "Parry_Roll": 3, "Hit_Roll": 12})
    sheet = openpyxl.load_workbook(book.save(here / "saved.xlsx"))["Exchange"]
    [cell] = [row[1] for row in sheet.iter_rows() if row[0].value == "Defender's Status"]
    assert not cell.font.italic and cell.coordinate in sheet.merged_cells
