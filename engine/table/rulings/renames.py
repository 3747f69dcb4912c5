"""What a correction has renamed. A move says so itself, unless it was saved by a release that did not record it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from warcouncil.scenario.armies import Champion
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.effects import Effect
from warcouncil.scenario.heroes import SIDES, Hero
from warcouncil.scenario.identity import Pairs, counterparts, lists_of, unique_names
from warcouncil.scenario.plot.events import ScriptedEvent
from warcouncil.table.between_turns import BetweenTurns
from warcouncil.table.moves import Correct, Rename


def with_renames(move: Correct, prepared: BattleScenario) -> Correct:
    """The move, saying what its scenario has renamed since the one that the battle was last given."""
    old, new = _names(prepared), _names(move.scenario)
    renamed = tuple(
        (key, old[key][at], new[key][to])
        for key, pairs in counterparts(prepared, move.scenario).items()
        for at, to in sorted(pairs.items())
        if old[key][at] != new[key][to]
    )
    return move.model_copy(update={"renamed": renamed})


def entries_kept(between: BetweenTurns, move: Correct) -> dict[str, Pairs]:
    """For each of `lists_of` the battle's scenario, where the corrected one has the entries that are still there."""
    renamed = _guessed_renames(between, move.scenario) if move.renamed is None else move.renamed
    kept, new_names = {}, _names(move.scenario)
    for key, names in _names(between.scenario).items():
        free = {name: to for to, name in enumerate(new_names[key])}
        given = {old: new for whose, old, new in renamed if whose == key}
        # Those that were renamed go first, as one may have taken the name of another that is gone.
        wanted = sorted(((name not in given, at, given.get(name, name)) for at, name in enumerate(names)))
        kept[key] = {at: free.pop(name) for _, at, name in wanted if name in free}
    return kept


def _names(scenario: BattleScenario) -> dict[str, list[str]]:
    return {key: unique_names(entries) for key, entries in lists_of(scenario).items()}


# Older saves hold corrections with no `renamed`. Those took an entry with a new name for a missing one that was much
# the same, and must go on doing so for such a save to open as it was.


def _guessed_renames(between: BetweenTurns, corrected: BattleScenario) -> list[Rename]:
    """The renames in a correction that lists none, found by pairing each missing entry with a new one like it."""
    old, new = lists_of(between.scenario), lists_of(corrected)
    old["heroes"] = [
        hero
        for hero, state in zip(between.scenario.heroes, between.state.heroes, strict=True)
        if state.status != "left" or any(other.name == hero.name for other in corrected.heroes)
    ]
    tests: dict[str, Callable[[Any, Any], bool]] = {"heroes": _like_hero, "events": _like_event}
    tests |= {f"{side} champions": _like_champion for side in SIDES}
    renamed = []
    for key, is_like in tests.items():
        were, are = _by_name(old[key]), _by_name(new[key])
        newcomers = [name for name in are if name not in were]
        for name in (name for name in were if name not in are):
            if twin := next((other for other in newcomers if is_like(were[name], are[other])), None):
                newcomers.remove(twin)
                renamed.append((key, name, twin))
    return renamed


def _by_name(entries: Sequence[Any]) -> Mapping[str, Any]:
    return dict(zip(unique_names(entries), entries, strict=True))


def _like_hero(old: Hero, new: Hero) -> bool:
    figures = sum(getattr(old, key) == getattr(new, key) for key in ("attack_bonus", "armor_class", "hit_points"))
    return (old.side, old.secret) == (new.side, new.secret) and figures >= 2


def _like_champion(old: Champion, new: Champion) -> bool:
    return (old.attack_bonus, old.damage_dice, old.secret) == (new.attack_bonus, new.damage_dice, new.secret)


def _like_event(old: ScriptedEvent, new: ScriptedEvent) -> bool:
    does = {*Effect.model_fields, "offer"}
    same_deed = old.model_dump(include=does) == new.model_dump(include=does) and old.when.turn == new.when.turn
    return old.secret == new.secret and (same_deed or (old.text != "" and old.text == new.text))
