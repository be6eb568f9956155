"""Roll-and-keep dice."""

from __future__ import annotations

import re
from typing import NamedTuple

from xlrules.core.fields import MODIFIER, MOST_DICE, MOST_POINTS, Field, Refused, as_text, as_whole
from xlrules.core.seeds import Roller
from xlrules.core.words import plain, signed

MOST_ROLLED = 10
RAISE = 5
# French and German players write g and z for k.
POOL_PATTERN = r"(\d{1,9}) ?[kgz] ?(\d{1,9}) ?(u?)((?: ?[+-] ?\d{1,9})*)"
_POOL = re.compile(rf"{POOL_PATTERN}(?: ?\( ?{POOL_PATTERN} ?\))?", re.IGNORECASE)
_BONUS = re.compile(rf"([+-]?) ?{POOL_PATTERN}", re.IGNORECASE)


class Pool(NamedTuple):
    """XkY, before or after the ten-dice rule."""

    rolled: int
    kept: int
    plus: int = 0
    unskilled: bool = False

    def __str__(self) -> str:
        return f"{self.rolled}k{self.kept}{'u' * self.unskilled}{signed(self.plus)}"

    def add(self, bonus: Pool) -> Pool:
        return Pool(
            self.rolled + bonus.rolled,
            self.kept + bonus.kept,
            self.plus + bonus.plus,
            self.unskilled,
        )

    def capped(self, overflow: str) -> Pool:
        """The dice that are really rolled: at most ten, and at least 1k1."""
        rolled, kept = max(self.rolled, 1), max(self.kept, 1)
        if rolled < MOST_ROLLED:
            return Pool(rolled, min(kept, rolled), self.plus, self.unskilled)
        spare = rolled - MOST_ROLLED
        promoted = min(spare // 2, max(MOST_ROLLED - kept, 0))
        kept += promoted
        left = spare - 2 * promoted + kept - MOST_ROLLED if kept >= MOST_ROLLED else 0
        extra = 5 * (left // 2) if overflow == "pairs" else 2 * left
        return Pool(MOST_ROLLED, min(kept, MOST_ROLLED), self.plus + extra, self.unskilled)

    def roll(self, roller: Roller) -> int:
        dice = sorted(roller.die(10, not self.unskilled) for _ in range(self.rolled))
        return sum(dice[-self.kept :]) + self.plus


NO_BONUS = Pool(0, 0)


def pool_of(rolled: str, kept: str, unskilled: str, numbers: str) -> Pool:
    """The pool that POOL_PATTERN's groups spell."""
    plus = sum(map(int, re.findall(r"[+-]\d+", numbers.replace(" ", ""))))
    if max(int(rolled), int(kept)) > MOST_DICE:
        raise Refused(f" The limit is {MOST_DICE} dice.")
    if abs(plus) > MOST_POINTS:
        raise Refused(f" The limit for the number is {MOST_POINTS:,}.")
    return Pool(int(rolled), int(kept), plus, bool(unskilled))


def _dice(value: str | float) -> Pool:
    found = _POOL.fullmatch(plain(as_text(value)))
    if not found:
        raise Refused
    pool = pool_of(*found.groups()[:4])
    if not pool.rolled or not pool.kept:
        raise Refused(" At least one die is rolled and kept.")
    if found[5] and pool_of(*found.groups()[4:])[:2] != pool.capped("pairs")[:2]:
        raise Refused(" Those are two different rolls: keep one.")
    return pool


def _bonus(value: str | float) -> Pool:
    found = _BONUS.fullmatch(plain(as_text(value)))
    if found:
        bonus = pool_of(*found.groups()[1:])
        if found[1] == "-":
            bonus = Pool(-bonus.rolled, -bonus.kept, bonus.plus)
    else:
        bonus = Pool(0, 0, as_whole(value))
    MODIFIER.parse(bonus.plus)
    if bonus.unskilled:
        raise Refused
    return bonus


def written_bonus(bonus: Pool) -> int | str:
    """A bonus as a roster keeps it: 3, or +1k0."""
    if not bonus.rolled and not bonus.kept:
        return bonus.plus
    sign = "-" if min(bonus.rolled, bonus.kept) < 0 else "+"
    return f"{sign}{abs(bonus.rolled)}k{abs(bonus.kept)}{signed(bonus.plus)}"


DICE = Field("dice such as 7k3, 7k3+4 or 3k3u", _dice)
BONUS = Field("a number from -100 to 100, or dice such as +1k0 or +1k1+2", _bonus)
