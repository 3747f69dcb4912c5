"""The first half of an event's sentence: what it waits for."""

from collections import Counter
from functools import partial

import streamlit as st

from warcouncil.pages.kit.widgets import button
from warcouncil.pages.prepare.plot.event_form.declared import OwnLines, check_lines, declared_lines
from warcouncil.pages.prepare.plot.event_form.sentence import EventEditor, Offers, add_clause_buttons, clause
from warcouncil.reports.words.events import named_words
from warcouncil.scenario.edits.events import with_mission_to_prevent
from warcouncil.scenario.heroes import Side
from warcouncil.scenario.plot.events import CONDITIONS, MAX_AWAITED, MAX_EVENTS, MAX_LEAD
from warcouncil.scenario.plot.milestones import Named, milestone, milestones
from warcouncil.text import counted

# The key that holds a side's lead, and the sign that the track gives that lead.
_LEADS: dict[Side, tuple[str, int]] = {"allies": ("track_at_least", 1), "enemy": ("track_at_most", -1)}
_JOINTS = {"after": "once", "unless": "unless"}


def condition_lines(editor: EventEditor) -> None:
    offers = [
        declared_lines(editor, each, [("when", key)]) if each.line else _OWN_LINES[key](editor)
        for key, each in CONDITIONS.items()
    ]
    _offer_a_mission(editor)
    add_clause_buttons(editor, "when", offers)


def _offer_a_mission(editor: EventEditor) -> None:
    event, has_room = editor.event, len(editor.scenario.events) < MAX_EVENTS
    if editor.whole_plot and has_room and not (event.offer or event.when.unless):
        with st.container(key=f"additions-{editor.name}-mission"):
            add = partial(editor.edit, with_mission_to_prevent, editor.place)
            button("Unless the heroes stop it", add, f"{editor.name} add a mission", icon=":material/add:")


def _turn(editor: EventEditor) -> Offers:
    turn = editor.event.when.turn
    with clause(editor, "turn") as line:
        line.words("From turn")
        line.box(editor.target("when", "turn"), "From turn")
        if editor.event.wins and turn > 1:
            line.words(f"(after {counted(turn - 1, 'turn')} of fighting)")
    return {}


def _leads(editor: EventEditor, side: Side) -> Offers:
    """The line for this side's lead. The button gives the enemy a lead first, and then the allies."""
    when, (key, _) = editor.event.when, _LEADS[side]
    if getattr(when, key) is not None:
        _lead(editor, side)
        return {}
    if side == "enemy":
        return {"A side leads": {"when": {key: -2}}}
    return {} if when.track_at_most is None else {"A side leads": {"when": {key: when.track_at_most}}}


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


def _milestones(editor: EventEditor, key: str, button: str) -> Offers:
    """A line for each name in `after` or `unless`."""
    listed = getattr(editor.event.when, key)
    for place in range(len(listed)):
        _awaited(editor, key, place)
    likeliest = next(iter(_awaitable(editor)), None)
    return {button: {"when": {key: [*listed, likeliest.name]}}} if likeliest and len(listed) < MAX_AWAITED else {}


def _awaited(editor: EventEditor, key: str, place: int) -> None:
    when = editor.event.when
    listed = list(getattr(when, key))
    name, others = listed[place], listed[:place] + listed[place + 1 :]
    chosen = milestone(editor.scenario, name)

    def move_to(new_key: str) -> None:
        editor.change({"when": {key: others, new_key: [*getattr(when, new_key), name]}})

    def replace_with(awaited: Named) -> None:
        editor.change({"when": {key: [*others[:place], awaited.name, *others[place:]]}})

    def words(awaited: Named) -> str:
        is_drawn = awaited.kind == "mission" and awaited.name not in {event.offer for event in editor.scenario.events}
        return f"From the deck: {named_words(awaited)}" if is_drawn else named_words(awaited)

    options = {awaited: words(awaited) for awaited in [chosen, *_awaitable(editor)]}
    with clause(editor, f"{key} {place}", {"when": {key: others}}) as line:
        line.choice("Once or unless", _JOINTS, key, move_to)
        line.choice("What is done", options, chosen, replace_with)


def _awaitable(editor: EventEditor) -> list[Named]:
    """What the event could also wait for. Missions that are ordered come first, and those that are only drawn last."""
    scenario, event = editor.scenario, editor.event
    every = milestones(scenario)
    uses = Counter(each.name for each in every)
    taken = {event.name, *(milestone(scenario, name).name for _, name, _ in event.awaited)}
    ordered = {other.offer for other in scenario.events}
    drawn = {gambit.id for gambit in scenario.gambits_in_play} - ordered

    free = [each for each in every if uses[each.name] == 1 and each.name not in taken]
    missions = [each for each in free if each.kind == "mission"]
    return [
        *(each for each in missions if each.name in ordered),
        *(each for each in free if each.kind != "mission"),
        *(each for each in missions if each.name in drawn),
    ]


_OWN_LINES: OwnLines = {
    "turn": _turn,
    "track_at_least": partial(_leads, side="allies"),
    "track_at_most": partial(_leads, side="enemy"),
    "after": partial(_milestones, key="after", button="Only after…"),
    "unless": partial(_milestones, key="unless", button="Unless…"),
}

check_lines(CONDITIONS, _OWN_LINES)
