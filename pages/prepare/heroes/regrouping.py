"""Edits to the party that may move heroes between groups, and so change the tactics that they fight by."""

from collections.abc import Callable
from typing import Any

from warcouncil.pages.kit.controls import set_value
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.state import State
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.data import battle_only
from warcouncil.scenario.edits.groups import joined_on_other_tactics, with_choices
from warcouncil.scenario.heroes import Tactics

_TACTICS_ALONE = State[Tactics | None](None, "battle")  # of each hero, before they joined a group


def edit_party(changed: Callable[..., BattleScenario], *args: Any) -> None:
    """As `Session.edit`. It tells of a hero who takes a group's tactics, and gives their own back when they leave."""
    current = session()
    before = battle_only(current.address.scenario, "A party")
    current.edit(changed, *args)
    after = battle_only(current.address.scenario, "A party")
    alone_before = {hero.name: hero.tactics for hero in before.heroes if not hero.group}
    for hero in joined_on_other_tactics(before, after):
        current.notices.append(f"{hero.name} now fights by the tactics of {hero.group}.")
        if hero.name in alone_before:
            _TACTICS_ALONE.of(hero.name).set(alone_before[hero.name])
    for place, hero in enumerate(after.heroes):
        own = _TACTICS_ALONE.of(hero.name)
        if not hero.group and (tactics := own.get()):
            own.clear()
            if hero.name not in alone_before:  # or else Back has already taken them out
                set_value(("heroes", place, "tactics"), with_choices(hero.tactics, tactics))
