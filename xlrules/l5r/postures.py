"""What each posture allows, and the Defense masteries that loosen it."""

from __future__ import annotations

from xlrules.core import spellings
from xlrules.core.fields import choice
from xlrules.l5r.dice import NO_BONUS, Pool

POSTURE = choice(spellings.POSTURES)
ACTION = choice(spellings.ACTIONS)
ATTACK, FULL_ATTACK, FULL_DEFENSE = POSTURES = POSTURE.choices
FORCED = 3
FREE_RAISES_AGAINST_FULL_ATTACK = 3
FREE_RAISES_IN_FULL_ATTACK = 2
FEET_PER_WATER = 10


def most_raises(skill: int, void: int) -> int:
    return max(skill, void)


def forced_raises(posture: str, action: str, defense: int = 0) -> int:
    """Raises that must be called and buy nothing."""
    if action == "defense":
        return FORCED if posture == FULL_ATTACK else 0
    if posture != FULL_DEFENSE or (action == "skill" and defense >= 10):
        return 0
    return FORCED


def can_act(posture: str, action: str, skill: int, void: int, defense: int = 0) -> bool:
    return forced_raises(posture, action, defense) <= most_raises(skill, void)


def free_raises_against(posture: str) -> int:
    return FREE_RAISES_AGAINST_FULL_ATTACK if posture == FULL_ATTACK else 0


def early_defense(defense: int, round_number: int) -> bool:
    return defense >= (3 if round_number == 1 else 5)


def move(water: int, posture: str = ATTACK, defense: int = 0) -> int:
    feet = water * FEET_PER_WATER
    return feet // 2 if posture == FULL_DEFENSE and defense < 10 else feet


def initiative_mastery(defense: int, posture: str) -> int:
    return defense if posture == FULL_DEFENSE and defense >= 7 else 0


def initiative(
    reflexes: int,
    insight_rank: int,
    defense: int = 0,
    posture: str = ATTACK,
    bonus: Pool = NO_BONUS,
) -> Pool:
    return Pool(reflexes + insight_rank, reflexes, initiative_mastery(defense, posture)).add(bonus)
