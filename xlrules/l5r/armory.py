"""Armor and weapons."""

from __future__ import annotations

import re
from typing import NamedTuple

from xlrules.core import spellings
from xlrules.core.fields import Field, Refused, as_text
from xlrules.core.words import by_spelling, fold, plain
from xlrules.l5r.dice import NO_BONUS, POOL_PATTERN, Pool, pool_of
from xlrules.l5r.skills import skill_name

UNARMED = "unarmed"
ARMORS = {"ashigaru": 3, "light": 5, "heavy": 10}
WEAPONS = {
    "katana": "3k2 kenjutsu",
    "wakizashi": "2k2 kenjutsu",
    "no-dachi": "3k3 kenjutsu",
    "yumi": "2k2 bow 3",
    "dai tsuchi": "2k3 heavy",
    "masakiri": "1k3 heavy",
    "ono": "1k4 heavy",
    "tetsubo": "3k3 heavy",
    "tanto": "1k1 knives",
    "yari": "2k2 spears",
    "naginata": "3k2 polearms",
    "bo": "1k2 staves",
    UNARMED: "0k1 jiujutsu",
}
STRONGEST = 10
_RATING = re.compile(rf"{POOL_PATTERN}( .*)?", re.IGNORECASE)
_ARMOR_SPELLINGS = by_spelling(spellings.ARMORS)
_WEAPON_SPELLINGS = by_spelling(spellings.WEAPONS)


class Weapon(NamedTuple):
    rating: Pool
    skill: str
    heavy: bool = False
    bow_strength: int = 0  # 0: not a bow
    name: str = ""

    def __str__(self) -> str:
        """The weapon as a house rule writes it."""
        bow = f"bow {self.bow_strength}" if self.bow_strength else ""
        usual = self.skill == _usual_skill(self.heavy, bool(bow)) and (self.heavy or bow)
        words = [str(self.rating), "heavy" * self.heavy, bow, "" if usual else self.skill.lower()]
        return " ".join(filter(None, words))

    def damage(self, strength: int, raises: int = 0, bonus: Pool = NO_BONUS) -> Pool:
        """Damage dice, before the ten-dice rule."""
        if self.bow_strength:
            strength = min(strength, self.bow_strength)
        if self.heavy:
            strength = strength * 3 // 2
        return with_raises(self.rating.add(Pool(strength, 0)).add(bonus), raises)


def with_raises(damage: Pool, raises: int) -> Pool:
    return damage.add(Pool(raises, 0))


def _usual_skill(heavy: bool, bow: bool) -> str:
    return "Kyujutsu" if bow else "Heavy Weapons" if heavy else "Kenjutsu"


def _rating(value: str | float) -> Weapon:
    found = _RATING.fullmatch(plain(as_text(value)))
    if not found or found[3] or not int(found[2]):
        raise Refused
    words = (found[5] or "").lower() + " "
    words, heavy = re.subn(r" heavy( weapons)?(?= )", "", words)
    bow = re.search(r" bow(?: (\d{1,2}))?(?= )", words)
    bow_strength = int(bow[1] or STRONGEST) if bow else 0
    skill = (words.replace(bow[0], "", 1) if bow else words).strip()
    if re.search(r"[\d,;=()]", skill) or (bow and not 1 <= bow_strength <= STRONGEST):
        raise Refused
    skill = skill_name(skill) if skill else _usual_skill(bool(heavy), bool(bow))
    return Weapon(pool_of(*found.groups()[:4]), skill, bool(heavy), bow_strength)


RATING = Field("a rating such as 3k2, 3k3 polearms, 2k3 heavy or 2k2 bow 4", _rating)


def armor_key(typed: str) -> str:
    """What all spellings of an armor share: `Light Armour` and `armure légère` are `light`."""
    key = fold(typed)
    for word in spellings.ARMOR_WORDS:
        key = key.replace(word, "")
    return _ARMOR_SPELLINGS.get(key, key)


def usual_weapon_name(typed: str) -> str:
    return _WEAPON_SPELLINGS.get(fold(typed), typed)
