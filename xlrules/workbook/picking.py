"""Looking up a combatant whom the GM picks by name."""

from xlrules.formulas.layout import Block
from xlrules.workbook import checking
from xlrules.workbook.checking import Check


def look_up(block: Block, table: str, *columns: str) -> list[Check]:
    """Give a block that has a `name` his `row` and `status_row`, and copies of some columns."""
    block.helpers(
        key="KEY(name)",
        row=f"COMBATANT(key, {table}.key)",
        row_key=f"AT({table}.key, row)",
        status_row="IF(key == '', 0, ROW_OF(key & '|', status.key))",
        **{column: f"AT({table}.{column}, row)" for column in columns},
    )
    return [
        checking.RULES_FAULT,
        ("row == 0", f"name & ' is not on the {table.capitalize()} sheet.'"),
        checking.twice(table, "row_key"),
        checking.row_fault(table, "row"),
        checking.row_fault("status", "status_row"),
    ]


def look_up_character(block: Block) -> list[Check]:
    guard = ("guard_reflexes", "armor_tn", "bonus", "defense", "lift")
    checks = look_up(block, "characters", *guard, "reflexes_now", "earth_now", "rank")
    block.helpers(
        void="N(AT(characters.void, row))",
        recorded="IF(ISNUMBER(AT(status.wounds, status_row)), AT(status.wounds, status_row),"
        " N(AT(characters.wounds, row)))",
    )
    return checks


def with_wounds(roll: str) -> str:
    """A skill roll from the Characters sheet, with this combatant's own wound penalty."""
    return f"SHIFTED(AT(characters.{roll}, row), AT(characters.penalty, row) - N(penalty))"


def initiative(posture: str, of: str = "") -> str:
    return f"SHIFTED(AT(characters.initiative, {of}row), QUICKNESS({of}defense, {posture}))"


def if_earth(function: str, wounds: str) -> str:
    return f"IF(earth_now > 0, {function}(earth_now, {wounds}), '')"
