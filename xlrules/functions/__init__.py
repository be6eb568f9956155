"""The catalog: every function that a cell can call, in any host. Standard library only."""

from xlrules.core.errors import RuleError
from xlrules.core.words import fold, shown, suggest
from xlrules.functions import l5r, l5r_odds, mecha, mecha_odds
from xlrules.functions.catalog import Function

CATALOG: dict[str, Function] = {
    entry.name: entry
    for module in (l5r, l5r_odds, mecha, mecha_odds)
    for entry in vars(module).values()
    if isinstance(entry, Function)
}


def function_named(typed: str) -> Function:
    for name, entry in CATALOG.items():
        if fold(name) == fold(typed):
            return entry
    hint = suggest(typed, CATALOG) or " xlrules calc --help lists them."
    raise RuleError(f"no function is called {shown(typed)}.{hint}")
