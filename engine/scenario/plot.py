"""Scripted events: the plot that a GM writes for a battle."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import StringConstraints, model_validator

from warcouncil.scenario.base import Model, Name, Word, described, number, secrecy, up_to
from warcouncil.scenario.effects import Effect
from warcouncil.scenario.gambit import GambitId
from warcouncil.scenario.heroes import Side

MAX_EVENTS = 20

ReadAloud = Annotated[str, StringConstraints(strict=True, strip_whitespace=True, max_length=1000)]


class When(Model):
    """What an event waits for. All of it must hold at once, so an empty `When` holds before the first turn."""

    turn: int = number("From turn", 1, 100, 1, "The coming turn is this one or later.")
    track_at_least: int | None = number("Track at least", -20, 20, None, "The allies' lead is this or more.")
    track_at_most: int | None = number("Track at most", -20, 20, None, "The allies' lead is this or less.")
    after: tuple[Name, ...] = up_to("After", 20, "Events, missions and champions that must all be done.")
    unless: tuple[Name, ...] = up_to("Unless", 20, "Events, missions and champions of which none may be done.")
    commander_dead: Word[Side] | None = described("Commander dead", None, "That side's commander is dead.")
    hero_down: Name | None = described("Hero down", None, "This hero is down.")

    def awaited(self) -> Iterator[tuple[str, str]]:
        """Each name in `after` and `unless`, as a pair of that key and the name."""
        for name in self.after:
            yield "after", name
        for name in self.unless:
            yield "unless", name


class ScriptedEvent(Effect):
    """An effect that happens once a battle, between turns, as soon as its `when` holds."""

    name: Name = described("Name", ..., "Told in the story, and itemised in an army's bonus.")
    text: ReadAloud = described("Read aloud", "", "What you tell the players when it happens.")
    secret: bool = secrecy()
    when: When = When()
    offer: GambitId | None = described("Offers a gambit", None, "Offered to the allied heroes in the coming turn.")
    offer_to: Name | None = described("Offered to", None, "Only this hero's unit is offered it.")

    @model_validator(mode="after")
    def _offers_something(self) -> Self:
        if self.offer_to and not self.offer:
            raise ValueError("offer_to names a hero, but there is no offer. Add the id of the gambit to offer.")
        return self
