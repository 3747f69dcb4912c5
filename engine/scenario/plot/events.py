"""Scripted events: the plot that a GM writes for a battle."""

from collections.abc import Iterator, Mapping
from typing import Annotated, NamedTuple, Self

from pydantic import StringConstraints, model_validator

from warcouncil.scenario.base import Model, Name, Word, described, number, secrecy, up_to
from warcouncil.scenario.effects import Effect
from warcouncil.scenario.gambit import GambitId
from warcouncil.scenario.heroes import Side

MAX_EVENTS = 20
MAX_AWAITED = 20
MAX_LEAD = 20

ReadAloud = Annotated[str, StringConstraints(strict=True, strip_whitespace=True, max_length=1000)]


class Reference(NamedTuple):
    """A name that an event uses, and the key that holds it: after, unless, hero_down, offer or offer_to."""

    key: str
    name: str


class When(Model):
    """What an event waits for. All of it must hold at once, so an empty `When` holds before the first turn."""

    turn: int = number("From turn", 1, 100, 1, "The coming turn is this one or later.")
    track_at_least: int | None = number(
        "Track at least", -MAX_LEAD, MAX_LEAD, None, "The allies' lead is this or more."
    )
    track_at_most: int | None = number("Track at most", -MAX_LEAD, MAX_LEAD, None, "The allies' lead is this or less.")
    after: tuple[Name, ...] = up_to("After", MAX_AWAITED, "Events, missions and champions that must all be done.")
    unless: tuple[Name, ...] = up_to("Unless", MAX_AWAITED, "Events, missions and champions of which none may be done.")
    commander_dead: Word[Side] | None = described("Commander dead", None, "That side's commander is dead.")
    hero_down: Name | None = described("Hero down", None, "This hero is down.")

    def awaited(self) -> Iterator[Reference]:
        """Each name in `after` and `unless`."""
        for name in self.after:
            yield Reference("after", name)
        for name in self.unless:
            yield Reference("unless", name)


class ScriptedEvent(Effect):
    """An effect that happens once a battle, between turns, as soon as its `when` holds."""

    name: Name = described("Name", ..., "Told in the story, and itemised in an army's bonus.")
    text: ReadAloud = described("Read aloud", "", "What you tell the players when it happens.")
    secret: bool = secrecy()
    when: When = When()
    offer: GambitId | None = described("Offers a gambit", None, "Offered to the allied heroes in the coming turn.")
    offer_to: Name | None = described("Offered to", None, "Only this hero's unit is offered it.")

    @property
    def references(self) -> list[Reference]:
        """Every name that it uses for something else in the scenario."""
        single = {"hero_down": self.when.hero_down, "offer": self.offer, "offer_to": self.offer_to}
        return [*self.when.awaited(), *(Reference(key, name) for key, name in single.items() if name)]

    def with_references(self, new_names: Mapping[Reference, str | None]) -> Self:
        """A copy in which each of these references has its new name, or is left out if that is None."""

        def one(key: str, name: str | None) -> str | None:
            return new_names.get(Reference(key, name), name) if name else None

        def several(key: str, names: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(new for name in names if (new := one(key, name)))

        when = {
            "after": several("after", self.when.after),
            "unless": several("unless", self.when.unless),
            "hero_down": one("hero_down", self.when.hero_down),
        }
        offer = one("offer", self.offer)
        offer_to = one("offer_to", self.offer_to) if offer else None
        return self.model_copy(update={"when": self.when.model_copy(update=when), "offer": offer, "offer_to": offer_to})

    @model_validator(mode="after")
    def _offers_something(self) -> Self:
        if self.offer_to and not self.offer:
            raise ValueError("offer_to names a hero, but there is no offer. Add the id of the gambit to offer.")
        return self
