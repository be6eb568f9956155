"""One attack, played through the chain to its end."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from xlrules.core.errors import RuleError
from xlrules.core.seeds import Roller
from xlrules.core.words import counted
from xlrules.mecha import damage
from xlrules.mecha.defenses import Defense, Spent, attack_dice, chain, spent
from xlrules.mecha.dice import Dice
from xlrules.mecha.rules import MechaRules
from xlrules.mecha.units import Attack, Gear, Unit

HIT = "hit"


class Result(NamedTuple):
    outcome: str
    attack_total: int
    spent: Spent
    log: str
    margin: int = 0
    hits: int = 0
    damage: int = 0
    gear_damaged: str = ""
    gear_damage: int = 0


class Wear(NamedTuple):
    """The gear that a successful defense damages, and the weapon that does it."""

    item: Gear
    item_scale: str
    weapon: Gear
    weapon_scale: str


class Rolls:
    """Dice as they fell. Each missing roll has its own stream, so typing one moves no other."""

    def __init__(self, given: Mapping[str, int], seed: str | None) -> None:
        self._given = given
        self._seed = seed

    def total(self, name: str, dice: Dice) -> int:
        if name in self._given:
            return self._given[name] + dice.plus
        return dice.roll(self._roller(name, dice, name))

    def damage(self, weapon: Gear, hit: int = 1) -> int:
        if "damage" in self._given:
            return self._given["damage"]
        dice = weapon.damage_dice()
        return dice.roll(self._roller("damage", dice, f"damage {hit}"))

    def _roller(self, name: str, dice: Dice, purpose: str) -> Roller:
        if self._seed is None:
            raise RuleError(f"rolls: the {name} roll ({dice}) is needed. Give it, or give a seed.")
        return Roller(self._seed, purpose)


def wear(defense: Defense, attack: Attack, unit: Unit) -> Wear | None:
    own, foe = defense.item, attack.weapon
    if not own or defense.name == "intercept":
        return None
    if not own.energy and (defense.name == "block" or foe.energy):
        return Wear(own, unit.scale, foe, attack.scale)
    if defense.name == "parry" and own.energy and not foe.energy:
        return Wear(foe, attack.scale, own, unit.scale)
    return None


def resolve(attack: Attack, unit: Unit, rolls: Rolls, rules: MechaRules) -> Result:
    total = rolls.total("attack", attack_dice(attack, rules))
    defenses = chain(attack, unit, rules)
    log, best_failed = [f"Attack {total}."], 0
    for defense in defenses:
        if not defense.dice:
            continue
        rolled = rolls.total(defense.name, defense.dice)
        if rolled < rules.to_beat(total):
            log.append(f"{defense.name} {rolled} fails.")
            best_failed = max(best_failed, rolled)
            continue
        log.append(f"{defense.name} {rolled} stops it.")
        result = Result(defense.name, total, spent(defenses, defense.name), " ".join(log))
        worn = wear(defense, attack, unit)
        if not worn:
            return result
        lost = damage.scaled(rolls.damage(worn.weapon), worn.weapon_scale, worn.item_scale, rules)
        return result._replace(
            log=f"{result.log} {worn.item.label} loses {lost} DP.",
            gear_damaged=worn.item.label,
            gear_damage=lost,
        )
    margin = damage.margin_of(total, best_failed)
    hits, critical = damage.hits(margin, attack.weapon.burst), damage.critical_level(margin, rules)
    each = [rolls.damage(attack.weapon, hit + 1) for hit in range(hits)]
    lost = sum(
        damage.dp_lost(damage.scaled(roll, attack.scale, unit.scale, rules), unit.armor, critical)
        for roll in each
    )
    log.append(f"Margin {margin}: {counted(hits, 'hit')}, critical level {critical}, {lost} DP.")
    return Result(HIT, total, spent(defenses, HIT), " ".join(log), margin, hits, lost)
