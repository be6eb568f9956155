import csv
from functools import partial
from statistics import fmean

import icepool
import pytest

from tests.support import peer
from tests.support.places import DATA
from xlrules.api import calc
from xlrules.l5r import odds

exactly = partial(pytest.approx, abs=1e-9)
RUNS = range(1, 4001)


def test_all_55_pools_match_the_reference_table():
    with (DATA / "roll_and_keep.csv").open() as table:
        rows = list(csv.DictReader(table))
    for row in rows:
        dice = f"{row.pop('rolled')}k{row.pop('kept')}{'u' * (row.pop('explode') == '0')}"
        assert calc("L5R_MEAN", dice) == exactly(float(row.pop("mean")))
        for column, chance in row.items():
            assert calc("L5R_CHANCE", dice, column[1:]) == exactly(float(chance))
    assert len(rows) == 110


@pytest.mark.parametrize(("rolled", "kept"), [(1, 1), (3, 3), (5, 2), (7, 3)])
def test_icepool_agrees(rolled, kept):
    theirs = peer.pool(rolled, kept, depth=12)
    for tn in range(0, 120, 7):
        expected = float(theirs.probability(">=", tn - 2))
        assert calc("L5R_CHANCE", f"{rolled}k{kept}+2", tn) == exactly(expected)


def test_hit_chance_against_a_defender_who_will_roll_agrees_with_icepool():
    # Reflexes 2, light armor, Full Attack: the roll loses 15, and the attacker has 3 Free Raises.
    tn = peer.pool(6, 3, 12).map(lambda roll: max(10, roll - 15) + 5 - 15)
    expected = float((peer.pool(4, 2, 12) >= tn).probability(True))
    assert calc("L5R_HIT_CHANCE", "4k2", 2, "light", 0, 0, "FA", "6k3") == exactly(expected)


def test_our_own_rolls_agree():
    rolls = [calc("L5R_ROLL", "7k3", seed) for seed in RUNS]
    assert fmean(rolls) == pytest.approx(calc("L5R_MEAN", "7k3"), abs=0.4)
    assert fmean(r >= 30 for r in rolls) == pytest.approx(calc("L5R_CHANCE", "7k3", 30), abs=0.025)
    assert max(calc("L5R_ROLL", "3k3u", seed) for seed in RUNS) == 30


def test_the_defenders_advice_agrees_with_played_rounds():
    _, *rows = calc("L5R_DEFENSE_ADVICE", 4, "5k2", "4k2", 2, 2, 2, 2, "5k3")
    assert [row[:2] for row in rows] == [
        *(["attack", raises] for raises in ("no roll", 0, 1, 2)),
        ["full attack", "no roll"],
        *(["full defense", raises] for raises in ("no roll", 0, 1, 2)),
    ]
    hits = []
    for seed in RUNS[:1500]:
        roll = calc("L5R_ROLL", "5k3", seed)
        covered = calc("L5R_COVERED", 2, 2, 2, 2, "FD", roll, 1)
        tns = [calc("L5R_TN", 2, 0, 0, 2, "FD", roll, 1)] * covered + [10] * (4 - covered)
        hits.append(sum(calc("L5R_ROLL", "5k2", f"{seed} {n}") >= tn for n, tn in enumerate(tns)))
    _, _, each, at_all, wounds, _ = rows[7]
    assert (each, at_all) == pytest.approx((fmean(hits) / 4, fmean(map(bool, hits))), abs=0.015)
    assert wounds == exactly(4 * each * calc("L5R_MEAN", "4k2"))
    assert [row[4] for row in rows if row[5] == "best"] == [min(row[4] for row in rows)]


def test_the_attackers_advice_agrees_with_icepool():
    # Earth 2 with 3 wounds is Down after 22 more.
    _, *rows = calc("L5R_ATTACK_ADVICE", "6k3", "tanto", 2, 15, 2, 2, 3)
    assert [row[:2] for row in rows] == [[0, "3k1"], [1, "4k1"], [2, "5k1"]]
    for raises, _, hit, wounds, *down, _ in rows:
        lands = peer.pool(6, 3, 12) >= 15 + 5 * raises
        dealt = icepool.map(lambda a, b: a * b, lands, peer.pool(3 + raises, 1, 12))
        assert [hit, wounds] == exactly([float(lands.mean()), float(dealt.mean())])
        assert down == exactly([float((n @ dealt).probability(">=", 22)) for n in (1, 2, 3)])
        assert calc("L5R_EXPECTED_DAMAGE", "6k3", 15 + 5 * raises, f"{3 + raises}k1") == exactly(
            wounds
        )
    assert [row[3] for row in rows if row[-1] == "best"] == [max(row[3] for row in rows)]


def test_the_caches_are_bounded():
    caches = [each for each in vars(odds).values() if hasattr(each, "cache_info")]
    assert caches and all(each.cache_info().maxsize for each in caches)
