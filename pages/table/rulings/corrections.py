"""Corrections to a running battle: the forms for them at the table, and the offer to apply an edit made elsewhere."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st
from pydantic import BaseModel

from warcouncil.errors import WarCouncilError
from warcouncil.pages.kit.display import note
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import ask
from warcouncil.pages.table.game import TablePage, chosen, of_step
from warcouncil.pages.table.rulings.forms import MakeMove, amount, army, one_of
from warcouncil.scenario.armies import RATINGS, Champion
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.change import with_value, with_values
from warcouncil.scenario.fields import limit
from warcouncil.scenario.identity import place_of
from warcouncil.scenario.presets import CLASSES, MAX_LEVEL, preset
from warcouncil.table.moves import Correct
from warcouncil.text import listed

_HERO = ("name", "attack_bonus", "armor_class", "hit_points")
_ARMY = ("name", "size", *RATINGS, "fortifications", "break_point")
_CHAMPION = ("name", "attack_bonus", "damage_dice")


def _boxes(name: str, model: BaseModel, keys: Sequence[str]) -> Callable[[], dict[str, Any]]:
    """Draws a box for each of these fields of the model, and returns what reads them all."""
    readers: dict[str, Callable[[], Any]] = {}
    for key in keys:
        field, now, box = type(model).model_fields[key], getattr(model, key), f"{name} {key}"
        if isinstance(now, str):
            ask(of_step(box), st.text_input, str(field.title), now, max_chars=80)
            readers[key] = partial(chosen, box)
        else:
            readers[key] = amount(box, str(field.title), now, limit(field, "ge"), limit(field, "le"))
    return lambda: {key: read() for key, read in readers.items()}


def prepared_of(table: TablePage) -> BattleScenario:
    """The scenario to correct. The tab's own copy of it has the history that a pinned scenario is compared by."""
    on_screen, prepared = session().address.scenario, table.game.prepared
    return on_screen if isinstance(on_screen, BattleScenario) and on_screen == prepared else prepared


def _correction(table: TablePage, corrected: BattleScenario) -> Correct:
    if corrected == table.game.prepared:
        raise WarCouncilError("Nothing has been changed.")
    return Correct(scenario=corrected)


def _with_figures(table: TablePage, path: tuple[str | int, ...], figures: Callable[[], dict[str, Any]]) -> Correct:
    changes = [((*path, key), value) for key, value in figures().items()]
    return _correction(table, with_values(prepared_of(table), changes))


def _hero(table: TablePage) -> int | None:
    heroes = {at: hero.name for at, hero in enumerate(table.game.prepared.heroes)}
    return one_of("corrected hero", "Hero", heroes) if heroes else None


def correct_hero(table: TablePage) -> MakeMove | None:
    if (hero := _hero(table)) is None:
        return None
    figures = _boxes(f"hero {hero}", table.game.prepared.heroes[hero], _HERO)
    note("Hit points here are their full ones. The Heroes page has the rest, and offers its edits to this battle.")
    return partial(_with_figures, table, ("heroes", hero), figures)


def hero_arrives(table: TablePage) -> MakeMove:
    prepared = prepared_of(table)
    departed = [hero for hero in table.view.scenario.heroes if hero not in prepared.heroes]
    ask(of_step("arrival"), st.text_input, "Name", "", max_chars=80)
    if departed:
        names = listed((hero.name for hero in departed), "or")
        note(f"Name {names} to bring them back as they were. The figures here are only for someone new.")
    class_name = one_of("class", "Class", {name: name for name in CLASSES})
    level = one_of("level", "Level", {level: str(level) for level in range(1, MAX_LEVEL + 1)})
    army(table)
    usual = preset(class_name, level, descending=prepared.rules.armor == "descending")
    figures = _boxes(f"{class_name} {level}", usual, _HERO[1:])

    def move() -> Correct:
        name = chosen("arrival")
        place = place_of(name.strip(), departed)
        hero = dict(usual) | figures() | {"name": name, "side": chosen("side")} if place is None else departed[place]
        return _correction(table, with_value(prepared, ("heroes",), [*prepared.heroes, hero]))

    return move


def hero_leaves(table: TablePage) -> MakeMove | None:
    if _hero(table) is None:
        return None
    prepared = prepared_of(table)
    note("They keep all their Reputation, and their place in the report. To leave in the story, they retire.")

    def move() -> Correct:
        staying = [hero for at, hero in enumerate(prepared.heroes) if at != chosen("corrected hero")]
        return _correction(table, with_value(prepared, ("heroes",), staying))

    return move


def correct_army(table: TablePage) -> MakeMove:
    side = army(table)
    return partial(_with_figures, table, (side,), _boxes(side, table.game.prepared.army(side), _ARMY))


def add_champion(table: TablePage) -> MakeMove:
    prepared = prepared_of(table)
    army(table)
    figures = _boxes("champion", Champion.model_construct(name="", attack_bonus=4), _CHAMPION)

    def move() -> Correct:
        side = chosen("side")
        return _correction(
            table, with_value(prepared, (side, "champions"), [*prepared.army(side).champions, figures()])
        )

    return move
