"""The L5R house rules in force, with the armor and weapons that they define."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from xlrules.core.errors import RuleError
from xlrules.core.fields import MODIFIER
from xlrules.core.words import either, fold, plain, shown, suggest
from xlrules.l5r.armory import ARMORS, RATING, WEAPONS, Weapon, armor_key, usual_weapon_name
from xlrules.l5r.dice import Pool

_ARMOR_WITH_TN = re.compile(r"(.*?) ?\(? ?(?:TN ?)?\+?(\d{1,3}) ?(?:TN)? ?\)?", re.IGNORECASE)


@dataclass(frozen=True)
class L5RRules:
    mastery_tn: bool = True
    overflow: str = "pairs"
    wounds_per_rank: int = 2
    wounds_out: int = 5
    armors: Mapping[str, int] = field(default_factory=lambda: ARMORS)
    weapons: Mapping[str, str] = field(default_factory=lambda: WEAPONS)

    @cached_property
    def _armor_names(self) -> dict[str, str]:
        return {"none": "none", **{armor_key(name): name for name in self.armors}}

    @cached_property
    def _weapons(self) -> dict[str, Weapon]:
        return {
            fold(name): RATING.read(rating)._replace(name=name)
            for name, rating in self.weapons.items()
        }

    def dice(self, pool: Pool) -> Pool:
        return pool.capped(self.overflow)

    def armor(self, typed: str | float) -> str | int:
        """An armor's name as the rules spell it, or its number."""
        if not isinstance(typed, str) or re.fullmatch(r"[+-]? ?[\d.,]+", plain(typed)):
            return int(MODIFIER.read(typed))
        name = self._armor_names.get(armor_key(typed))
        if name:
            return name
        both = _ARMOR_WITH_TN.fullmatch(plain(typed)[:80])
        name = self._armor_names.get(armor_key(both[1])) if both else None
        if both and name:
            if self.armor_tn(name) != int(both[2]):
                raise RuleError(
                    f"got {shown(typed)}, but {name} armor gives {self.armor_tn(name)}. "
                    "Write the name alone, or the number alone."
                )
            return name
        raise RuleError(
            f"got {shown(typed)}; it takes a number, {either(['none', *self.armors])}."
            + (suggest(armor_key(typed), self.armors) or " A house rule armor.NAME adds another.")
        )

    def armor_tn(self, typed: str | float | None) -> int:
        armor = self.armor(typed) if typed else 0
        return armor if isinstance(armor, int) else self.armors.get(armor, 0)

    def weapon(self, typed: str) -> Weapon:
        """A weapon by its name, or by a bare rating."""
        known = self._weapons.get(fold(typed)) or self._weapons.get(fold(usual_weapon_name(typed)))
        if known:
            return known
        if typed[:1].isdigit():
            rated: Weapon = RATING.read(typed)
            return rated
        raise RuleError(
            f"got {shown(typed)}; it takes a weapon's name or {RATING.takes}."
            + (suggest(typed, self.weapons) or " A house rule weapon.NAME adds another.")
        )


USUAL = L5RRules()
