"""The GM's own battles, among which to look for the one that a player's plan is for."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from warcouncil.errors import WarCouncilError
from warcouncil.files.links.addresses import from_token
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.state import State
from warcouncil.pages.library.starters import is_starter
from warcouncil.pages.start.entry_words import state_of
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.data import battle_only

IS_THE_GM = State(False)  # whoever opened a plan has said so, or pasted it on Start


class Candidate(NamedTuple):
    """A battle that a plan may be for."""

    scenario: BattleScenario
    origin: str  # where it comes from, to tell it from another of its name
    entry_id: str = ""  # if it is in My battles


def own_battles(is_wanted: Callable[[str], bool]) -> list[Candidate]:
    """The battle on screen, and those in My battles with a hero whose name `is_wanted`. Finished ones come last."""
    current, found = session(), []
    on_screen = current.address.scenario
    if isinstance(on_screen, BattleScenario) and not current.keeper.entry and not is_starter(on_screen):
        found.append(Candidate(on_screen, "open now"))
    for entry in sorted(current.library.entries(), key=lambda entry: (bool(entry.outcome), not entry.is_shared)):
        if entry.system == "battle" and any(map(is_wanted, entry.party)):
            with suppress(WarCouncilError):  # a damaged entry harms no other
                scenario = battle_only(from_token(entry.address["s"]), "A plan")
                found.append(Candidate(scenario, state_of(entry), entry.id))
    return found
