"""A battle that follows its party is fitted again when the party changes, until the GM sets a fitted key by hand."""

from warcouncil.analysis.what_if.fit_search import settings_for
from warcouncil.meter import BATCH, TooMuchWorkError, at_most
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.change import change
from warcouncil.scenario.edits.fitting import fighters, party_level, setting_paths, with_settings
from warcouncil.scenario.fields import value_at

_MOST_WORK = 4 * BATCH  # the edit waits for it


def following(before: BattleScenario, after: BattleScenario, *, is_being_played: bool = False) -> BattleScenario:
    """What an edit from `before` to `after` comes to.

    A battle that `is_being_played` is not fitted again, and nor is one that is too large to fit quickly.
    """
    if not (before.follows_party and after.follows_party):
        return after
    if any(value_at(before, path) != value_at(after, path) for path in setting_paths(after).values()):
        return change(after, follows_party=0)
    if is_being_played or not fighters(after) or _figures(before) == _figures(after):
        return after
    try:
        with at_most(_MOST_WORK):
            return with_settings(after, settings_for(after, party_level(after), after.follows_party / 100))
    except TooMuchWorkError:
        return after


def _figures(scenario: BattleScenario) -> list[tuple[int, ...]]:
    """What makes the party what it is. Wounds, groups and tactics are left out, as they should change the risk."""
    heroes = [scenario.heroes[hero] for hero in fighters(scenario)]
    return sorted(
        (each.attack_bonus, each.armor_class, each.hit_points, each.healing, each.level or 0) for each in heroes
    )
