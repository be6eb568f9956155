"""Every legal choice of posture and raises, with what it is worth."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from xlrules.core.spread import Spread
from xlrules.l5r import odds
from xlrules.l5r.armory import with_raises
from xlrules.l5r.defense import Guard, most_defense_raises
from xlrules.l5r.dice import RAISE, Pool
from xlrules.l5r.postures import POSTURES
from xlrules.l5r.rules import L5RRules

ATTACKS_AHEAD = 3
_DIGITS = 9  # choices closer than this are equal, and the simpler one is best


class DefenseChoice(NamedTuple):
    posture: str
    raises: int | None  # None: no roll
    hit_each: float
    hit_at_all: float
    wounds: float


class AttackChoice(NamedTuple):
    raises: int
    damage: Pool
    hit: float
    wounds: float
    down: tuple[float, ...]  # within 1, 2 and 3 attacks; empty where Earth is not known


class Defender(NamedTuple):
    guard: Guard
    insight_rank: int
    void: int
    dice: Pool | None


def defense_choices(
    defender: Defender, attackers: int, attack: Pool, damage: Pool
) -> list[DefenseChoice]:
    """One round against attackers who are alike. They all meet the same Defense roll."""
    guard, per_hit = defender.guard, odds.wounds_dealt(damage).mean
    choices = []
    for posture, raises in _legal_defenses(defender):
        others = odds.chance_against(attack, guard.tn_others(posture), posture)
        hits = unhurt = 0.0
        for roll, likelihood in odds.defense_rolls(None if raises is None else defender.dice):
            covers = guard.covered(defender.insight_rank, defender.void, posture, roll, raises or 0)
            covered = min(covers, attackers)
            each = odds.chance_against(attack, guard.tn(posture, roll, raises or 0), posture)
            hits += likelihood * (covered * each + (attackers - covered) * others)
            unhurt += likelihood * (1 - each) ** covered * (1 - others) ** (attackers - covered)
        choices.append(
            DefenseChoice(posture, raises, hits / attackers, max(0, 1 - unhurt), hits * per_hit)
        )
    return choices


def _legal_defenses(defender: Defender) -> Iterator[tuple[str, int | None]]:
    for posture in POSTURES:
        yield posture, None
        if defender.dice:
            most = most_defense_raises(defender.guard.defense, defender.void, posture)
            yield from ((posture, raises) for raises in range(most + 1))


def best_defense(choices: list[DefenseChoice]) -> DefenseChoice:
    return min(choices, key=lambda choice: round(choice.wounds, _DIGITS))


def attack_choices(
    attack: Pool,
    raw_damage: Pool,
    tn: int,
    posture: str,
    most_raises: int,
    until_down: int | None,
    rules: L5RRules,
) -> list[AttackChoice]:
    """Each number of damage raises against a TN that stays as it is. `posture` is the target's."""
    choices = []
    for raises in range(most_raises + 1):
        damage = rules.dice(with_raises(raw_damage, raises))
        hit = odds.chance_against(attack, tn + RAISE * raises, posture)
        dealt = odds.wounds_dealt(damage)
        down = () if until_down is None else _down_within(hit, dealt, until_down)
        choices.append(AttackChoice(raises, damage, hit, hit * dealt.mean, down))
    return choices


def _down_within(hit: float, dealt: Spread, needed: int) -> tuple[float, ...]:
    by_hits, total = [1.0], Spread(0, [1.0])  # the chance of 0, 1, 2... hits so far
    enough, result = [total.at_least(needed)], []
    for _ in range(ATTACKS_AHEAD):
        total = total.plus(dealt)
        enough.append(total.at_least(needed))
        by_hits = [a * (1 - hit) + b * hit for a, b in zip([*by_hits, 0], [0, *by_hits])]
        result.append(min(1.0, sum(a * b for a, b in zip(by_hits, enough))))
    return tuple(result)


def best_attack(choices: list[AttackChoice]) -> AttackChoice:
    return max(choices, key=lambda choice: round(choice.wounds, _DIGITS))
