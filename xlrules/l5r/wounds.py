"""Wound ranks and their penalties."""

from __future__ import annotations

from bisect import bisect_left

from xlrules.l5r.rules import L5RRules

RANKS = ("Healthy", "Nicked", "Grazed", "Hurt", "Injured", "Crippled", "Down", "Out", "Dead")
PENALTIES = (0, 3, 5, 10, 15, 20, 40, 40, 40)
DOWN, OUT = RANKS.index("Down"), RANKS.index("Out")


def track(earth: int, rules: L5RRules) -> list[int]:
    """The most wounds that each rank from Healthy to Out holds, as running totals."""
    totals = [earth * rules.wounds_per_rank * (rank + 1) for rank in range(OUT)]
    return [*totals, totals[-1] + earth * rules.wounds_out]


def level(earth: int, wounds: int, rules: L5RRules) -> int:
    """The index into RANKS and PENALTIES. A rank that is exactly full is still that rank."""
    return bisect_left(track(earth, rules), wounds)


def until_down(earth: int, wounds: int, rules: L5RRules) -> int:
    return max(0, track(earth, rules)[DOWN - 1] + 1 - wounds)
