"""A group's one set of tactics. Its first member holds them, so they must be passed on when another comes first."""

from collections.abc import Sequence

from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.change import change
from warcouncil.scenario.hero_fields import keys_in
from warcouncil.scenario.heroes import Hero, Side, Tactics

UNIT_CHOICES = ("engagement", *keys_in("unit's tactics"))  # the rest of a hero's tactics are their own


def with_choices(own: Tactics, unit: Tactics) -> Tactics:
    """A hero's `own` thresholds, with the choices that their `unit` makes as one."""
    return own.model_copy(update={key: getattr(unit, key) for key in UNIT_CHOICES})


def _following(hero: Hero, unit: Tactics) -> Hero:
    return hero.model_copy(update={"tactics": with_choices(hero.tactics, unit)})


def _first_members(heroes: Sequence[Hero]) -> dict[tuple[Side, str], Hero]:
    return {(hero.side, hero.group): hero for hero in reversed(heroes) if hero.group}


def with_group_tactics_kept(heroes: Sequence[Hero], before: Sequence[Hero]) -> list[Hero]:
    """The heroes, where one who has just come first in a group has the choices that the group had `before`.

    If the same edit gave that hero new choices, those stand. A group that is all newcomers is a new group.
    """
    were_first, are_first = _first_members(before), _first_members(heroes)
    tactics_before = {hero.name: hero.tactics for hero in before}
    members_before = {(hero.name, hero.side, hero.group) for hero in before}
    lasting = {(hero.side, hero.group) for hero in heroes if (hero.name, hero.side, hero.group) in members_before}

    def kept(hero: Hero) -> Hero:
        group = hero.side, hero.group
        has_new_choices = _following(hero, tactics_before.get(hero.name, Tactics())) != hero
        if group in lasting and are_first.get(group) is hero and not has_new_choices:
            return _following(hero, were_first[group].tactics)
        return hero

    return [kept(hero) for hero in heroes]


def as_played(scenario: BattleScenario) -> BattleScenario:
    """The scenario with each group's choices written into the tactics of all its members. It plays the same."""
    first = _first_members(scenario.heroes)
    heroes = (_following(hero, first.get((hero.side, hero.group), hero).tactics) for hero in scenario.heroes)
    return scenario.model_copy(update={"heroes": tuple(heroes)})


def joined_on_other_tactics(before: BattleScenario, after: BattleScenario) -> list[Hero]:
    """The heroes who have joined a group, and so fight by other tactics than they did."""
    old = {hero.name: hero for hero in as_played(before).heroes}
    return [
        hero
        for hero in as_played(after).heroes
        if (was := old.get(hero.name)) and hero.group not in ("", was.group) and hero.tactics != was.tactics
    ]


def side_by_side(scenario: BattleScenario, members: Sequence[int]) -> BattleScenario:
    """The scenario with this group's members each a unit of their own, and each making the group's choices."""
    choices = scenario.heroes[members[0]].tactics
    alone = {hero: {"group": "", "tactics": with_choices(scenario.heroes[hero].tactics, choices)} for hero in members}
    return change(scenario, heroes=alone)
