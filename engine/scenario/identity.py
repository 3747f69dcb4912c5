"""Which hero, champion, event, gambit or modifier of one scenario is which of another's.

An edit knows which entries it changed, and the edited scenario carries that as its `History`. Whatever that does not
account for, as between two unrelated files, is matched by name in `matched`. Nothing is paired for looking alike.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any
from zlib import crc32

from warcouncil.scenario.base import composed
from warcouncil.scenario.heroes import SIDES

if TYPE_CHECKING:
    from warcouncil.scenario.battle import BattleScenario

Pairs = dict[int, int]  # the place of each entry in a later list, by its place in an earlier one
# For each version of one list, by a checksum of its names: where its entries are now. The present version is last.
Versions = dict[int, tuple[int | None, ...]]

_MOST_VERSIONS = 100


@dataclass(frozen=True)
class History:
    """The versions that edits have taken each list through. It is no part of a scenario's file or of its equality."""

    lists: Mapping[str, Versions] = field(default_factory=dict, compare=False)


def lists_of(scenario: "BattleScenario") -> dict[str, Sequence[Any]]:
    """The lists whose entries are followed through edits. An army's champions include those that events add."""
    lists: dict[str, Sequence[Any]] = {
        "heroes": scenario.heroes,
        "events": scenario.events,
        "gambits": scenario.gambits,
    }
    for side in SIDES:
        lists |= {f"{side} champions": scenario.roster(side), f"{side} modifiers": scenario.army(side).modifiers}
    return lists


def name_of(entry: Any) -> str:
    """What a file calls an entry: its id, name or label, or "" if it has none. Given a name, it gives that back."""
    if isinstance(entry, str):
        return str(composed(entry))
    return str(next((value for key in ("id", "name", "label") if (value := vars(entry).get(key))), ""))


def unique_names(entries: Iterable[Any]) -> list[str]:
    """Each entry's name, with a number if an earlier one has it too."""
    names: list[str] = []
    for entry in entries:
        name, nth = name_of(entry), 1
        while name in names:
            nth += 1
            name = f"{name_of(entry)} ({nth})"
        names.append(name)
    return names


def matched(old: Sequence[Any], new: Sequence[Any], known: Mapping[int, int] | None = None) -> Pairs:
    """Pairs the entries of two lists: those that are `known` to be the same, and then the rest by name.

    Among namesakes, those that are just alike go first, and then the nearest. Case matters only if it tells two apart.
    """
    pairs = dict(known or {})
    old_names, new_names = [name_of(entry) for entry in old], [name_of(entry) for entry in new]

    def free() -> list[int]:
        return sorted(set(range(len(new))) - set(pairs.values()))

    for just_alike in (True, False):
        for at in (at for at in range(len(old)) if at not in pairs):
            namesakes = [to for to in free() if new_names[to] == old_names[at]]
            if found := [to for to in namesakes if not just_alike or new[to] == old[at]]:
                pairs[at] = min(found, key=lambda to: abs(to - at))
    unpaired = {at: name.casefold() for at, name in enumerate(old_names) if at not in pairs}
    for at, name in unpaired.items():
        found = [to for to in free() if new_names[to].casefold() == name]
        if len(found) == list(unpaired.values()).count(name) == 1:
            pairs[at] = found[0]
    return pairs


def place_of(name: str, entries: Sequence[Any]) -> int | None:
    """Where the entry that is `matched` with this name is listed, if there is one."""
    return matched([name], entries).get(0)


def counterparts(before: "BattleScenario", after: "BattleScenario") -> dict[str, Pairs]:
    """For each of `lists_of`, the entries that the two scenarios share, whatever they are called in each."""
    pairs, new_lists = {}, lists_of(after)
    for key, old in lists_of(before).items():
        new = new_lists[key]
        theirs, ours = _versions(before, key, old), _versions(after, key, new)
        # `after` may have been made from `before`, or the other way round, or both from a third.
        shared = next((version for version in reversed(theirs) if version in ours), None)
        places = zip(theirs[shared], ours[shared], strict=False) if shared is not None else ()
        pairs[key] = matched(old, new, {at: to for at, to in places if at is not None and to is not None})
    return pairs


def heroes_renamed(names: Sequence[str], scenario: "BattleScenario") -> dict[str, str]:
    """What edits have since called the heroes who had these names, in this order. Those who have gone are left out."""
    places = _versions(scenario, "heroes", scenario.heroes).get(_present(names)[0], ())
    pairs = matched(names, scenario.heroes, {at: to for at, to in enumerate(places[: len(names)]) if to is not None})
    return {names[at]: scenario.heroes[to].name for at, to in pairs.items()}


def history_after(before: "BattleScenario", after: "BattleScenario", pairs: Mapping[str, Pairs]) -> History:
    """The history of `after`, which an edit has made from `before`, keeping these pairs of entries."""
    lists, new_lists = {}, lists_of(after)
    for key, old in lists_of(before).items():
        versions = {
            version: tuple(None if at is None else pairs[key].get(at) for at in places)
            for version, places in _versions(before, key, old).items()
        }
        present, places = _present(new_lists[key])
        versions.pop(present, None)
        if versions:
            lists[key] = dict([*versions.items(), (present, places)][-_MOST_VERSIONS:])
    return History(lists)


def _present(entries: Sequence[Any]) -> tuple[int, tuple[int, ...]]:
    return crc32(ascii([name_of(entry) for entry in entries]).encode()), tuple(range(len(entries)))


def _versions(scenario: "BattleScenario", key: str, entries: Sequence[Any]) -> Versions:
    """The history of one list. One that does not fit the list, as a damaged link's may not, is dropped."""
    present, places = _present(entries)
    versions = scenario.history.lists.get(key, {})
    kept = [[at for at in each if at is not None] for each in versions.values()]
    fits = all(len(each) == len(set(each) & set(places)) for each in kept)
    return versions if fits and list(versions.items())[-1:] == [(present, places)] else {present: places}
