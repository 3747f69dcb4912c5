"""The first half of an event's sentence: what it waits for."""

from collections import Counter
from functools import partial
from typing import Any

import streamlit as st

from warcouncil.pages.kit.widgets import button
from warcouncil.pages.prepare.plot.event_form.sentence import EventEditor, additions, clause
from warcouncil.reports.words.event_sentence import commander_words, done_words
from warcouncil.scenario.edits.events import with_mission_to_prevent
from warcouncil.scenario.heroes import SIDES, Side
from warcouncil.scenario.plot.events import MAX_AWAITED, MAX_EVENTS, MAX_LEAD
from warcouncil.scenario.plot.milestones import Milestone, milestone, milestones
from warcouncil.text import counted

# The key that holds a side's lead, and the sign that the track gives that lead.
_LEADS: dict[Side, tuple[str, int]] = {"allies": ("track_at_least", 1), "enemy": ("track_at_most", -1)}
_JOINTS = {"after": "once", "unless": "unless"}


def conditions(editor: EventEditor) -> None:
    when = editor.event.when
    _turn(editor)
    for side, (key, _) in _LEADS.items():
        if getattr(when, key) is not None:
            _lead(editor, side)
    if when.commander_dead:
        _commander(editor, when.commander_dead)
    if when.hero_down:
        _hero(editor, when.hero_down)
    for key in _JOINTS:
        for place in range(len(getattr(when, key))):
            _awaited(editor, key, place)
    _offer_a_mission(editor)
    additions(editor, "when", {label: {"when": keys} for label, keys in _unused_conditions(editor).items()})


def _offer_a_mission(editor: EventEditor) -> None:
    event, has_room = editor.event, len(editor.scenario.events) < MAX_EVENTS
    if editor.whole_plot and has_room and not (event.offer or event.when.unless):
        with st.container(key=f"additions-{editor.name}-mission"):
            add = partial(editor.edit, with_mission_to_prevent, editor.place)
            button("Unless the heroes stop it", add, f"{editor.name} add a mission", icon=":material/add:")


def _unused_conditions(editor: EventEditor) -> dict[str, dict[str, Any]]:
    when, heroes = editor.event.when, editor.scenario.heroes
    offers: dict[str, dict[str, Any]] = {}
    if likeliest := next(iter(_awaitable(editor)), None):
        for key, label in (("unless", "Unless…"), ("after", "Only after…")):
            if len(getattr(when, key)) < MAX_AWAITED:
                offers[label] = {key: [*getattr(when, key), likeliest.name]}
    if when.track_at_most is None:
        offers["A side leads"] = {"track_at_most": -2}
    elif when.track_at_least is None:
        offers["A side leads"] = {"track_at_least": when.track_at_most}
    if not when.commander_dead:
        offers["A commander is dead"] = {"commander_dead": "enemy"}
    if heroes and not when.hero_down:
        offers["A hero is down"] = {"hero_down": heroes[0].name}
    return offers


def _turn(editor: EventEditor) -> None:
    turn = editor.event.when.turn
    with clause(editor, "turn") as line:
        line.words("From turn")
        line.number("From turn", turn, 1, 100, lambda turn: editor.change({"when": {"turn": turn}}))
        if editor.event.wins and turn > 1:
            line.words(f"(after {counted(turn - 1, 'turn')} of fighting)")


def _lead(editor: EventEditor, side: Side) -> None:
    when = editor.event.when
    key, sign = _LEADS[side]
    other: Side = "enemy" if side == "allies" else "allies"
    lead = getattr(when, key) * sign

    def give_to(new: Side) -> None:
        new_key, new_sign = _LEADS[new]
        editor.change({"when": {key: None} | {new_key: lead * new_sign}})

    with clause(editor, key, {"when": {key: None}}) as line:
        line.words("once the lead is")
        line.number("Lead", lead, -MAX_LEAD, MAX_LEAD, lambda lead: editor.change({"when": {key: lead * sign}}))
        line.words("or more for")
        other_is_taken = getattr(when, _LEADS[other][0]) is not None
        line.choice("Who leads", editor.armies(leaving_out=other if other_is_taken else None), side, give_to)


def _commander(editor: EventEditor, side: Side) -> None:
    commanders = {side: commander_words(editor.scenario, side) for side in SIDES}
    with clause(editor, "commander dead", {"when": {"commander_dead": None}}) as line:
        line.words("once")
        line.choice("Commander", commanders, side, lambda side: editor.change({"when": {"commander_dead": side}}))
        line.words("is dead")


def _hero(editor: EventEditor, name: str) -> None:
    heroes = {hero.name: hero.name for hero in editor.scenario.heroes}
    with clause(editor, "hero down", {"when": {"hero_down": None}}) as line:
        line.words("once")
        line.choice("Hero", heroes, name, lambda name: editor.change({"when": {"hero_down": name}}))
        line.words("is down")


def _awaited(editor: EventEditor, key: str, place: int) -> None:
    when = editor.event.when
    listed = list(getattr(when, key))
    name, others = listed[place], listed[:place] + listed[place + 1 :]
    chosen = milestone(editor.scenario, name)

    def move_to(new_key: str) -> None:
        editor.change({"when": {key: others, new_key: [*getattr(when, new_key), name]}})

    def replace_with(awaited: Milestone) -> None:
        editor.change({"when": {key: [*others[:place], awaited.name, *others[place:]]}})

    def words(awaited: Milestone) -> str:
        is_drawn = awaited.kind == "mission" and awaited.name not in {event.offer for event in editor.scenario.events}
        return f"From the deck: {done_words(awaited)}" if is_drawn else done_words(awaited)

    options = {awaited: words(awaited) for awaited in [chosen, *_awaitable(editor)]}
    with clause(editor, f"{key} {place}", {"when": {key: others}}) as line:
        line.choice("Once or unless", _JOINTS, key, move_to)
        line.choice("What is done", options, chosen, replace_with)


def _awaitable(editor: EventEditor) -> list[Milestone]:
    """What the event could also wait for. Missions that are ordered come first, and those that are only drawn last."""
    scenario, event = editor.scenario, editor.event
    every = milestones(scenario)
    uses = Counter(each.name for each in every)
    taken = {event.name, *(milestone(scenario, name).name for _, name in event.when.awaited())}
    ordered = {other.offer for other in scenario.events}
    drawn = {gambit.id for gambit in scenario.gambits_in_play} - ordered

    free = [each for each in every if uses[each.name] == 1 and each.name not in taken]
    missions = [each for each in free if each.kind == "mission"]
    return [
        *(each for each in missions if each.name in ordered),
        *(each for each in free if each.kind != "mission"),
        *(each for each in missions if each.name in drawn),
    ]
