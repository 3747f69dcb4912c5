"""The forms for rulings. Each draws its controls and returns what makes its move, or None if there is none to make."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

import streamlit as st

from warcouncil.errors import within
from warcouncil.pages.kit.display import show
from warcouncil.pages.kit.widgets import ask, pick
from warcouncil.pages.table.game import TablePage, chosen, of_step
from warcouncil.reports.blocks.document import Text
from warcouncil.reports.blocks.pieces import Prose
from warcouncil.reports.table.rulings import ruling_label
from warcouncil.reports.words.events import event_sentence
from warcouncil.rules.battle.snapshot import MAX_REPUTATION
from warcouncil.scenario.armies import MAX_MODIFIER, Modifier
from warcouncil.scenario.base import spoken
from warcouncil.scenario.chart import ENGAGEMENTS
from warcouncil.scenario.effects import ArmyEffect, Effect
from warcouncil.scenario.fields import limit
from warcouncil.scenario.heroes import SIDES, Side
from warcouncil.scenario.plot.events import ScriptedEvent
from warcouncil.scenario.validation import validated
from warcouncil.table import moves as mv
from warcouncil.table.rulings.chance import just_rolled
from warcouncil.table.rulings.ruling import track_range
from warcouncil.text import counted

T = TypeVar("T")
MakeMove = Callable[[], mv.Move]
RulingForm = Callable[[TablePage], MakeMove | None]

_LAST_TURN = 100


def one_of(name: str, label: str, options: Mapping[T, str]) -> T:
    return pick(of_step(name), label, list(options), options.__getitem__, filter_mode=None)


def amount(name: str, label: str, now: int, low: int, high: int) -> Callable[[], int]:
    """Draws a number box, and returns what reads it. The box's own limits would drop a wrong number unsaid."""
    ask(of_step(name), st.number_input, label, now, help=f"From {low:,} to {high:,}.")
    return lambda: within(label, chosen(name), low, high)


def army(table: TablePage) -> Side:
    return one_of("side", "Army", {side: table.view.scenario.army(side).name for side in SIDES})


def _among(label: str, moves: Mapping[mv.Move, str]) -> MakeMove | None:
    if not moves:
        return None
    one_of(label, label, moves)
    return partial(chosen, label)


def choice_of(label: str, *kinds: type[mv.Ruling]) -> RulingForm:
    """The form that is just a choice among the rulings of these kinds that are possible now."""

    def form(table: TablePage) -> MakeMove | None:
        view = table.view
        return _among(label, {each: ruling_label(view, each) for each in view.rulings if isinstance(each, kinds)})

    return form


def _hero(table: TablePage) -> int | None:
    heroes = {at: hero.name for at, hero in enumerate(table.view.scenario.heroes)}
    return one_of("hero", "Hero", heroes) if heroes else None


def hit_points(table: TablePage) -> MakeMove | None:
    if (hero := _hero(table)) is None:
        return None
    now, most = table.view.record.heroes[hero].hit_points, table.view.scenario.heroes[hero].hit_points
    to = amount(f"hit points {hero}", "Hit points", now, 0, most)
    hint = "What is lost then counts as damage in the report. Otherwise this only corrects the figure."
    ask(of_step("wound"), st.checkbox, "It is a wound", False, help=hint)
    return lambda: mv.SetHitPoints(hero=hero, to=to(), wound=chosen("wound"))


def reputation(table: TablePage) -> MakeMove | None:
    if (hero := _hero(table)) is None:
        return None
    to = amount(f"reputation {hero}", "Reputation", table.view.record.heroes[hero].reputation, 0, MAX_REPUTATION // 100)
    return lambda: mv.SetReputation(hero=hero, to=to())


def track(table: TablePage) -> MakeMove:
    state = table.view.record.latest
    low, high = track_range(state)
    to = amount("track", "Victory Points (the allies' lead)", min(max(state.track, low), high), low, high)
    if state.winner or state.truce:
        show(Text("This takes back the ending, and the battle goes on.", "note"))
    return lambda: mv.SetTrack(to=to())


def modifier(table: TablePage) -> MakeMove | None:
    if table.view.step == "over":
        return None
    turn = table.view.turn
    army(table)
    ask(of_step("label"), st.text_input, "Label", "", max_chars=80, placeholder="What it stands for")
    value = amount("value", "Value", 1, -MAX_MODIFIER, MAX_MODIFIER)
    spans = {turns: counted(turns, "turn") for turns in range(1, 6) if turn + turns - 1 <= _LAST_TURN}
    one_of("turns", "For", {0: "The rest of the battle"} | spans)

    def move() -> mv.Move:
        last = turn + chosen("turns") - 1 if chosen("turns") else None
        added = validated(Modifier, {"label": chosen("label"), "value": value(), "from_turn": turn, "to_turn": last})
        return mv.AddModifier(side=chosen("side"), modifier=added)

    return move


def army_change(table: TablePage) -> MakeMove:
    """Troops, walls or morale gained or lost in the story."""
    army(table)
    fields = {key: ArmyEffect.model_fields[key] for key in ("size", "fortifications", "break_point")}
    changes = {
        key: amount(f"change {key}", f"{field.title}: gained or lost", 0, limit(field, "ge"), limit(field, "le"))
        for key, field in fields.items()
    }
    return lambda: mv.ApplyEffect(
        effect=Effect.model_validate({chosen("side"): {key: read() for key, read in changes.items()}})
    )


def kill_commander(table: TablePage) -> MakeMove | None:
    view, moves = table.view, dict[mv.Move, str]()
    for side, state in reversed(list(zip(SIDES, view.record.latest.armies, strict=True))):
        if not state.commander_killed:
            death = Effect.model_validate({side: {"commander_killed": True}})
            moves[mv.ApplyEffect(effect=death)] = view.scenario.army(side).name
    return _among("Whose commander", moves)


def move_commander(table: TablePage) -> MakeMove:
    side = army(table)
    now = table.view.record.latest.armies[SIDES.index(side)].commander_engagement
    hint = "Heroes who escort the commander must fight there."
    pick(of_step(f"commander {side}"), "The commander is", ENGAGEMENTS, spoken, now, filter_mode=None, help=hint)
    return lambda: mv.MoveCommander(side=side, engagement=chosen(f"commander {side}"))


def _event(table: TablePage, events: list[ScriptedEvent]) -> str:
    by_name = {event.name: event for event in events}
    event = by_name[one_of("event", "Event", {name: name for name in by_name})]
    scene = [Prose(event.text, aloud=True)] if event.text else []
    show(Text(event_sentence(table.view.scenario, event)), *scene)
    return event.name


def fire_event(table: TablePage) -> MakeMove | None:
    view = table.view
    waiting = [event for event in view.scenario.events if event.name not in view.record.latest.happened]
    if not waiting or view.step == "over":
        return None
    _event(table, waiting)
    return lambda: mv.FireEvent(event=chosen("event"))


def chance_roll(table: TablePage) -> MakeMove | None:
    """The GM's own die in place of one just rolled for an event, such as the app's roll for a secret one."""
    rolls = {each.name: each for each in just_rolled(table.game.position.opening)}
    if not rolls:
        return None
    roll = rolls[one_of("rolled event", "Event", {name: name for name in rolls})]
    to = amount(f"d100 {roll.name}", "What your d100 shows", roll.rolled, 1, 100)
    show(Text(f"The roll was {roll.rolled}. It happens on {roll.chance} or less.", "note"))
    return lambda: mv.SetChanceRoll(event=roll.name, to=to())


def skip_event(table: TablePage) -> MakeMove | None:
    """One that has happened since the last turn can still be taken back."""
    view = table.view
    settled = (*table.game.timeline[-1].happened, *table.game.timeline[-1].missed, *view.record.latest.skipped)
    if not (waiting := [event for event in view.scenario.events if event.name not in settled]):
        return None
    _event(table, waiting)
    return lambda: mv.SkipEvent(event=chosen("event"))
