import re

import openpyxl
import pdfplumber
import pytest

from tests.support.campaigns import campaign, saved
from tests.support.places import CLEAN, MESSY, SAMPLES
from xlrules import api

STATUS = """Name,Gear,Wounds,Void Spent,DP Lost,Stamina Spent,Ammo Spent
Bandit 3,,9,1,,,
Raider 2,,,,5,8,
Raider 2,Rocket Pod,,,,,4
Raider 2,Cleaver,,,12,,
"""


@pytest.fixture
def printed(run):
    def printed(*args):
        run("encounter", *args, "-o", "sheet.pdf", "--force")
        return pages_of("sheet.pdf")

    return printed


def pages_of(path):
    with pdfplumber.open(path) as pdf:
        return [page.extract_text(use_text_flow=True).replace("\xa0", " ") for page in pdf.pages]


def card(page, name, after):
    return " ".join(page[page.index(name) : page.index(after, page.index(name) + 1)].split())


@pytest.mark.parametrize("name", ["Bridge Ambush", "Depot Raid"])
@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
@pytest.mark.parametrize("suffix", [".pdf", ".xlsx"])
def test_a_sample_fight_is_one_black_and_white_side_of_8_pt_or_more(
    sample, name, paper, width, suffix, here, request
):
    path = api.write_encounter(sample, f"a{suffix}", name, paper=paper, odds=False).files[0]
    if suffix == ".xlsx":
        office = request.getfixturevalue("office")
        office.open(path)
        path = office.save(here / "a.pdf")
    with pdfplumber.open(path) as pdf:
        [page] = pdf.pages
        assert round(page.width) == width
        assert min(char["size"] for char in page.chars) >= 7.99
        assert {part for char in page.chars for part in char["non_stroking_color"]} == {0}


def test_the_paper_gives_the_clean_table(printed):
    page = printed(SAMPLES, "--name", "bridge ambush")[0]
    for name, (tn, full_attack, full_defense, defense, initiative, attack, damage) in CLEAN.items():
        own = card(page, "Bandit 4" if name == "Bandit" else name, "Wounds")
        assert f"{tn} / {tn} {full_attack} / {full_attack} {full_defense} / {tn}" in own
        assert f"{initiative} __" in own and f"Defense {defense}," in own
        assert f"{attack}, damage {damage}" in own


def test_an_l5r_combatant_has_all_that_the_gm_needs(printed):
    own = card(printed(SAMPLES, "--name", "Bridge Ambush")[0], "Toku", "Hida")
    for words in [
        "floor 15 (Full Attack 30) Void ☐☐",
        "roll +14, covers 2 to 6 roll -5, covers 2 to 3 roll +24, covers 2 to 6",
        "6k2, 3 raises at most yumi 4k3",
        "can attack (katana); early in round 1",
        "☐ 6 ☐ 12 (-3) ☐ 18 (-5) ☐ 24 (-10) ☐ 30 (-15) ☐ 36 (-20) ☐ 42 (-40) ☐ 57",
    ]:
        assert words in own


def test_a_mecha_has_all_that_the_gm_needs(printed):
    own = card(printed(SAMPLES, "--name", "Depot Raid")[0], "Jun Okada", "Tam Reyes")
    for words in [
        "Armor 10 (7 / 5 / 2 / 0) DP 80",
        "Dodge 1d6!+1d8!-4 adjacent 1d6!+1d8!-9 ECM - no ECM Block 2d10!+3 Tower Shield",
        "attack 2d10!-1, damage 1d2+3d10-3",
        "blocks this turn ☐☐☐ DP 40",
    ]:
        assert words in own
    assert own.count("☐") == 18 + 9 + 1 + 3


def test_what_status_says_is_lost_comes_ticked_off(printed, write):
    write("status.csv", STATUS)
    page = printed(SAMPLES, "status.csv", "--name", "Bridge Ambush")[0]
    hurt = card(page, "Bandit 3", "Bandit 4")
    assert "Void ☒" in hurt and "5k2-5" in hurt and "☒ 12 (-5) ☐ 16 (-10) 5 more" in hurt
    assert "☒" not in card(page, "Bandit 4", "Bandit 5")
    worn = card(printed(SAMPLES, "status.csv", "--name", "Depot Raid")[0], "Raider 2", "Raider 3")
    assert all(w in worn for w in ("DP 30 of 35", "no Stamina left", "is destroyed"))
    assert worn.count("☒") == 8 + 4


def test_the_odds_page_has_identical_combatants_on_one_line(printed, write):
    chance = api.calc("L5R_HIT_CHANCE", "5k2", 3, "light", 5, 4)
    _, odds = printed(SAMPLES, "--name", "Bridge Ambush")
    assert f"Bandit 1-6, yari 5k2 {chance:.0%}" in card(odds, "Against Toku", "Against Hida")
    _, odds = printed(SAMPLES, write("status.csv", STATUS), "--name", "Bridge Ambush")
    assert "Against Bandit 1, 2, 4, 5, 6" in odds and "Against Bandit 3" in odds


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_d100_tables_fit_one_side_with_each_band_beside_its_words(paper, printed):
    _, odds = printed(SAMPLES, "--name", "Depot Raid", "--paper", paper)
    assert "Raider 1-3 Rocket Pod 11%, 0.8 1-63 Sta 64-77 Men" in " ".join(odds.split())
    assert not re.findall(r"\d+: *\n", odds)


def test_players_see_only_the_names_of_the_other_side(printed):
    [page] = printed(SAMPLES, "--name", "Bridge Ambush", "--players")
    assert "Bandit 6, Ronin Captain" in page and "6k3+3" in page
    assert not any(secret in page for secret in ("10k4+6", "yari", "Flee"))


def test_a_seed_rolls_initiative_as_the_function_does(printed):
    page = printed(SAMPLES, "--with", "Bandit x2", "--seed", "7")[0]
    rolls = [str(api.calc("L5R_ROLL", "3k2", f"7 Bandit {n}")) for n in (1, 2)]
    assert re.findall(r"3k2 = (\d+)", page) == rolls


def test_the_house_rules_in_force_are_printed_and_used(printed):
    page = printed(SAMPLES, "--with", "Toku Sakuraba", "--rule", "mastery_tn=no")[0]
    assert "mastery_tn = no" in page and "35 / 25" in page


@pytest.mark.parametrize("suffix", [".pdf", ".xlsx"])
def test_a_large_fight_never_splits_a_combatant(suffix, here, request):
    roster = api.load(saved(here / "a.json", campaign(3, 45, 14)))
    path = api.write_encounter(roster, f"a{suffix}", odds=False).files[0]
    if suffix == ".xlsx":
        office = request.getfixturevalue("office")
        office.open(path)
        path = office.save(here / "a.pdf")
    pages = pages_of(path)
    assert len(pages) > 4
    for page in pages:
        assert page.count("Samurai 3-") == len(re.findall(r"Wounds (\d+ )?_", page))
        assert page.count("Pilot-") == len(re.findall(r"Mental (?:[☐☒]|not tr|0 _)", page))


def test_more_than_200_combatants_are_refused(run):
    args = ["--with", "Bandit x200", "--with", "Raider"]
    assert "limit is 200" in run("encounter", SAMPLES, *args, "-o", "a.pdf", status=1).stderr


def test_names_stay_text_in_any_script(printed, write, run):
    names = [
        "#set *a* $b$ [c] @d",
        "Влад Цепеш",
        "戸田",
        "Sir Long of the Very Long Valley and the Hills Beyond It",
    ]
    write("a.csv", "Name,Count,TN\n" + "".join(f"{name},2,10\n" for name in names))
    page = printed("a.csv", MESSY / "awkward_names.csv")[0]
    awkward = [row["name"] for row in api.load(MESSY / "awkward_names.csv").characters]
    assert all(name in page for name in [*awkward, *(f"{name} 2" for name in names)])
    run("encounter", MESSY / "awkward_names.csv", "-o", "a.xlsx")
    sheet = openpyxl.load_workbook("a.xlsx").active
    assert set(awkward) <= {cell.value for cell in sheet["A"] if cell.data_type == "s"}


def test_a_letter_that_no_font_has_gets_a_warning(run, write):
    write("a.csv", "Name,Rank,TN\nA\U00016fe4\U0010fffd,1,10")
    assert "no font" in run("encounter", "a.csv", "-o", "a.pdf").stderr


def test_the_fallen_are_marked_and_have_no_odds(printed, write):
    write("status.csv", "Name,Wounds\nRonin Captain,99")
    page, odds = printed(SAMPLES, "status.csv", "--name", "Bridge Ambush")
    assert "Ronin Captain - DEAD" in page and "Ronin" not in odds


def test_a_side_is_one_side_however_it_is_spelt(printed, write, run):
    write("a.csv", "Name,Side,TN\nA,Party,10\nB,party,10\nC,Foes,10\nD,FOES,10")
    assert "Foes\nC, D" in printed("a.csv", "--players")[0]
    args = ["--with", "A", "--with", "B", "--players", "-o", "a.pdf"]
    assert "no one is hidden" in run("encounter", "a.csv", *args).stderr


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_an_attacker_on_the_odds_page_keeps_his_number(paper, printed, write):
    write("a.csv", "Name,Count,Side,Mecha\nImperial Guard,12,Foes,Jackal")
    args = ["--with", "Mira Voss", "--with", "Imperial Guard", "--paper", paper]
    odds = printed(SAMPLES, "a.csv", *args)[-1]
    assert "Guard 1-12" in odds[odds.index("Against Mira") : odds.index("Against Imperial")]
