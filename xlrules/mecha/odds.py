"""Exact odds for one attack.

All six defenses meet the same attack roll, so their chances cannot be multiplied. They are
combined as the highest defense total so far, and that is compared with the attack.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from xlrules.core.spread import Spread
from xlrules.mecha import damage
from xlrules.mecha.defenses import attack_dice, chain, spent
from xlrules.mecha.exchange import HIT
from xlrules.mecha.rules import MechaRules
from xlrules.mecha.units import Attack, Unit


def _higher(first: Spread, second: Spread) -> Spread:
    low, high = max(first.low, second.low), max(first.high, second.high)
    under = [(1 - first.at_least(t)) * (1 - second.at_least(t)) for t in range(low, high + 2)]
    return Spread(low, [more - less for less, more in zip(under, under[1:])])


class Odds:
    """`ends` holds the chance that the attack ends at each defense, or in a hit."""

    def __init__(self, attack: Attack, unit: Unit, rules: MechaRules) -> None:
        self.attack, self.unit, self.rules = attack, unit, rules
        self.defenses = chain(attack, unit, rules)
        self.ends: dict[str, float] = {}
        self._totals = attack_dice(attack, rules).spread()
        self._best: Spread | None = None
        stopped = 0.0
        for defense in self.defenses:
            before = stopped
            if defense.dice:
                own = defense.dice.spread()
                best = self._best = _higher(self._best, own) if self._best else own
                stopped = sum(p * best.at_least(rules.to_beat(total)) for total, p in self._totals)
            self.ends[defense.name] = max(0.0, stopped - before)
        self.ends[HIT] = max(0.0, 1 - stopped)

    @cached_property
    def margins(self) -> dict[int, float]:
        """The chance of a hit with each margin."""
        failed = self._best.floored(0) if self._best else Spread(0, [1.0])
        margins = {lead: p for lead, p in self._totals.plus(failed.negated()) if lead > 0}
        return {0: max(0.0, self.ends[HIT] - sum(margins.values())), **margins}

    @cached_property
    def blows(self) -> dict[tuple[int, int], float]:
        """The chance of a hit with each (critical level, number of hits)."""
        blows: dict[tuple[int, int], float] = {}
        burst = self.attack.weapon.burst
        for margin, chance in self.margins.items():
            blow = damage.critical_level(margin, self.rules), damage.hits(margin, burst)
            blows[blow] = blows.get(blow, 0.0) + chance
        return blows

    @cached_property
    def dp_lost(self) -> float:
        """The mean damage, not capped at the DP that the defender has left."""
        rolls = [
            (damage.scaled(roll, self.attack.scale, self.unit.scale, self.rules), chance)
            for roll, chance in self.attack.weapon.damage_dice().spread()
        ]
        mean = sum(roll * chance for roll, chance in rolls)
        per_hit: list[float] = []
        for level in range(max(self.blows)[0] + 1):
            if level < damage.ARMOR_GONE + 5:
                lost = (damage.dp_lost(roll, self.unit.armor, level) * p for roll, p in rolls)
                per_hit.append(sum(lost))
            else:  # with armor gone, five more levels add exactly one more roll
                per_hit.append(per_hit[level - 5] + mean)
        return sum(chance * hits * per_hit[level] for (level, hits), chance in self.blows.items())

    @property
    def stamina_spent(self) -> float:
        return sum(p * spent(self.defenses, end).stamina for end, p in self.ends.items())

    @property
    def mental_spent(self) -> float:
        return sum(p * spent(self.defenses, end).mental for end, p in self.ends.items())


def best_weapon(choices: Iterable[Odds]) -> Odds:
    """The most DP lost on average; between equals, the likeliest hit."""
    return max(choices, key=lambda odds: (round(odds.dp_lost, 9), round(odds.ends[HIT], 9)))
