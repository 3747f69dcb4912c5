"""The special mechanics: what a few gambits do that a gambit's figures cannot say.

Each is declared here, once, with its words. `rules/battle/hooks.py` has the code that plays it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from warcouncil.scenario.armies import DEAD_COMMANDER
from warcouncil.scenario.chart import ENGAGEMENTS, Engagement
from warcouncil.text import signed

Kind = Literal["instant", "lasting", "mission"]


@dataclass(frozen=True)
class Mechanic:
    title: str  # in the gambit editor
    terms: str  # on the gambit's card
    kind: Kind  # an instant one leaves the gambit's kind to its figures; a mission has no fixed length
    helps_next_army_roll: bool = False
    # The rest are for one that is held.
    lasts: str = "for the rest of the battle"  # in the list of running effects
    break_point: int = 0  # added to the holder's army's
    endings: Mapping[str, str] = field(default_factory=dict)  # the log's sentence for each way that it ends
    # The rest are for a mission.
    engagement: Literal["with_commander", "stay_or_step_back", "engaged_or_deeper"] | None = None
    engagement_terms: str = ""  # why the unit's choice is limited
    give_up_to: tuple[Engagement, ...] = ()  # where the unit may go at step 1 by giving the mission up
    give_up_terms: str = ""  # what that order is called

    def __post_init__(self) -> None:
        if self.kind != "mission" and (self.engagement or self.give_up_to):
            raise TypeError(f"{self.title}: only a mission can limit the engagement or be given up.")
        if self.kind == "instant" and self.break_point:
            raise TypeError(f"{self.title}: an instant mechanic is never held, so it cannot raise a break point.")
        if bool(self.engagement) != bool(self.engagement_terms) or bool(self.give_up_to) != bool(self.give_up_terms):
            raise TypeError(f"{self.title}: a limit on the engagement, and a way to give up, each need their terms.")


NO_MECHANIC = Mechanic("", "", "instant")

# Where two act at the same point in a turn, the earlier goes first: meeting the guard rules out seeking revenge.
MECHANICS = {
    "shot": Mechanic(
        "A ranged shot",
        "One hero takes a ranged shot. A hit counts as a champion defeated: +1 on the next army roll.",
        "instant",
        helps_next_army_roll=True,
    ),
    "warriors": Mechanic("Warriors follow", "d3 + 2 warriors follow the unit until the GM removes them.", "instant"),
    "guard": Mechanic(
        "FIGHT the honour guard",
        "After this turn's damage comes a FIGHT with the honour guard, which cannot be refused. Winning kills the "
        f"enemy commander ({signed(DEAD_COMMANDER)} on their rolls), gains a Victory Point and triples the "
        "Reputation from the chart.",
        "instant",
    ),
    "vendetta": Mechanic(
        "Seek FIGHTs for revenge",
        "From this turn on, the unit may go looking for a FIGHT on turns that bring none. It finds one if its chart "
        "roll lands in the same row or column as one. Passing is free. It ends with a win over a champion.",
        "lasting",
        lasts="until a champion is beaten",
        endings={"done": "The debt of blood was paid."},
    ),
    "escort": Mechanic(
        "Escort the commander",
        "The commander sets the engagement. It ends when the unit leaves or the commander dies.",
        "mission",
        lasts="until the unit leaves or the commander dies",
        endings={
            "given_up": "{who} left the commander's side.",
            "moot": "With the commander dead, {who} had nobody left to guard.",
        },
        engagement="with_commander",
        engagement_terms="The commander sets the engagement, unless the unit leaves.",
        give_up_to=ENGAGEMENTS,
        give_up_terms="Leave the commander",
    ),
    "flag": Mechanic(
        "Carry a flag home",
        "Each turn the unit may only stay or take one step toward Reserves. Reaching Reserves secures the flag, "
        "which counts as a champion defeated.",
        "mission",
        helps_next_army_roll=True,
        lasts="until the flag reaches Reserves",
        endings={"done": "{who} brought the captured standard safely home."},
        engagement="stay_or_step_back",
        engagement_terms="With the flag, the unit may only stay or step back. Reaching Reserves secures it.",
    ),
    "relic": Mechanic(
        "Bear a relic",
        "The army's break point rises by 1 at once. The unit must stay Engaged or Heavily Engaged, or go to Reserves "
        "and store the relic. If its bearer goes down, the +1 passes to the enemy and the bearer loses all Reputation.",
        "mission",
        lasts="until the relic is stored or lost",
        break_point=1,
        endings={
            "given_up": "{who} stored the relic behind the lines.",
            "dropped": "The relic was hurried to safety.",
            "moot": "The relic left the field with its bearer.",
            "captured": "The relic fell into hostile hands.",
        },
        engagement="engaged_or_deeper",
        engagement_terms="With the relic, the unit must be Engaged or Heavily Engaged, unless it is stored.",
        give_up_to=("reserves",),
        give_up_terms="Store the relic",
    ),
}

if TYPE_CHECKING:
    MechanicName = str
else:
    MechanicName = Literal[tuple(MECHANICS)]
