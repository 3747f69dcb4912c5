"""The scenarios that anyone can start from."""

from warcouncil.files.loading import bundled
from warcouncil.scenario.battle import BattleScenario, Rules
from warcouncil.scenario.data import Scenario
from warcouncil.scenario.edits.fitting import USUAL_FALLS
from warcouncil.scenario.harvest import Clash, Foe, HarvestScenario, Roller

EXAMPLES = {"battle": "the-crossing", "harvest": "border-war"}
NEW_BATTLE = BattleScenario(chart="heroic", follows_party=USUAL_FALLS, rules=Rules(deeds=5))
NEW_SERIES = HarvestScenario(
    name="Untitled series",
    heroes=(Roller(name="Hero 1", level=3),),
    clashes=(Clash(name="Clash 1", foes=(Foe(level=3, count=100),)),),
)


def example_for(system: str) -> Scenario:
    """What the app shows when the address holds no scenario."""
    return bundled()[EXAMPLES[system]]


def is_starter(scenario: Scenario) -> bool:
    """Whether it is a new or a bundled scenario just as it came."""
    return scenario in (NEW_BATTLE, NEW_SERIES, *bundled().values())
