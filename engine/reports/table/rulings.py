"""The rulings that the GM can pick from a list, and the edits that wait to be applied, in words."""

from warcouncil.reports.words import names
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.differences import differences
from warcouncil.table import moves as mv
from warcouncil.table.view import View
from warcouncil.text import capitalised

_CHANGES_NAMED = 3


def ruling_label(view: View, ruling: mv.Ruling) -> str:
    """What to call one of `view.rulings` among others of its kind."""
    scenario, state, gambits = view.scenario, view.record.latest, view.record.gambits

    def unit(hero: int) -> str:
        own = state.unit_of(hero)
        return names.heroes(scenario, state.standing(own) or own.members)

    match ruling:
        case mv.Regroup(hero=hero, join=None):
            return f"{scenario.heroes[hero].name} fights alone"
        case mv.Regroup(hero=hero, join=int(host)):
            return f"{scenario.heroes[hero].name} joins {unit(host)}"
        case mv.RemoveChampion():
            return f"{ruling.champion} ({scenario.army(ruling.side).name})"
        case mv.EndGambit():
            return f"{unit(ruling.hero)}: {gambits[ruling.gambit].name}"
        case mv.HandOff():
            return f"{gambits[ruling.gambit].name}: to {unit(ruling.taker)}"
        case mv.LoseWarriors():
            return f"{unit(ruling.hero)}: one of {state.unit_of(ruling.hero).warriors}"
        case mv.RecoverRelic():
            return scenario.heroes[ruling.hero].name
        case mv.Surrender():
            return f"The surrender of {scenario.army(ruling.side).name}"
        case mv.Truce():
            return "A truce"
    raise TypeError(f"{type(ruling).__name__} has no label.")


def edits_in_short(prepared: BattleScenario, edited: BattleScenario) -> str:
    """The first few ways in which an edited scenario differs from the one that the battle was given."""
    changes = differences(prepared, edited)
    told = [change.in_words for change in changes[:_CHANGES_NAMED]]
    if len(changes) > _CHANGES_NAMED:
        told.append(f"and {len(changes) - _CHANGES_NAMED} more")
    return capitalised("; ".join(told)) + "." if told else ""


def when_a_correction_counts(view: View) -> str:
    if view.step == "over":
        return "The turns that were played stay as they were."
    if view.step == "orders":
        return f"It counts from turn {view.turn}. Earlier turns stay as they were."
    return f"It counts from the start of turn {view.turn}, whose rolls so far are worked out again, so they may change."
