"""Scripted events: the plot that a GM writes for a battle."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import StringConstraints, model_validator

from warcouncil.scenario.base import LabelText, Model, Name, Word, described, number, secrecy, up_to
from warcouncil.scenario.effects import Effect
from warcouncil.scenario.gambit import GambitId
from warcouncil.scenario.heroes import Side
from warcouncil.scenario.plot.clauses import Clause, Condition, Wording, clauses_of
from warcouncil.scenario.plot.references import Names, Reference, references, with_names
from warcouncil.text import listed

MAX_EVENTS = 20
MAX_AWAITED = 20
MAX_LEAD = 20

ReadAloud = Annotated[str, StringConstraints(strict=True, strip_whitespace=True, max_length=1000)]


def _lead_words(side: Side, at_least: int, the: Wording) -> list[str]:
    """The phrase that says this side's lead is `at_least` some number, which may be negative."""
    if the.owner.track_at_least == the.owner.track_at_most == 0:
        return ["neither side is ahead"] if side == "allies" else []
    own, other = the.armies[side], the.armies["enemy" if side == "allies" else "allies"]
    # An army's name may be singular or plural, so it is never the subject.
    if at_least > 0:
        return [f"the lead is {at_least} or more for {own}"]
    if at_least == 0:
        return [f"there is no lead for {other}"]
    return [f"the lead is no more than {-at_least} for {other}"]


class When(Model):
    """What an event waits for. All of it must hold at once, so an empty `When` holds before the first turn."""

    turn: Annotated[
        int,
        Condition(joint="from", words=lambda turn, _: f"turn {turn}", line=None, lever="From turn"),
    ] = number("From turn", 1, 100, 1, "The coming turn is this one or later.")

    track_at_least: Annotated[
        int | None,
        Condition(joint="once", words=lambda track, the: _lead_words("allies", track, the), line=None, lever=None),
    ] = number("Track at least", -MAX_LEAD, MAX_LEAD, None, "The allies' lead is this or more.")

    track_at_most: Annotated[
        int | None,
        Condition(joint="once", words=lambda track, the: _lead_words("enemy", -track, the), line=None, lever=None),
    ] = number("Track at most", -MAX_LEAD, MAX_LEAD, None, "The allies' lead is this or less.")

    after: Annotated[
        tuple[Name, ...],
        Names("milestone", lost="waited for {}"),
        Condition(joint="once", words=lambda done, _: list(done), line=None, lever=None),
    ] = up_to("After", MAX_AWAITED, "Events, missions and champions that must all be done.")

    unless: Annotated[
        tuple[Name, ...],
        Names("milestone", lost="is no longer prevented by {}"),
        Condition(joint="unless", words=lambda done, _: list(done), line=None, lever=None),
    ] = up_to("Unless", MAX_AWAITED, "Events, missions and champions of which none may be done.")

    commander_dead: Annotated[
        Word[Side] | None,
        Condition(
            joint="once",
            words=lambda side, the: f"{the.commanders[side]} is dead",
            line="once {commander} is dead",
            lever=None,
            button="A commander is dead",
            usual="enemy",
        ),
    ] = described("Commander dead", None, "That side's commander is dead.")

    hero_down: Annotated[
        Name | None,
        Names("hero", lost="waited for {} to fall"),
        Condition(
            joint="once",
            words=lambda hero, _: f"{hero} is down",
            line="once {value} is down",
            lever=None,
            button="A hero is down",
        ),
    ] = described("Hero down", None, "This hero is down.")

    chance: Annotated[
        int | None,
        Condition(
            joint="with",
            words=lambda per_cent, _: f"a chance of {per_cent}%",
            line="with a chance of {value} per cent, rolled once",
            lever="Chance (%)",
            step=10,
            button="By chance",
            usual=50,
        ),
    ] = number("Chance (%)", 0, 100, None, "Rolled once, when all the rest first holds. If it fails, that is final.")


class Missing(Model):
    """Something that an event waited for, and that an edit has removed."""

    condition: LabelText = described("Condition", "", "The key of `when` that named it.")
    value: LabelText = described("Value", "", "Its name or id, as that key had it.")
    title: LabelText = described("Title", "", "What it was called.")


class ScriptedEvent(Effect):
    """An effect that happens once a battle, between turns, as soon as its `when` holds."""

    name: Name = described("Name", ..., "Told in the story, and itemised in an army's bonus.")
    text: ReadAloud = described("Read aloud", "", "What you tell the players when it happens.")
    secret: bool = secrecy()
    when: When = When()
    missing: tuple[Missing, ...] = up_to(
        "On hold for", 2 * MAX_AWAITED, "What it waited for that is gone. While there is any, it cannot happen."
    )

    offer: Annotated[
        GambitId | None,
        Names("gambit", lost="no longer offers {}"),
        Clause(
            words=lambda gambit, the: f"{gambit} is offered to {the.owner.offer_to or 'the heroes'}",
            line=None,
            lever=None,
        ),
    ] = described("Offers a gambit", None, "Offered to the allied heroes in the coming turn.")

    offer_to: Annotated[
        Name | None,
        Names("allied hero", lost="makes its offer to any hero, in place of {}"),
    ] = described("Offered to", None, "Only this hero's unit is offered it.")

    @property
    def effect(self) -> Effect:
        """What it does to the armies and the track, without its name, words or conditions."""
        return Effect(**{key: getattr(self, key) for key in Effect.model_fields})

    @property
    def awaited(self) -> list[Reference]:
        """Each name that it uses for an event, a timed mission or a champion."""
        return [reference for reference in references(self) if reference.names.what == "milestone"]

    @property
    def waits_only_for_its_turn(self) -> bool:
        """Whether it is sure to happen if the battle lasts that long."""
        return self.when == When(turn=self.when.turn) and not self.missing

    @property
    def why_on_hold(self) -> str:
        """What it waited for that is gone, for the rest of a sentence, or "" if it is not on hold."""
        titles = listed(f"“{each.title}”" if each.title else "something" for each in self.missing)
        return titles and f"it waited for {titles}, which {'is' if len(self.missing) == 1 else 'are'} gone"

    def with_names(self, new_names: Mapping[Reference, str | None]) -> Self:
        """A copy in which each of these references has its new name, or is left out if that is None."""
        event = with_names(self, new_names)
        return event if event.offer else event.model_copy(update={"offer_to": None})

    @model_validator(mode="after")
    def _offers_something(self) -> Self:
        if self.offer_to and not self.offer:
            raise ValueError("offer_to names a hero, but there is no offer. Add the id of the gambit to offer.")
        return self


CONDITIONS = clauses_of(When, Condition)
# What only an event can do. `offer_to` is a part of the offer.
EVENT_EFFECTS = clauses_of(
    ScriptedEvent, Clause, but=(*Effect.model_fields, "name", "text", "secret", "when", "missing", "offer_to")
)
