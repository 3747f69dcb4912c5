"""A whole party at once: in a grid, and to and from a spreadsheet."""

from typing import Any

import streamlit as st

from warcouncil.battle.setup import units_of
from warcouncil.errors import WarCouncilError
from warcouncil.pages.kit.controls import set_value
from warcouncil.pages.kit.display import download, note, show
from warcouncil.pages.kit.grid import Row, grid
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import upload
from warcouncil.reports import names
from warcouncil.reports.document import Text
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.fields import field_at, say
from warcouncil.scenario.heroes import SIDES, Hero
from warcouncil.scenario.party_cells import traits_in
from warcouncil.scenario.party_csv import party_from_csv, party_to_csv
from warcouncil.scenario.validation import FaultError
from warcouncil.text import counted

_NUMBERS = {"attack_bonus": ("Attack", 3), "armor_class": ("AC", 14), "hit_points": ("Hit points", 25)}


def _columns() -> dict[str, Any]:
    fields, config = Hero.model_fields, st.column_config
    columns = {"name": config.TextColumn("Name", required=True, max_chars=80)}
    for key, (title, default) in _NUMBERS.items():
        columns[key] = config.NumberColumn(title, help=fields[key].description, required=True, default=default, step=1)
    for key in ("group", "traits"):
        columns[key] = config.TextColumn(fields[key].title, help=fields[key].description, default="")
    side = config.SelectboxColumn(
        "Side", options=SIDES, format_func=lambda side: say(str(side)), required=True, default="allies"
    )
    return columns | {"side": side}


def _apply(rows: list[Row]) -> None:
    heroes = [row | {"group": row.get("group") or "", "traits": traits_in(row.get("traits") or "")} for row in rows]
    try:
        set_value(("heroes",), heroes)
    except FaultError as fault:
        if len(fault.path) < 3:
            raise
        title = field_at(BattleScenario, fault.path).title
        raise WarCouncilError(f"Row {int(fault.path[1]) + 1}, {title}: {fault.cause}") from None


def party_grid(scenario: BattleScenario) -> None:
    rows = [hero.model_dump() | {"traits": ", ".join(hero.traits)} for hero in scenario.heroes]
    grid("party", "The party", rows, _columns(), _apply)
    if groups := [
        names.heroes(scenario, unit.members) for unit in units_of(scenario.heroes) if scenario.heroes[unit.first].group
    ]:
        show(Text(f"Groups: {'; '.join(groups)}."))
    note("Heroes with the same group name fight as one unit. To remove a hero, tick their row and press Delete.")


def party_file(scenario: BattleScenario) -> None:
    def load(content: bytes) -> None:
        heroes = party_from_csv(content)
        set_value(("heroes",), heroes)
        session().notices.append(f"Loaded {counted(len(heroes), 'hero', 'heroes')}. Back undoes it.")

    note(
        "A row for each hero, under the headings Name, Attack bonus, Armour class and Hit points. Save one to see all."
    )
    upload("A party as CSV", "party file", load, "It replaces the heroes here.")
    download(
        "Save the party as CSV", lambda: party_to_csv(scenario.heroes).encode("utf-8-sig"), scenario.name, "-party.csv"
    )
