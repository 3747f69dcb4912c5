"""The forms for rulings. Each draws its controls and returns what makes its move, or None if there is none to make."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import streamlit as st

from warcouncil.pages.kit.controls import draft_control, draft_controls, number_field
from warcouncil.pages.kit.display import note, show
from warcouncil.pages.kit.state import State
from warcouncil.pages.kit.widgets import ask, pick
from warcouncil.pages.table.game import TablePage
from warcouncil.reports.blocks.document import Text
from warcouncil.reports.blocks.pieces import Prose
from warcouncil.reports.odds.groups import WHAT_A_GROUP_IS
from warcouncil.reports.table.rulings import ruling_label
from warcouncil.reports.words.events import event_sentence
from warcouncil.rules.battle.snapshot import MAX_REPUTATION
from warcouncil.scenario.armies import Modifier
from warcouncil.scenario.base import spoken
from warcouncil.scenario.chart import ENGAGEMENTS, Engagement
from warcouncil.scenario.effects import ArmyEffect, Effect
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

# What is picked and typed in the forms.
HERO = State(0, "step")
SIDE = State[Side]("allies", "step")
_MOVE = State[mv.Move](lasts="step")
_AMOUNT = State[int](lasts="step")
_FIELD = State[Any](lasts="step")
_IS_A_WOUND = State(False, "step")
_TURNS = State(0, "step")
_COMMANDER = State[Engagement](lasts="step")
_EVENT = State("", "step")


def one_of(state: State[T], label: str, options: Mapping[T, str]) -> T:
    """Draws a select box of `options`, which gives the words for each, and returns the one chosen."""
    return pick(state, label, list(options), options.__getitem__, filter_mode=None)


def _amount(label: str, now: int, low: int, high: int, whose: object = None) -> Callable[[], int]:
    """Draws a box for a figure of the battle, and returns what reads and checks it."""
    return draft_control(_AMOUNT.of(label, whose), number_field(label, low, high), now)


def pick_army(table: TablePage) -> Side:
    return one_of(SIDE, "Army", {side: table.view.scenario.army(side).name for side in SIDES})


def _among(label: str, moves: Mapping[mv.Move, str]) -> MakeMove | None:
    if not moves:
        return None
    one_of(_MOVE.of(label), label, moves)
    return _MOVE.of(label).get


def choice_of(label: str, *kinds: type[mv.Ruling]) -> RulingForm:
    """The form that is just a choice among the rulings of these kinds that are possible now."""

    def form(table: TablePage) -> MakeMove | None:
        view = table.view
        return _among(label, {each: ruling_label(view, each) for each in view.rulings if isinstance(each, kinds)})

    return form


def regrouping(table: TablePage) -> MakeMove | None:
    if make_move := choice_of("Who goes where", mv.Regroup)(table):
        note(WHAT_A_GROUP_IS)
    return make_move


def _hero(table: TablePage) -> int | None:
    heroes = {at: hero.name for at, hero in enumerate(table.view.scenario.heroes)}
    return one_of(HERO, "Hero", heroes) if heroes else None


def hit_points(table: TablePage) -> MakeMove | None:
    if (hero := _hero(table)) is None:
        return None
    now, most = table.view.record.heroes[hero].hit_points, table.view.scenario.heroes[hero].hit_points
    to = _amount("Hit points", now, 0, most, hero)
    hint = "What is lost then counts as damage in the report. Otherwise this only corrects the figure."
    ask(_IS_A_WOUND, st.checkbox, "It is a wound", help=hint)
    return lambda: mv.SetHitPoints(hero=hero, to=to(), wound=_IS_A_WOUND.get())


def reputation(table: TablePage) -> MakeMove | None:
    if (hero := _hero(table)) is None:
        return None
    to = _amount("Reputation", table.view.record.heroes[hero].reputation, 0, MAX_REPUTATION // 100, hero)
    return lambda: mv.SetReputation(hero=hero, to=to())


def victory_points(table: TablePage) -> MakeMove:
    state = table.view.record.latest
    low, high = track_range(state)
    to = _amount("Victory Points (the allies' lead)", min(max(state.track, low), high), low, high)
    if state.winner or state.truce:
        show(Text("This takes back the ending, and the battle goes on.", "note"))
    return lambda: mv.SetTrack(to=to())


def modifier(table: TablePage) -> MakeMove | None:
    if table.view.step == "over":
        return None
    turn = table.view.turn
    pick_army(table)
    typed = draft_controls(_FIELD.of("modifier"), Modifier(label="", value=1), ("label", "value"))
    spans = {turns: counted(turns, "turn") for turns in range(1, 6) if turn + turns - 1 <= _LAST_TURN}
    one_of(_TURNS, "For", {0: "The rest of the battle"} | spans)

    def move() -> mv.Move:
        last = turn + _TURNS.get() - 1 if _TURNS.get() else None
        added = validated(Modifier, typed() | {"from_turn": turn, "to_turn": last})
        return mv.AddModifier(side=SIDE.get(), modifier=added)

    return move


def army_change(table: TablePage) -> MakeMove:
    """Troops, walls or morale gained or lost in the story."""
    pick_army(table)
    changes = {}
    for key in ("size", "fortifications", "break_point"):
        field = ArmyEffect.model_fields[key]
        changes[key] = draft_control(_FIELD.of("change", key), field, 0, f"{field.title}: gained or lost")
    return lambda: mv.ApplyEffect(
        effect=Effect.model_validate({SIDE.get(): {key: read() for key, read in changes.items()}})
    )


def kill_commander(table: TablePage) -> MakeMove | None:
    view, moves = table.view, dict[mv.Move, str]()
    for side, state in reversed(list(zip(SIDES, view.record.latest.armies, strict=True))):
        if not state.commander_killed:
            death = Effect.model_validate({side: {"commander_killed": True}})
            moves[mv.ApplyEffect(effect=death)] = view.scenario.army(side).name
    return _among("Whose commander", moves)


def move_commander(table: TablePage) -> MakeMove:
    side = pick_army(table)
    now = table.view.record.latest.armies[SIDES.index(side)].commander_engagement
    hint = "Heroes who escort the commander must fight there."
    engagement = _COMMANDER.of(side)
    engagement.setdefault(now)
    pick(engagement, "The commander is", ENGAGEMENTS, spoken, filter_mode=None, help=hint)
    return lambda: mv.MoveCommander(side=side, engagement=engagement.get())


def _event(table: TablePage, events: list[ScriptedEvent]) -> None:
    by_name = {event.name: event for event in events}
    event = by_name[one_of(_EVENT, "Event", {name: name for name in by_name})]
    scene = [Prose(event.text, aloud=True)] if event.text else []
    show(Text(event_sentence(table.view.scenario, event)), *scene)


def fire_event(table: TablePage) -> MakeMove | None:
    view = table.view
    waiting = [event for event in view.scenario.events if event.name not in view.record.latest.happened]
    if not waiting or view.step == "over":
        return None
    _event(table, waiting)
    return lambda: mv.FireEvent(event=_EVENT.get())


def chance_roll(table: TablePage) -> MakeMove | None:
    """The GM's own die in place of one just rolled for an event, such as the app's roll for a secret one."""
    rolls = {each.name: each for each in just_rolled(table.game.position.opening)}
    if not rolls:
        return None
    roll = rolls[one_of(_EVENT, "Event", {name: name for name in rolls})]
    to = _amount("What your d100 shows", roll.rolled, 1, 100, roll.name)
    show(Text(f"The roll was {roll.rolled}. It happens on {roll.chance} or less.", "note"))
    return lambda: mv.SetChanceRoll(event=roll.name, to=to())


def skip_event(table: TablePage) -> MakeMove | None:
    """The form that cancels a scripted event, even one that has happened since the last turn."""
    view = table.view
    settled = (*table.game.timeline[-1].happened, *table.game.timeline[-1].missed, *view.record.latest.skipped)
    if not (waiting := [event for event in view.scenario.events if event.name not in settled]):
        return None
    _event(table, waiting)
    return lambda: mv.SkipEvent(event=_EVENT.get())
