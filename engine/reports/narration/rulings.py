"""What people did by hand at the table, as sentences for the story."""

from warcouncil.reports.words import names
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.record import Record
from warcouncil.scenario.armies import Modifier
from warcouncil.scenario.base import spoken
from warcouncil.text import capitalised, counted, signed


def ruling_sentence(record: Record, event: ev.Event) -> str:
    """The sentence for this event, or "" if it is no ruling."""
    scenario, gambits = record.scenario, record.gambits
    who = names.subject(scenario, event)
    match event:
        case ev.GambitSwapped(drawn, gambit):
            return f"The GM swapped “{gambits[drawn].name}” for “{gambits[gambit].name}”."
        case ev.HitPointsSet(_, before, after, wound):
            return f"The GM {'changed' if wound else 'corrected'} {who}'s hit points from {before} to {after}."
        case ev.ReputationSet(_, before, after):
            return f"The GM changed {who}'s Reputation from {before} to {after}."
        case ev.TrackMoved(before, after, cause="ruling"):
            return f"The GM moved the Victory Points from {signed(before)} to {signed(after)}."
        case ev.ModifierAdded(side, modifier):
            return f"The GM gave {names.army(scenario, side)} {_modifier(modifier)}."
        case ev.ChampionRemoved(_, champion):
            return f"The GM struck off {champion}."
        case ev.GambitEnded(_, gambit, ev.Ending.RULED):
            return f"The GM ended “{gambits[gambit].name}” for {who}."
        case ev.CommanderMoved(side, engagement):
            place = "in Reserves" if engagement == "reserves" else spoken(engagement)
            return f"{capitalised(names.commander(scenario, side))} chose to be {place}."
        case ev.WarriorsLost(_, lost, left):
            return f"{who} lost {counted(lost, 'warrior')}, leaving {left or 'none'}."
        case ev.RelicRecovered():
            return f"The GM ruled the relic recovered. Its captors lose its bonus, and {who} may earn again."
        case ev.HandedOff(_, gambit, receivers):
            return f"{who} handed “{gambits[gambit].name}” to {names.heroes(scenario, receivers)}."
        case ev.Regrouped(_, others):
            return (
                f"{who} joined {names.heroes(scenario, others)}." if others else f"{who} left the group to fight alone."
            )
        case ev.Corrected(changes):
            return f"The GM corrected {'; '.join(f'{what}, from {old} to {new}' for what, old, new in changes)}."
        case ev.HeroArrived():
            return f"{who} joined the battle."
        case ev.HeroLeft():
            return f"{who} left the battle."
        case ev.EventSkipped(name):
            return f"The GM ruled that “{name}” would not happen."
        case ev.Surrendered(side):
            return capitalised(f"{names.army(scenario, side)} surrendered.")
        case ev.TruceCalled():
            return "The two sides agreed to a truce."
    return ""


def _modifier(modifier: Modifier) -> str:
    words = signed(modifier.value)
    if modifier.to_turn:
        words += f" until turn {modifier.to_turn}"
    return f"{words}: {modifier.label}" if modifier.label else words
