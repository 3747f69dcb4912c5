"""What the address holds. A session keeps nothing else that matters, so any replica serves any link."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from warcouncil.analysis.answers import BATTLES
from warcouncil.dice import MAX_NUMBER, MAX_SEED
from warcouncil.errors import WarCouncilError, within
from warcouncil.files.links.addresses import (
    from_table_token,
    from_token,
    history_token,
    scenario_in,
    to_token,
    with_history_from,
)
from warcouncil.files.links.mangled import hero_meant, mended
from warcouncil.files.links.tokens import pack, unpack
from warcouncil.lazy import cached_property
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.chart import Chart
from warcouncil.scenario.data import Scenario, battle_only
from warcouncil.scenario.validation import validated
from warcouncil.text import quoted

MOST_BATTLES = 1_000_000
POINTER = "mine"  # the key of an address that names an entry of My battles, in place of holding it
# The keys that stay in such an address. Were they taken from the entry, another tab could turn this one to the GM.
OWN_TO_A_TAB = ("plan", "screen", "invite")
PLAYERS_SCREEN = "players"  # the `screen` while the GM has turned the Table page to the players


@dataclass(frozen=True)
class Address:
    scenario: Scenario
    seed: int = 1
    number: int = 1
    battles: int = BATTLES
    hero: str = ""
    pinned: BattleScenario | None = None
    table: str = ""  # the token of the battle at the table
    player: bool = False  # the players' screen is shown, in place of the GM's pages
    screen: str = ""  # the players' screen that is open, beyond their four cards
    plan: str = ""  # the token of a plan that a player has sent
    tried: str = ""  # the token of the plan that a player is trying, on the players' screens
    chart_set_aside: Chart | None = None  # a chart of the GM's own, while another is in play
    choices: str = ""  # the token of each `Choice` that has been made for this battle
    invitation: bool = False  # the Table page shows how to join, in place of the battle
    pointer: str = field(default="", compare=False)  # its entry in My battles, while it is too long for an address

    def for_other_work(self, scenario: Scenario) -> "Address":
        """The address with this scenario, and without what was chosen for the last one alone."""
        return replace(self, scenario=scenario, hero="", screen="", chart_set_aside=None, choices="", invitation=False)

    @cached_property
    def chosen(self) -> dict[str, Any]:
        """What `choices` holds, by name. If that is damaged the battle still opens, with none."""
        with suppress(WarCouncilError):
            if self.choices and isinstance(chosen := unpack(self.choices), dict):
                return chosen
        return {}

    @property
    def query(self) -> dict[str, str]:
        """The parameters of its address in this browser."""
        if not self.pointer:
            return self.whole_query
        return {POINTER: self.pointer} | {key: value for key, value in self.kept_query.items() if key in OWN_TO_A_TAB}

    @property
    def is_turned_to_players(self) -> bool:
        """Whether the Table page is to show nothing that the players may not see."""
        return self.invitation or self.screen == PLAYERS_SCREEN

    @cached_property
    def whole_query(self) -> dict[str, str]:
        """The parameters that open it anywhere. They do not repeat a scenario that the table's token holds."""
        query = self.kept_query
        if self.table:
            with suppress(WarCouncilError):  # the Table page says what is wrong with a damaged token
                if from_table_token(self.table) == self.scenario:
                    needless = ("s",) if self.pinned else ("s", "edits")
                    return {key: value for key, value in query.items() if key not in needless}
        return query

    @cached_property
    def kept_query(self) -> dict[str, str]:
        """The parameters that My battles keeps, which always have the scenario."""
        query = {
            "s": to_token(self.scenario),
            "seed": str(self.seed),
            "battle": str(self.number),
            "battles": "" if self.battles == BATTLES else str(self.battles),
            "hero": self.hero,
            "pin": to_token(self.pinned) if self.pinned else "",
            "t": self.table,
            # Only a pinned scenario or a running battle needs to be told which hero is which.
            "edits": history_token(self.scenario) if self.pinned or self.table else "",
            "view": "player" if self.player else "",
            "screen": self.screen,
            "plan": self.plan,
            "tried": self.tried,
            "aside": pack(self.chart_set_aside.model_dump(mode="json")) if self.chart_set_aside else "",
            "choices": self.choices,
            "invite": "shown" if self.invitation else "",
        }
        return {key: value for key, value in query.items() if value}

    @classmethod
    def of(cls, query: Mapping[str, str], example: Scenario) -> "Address":
        query = mended(query)

        def number(key: str, default: int, low: int, high: int) -> int:
            text = query.get(key, str(default))
            if not (text.isascii() and text.isdigit() and len(text) < 20):
                raise WarCouncilError(f"{key}: {quoted(text)} is not a whole number from {low:,} to {high:,}.")
            return within(key, int(text), low, high)

        scenario = with_history_from(query.get("edits", ""), scenario_in(query) or example)
        return cls(
            scenario,
            number("seed", 1, 0, MAX_SEED),
            number("battle", 1, 1, MAX_NUMBER),
            number("battles", BATTLES, 1, MOST_BATTLES),
            hero_meant(query.get("hero", ""), [hero.name for hero in scenario.heroes])[:80],
            battle_only(from_token(query["pin"]), "Pinning") if "pin" in query else None,
            query.get("t", ""),
            player=query.get("view") == "player",
            screen=query.get("screen", "")[:20],
            plan=query.get("plan", ""),
            tried=query.get("tried", ""),
            chart_set_aside=validated(Chart, unpack(query["aside"])) if "aside" in query else None,
            choices=query.get("choices", ""),
            invitation="invite" in query,
        )
