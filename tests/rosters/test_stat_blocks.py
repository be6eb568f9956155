import json

from hypothesis import given
from hypothesis import strategies as st

from tests.support.reading import characters, has, problems
from xlrules import api

WIKI = """
== Kaiu Goro ==
'''School/Rank:''' Kaiu Engineer 3
'''Air:''' 2 '''Earth:''' 4 '''Fire:''' 3 '''Water:''' 2 '''Void:''' 2
'''Strength:''' 3
'''Skills:''' Defense 3 (Armed), Heavy Weapons 4, Engineering 5
'''Armor:''' heavy
'''Weapon:''' tetsubo
He hums while he works.

## Marsh Troll
- **TN to be Hit:** 20
- **Attack:** 6k4
- **Damage:** 7k3
"""
PIECES = [*WIKI.split(), "\n", "\n\n", ": ", "Name:", "Reflexes", "(", ")", ",", " "]


def test_several_blocks_to_a_file_with_what_was_not_understood_in_the_notes(write):
    found = characters(write("foes.md", WIKI))
    has(found["Kaiu Goro"], insight_rank=3, tn=23, attack="7k3", damage="7k3", defense_dice="6k3+3")
    has(found["Marsh Troll"], tn=20, attack="6k4", damage="7k3", reflexes=None)
    assert found["Kaiu Goro"]["notes"] == "He hums while he works."


def test_they_can_be_piped_in(run):
    data = json.loads(run("export", "-", "-o", "-", input=WIKI).stdout)
    assert [row["name"] for row in data["characters"]] == ["Kaiu Goro", "Marsh Troll"]


def test_a_bad_value_is_an_error_at_its_line(write):
    assert problems(write("a.txt", "Goro\nAir: 2\nEarth: 44")) == [("line 3", "bad-value")]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40))
def test_any_text_gives_a_roster_or_our_own_error(tmp_path_factory, pieces):
    path = tmp_path_factory.getbasetemp() / "fuzz.txt"
    path.write_text("Air: 2\n" + " ".join(pieces), encoding="utf-8")
    assert all(problem.message for problem in api.check(path))


RONIN = """Sato (x2)[edit]
School/Rank: Ronin 2
Air: 3 Earth: 2 Fire: 3 Water: 2
Skills: Kyujutsu (Yumi) 3[1], Kenjutsu 1
Attack: Yumi 6k3+3
Equipment: Katana, light armor and 3 koku
Wounds: 2
"""


def test_a_count_gear_and_wounds_that_are_told_in_passing_are_read_with_a_warning(write):
    row = characters(write("a.txt", RONIN))["Sato"]
    has(row, count=2, weapon=["yumi", "katana"], tn=20, attack="6k3+3", stated_attack="6k3+3")
    assert row["skills"][0]["emphases"] == ["Yumi"]
    codes = {code for _, code in problems("a.txt", severity="warning")}
    assert codes == {"assumed-count", "assumed-value", "assumed-wounds", "unread-line"}


def test_ranks_in_two_schools_are_not_guessed_at(write):
    text = RONIN.replace("Ronin 2", "Akodo Bushi 2/Ronin 1")
    assert characters(write("a.txt", text))["Sato"]["insight_rank"] is None
    assert ("line 2", "unread-line") in problems("a.txt", severity="warning")


def test_a_block_with_no_reflexes_is_not_added_to_the_one_before(write):
    text = "Doji Ko\nAir 3, Water 2\n\nHer pony\nStrength 6\nArmor: light"
    assert problems(write("a.txt", text)) == [("line 4", "missing")]


def test_a_ring_table_bullets_and_techniques(write):
    text = "## Uji (Rank 2)\n| Air | Fire | Water |\n|---|---|---|\n| 3 | 3 | 2 |\n\n- *Void*: 2\n"
    text += "Weapons:\n- Yari\nArmor:\n- Heavy\nTechniques:\nRank 1: The Way\nFire 1: Tempest\n"
    row = characters(write("a.md", text))["Uji"]
    has(row, insight_rank=2, fire=3, void=2, tn=25, weapon=["yari"], damage="4k2")
    assert "Rank 1: The Way" in row["notes"]


def test_a_character_to_a_line(write):
    rings = "Earth 2, Fire 2, Water 2, Void 1"
    text = f"Thug: Air 2, {rings}, Defense 3\n- **Chief:** Air 3, {rings}\n\n"
    text += f"Ronin\nRings: Air 4, {rings}"
    found = characters(write("a.txt", text))
    assert {name: row["tn"] for name, row in found.items()} == {
        "Thug": 13,
        "Chief": 15,
        "Ronin": 20,
    }
