"""Adding, moving and removing events, and the ready-made ones that a GM can start from."""

from collections.abc import Callable
from itertools import count
from typing import Any, NamedTuple

from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.change import with_value, with_values
from warcouncil.scenario.edits.house_rules import unused_gambit_id, without_own_gambit
from warcouncil.scenario.gambit import Gambit, Stage
from warcouncil.scenario.plot.milestones import gambits_named, milestone, milestones


class Difficulty(NamedTuple):
    """How hard a mission is. It fails when all who take it go down, so a harder one is one that hurts more."""

    chart: int  # added to the chart roll in each stage
    dice_times: int  # multiplies the damage dice in the turn that it is accepted


DIFFICULTIES = {"easy": Difficulty(0, 1), "hard": Difficulty(-6, 3), "desperate": Difficulty(-10, 4)}


def unused_name(scenario: BattleScenario, wanted: str) -> str:
    """`wanted`, with a number after it if an event, a gambit or a champion already has that name."""
    taken = {each.title for each in milestones(scenario)} | {gambit.name for gambit in scenario.gambits}
    if wanted not in taken:
        return wanted
    return next(name for number in count(2) if (name := f"{wanted} {number}") not in taken)


def with_event(scenario: BattleScenario, name: str, turn: int = 1, **keys: Any) -> BattleScenario:
    """Adds an event, last in the list, that happens from this turn or the last that the battle can have."""
    when = {"turn": min(turn, scenario.rules.turn_limit)} | keys.pop("when", {})
    event = {"name": unused_name(scenario, name), "when": when} | keys
    return with_value(scenario, ("events",), [*scenario.events, event])


def with_event_moved(scenario: BattleScenario, place: int, to: int) -> BattleScenario:
    events = list(scenario.events)
    events.insert(to, events.pop(place))
    return with_value(scenario, ("events",), events)


def without_event(scenario: BattleScenario, place: int) -> BattleScenario:
    """Removes an event, and with it a mission of the GM's that nothing else uses."""
    offer = scenario.events[place].offer
    scenario = with_value(scenario, ("events",), scenario.events[:place] + scenario.events[place + 1 :])
    used = {gambit.id for gambit in scenario.gambits_in_play}
    for event in scenario.events:
        used |= gambits_named(scenario, event)
    if offer in {gambit.id for gambit in scenario.gambits} - used:
        return without_own_gambit(scenario, str(offer))
    return scenario


def with_mission_length(scenario: BattleScenario, place: int, turns: int) -> BattleScenario:
    """The scenario with the GM's gambit at this place given so many stages. New ones copy the last."""
    stages = list(scenario.gambits[place].stages) or [Stage()]
    while len(stages) < turns:
        stages.append(stages[-1])
    return with_value(scenario, ("gambits", place, "stages"), stages[:turns])


def difficulty_of(mission: Gambit) -> str | None:
    """The mission's key in `DIFFICULTIES`, or None if its terms are none of those."""
    terms = {Difficulty(stage.chart, mission.now.dice_times) for stage in mission.stages}
    return next((name for name, difficulty in DIFFICULTIES.items() if terms == {difficulty}), None)


def with_difficulty(scenario: BattleScenario, place: int, name: str) -> BattleScenario:
    """The scenario with the GM's mission at this place given the terms that `DIFFICULTIES` has under this name."""
    chart, dice_times = DIFFICULTIES[name]
    stages = {turn: {"chart": chart} for turn in range(len(scenario.gambits[place].stages))}
    return with_value(scenario, ("gambits", place), {"stages": stages, "now": {"dice_times": dice_times}})


def with_mission_to_prevent(scenario: BattleScenario, place: int) -> BattleScenario:
    """Adds an ordered mission that prevents the event at this place, offered just in time if that can be."""
    scenario = _ordered_mission(scenario, turn=max(scenario.events[place].when.turn - 2, 1))
    if scenario.events[place].secret:  # or else the order would give it away
        scenario = with_value(scenario, ("events", len(scenario.events) - 1, "secret"), True)
    return with_prevented(scenario, scenario.gambits[-1].id, None, place)


def prevented_by(scenario: BattleScenario, mission: str) -> list[int]:
    """The places of the events that do not happen if the mission with this id is done."""
    return [
        place
        for place, event in enumerate(scenario.events)
        if any(milestone(scenario, name).name == mission for name in event.when.unless)
    ]


def with_prevented(scenario: BattleScenario, mission: str, old: int | None, new: int | None) -> BattleScenario:
    """The scenario in which the mission prevents the event at place `new`, and not at `old`. Either may be None."""
    unless = {}
    for place in (old, new):
        if place is not None:
            names = scenario.events[place].when.unless
            unless[place] = [name for name in names if milestone(scenario, name).name != mission]
    if new is not None:
        unless[new].append(mission)
    return with_values(scenario, [(("events", place, "when", "unless"), names) for place, names in unless.items()])


def _reinforcements(scenario: BattleScenario) -> BattleScenario:
    text = "Horns in the distance, and banners that you know."
    arriving = {"size": max(scenario.allies.size // 2, 1), "roll": 1}
    return with_event(scenario, "Reinforcements", 4, text=text, allies=arriving)


def _wall_falls(scenario: BattleScenario) -> BattleScenario:
    side = "enemy" if scenario.enemy.fortifications > scenario.allies.fortifications else "allies"
    text = "A crack runs up the stone, and the wall leans out and falls."
    return with_event(scenario, "The wall falls", 4, text=text, **{side: {"fortifications": -2}})


def _hold_out(scenario: BattleScenario) -> BattleScenario:
    return with_event(scenario, "Dawn", 9, text="The sun comes up, and you are still here.", wins="allies")


def _traitor(scenario: BattleScenario) -> BattleScenario:
    text = "A banner of your own turns, and comes at you from the flank."
    enemy = {"champions": [{"name": unused_name(scenario, "The traitor"), "attack_bonus": 5}]}
    return with_event(scenario, "Treachery", 3, text=text, secret=True, allies={"roll": -2}, enemy=enemy)


def _ordered_mission(scenario: BattleScenario, turn: int = 2) -> BattleScenario:
    """Adds a mission, and an event that offers it. It stays out of the deck, so that it comes only when ordered."""
    id_ = unused_gambit_id(scenario)
    mission = {
        "id": id_,
        "name": unused_name(scenario, "The mission"),
        "needs": {"once": True},
        "stages": [Stage(engagement="heavily_engaged")],
        "reward": {"reputation": 3},
    }
    deck = [gambit.id for gambit in scenario.gambits_in_play]
    scenario = with_values(scenario, [(("gambits",), [*scenario.gambits, mission]), (("deck",), deck)])
    scenario = with_difficulty(scenario, len(scenario.gambits) - 1, "hard")
    text = "A runner finds you in the press. The commander is asking for volunteers."
    return with_event(scenario, "New orders", turn, text=text, offer=id_)


def _fall_back(scenario: BattleScenario) -> BattleScenario:
    when = {"track_at_most": 1 - scenario.allies.break_point}
    text = "The horn sounds the retreat, and the gate of the keep is barred behind you."
    return with_event(scenario, "Back to the keep", text=text, when=when, allies={"fortifications": 2})


def _blank(scenario: BattleScenario) -> BattleScenario:
    return with_event(scenario, "New event", 2)


class StartingPoint(NamedTuple):
    title: str
    added_to: Callable[[BattleScenario], BattleScenario]


STARTING_POINTS = {
    "reinforcements": StartingPoint("Reinforcements", _reinforcements),
    "wall": StartingPoint("A wall falls", _wall_falls),
    "hold out": StartingPoint("Hold out", _hold_out),
    "traitor": StartingPoint("A traitor", _traitor),
    "mission": StartingPoint("An ordered mission", _ordered_mission),
    "keep": StartingPoint("Fall back to the keep", _fall_back),
    "blank": StartingPoint("Something else", _blank),
}
