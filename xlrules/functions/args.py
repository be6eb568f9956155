"""Arguments that functions of both games take."""

from xlrules.core import seeds
from xlrules.functions.catalog import Arg
from xlrules.functions.records import HOUSE_RULES
from xlrules.house import HouseRules

RULES = Arg("rules", HOUSE_RULES, "House rules").maybe(HouseRules())
SEED = Arg("seed", seeds.SEED, "The same seed always gives the same roll")
