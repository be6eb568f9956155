"""Skills, as players write them."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from xlrules.core import spellings
from xlrules.core.fields import TEXT, Field, Refused, is_nothing, whole
from xlrules.core.words import by_spelling, fold, plain, shown
from xlrules.l5r.dice import POOL_PATTERN

DEFENSE = "Defense"
SKILL_RANK = whole(0, 10)
_COMBAT = by_spelling(spellings.COMBAT_SKILLS)
_OTHER = {fold(name) for name in spellings.OTHER_SKILLS.split(",")}
_TRAITS = by_spelling(spellings.TRAITS)
_EMPHASES = by_spelling(spellings.EMPHASES)
_TOKEN = re.compile(
    rf"(?P<dice>{POOL_PATTERN})|[(\[](?P<bracket>[^()\[\]]*)[)\]]|(?P<rank>\d+(?:\.\d+)?)"
    r"|(?P<end>[,;•|])|(?P<word>[^\d()\[\],;•|]+)|(?P<stray>.)",
    re.IGNORECASE,
)
_FILLER = " :-/=.+"


class Skill(NamedTuple):
    name: str
    rank: int
    emphases: tuple[str, ...] = ()

    def __str__(self) -> str:
        emphases = f" ({', '.join(self.emphases)})" if self.emphases else ""
        return f"{self.name} {self.rank}{emphases}"

    def emphasises(self, what: str) -> bool:
        return any(fold(each) == fold(what) for each in self.emphases)


def skill_name(typed: str) -> str:
    """Our spelling of a skill that the rules use; any other stays as typed."""
    return _COMBAT.get(fold(typed), typed)


def is_known_skill(typed: str) -> bool:
    return fold(typed) in _COMBAT or fold(re.split("[:(]", typed)[0]) in _OTHER


def written_skills(skills: tuple[Skill, ...]) -> str:
    return ", ".join(map(str, skills))


def _is_trait(text: str) -> bool:
    return _TRAITS.get(fold(text), "air") not in ("air", "earth", "fire", "water", "void")


def _entries(text: str) -> list[list[tuple[str, str]]]:
    """Tokens, grouped by skill. A word after a rank starts the next skill, comma or no comma."""
    entries: list[list[tuple[str, str]]] = [[]]
    for found in _TOKEN.finditer(text):
        kind = found.lastgroup or "stray"
        token = found[kind].strip(_FILLER if kind == "word" else " ")
        if kind == "stray":
            raise Refused(" A bracket is not closed, or is inside another.")
        if kind == "word" and (not token or (entries[-1] and _is_trait(token))):
            continue
        if kind == "end" or (kind == "word" and any(k == "rank" for k, _ in entries[-1])):
            entries.append([])
        if kind not in ("end", "dice"):
            entries[-1].append((kind, token))
    return [entry for entry in entries if entry]


def _skill(entry: list[tuple[str, str]]) -> Skill:
    words, ranks, brackets = (
        [token for kind, token in entry if kind == wanted] for wanted in ("word", "rank", "bracket")
    )
    if not ranks and brackets and brackets[-1].isdecimal():
        ranks = [brackets.pop()]
    name = " ".join(words)
    first, _, last = name.rpartition(" ")
    if _is_trait(last) and is_known_skill(first) and ":" not in first:
        name = first.strip(_FILLER)
    if not name or len(ranks) != 1:
        typed = " ".join(token for _, token in entry)
        raise Refused(f" {shown(typed)} needs one name and one rank.")
    try:
        rank = SKILL_RANK.parse(ranks[0])
    except Refused:
        raise Refused(f" The rank of {name} must be {SKILL_RANK.takes}.") from None
    name = skill_name(name)
    inside = (part.strip() for bracket in brackets for part in re.split("[,;/]", bracket))
    emphases = [part for part in inside if part and not (_is_trait(part) or part.isdecimal())]
    if name == DEFENSE:
        emphases = [_EMPHASES.get(fold(each), each) for each in emphases]
    return Skill(name, rank, tuple(emphases))


@lru_cache(maxsize=1024, typed=True)
def _skills(value: str | float) -> tuple[Skill, ...] | None:
    text = plain(TEXT.parse(value).replace("\n", ","))
    if is_nothing(text):
        return None
    skills = tuple(map(_skill, _entries(text)))
    names = [skill.name for skill in skills if skill.name in spellings.COMBAT_SKILLS]
    twice = [name for name in names if names.count(name) > 1]
    if twice:
        raise Refused(f" {twice[0]} is there twice: keep one.")
    return skills or None


SKILLS = Field("skills such as Kenjutsu 3 (Katana), Defense 4", _skills)
