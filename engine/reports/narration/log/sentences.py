"""One plain sentence for each event of a battle. The past tense suits any army's name, one or many."""

from warcouncil.reports.words import names
from warcouncil.reports.words.events import effect_words
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.asking import FightKind
from warcouncil.rules.battle.bonuses import Source
from warcouncil.rules.battle.record import Record
from warcouncil.scenario.armies import Modifier
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.differences import Change
from warcouncil.scenario.effects import Effect
from warcouncil.scenario.gambit import Gambit
from warcouncil.text import capitalised, counted, listed, signed

_ENDINGS = {
    ev.Ending.DONE: "{who} saw “{gambit}” through.",
    ev.Ending.FAILED: "Nobody was left to finish “{gambit}”.",
}


def sentence(record: Record, event: ev.Event) -> str:
    """What this event of the record says. It raises TypeError for a kind of event that has been given no words."""
    if words := _by_hand(record, event) or _of_the_armies(record.scenario, event) or _of_the_heroes(record, event):
        return words
    raise TypeError(f"{type(event).__name__} has no sentence.")


def is_by_hand(record: Record, event: ev.Event) -> bool:
    """Whether the event is something that people did by hand at the table."""
    return bool(_by_hand(record, event))


def _of_the_armies(scenario: BattleScenario, event: ev.Event) -> str:
    """The sentence for an event of the turn, the armies or the plot, or "" for any other."""
    match event:
        case ev.TurnBegan(turn):
            return f"Turn {turn} began."
        case ev.TurnEnded():
            return "The turn ended."
        case ev.ArmyRolled(side, total=total):
            return capitalised(f"{names.army(scenario, side)} rolled a total of {_figure(total)}.")
        case ev.TrackMoved(_, after, points, "roll"):
            gainer = names.army(scenario, 0 if points > 0 else 1)
            gain = f"{gainer} won {counted(abs(points), 'Victory Point')}" if points else "the rolls were tied"
            standing = f"and led by {abs(after)}" if after * points > 0 else f"leaving {names.lead(scenario, after)}"
            return capitalised(f"{gain}, {standing}.")
        case ev.TrackMoved(_, after, cause="break_point"):
            return f"The lead stopped at the break point, with {names.lead(scenario, after)}."
        case ev.TrackMoved(_, after):
            return f"That left {names.lead(scenario, after)}."
        case ev.Broke(side):
            return capitalised(f"{names.army(scenario, side)} broke.")
        case ev.DeedsDone(side, bonus=bonus):
            return f"The heroes' Deeds gave {names.army(scenario, side)} {signed(bonus)} on the next roll."
        case ev.ChanceRolled(name, happens=happens):
            return f"The roll for “{name}” {'succeeded' if happens else 'failed, so it did not happen'}."
        case ev.EventHappened(name, text):
            return " ".join(_with_full_stop(capitalised(part)) for part in (name, text) if part) or "An event happened."
        case ev.EffectApplied(effect=effect):
            return f"That meant {_changes(scenario, effect) or 'no change'}."
    return ""


def _of_the_heroes(record: Record, event: ev.Event) -> str:
    """The sentence for something that heroes did or suffered, or "" for any other event."""
    who = names.subject(record.scenario, event)
    match event:
        case ev.Retired(_, lost):
            price = f", giving up {lost} Reputation" if lost else ""
            return f"{who} retired from the field{price}."
        case ev.SlotSpent(_, level):
            return f"{who} spent a level {level} spell slot."
        case ev.Absent():
            return f"{who} spent the turn away on a mission."
        case ev.ChartRolled(total=total, engagement=engagement, cell=cell):
            return f"{who}, {names.position(engagement)}, rolled {_figure(total)} on the chart: {cell.in_words}."
        case ev.GambitOffered(_, gambit, accepted):
            return _offer(who, record.gambits[gambit], accepted)
        case ev.SaveRolled(made=made):
            return f"{who} {'made' if made else 'failed'} the save."
        case ev.ShotTaken(hit=hit):
            return f"{who} shot at a champion, and {'hit' if hit else 'missed'}."
        case ev.FeatTried(reputation=reputation):
            return f"{who} tried a feat, which added {reputation or 'no'} Reputation."
        case ev.WarriorsJoined(warriors=warriors):
            return f"{counted(warriors, 'warrior')} joined {who}."
        case ev.GambleRolled(_, plan, setback):
            return f"The scheme was worth {signed(plan - setback)} on the next army roll."
        case ev.ChartBonusGained(_, bonus):
            return f"{who} gained {signed(bonus)} on the next chart roll."
        case ev.Healed(gained=gained):
            return f"{who} regained {counted(gained, 'hit point') if gained else 'no hit points'}."
        case ev.Tended(hero, patient, gained):
            whom = "their own wounds, and" if patient == hero else f"{names.heroes(record.scenario, [patient])}, who"
            return f"{who} tended {whom} regained {counted(gained, 'hit point')}."
        case ev.DrivenOff(_, foe, lives):
            return f"That only drove off {names.mid_sentence(foe)}, with {counted(lives, 'life', 'lives')} left."
        case ev.Hurt(lost=lost, left=left):
            return f"{who} lost {counted(lost, 'hit point')}, {f'leaving {left}' if left else 'and went down'}."
        case ev.Fought(_, _, foe, kind, won):
            fight = "a FIGHT for revenge" if kind is FightKind.REVENGE else "a FIGHT"
            return f"{who} {'won' if won else 'lost'} {fight} against {names.foe(foe, kind)}."
        case ev.FightRefused(_, _, foe):
            return f"{who} refused a FIGHT against {names.foe(foe)}, and lost all Reputation."
        case ev.CommanderKilled(side):
            return f"{who} killed {names.commander(record.scenario, side)}."
        case ev.ReputationEarned(members, each=each):
            return f"{who} earned {_share(each, members)}."
        case ev.RewardShared(members, each=each):
            return f"The mission paid {who} {_share(each, members)}."
        case ev.PrizeWon():
            return _prize(event)
        case ev.GambitEnded(_, gambit, ending):
            return _ending(who, record.gambits[gambit], ending)
        case ev.RelicLost(_, lost):
            return f"{who} lost {lost} Reputation with the relic, and can earn none until it is recovered."
    return ""


def _by_hand(record: Record, event: ev.Event) -> str:
    """The sentence for something that people did by hand at the table, or "" for any other event."""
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
        case ev.EffectApplied(Source.GM, label, effect):
            changes = _changes(scenario, effect) or "no change"
            return f"The GM ruled {changes}: {label}." if label else f"The GM ruled {changes}."
        case ev.ChampionRemoved(_, champion):
            return f"The GM struck off {champion}."
        case ev.GambitEnded(_, gambit, ev.Ending.RULED):
            return f"The GM ended “{gambits[gambit].name}” for {who}."
        case ev.CommanderMoved(side, engagement):
            return f"{capitalised(names.commander(scenario, side))} chose to be {names.position(engagement)}."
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
            return f"The GM made a correction. {'; '.join(Change(*change).in_words for change in changes)}."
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


def _figure(total: int) -> str:
    return signed(total) if total < 0 else str(total)


def _share(reputation: int, members: ev.Members) -> str:
    return f"{reputation} Reputation each" if reputation and len(members) > 1 else f"{reputation or 'no'} Reputation"


def _changes(scenario: BattleScenario, effect: Effect) -> str:
    return listed(effect_words(effect, names.army(scenario, 0), names.army(scenario, 1)))


def _with_full_stop(text: str) -> str:
    return text if text.rstrip("”’\"')").endswith((".", "!", "?", "…")) else f"{text}."


def _prize(won: ev.PrizeWon) -> str:
    spoils = [won.prize] if won.prize else []
    if won.xp_each:
        spoils.append(f"{won.xp_each:,} XP each" if len(won.who) > 1 else f"{won.xp_each:,} XP")
    return f"The prize: {', and '.join(spoils)}."


def _offer(who: str, gambit: Gambit, accepted: bool) -> str:
    answer = f"{who} took up “{gambit.name}”." if accepted else f"{who} let “{gambit.name}” pass."
    return f"“{gambit.text}” {answer}" if gambit.text else answer


def _ending(who: str, gambit: Gambit, ending: ev.Ending) -> str:
    template = gambit.special.endings.get(ending) or _ENDINGS.get(ending, "“{gambit}” was abandoned.")
    return template.format(who=who, gambit=gambit.name)


def _modifier(modifier: Modifier) -> str:
    words = signed(modifier.value)
    if modifier.to_turn:
        words += f" until turn {modifier.to_turn}"
    return f"{words}: {modifier.label}" if modifier.label else words
