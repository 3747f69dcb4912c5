"""The forms that correct the scenario of a running battle."""

from collections.abc import Callable
from functools import partial
from typing import Any

from warcouncil.errors import WarCouncilError
from warcouncil.pages.kit.controls import draft_control, draft_controls
from warcouncil.pages.kit.display import note
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.state import State
from warcouncil.pages.table.game import TablePage
from warcouncil.pages.table.rulings.forms import SIDE, MakeMove, one_of, pick_army
from warcouncil.scenario.armies import RATINGS, Champion
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.change import with_value, with_values
from warcouncil.scenario.hero_fields import LAYOUTS
from warcouncil.scenario.heroes import Hero
from warcouncil.scenario.identity import place_of
from warcouncil.scenario.presets import CLASSES, MAX_LEVEL, preset
from warcouncil.table.moves import Correct
from warcouncil.text import listed

_HERO = [key for key, layout in LAYOUTS.items() if layout.at_the_table]
_ARMY = ("name", "size", *RATINGS, "fortifications", "break_point")
_CHAMPION = ("name", "attack_bonus", "damage_dice", "lives")

# What is picked and typed in the forms.
_CORRECTED = State(0, "step")  # a place among the heroes who have not left
_FIELD = State[Any](lasts="step")
_ARRIVAL, _CLASS, _LEVEL = State("", "step"), State("", "step"), State(1, "step")


def scenario_to_correct(table: TablePage) -> BattleScenario:
    """The scenario to correct. The tab's own copy of it has the history that a pinned scenario is compared by."""
    on_screen, prepared = session().address.scenario, table.game.prepared
    return on_screen if isinstance(on_screen, BattleScenario) and on_screen == prepared else prepared


def _correction(table: TablePage, corrected: BattleScenario) -> Correct:
    if corrected == table.game.prepared:
        raise WarCouncilError("Nothing has been changed.")
    return Correct(scenario=corrected)


def _with_figures(table: TablePage, path: tuple[str | int, ...], figures: Callable[[], dict[str, Any]]) -> Correct:
    changes = [((*path, key), value) for key, value in figures().items()]
    return _correction(table, with_values(scenario_to_correct(table), changes))


def _hero(table: TablePage) -> int | None:
    heroes = {at: hero.name for at, hero in enumerate(table.game.prepared.heroes)}
    return one_of(_CORRECTED, "Hero", heroes) if heroes else None


def correct_hero(table: TablePage) -> MakeMove | None:
    if (hero := _hero(table)) is None:
        return None
    figures = draft_controls(_FIELD.of("hero", hero), table.game.prepared.heroes[hero], _HERO)
    note("Hit points here are their full ones. The Heroes page has the rest, and offers its edits to this battle.")
    return partial(_with_figures, table, ("heroes", hero), figures)


def hero_arrives(table: TablePage) -> MakeMove:
    prepared = scenario_to_correct(table)
    departed = [hero for hero in table.view.scenario.heroes if hero not in prepared.heroes]
    typed_name = draft_control(_ARRIVAL, Hero.model_fields["name"], "")
    if departed:
        names = listed((hero.name for hero in departed), "or")
        note(f"Name {names} to bring them back as they were. The figures here are only for someone new.")
    class_name = one_of(_CLASS, "Class", {name: name for name in CLASSES})
    level = one_of(_LEVEL, "Level", {level: str(level) for level in range(1, MAX_LEVEL + 1)})
    pick_army(table)
    usual = preset(class_name, level, descending=prepared.rules.armor == "descending")
    figures = draft_controls(_FIELD.of(class_name, level), usual, [key for key in _HERO if key != "name"])

    def move() -> Correct:
        name = typed_name()
        place = place_of(name.strip(), departed)
        hero = dict(usual) | figures() | {"name": name, "side": SIDE.get()} if place is None else departed[place]
        return _correction(table, with_value(prepared, ("heroes",), [*prepared.heroes, hero]))

    return move


def hero_leaves(table: TablePage) -> MakeMove | None:
    if _hero(table) is None:
        return None
    prepared = scenario_to_correct(table)
    note("They keep all their Reputation, and their place in the report. To leave in the story, they retire.")

    def move() -> Correct:
        staying = [hero for at, hero in enumerate(prepared.heroes) if at != _CORRECTED.get()]
        return _correction(table, with_value(prepared, ("heroes",), staying))

    return move


def correct_army(table: TablePage) -> MakeMove:
    side = pick_army(table)
    return partial(
        _with_figures, table, (side,), draft_controls(_FIELD.of(side), table.game.prepared.army(side), _ARMY)
    )


def add_champion(table: TablePage) -> MakeMove:
    prepared = scenario_to_correct(table)
    pick_army(table)
    figures = draft_controls(_FIELD.of("champion"), Champion.model_construct(name="", attack_bonus=4), _CHAMPION)

    def move() -> Correct:
        side = SIDE.get()
        return _correction(
            table, with_value(prepared, (side, "champions"), [*prepared.army(side).champions, figures()])
        )

    return move
