"""Edits to a party that must keep several keys, or several heroes, in agreement."""

from collections.abc import Mapping, Sequence
from itertools import count

from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.change import change, with_value, with_values
from warcouncil.scenario.edits.groups import with_group_tactics_kept
from warcouncil.scenario.heroes import Hero
from warcouncil.scenario.presets import preset
from warcouncil.scenario.slots import slots_from_counts


def with_party(scenario: BattleScenario, heroes: Sequence[Hero]) -> BattleScenario:
    """The scenario with these heroes in place of its own.

    A group typed in another case joins the one that is there. A group keeps its tactics, whoever joins or leaves it.
    """
    spelled_alike = with_groups_spelled_alike(heroes, scenario.heroes)
    return with_value(scenario, ("heroes",), with_group_tactics_kept(spelled_alike, scenario.heroes))


def with_party_renamed(
    scenario: BattleScenario, heroes: Sequence[Hero], sources: Sequence[int | None]
) -> BattleScenario:
    """The scenario with these heroes as its party, and with its events following any who were renamed.

    `sources` gives the place of the hero that each was edited from, or None for a new one. A name that has only moved
    to another row, as when rows are pasted back in another order, is no rename.
    """
    old_names, new_names = [hero.name for hero in scenario.heroes], [hero.name for hero in heroes]
    renames = [
        (("heroes", source, "name"), name)
        for source, name in zip(sources, new_names, strict=True)
        if source is not None and name not in old_names and old_names[source] not in new_names
    ]
    return with_party(with_values(scenario, renames), heroes)


def with_party_of(scenario: BattleScenario, other: BattleScenario) -> BattleScenario:
    """The scenario with the other's heroes, rested, and with the kind of armour class that they are written in."""
    rested = [hero.model_copy(update={"wounds": 0, "spent_slots": (), "spent_healing": 0}) for hero in other.heroes]
    return change(with_value(scenario, ("heroes",), rested), rules={"armor": other.rules.armor})


def with_new_hero(scenario: BattleScenario, class_name: str, level: int, name: str = "") -> BattleScenario:
    """Adds a hero from a preset. Without a `name`, they are called "Cleric", "Cleric 2" and so on."""
    taken = {hero.name for hero in scenario.heroes}
    usual_names = (f"{class_name} {number}" if number > 1 else class_name for number in count(1))
    name = name.strip() or next(usual for usual in usual_names if usual not in taken)
    hero = preset(class_name, level, descending=scenario.rules.armor == "descending")
    return change(scenario, heroes=[*scenario.heroes, dict(hero) | {"name": name}])


def with_allegiance(scenario: BattleScenario, hero: int, key: str, value: str) -> BattleScenario:
    """Changes a hero's "group" or "side", either of which may make them join others."""
    changed = with_value(scenario, ("heroes", hero, key), value)
    return with_party(scenario, changed.heroes)


def with_slot_counts(
    scenario: BattleScenario, hero: int, slots: Mapping[int, int], spent: Mapping[int, int]
) -> BattleScenario:
    """Gives a hero this many slots of each level, and this many of them already spent."""
    keys = {"spell_slots": slots_from_counts(slots), "spent_slots": slots_from_counts(spent)}
    return change(scenario, heroes={hero: keys})


def _group_key(hero: Hero) -> tuple[str, str]:
    return hero.side, " ".join(hero.group.casefold().split())


def with_groups_spelled_alike(heroes: Sequence[Hero], before: Sequence[Hero] = ()) -> tuple[Hero, ...]:
    """The heroes, where a group just typed as "wall" joins the "Wall" that another hero of that side is in.

    A hero who was already in their group `before` stays in it, so a saved file that has both keeps its meaning.
    """
    settled = {(hero.name, hero.side, hero.group) for hero in before}
    staying = [hero for hero in heroes if (hero.name, hero.side, hero.group) in settled]
    spellings: dict[tuple[str, str], str] = {}
    for hero in (*staying, *heroes):
        spellings.setdefault(_group_key(hero), hero.group)
    groups = {(hero.side, hero.group) for hero in staying}
    return tuple(
        hero if (hero.side, hero.group) in groups else hero.model_copy(update={"group": spellings[_group_key(hero)]})
        for hero in heroes
    )
