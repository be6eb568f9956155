from pathlib import Path
from typing import Any

import click

from xlrules import api
from xlrules_cli import options


@click.command("encounter", short_help="Print the sheet that a fight is run from.")
@options.reads
@options.out(*api.SHEETS)
@click.option("--name", metavar="ENCOUNTER", help="An encounter of the Encounters table.")
@click.option(
    "--with", "others", multiple=True, metavar="NAME", help='Such as "Bandit x3". May be repeated.'
)
@click.option("--players", is_flag=True, help="The first side in full; only names of the others.")
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    show_default=True,
)
@click.option("--seed", metavar="S", help="Roll initiative. The same seed gives the same rolls.")
@click.option("--odds/--no-odds", default=True, help="With or without the page of odds.")
def command(source: options.Source, out: Path, force: bool, **sheet: Any) -> None:
    """Print the sheet that a fight is run from. With no --name or --with, everyone is on it.

    \b
    Example, after xlrules demo:
      xlrules encounter xlrules-demo/campaign.xlsx --name "Bridge Ambush" -o fight.pdf
    """
    options.check_target(out, force)
    roster, _ = source.read()
    saved = api.write_encounter(roster, out, force=force, **sheet)
    options.wrote(saved, "print it. After the fight, put what was lost in the Status sheet.")
