"""Pieces of formula that are used more than once.

`DICE(x).kept` is a step of a recipe, and `DICE(x)` its `result`. Each step gets a helper column,
except the result and those whose names start with _.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from xlrules.core import spellings
from xlrules.core.words import fold


class Recipe(NamedTuple):
    takes: tuple[str, ...]
    steps: Mapping[str, str]


RECIPES: dict[str, Recipe] = {}


def recipe(call: str, result: str = "", **steps: str) -> None:
    name, _, takes = call.rstrip(")").partition("(")
    RECIPES[name] = Recipe(tuple(takes.split(", ")), {**steps, "result": result})


def swapped(text: str, swaps: Mapping[str, str]) -> str:
    for old, new in swaps.items():
        text = f"SUBSTITUTE({text}, {old!r}, {new!r})"
    return text


def among(word: str, words: Iterable[str]) -> str:
    return f"HAS({'|' + '|'.join(words) + '|'!r}, '|' & {word} & '|')"


def spelt(words: Mapping[str, str], word: str) -> list[str]:
    return [fold(each) for each in [word, *words[word].split(",")] if each]


def first_of(cases: Iterable[tuple[str, str]], otherwise: str = "''") -> str:
    for test, answer in reversed(list(cases)):
        otherwise = f"IF({test}, {answer}, {otherwise})"
    return otherwise


_MASK = dict.fromkeys("0123456789", "#")

# Text and lookups
recipe("HAS(text, part)", "ISNUMBER(FIND(part, text))")
recipe("FOLD(word)", swapped("LOWER(word)", {**dict.fromkeys(" -_", ""), "ō": "o", "ū": "u"}))
# MATCH takes ~ * ? for wildcards, and refuses long text.
recipe("PLAIN(text)", swapped("LEFT(text, 200)", {"~": "¬", "*": "×", "?": "¿"}))
recipe("KEY(name)", "PLAIN(LOWER(TRIM(SUBSTITUTE(name, '\xa0', ' '))))")
recipe("YES(word)", among("LOWER(TRIM(word))", spelt(spellings.YES_NO, "yes")))
recipe("NO(word)", among("LOWER(TRIM(word))", spelt(spellings.YES_NO, "no")))
recipe("SIGNED(number)", "TEXT(number, '+0;-0;;')")
recipe(
    "NOT_WHOLE(cell, low, high)",
    "IF(ISNUMBER(cell), OR(cell < low, cell > high, cell != INT(cell)), TRIM(cell) != '')",
)
recipe("ROW_OF(key, keys)", "IF(key == '', 0, IFERROR(MATCH(key, keys, 0), 0))")
recipe("AT(cells, row)", "IF(N(row) > 0, IF(INDEX(cells, row) == '', '', INDEX(cells, row)), '')")
# Down a column: the rows that hold the key, and then -1.
recipe(
    "NEXT_OF(key, keys, last)",
    "IF(OR(key == '', N(last) < 0, N(last) >= ROWS(keys)), -1,"
    " IFERROR(NEXT_ROW(key, keys, N(last)), -1))",
)
recipe(
    "NTH(items, number)",
    "TRIM(MID(SUBSTITUTE(SUBSTITUTE(items, ';', ','), ',', REPT(' ', 200)),"
    " 200 * (number - 1) + 1, 200))",
)
# The row that a combatant comes from: Bandit's, for Bandit 3.
recipe(
    "COMBATANT(key, keys)",
    "IF(own > 0, own, IF(IFERROR(TEXT(ABS(VALUE(last)), '0') == last, False),"
    " IFERROR(ROW_OF(LEFT(key, LEN(key) - LEN(last) - 1), keys), 0), 0))",
    own="ROW_OF(key, keys)",
    last="TRIM(RIGHT(SUBSTITUTE(key, ' ', '   '), 3))",
)
recipe("LESS(points, lost)", "IF(ISNUMBER(points), MAX(0, points - N(lost)), '')")
# A house rule's value: from the Rules sheet, or else the default.
recipe(
    "RULE(name)",
    "IFERROR(INDEX(rules.value, MATCH(name, rules.key, 0)),"
    " IFERROR(INDEX(usual.value, MATCH(name, usual.key, 0)), ''))",
)

# L5R
recipe(
    "DICE(dice)",
    text="LOWER(SUBSTITUTE(dice, ' ', ''))",
    tail="IF(HAS(text, 'k'), MID(text, FIND('k', text) + 1, 99), '')",
    _end="MIN(FIND('+', tail & '+'), FIND('-', tail & '-'), FIND('u', tail & 'u'))",
    _number="IF(tail == '', text, SUBSTITUTE(MID(tail, _end, 99), 'u', ''))",
    rolled="IF(tail == '', 0, VALUE(LEFT(text, FIND('k', text) - 1)))",
    kept="IF(tail == '', 0, VALUE(LEFT(tail, _end - 1)) * IF(LEFT(text, 1) == '-', -1, 1))",
    plus="IF(_number == '', 0, VALUE(_number))",
    # Dice are well written if writing them anew gives the same text.
    _anew="TEXT(ABS(rolled), '0') & 'k' & TEXT(ABS(kept), '0')",
    _few="MAX(ABS(rolled), ABS(kept)) <= 100",
    _is_rating="IFERROR(AND(_few, kept > 0, text == _anew & SIGNED(plus)), False)",
    _is_dice="IFERROR(AND(_few, MIN(rolled, kept) > 0,"
    " text == _anew & IF(HAS(text, 'u'), 'u', '') & SIGNED(plus)), False)",
    _is_bonus="IFERROR(AND(_few, ABS(plus) <= 100, OR(text == TEXT(plus, '0'),"
    " text == SIGNED(plus), text == _sign & _anew & SIGNED(plus))), False)",
    _sign="IF(HAS('+-', LEFT(text & ' ', 1)), LEFT(text, 1), '')",
)
recipe(
    "POOL(rolled, kept, plus, unskilled)",
    "MIN(MAX(rolled, 1), 10) & 'k' & MIN(MAX(rolled, 1), 10, MAX(kept, 1) + INT(MAX(rolled - 10, 0)"
    " / 2)) & IF(unskilled, 'u', '') & SIGNED(plus + IF(rule.overflow == 'each', 2 * spare,"
    " 5 * INT(spare / 2)))",
    spare="IF(rolled < 10, 0, MAX(0, rolled - 10 + IF(kept < 10, 2, 1) * (MAX(kept, 1) - 10)))",
)
recipe(
    "STATED(dice, more)",
    "POOL(DICE(dice).rolled, DICE(dice).kept, DICE(dice).plus + more, HAS(DICE(dice).text, 'u'))",
)
recipe("ARMOR_KEY(armor)", swapped("FOLD(armor)", {"armour": "", "armor": ""}))
recipe(
    "ARMOR(armor)",
    "tn",
    key="PLAIN(ARMOR_KEY(armor))",
    tn="IF(ISNUMBER(armor), armor, IF(OR(key == '', key == 'none'), 0, RULE('armor.' & key)))",
)
recipe(
    "RATING(written)",
    rating="LEFT(written, FIND(' ', written & ' ') - 1)",
    words="MID(written & ' ', FIND(' ', written & ' '), 99)",
    _pull="IFERROR(VALUE('0' & TRIM(MID(words, FIND(' bow ', words) + 5, 2))), 0)",
    bow="IF(HAS(words, ' bow '), IF(_pull > 0, _pull, 10), 0)",
    _named="FOLD(SUBSTITUTE(SUBSTITUTE(SUBSTITUTE(SUBSTITUTE(words, ' heavy weapons ', ' '),"
    " ' heavy ', ' '), ' bow ' & bow & ' ', ' '), ' bow ', ' '))",
    skill="IF(_named != '', _named, IF(bow > 0, 'kyujutsu',"
    " IF(HAS(words, ' heavy '), 'heavyweapons', 'kenjutsu')))",
    known="AND(DICE(rating)._is_rating, bow <= 10, NOT(HAS('0123456789', RIGHT(skill, 1))),"
    " NOT(HAS_ANY(',' & skill & '#', aliases.skill)))",
)
recipe(
    "WEAPON(weapon)",
    key="PLAIN(FOLD(weapon))",
    listed="RULE('weapon.' & key)",
    written="LOWER(TRIM(IF(listed == '', weapon, listed)))",
    **{step: f"RATING(written).{step}" for step in ("rating", "words", "bow", "skill", "known")},
)
recipe(
    "SKILLS(skills)",
    text="',' & "
    + swapped("FOLD(SUBSTITUTE(skills, CHAR(10), ','))", {";": ",", ":": "", "defence": "defense"})
    + " & ','",
    shape=swapped("text", {**_MASK, "(": "#"}),
)
recipe(
    "SKILL(skills, key)",
    _text="SKILLS(skills).text",
    _shape="SKILLS(skills).shape",
    _start="',' & key & '#'",
    rest="IFERROR(MID(_text, FIND(_start, _shape) + LEN(key) + 1, 200), '0,')",
    _at="IF(LEFT(rest, 1) == '(', FIND(')', rest) + 1, 1)",
    rank="IF(MID(rest, _at, 2) == '10', 10, VALUE(MID(rest, _at, 1)))",
    _after="MID(rest, _at + LEN(rank), 1)",
    emphases="IF(OR(LEFT(rest, 1) == '(', _after == '('), ',' & SUBSTITUTE(MID(rest,"
    " FIND('(', rest) + 1, FIND(')', rest) - FIND('(', rest) - 1), '/', ',') & ',', ',')",
    # A skill that is there in a form that formulas cannot read must never pass for rank 0.
    clear="IF(HAS(_shape, _start), AND(ISNUMBER(rank), emphases != '', HAS(',(', _after),"
    " LEN(_shape) - LEN(SUBSTITUTE(_shape, _start, '')) == LEN(_start)),"
    " NOT(HAS(',0123456789)/|.•', IFERROR(MID(_text, FIND(key, _unbracketed) - 1, 1), 'x'))))",
    _unbracketed="SUBSTITUTE(_text, key & ')', REPT(')', LEN(key) + 1))",
)
recipe(
    "ATTACK_WITH(weapon, skills, agility, reflexes, penalty, bonus)",
    "IF(trait > 0, L5R_SKILL_DICE(trait, _rank, _emphasis, penalty, bonus), '')",
    trait="IF(WEAPON(weapon).known == True, IF(WEAPON(weapon).bow > 0, reflexes, agility), 0)",
    _rank="SKILL(skills, WEAPON(weapon).skill).rank",
    _emphasis="AND(WEAPON(weapon).listed != '',"
    " HAS(SKILL(skills, WEAPON(weapon).skill).emphases, ',' & WEAPON(weapon).key & ','))",
    _clear="OR(trait == 0, SKILL(skills, WEAPON(weapon).skill).clear == True)",
)
recipe(
    "NET_ROLL(roll, raises, posture)",
    "IF(N(roll) == 0, 0, roll - 5 * N(raises) - IF(posture == 'full attack', 15, 0))",
)
recipe(
    "MASTERY(defense, posture)",
    "mastery",
    mastery="IF(rule.mastery_tn, N(defense) * IF(N(defense) >= IF(posture == 'full attack', 10, 7),"
    " 2, IF(N(defense) >= IF(posture == 'full attack', 5, 3), 1, 0)), 0)",
)
recipe(
    "MOST_RAISES(defense, void, posture)",
    "MIN(defense, MAX(defense, N(void)) - IF(posture == 'full attack', 3, 0))",
)
recipe(
    "QUICKNESS(defense, posture)",
    "IF(AND(posture == 'full defense', N(defense) >= 7), defense, 0)",
)
# Both count from 1, for Healthy.
recipe(
    "WOUND_LEVEL(earth, wounds)",
    "level",
    level="IF(N(wounds) > WOUNDS_UP_TO(earth, 8), 9,"
    " MIN(8, 1 + INT(MAX(N(wounds) - 1, 0) / (earth * rule.wounds_per_rank))))",
)
recipe(
    "WOUNDS_UP_TO(earth, level)",
    "earth * (MIN(level, 7) * rule.wounds_per_rank + IF(level > 7, rule.wounds_out, 0))",
)

# Dice of either game, as xlrules writes them: the number comes last.
recipe(
    "SUM_OF(dice)",
    _last="TRIM(RIGHT(SUBSTITUTE(SUBSTITUTE(dice, '-', '+-'), '+', REPT(' ', 20)), 20))",
    plus="IF(OR(dice == '', HAS(_last, 'd'), HAS(_last, 'k')), 0, VALUE(_last))",
    _bare="LEFT(dice, LEN(dice) - LEN(SIGNED(plus)))",
)
recipe(
    "SHIFTED(dice, more)",
    "IF(dice == '', '', SUM_OF(dice)._bare & SIGNED(SUM_OF(dice).plus + more))",
)

# Mecha
recipe(
    "IS_SUM(dice)",
    "IFERROR(AND(rest == '', HAS(shape, 'd'),"
    " SUM_OF(dice)._bare & SIGNED(SUM_OF(dice).plus) == dice), False)",
    shape=swapped("'+' & SUM_OF(dice)._bare", {**_MASK, "###": "#", "##": "#", "+d": "+#d"}),
    rest=swapped("shape", {"+#d#!": "", "+#d#": ""}),
)
recipe(
    "SKILL_DICE(skill, modifier)",
    "IF(rule.mecha_dice == 'step', INDEX(steps.dice, MAX(N(skill), 1)) & SIGNED(modifier),"
    " rule.own_dice & SIGNED(rule.own_plus + MAX(N(skill), 1) + modifier))",
)
recipe("AIM(accuracy, burst)", "N(accuracy) + MIN(INT(MAX(N(burst) - 1, 0) / 2), 5)")
recipe("CRITICAL(margin)", "IF(rule.criticals, INT(N(margin) / 5), 0)")
