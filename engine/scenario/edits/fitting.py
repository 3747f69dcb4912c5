"""The keys that suit a battle to its party, and what they depend on."""

from statistics import fmean
from typing import NamedTuple

from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.change import with_values
from warcouncil.scenario.heroes import Hero, Side
from warcouncil.scenario.presets import MAX_LEVEL

USUAL_FALLS = 15  # per cent


class Settings(NamedTuple):
    """Each is named by its key. The two bonuses are those of the army that the party faces."""

    damage_die: int
    damage_scale: int
    champion_bonus: int
    guard_bonus: int
    deeds: int
    xp_per_reputation: int


_OF_THE_FOE = ("champion_bonus", "guard_bonus")


def foe_of_the_party(scenario: BattleScenario) -> Side:
    """The party is the allies' heroes, or the enemy's if there are no others."""
    return "allies" if scenario.heroes and all(hero.side == "enemy" for hero in scenario.heroes) else "enemy"


def fighters(scenario: BattleScenario) -> list[int]:
    """The places of those in the party who start the battle standing."""
    foe = foe_of_the_party(scenario)
    return [at for at, hero in enumerate(scenario.heroes) if hero.side != foe and hero.starting_hit_points]


def party_level(scenario: BattleScenario) -> float:
    """The party's average level, counting a guess for any hero whose level is not given."""
    return fmean([_level(scenario.heroes[hero]) for hero in fighters(scenario)] or [1])


def _level(hero: Hero) -> float:
    if hero.level is not None:
        return max(hero.level, 1)
    return min(max(fmean([hero.attack_bonus / 0.75, (hero.hit_points - 3) / 6.5]), 1), MAX_LEVEL)


def setting_paths(scenario: BattleScenario) -> dict[str, tuple[str, str]]:
    """Where in the scenario each of the settings is."""
    return {key: (foe_of_the_party(scenario) if key in _OF_THE_FOE else "rules", key) for key in Settings._fields}


def settings_of(scenario: BattleScenario) -> Settings:
    return Settings(*(getattr(getattr(scenario, table), key) for table, key in setting_paths(scenario).values()))


def with_settings(scenario: BattleScenario, settings: Settings) -> BattleScenario:
    return with_values(scenario, zip(setting_paths(scenario).values(), settings, strict=True))
