"""TN to be hit, and whom a Defense roll covers."""

from __future__ import annotations

from typing import NamedTuple

from xlrules.core.errors import RuleError
from xlrules.core.explain import Sum, Term
from xlrules.core.words import counted
from xlrules.l5r.dice import RAISE
from xlrules.l5r.postures import ATTACK, FULL_ATTACK, FULL_DEFENSE, forced_raises, most_raises

TN_PER_REFLEXES = 5
FULL_DEFENSE_TN = 10


def mastery(defense: int, posture: str) -> int:
    once, twice = (5, 10) if posture == FULL_ATTACK else (3, 7)
    return defense * ((defense >= once) + (defense >= twice))


def net_roll(roll: int, raises: int, posture: str) -> int:
    return roll - RAISE * (raises + forced_raises(posture, "defense"))


def most_defense_raises(defense: int, void: int, posture: str) -> int:
    """Raises for more opponents. Below 0, the roll itself is not allowed."""
    return min(defense, most_raises(defense, void) - forced_raises(posture, "defense"))


class Guard(NamedTuple):
    """Everything about a defender that sets his TN."""

    reflexes: int
    armor: int = 0
    bonus: int = 0
    defense: int = 0
    mastery_tn: bool = True

    @property
    def floor(self) -> int:
        return self.reflexes * TN_PER_REFLEXES

    def stands(self, posture: str, roll: int | None, raises: int) -> bool:
        return roll is not None and net_roll(roll, raises, posture) >= self.floor

    def explain(self, posture: str = ATTACK, roll: int | None = None, raises: int = 0) -> Sum:
        """The TN against a covered opponent, term by term."""
        stands = self.stands(posture, roll, raises)
        terms = [Term(f"Reflexes {self.reflexes} x 5", self.floor, "the roll replaces it" * stands)]
        if roll is not None:
            label = f"Defense roll {roll}"
            if raises:
                label += f" less {RAISE * raises} for {counted(raises, 'raise')}"
            if forced := forced_raises(posture, "defense"):
                label += f" less {RAISE * forced} for Full Attack"
            too_low = "" if stands else "it is under Reflexes x 5"
            terms.append(Term(label, net_roll(roll, raises, posture), too_low))
        terms += [Term("armor", self.armor), Term("bonus", self.bonus)]
        label = f"Defense {self.defense} mastery"
        if earned := mastery(self.defense, posture):
            terms.append(Term(label, earned, "" if self.mastery_tn else "mastery_tn is no"))
        elif usual := mastery(self.defense, ATTACK):
            terms.append(Term(label, usual, "in Full Attack it needs Defense 5"))
        if posture == FULL_DEFENSE:
            terms.append(Term("Full Defense", FULL_DEFENSE_TN))
        return Sum(tuple(terms))

    def tn(self, posture: str = ATTACK, roll: int | None = None, raises: int = 0) -> int:
        return self.explain(posture, roll, raises).total

    def tn_others(self, posture: str = ATTACK) -> int:
        return self.tn(posture) - FULL_DEFENSE_TN * (posture == FULL_DEFENSE)

    def added_to_roll(self, posture: str) -> int:
        """What turns a Defense roll that stands, with no raises, into the TN."""
        return self.tn(posture) - self.floor + net_roll(0, 0, posture)

    def covered(
        self, insight_rank: int, void: int, posture: str, roll: int | None, raises: int = 0
    ) -> int:
        most = most_defense_raises(self.defense, void, posture)
        if most < 0 and (roll is not None or raises):
            raise RuleError(
                "roll: a Defense roll in Full Attack needs 3 raises, so Void or Defense of 3; "
                f"got Void {void} and Defense {self.defense}. Leave the roll blank."
            )
        if raises > max(most, 0):
            raise RuleError(
                f"raises: got {raises}; Defense {self.defense} and Void {void} allow "
                f"at most {most} in {posture}."
            )
        if self.stands(posture, roll, raises):
            return insight_rank + raises
        return insight_rank if posture == FULL_DEFENSE else 0
