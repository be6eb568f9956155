"""The catalog: every function that a cell can call, in any host. Standard library only."""

from xlrules.functions import l5r, l5r_odds, mecha, mecha_odds
from xlrules.functions.catalog import Function

CATALOG: dict[str, Function] = {
    entry.name: entry
    for module in (l5r, l5r_odds, mecha, mecha_odds)
    for entry in vars(module).values()
    if isinstance(entry, Function)
}
