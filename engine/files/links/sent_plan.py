"""A plan that a player sends to the GM.

Its link holds one hero's tactics, and enough to tell which battle they are for. It holds no scenario, so opening it
cannot put the player's copy, which has no secrets, in place of the GM's.
"""

from collections.abc import Sequence
from zlib import crc32

from warcouncil.errors import WarCouncilError
from warcouncil.files.links.addresses import address
from warcouncil.files.links.tokens import as_json, pack, unpack
from warcouncil.scenario.base import Model, Name
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.data import to_data
from warcouncil.scenario.heroes import Tactics
from warcouncil.scenario.plot.secrets import for_players
from warcouncil.scenario.validation import validated
from warcouncil.text import quoted


class SentPlan(Model):
    battle: Name
    armies: tuple[Name, Name]
    hero: Name
    tactics: Tactics = Tactics()
    checksum: int | None = None  # of the battle that the player saw; an older link has none

    @classmethod
    def of(cls, scenario: BattleScenario, hero: int, tactics: Tactics) -> "SentPlan":
        armies = scenario.allies.name, scenario.enemy.name
        name = scenario.heroes[hero].name
        return cls(battle=scenario.name, armies=armies, hero=name, tactics=tactics, checksum=checksum_of(scenario))

    @classmethod
    def from_token(cls, token: str) -> "SentPlan":
        data = unpack(token)
        if not isinstance(data, dict):
            raise WarCouncilError(f"A plan is a table of keys and values, but this is {quoted(data)}.")
        return validated(cls, data)

    @property
    def token(self) -> str:
        return pack(self.model_dump(mode="json", exclude_defaults=True))

    def link(self, base: str) -> str:
        """The address at which the GM reviews this plan, in the app served at `base`."""
        return address(base, "plan", {"plan": self.token})

    def is_for(self, scenario: BattleScenario) -> bool:
        """Whether the scenario has the name and the armies of the one that the player saw."""
        return (self.battle, *self.armies) == (scenario.name, scenario.allies.name, scenario.enemy.name)

    def is_for_another_version(self, scenario: BattleScenario) -> bool:
        """Whether the player is known to have seen something else, leaving aside secrets and anyone's tactics."""
        return self.checksum not in (None, checksum_of(scenario))

    def likeliest_first(self, scenarios: Sequence[BattleScenario]) -> list[int]:
        """The places of the scenarios that have this hero, the one most likely meant first. Equals keep their order."""

        def likeness(place: int) -> tuple[bool, ...]:
            scenario = scenarios[place]
            # The GM may have kept the players' copy too. Their own is the one with something to hide.
            return self.is_for(scenario), scenario.name == self.battle, for_players(scenario) != scenario

        places = [place for place, scenario in enumerate(scenarios) if self._has_hero(scenario)]
        return sorted(places, key=likeness, reverse=True)

    def _has_hero(self, scenario: BattleScenario) -> bool:
        try:
            scenario.hero_index(self.hero)
        except WarCouncilError:
            return False
        return True


def checksum_of(scenario: BattleScenario) -> int:
    """A number for all that the players know of the battle, but for anyone's tactics."""
    data = to_data(for_players(scenario))
    for hero in data.get("heroes", ()):
        hero.pop("tactics", None)
    return crc32(as_json(data))
