"""A battle turn by turn, with a sentence for each event. The past tense suits any army's name, one or many."""

from dataclasses import dataclass, field
from itertools import zip_longest

from warcouncil.reports.narration.arithmetic import arithmetic
from warcouncil.reports.narration.rulings import ruling_sentence
from warcouncil.reports.words import names
from warcouncil.reports.words.events import effect_words
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.asking import FightKind
from warcouncil.rules.battle.bonuses import Source
from warcouncil.rules.battle.record import Record
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.gambit import Gambit, Reward
from warcouncil.text import capitalised, counted, listed, signed

# A few ways to say each thing, taken in turn, so that the same battle is always told in the same words.
_PLACES = {
    "reserves": ("waited with the reserves", "kept back among the reserves", "stood by in the rear"),
    "disengaged": ("skirmished at the edge of the field", "harried the flank", "kept to the fringes of the fighting"),
    "engaged": ("fought in the line", "held a place in the line", "traded blows in the ranks"),
    "heavily_engaged": ("waded into the thick of it", "pushed into the worst of the press", "fought at the very front"),
}
_GAINS = ("{winner} gained ground", "{winner} pushed {loser} back", "{winner} had the better of the fighting")
_SURGES = ("{winner} smashed into the line", "{winner} swept forward", "{winner} sent {loser} reeling")
_STALLS = ("The lines ground together and neither gave way", "Charge met charge, and nothing came of it")
_WOUNDS = ("at a cost of {lost}", "taking {damage} damage", "losing {lost}")
_FIGHTS = ("Then came a FIGHT with {foe}", "The ranks parted for a FIGHT with {foe}", "It came to a FIGHT with {foe}")
_DEEDS = (
    "Word of these deeds ran through the ranks of {army}",
    "Such deeds put heart into {army}",
    "The heroes' deeds were not lost on {army}",
)
_ENDINGS = {
    ev.Ending.DONE: "{who} saw “{gambit}” through.",
    ev.Ending.FAILED: "Nobody was left to finish “{gambit}”.",
}


@dataclass
class Chapter:
    """One turn, with whatever happened between it and the turn before."""

    turn: int
    title: str
    paragraphs: list[str] = field(default_factory=list)
    arithmetic: list[str] = field(default_factory=list)


def chapters(record: Record) -> list[Chapter]:
    told = []
    for turn, events in enumerate(record.events_by_turn, 1):
        if any(isinstance(event, ev.TurnBegan) for event in events):
            title = f"Turn {turn}"
        else:
            title = "In the end" if record.is_over else f"Before turn {turn}"
        lines = [line for event in events for line in arithmetic(record.scenario, event)]
        if paragraphs := _paragraphs(record, events, turn):
            told.append(Chapter(turn, title, paragraphs, lines))
    return told


def outcome(record: Record) -> str:
    """How the battle ended, or that it has not, in one sentence."""
    scenario, length = record.scenario, f"{names.duration(record.turns)} ({counted(record.turns, 'turn')})"
    after, within = (f"after {length}", f"in {length}") if record.turns else ("before the first turn",) * 2
    lead = names.lead(scenario, record.latest.track)
    if record.ending is None:
        return f"The battle is still being fought, after {counted(record.turns, 'turn')}."
    if record.ending == "truce":
        return capitalised(f"{after} the battle ended in a truce, with {lead}.")
    if record.ending == "turn_limit":
        return f"After {length} the battle was undecided, with {lead}."
    side = 0 if record.winner == "allies" else 1
    winner, loser = names.army(scenario, side), names.army(scenario, 1 - side)
    if record.ending == "surrender":
        return capitalised(f"{loser} surrendered to {winner} {after}.")
    return capitalised(f"{winner} {'broke' if record.ending == 'broke' else 'beat'} {loser} {within}.")


def key_events(record: Record) -> dict[int, list[str]]:
    """The moments worth marking on a chart, by turn. What happens after the last turn is marked on it."""
    marks: dict[int, list[str]] = {}
    for turn, events in enumerate(record.events_by_turn, 1):
        for event in events:
            if mark := _mark(record, event):
                marks.setdefault(min(turn, record.turns) if record.is_over else turn, []).append(mark)
    return marks


def _mark(record: Record, event: ev.Event) -> str:
    who = names.subject(record.scenario, event)
    match event:
        case ev.Hurt(left=0):
            return f"{who} went down"
        case ev.Retired():
            return f"{who} retired"
        case ev.Fought(_, _, foe, kind, won):
            return f"{who} {'beat' if won else 'lost to'} {names.foe(foe, kind)}"
        case ev.GambitEnded(_, gambit, ev.Ending.DONE) if record.gambits[gambit].reward != Reward():
            return f"{record.gambits[gambit].name}: done"
        case ev.RelicLost():
            return "The relic was captured"
        case ev.EventHappened(name):
            return name
    return ""


def _paragraphs(record: Record, events: tuple[ev.Event, ...], turn: int) -> list[str]:
    """A paragraph for the armies, for each unit and for each ruling."""
    paragraphs: list[str] = []
    last: ev.Event | None = None
    for event, following in zip_longest(events, events[1:]):
        ruling = ruling_sentence(record, event)
        if not (sentence := ruling or _sentence(record, event, turn)):
            continue
        if isinstance(event, ev.TrackMoved) and not ruling and not isinstance(following, ev.Broke):
            sentence += f" {_standing(record.scenario, event)}"
        if isinstance(event, ev.Hurt) and isinstance(last, ev.ChartRolled | ev.Fought) and last.who == (event.hero,):
            # One sentence for a deed and its price. A gambit is no such deed: the cell deals its damage either way.
            paragraphs[-1] = f"{paragraphs[-1].removesuffix('.')}, {_wound(event, turn)}."
        elif last is None or ruling or _opens_paragraph(event, last):
            paragraphs.append(sentence)
        else:
            paragraphs[-1] += f" {sentence}"
        last = event
    return paragraphs


def _opens_paragraph(event: ev.Event, last: ev.Event) -> bool:
    match event:
        case ev.TrackMoved(cause=cause):
            return cause == "roll"
        case ev.EffectApplied(source):
            return source is Source.GM
        case ev.GambitEnded(members):  # it goes on with the same unit's paragraph
            about = [last.hero] if hasattr(last, "hero") else getattr(last, "who", ())
            return set(members).isdisjoint(about)
    return isinstance(event, ev.ChartRolled | ev.Absent | ev.EventHappened | ev.ChanceRolled | ev.DeedsDone)


def _pick(phrases: tuple[str, ...], salt: int) -> str:
    return phrases[salt % len(phrases)]


def _sentence(record: Record, event: ev.Event, turn: int) -> str:
    scenario = record.scenario
    who = names.subject(scenario, event)
    match event:
        case ev.Retired(_, lost):
            price = f", giving up {lost} Reputation" if lost else ""
            return f"{who} retired from the field{price}."
        case ev.Absent():
            return f"{who} slipped away unseen."
        case ev.SlotSpent(_, level):
            return f"{who} readied a level {level} spell."
        case ev.TrackMoved(points=points, cause="roll"):
            return _tide(scenario, points, turn)
        case ev.Broke(side):
            return capitalised(f"{names.army(scenario, side)} broke and fled the field.")
        case ev.EventHappened(name, text):
            return " ".join(_with_full_stop(capitalised(part)) for part in (name, text) if part)
        case ev.ChanceRolled(name, happens=False):
            return f"The roll for “{name}” failed, so it did not happen."
        case ev.DeedsDone(side, bonus=bonus):
            return f"{_pick(_DEEDS, turn).format(army=names.army(scenario, side))}: {signed(bonus)} on the next roll."
        case ev.EffectApplied():
            return _effect(scenario, event)
        case ev.ChartRolled(members, engagement=engagement):
            return f"{who} {_pick(_PLACES[engagement], turn + members[0])}."
        case ev.GambitOffered(_, gambit, accepted):
            return _offer(who, record.gambits[gambit], accepted)
        case ev.ShotTaken(hit=hit):
            return f"{who} loosed, and {'a champion fell' if hit else 'missed'}."
        case ev.SaveRolled(made=made):
            return f"{who} {'made' if made else 'failed'} the save."
        case ev.FeatTried(reputation=reputation):
            return "It was done in style." if reputation else "It was done, but few noticed."
        case ev.WarriorsJoined(warriors=warriors):
            return f"{warriors} warriors fell in behind."
        case ev.GambleRolled(_, plan, setback):
            return _gamble(plan - setback)
        case ev.ChartBonusGained(_, bonus):
            return f"It was worth {signed(bonus)} on the next chart roll."
        case ev.Healed(_, _, gained) if gained:
            return f"{who} shook off {gained} damage."
        case ev.Hurt(lost=lost, left=left):
            cost = f"The fighting cost {who} {counted(lost, 'hit point')}"
            return f"{cost}." if left else f"{cost}, and {who} went down."
        case ev.Fought(members, _, foe, kind, won):
            met = (
                "There was a score to settle with {foe}"
                if kind is FightKind.REVENGE
                else _pick(_FIGHTS, turn + members[0])
            )
            return f"{met.format(foe=names.foe(foe, kind))}, and {who} {'won' if won else 'had the worst of it'}."
        case ev.FightRefused(_, _, foe):
            return f"{who} backed away from {names.foe(foe)} in sight of all, and lost all Reputation."
        case ev.ReputationEarned(members, each=each) if each:
            return f"{who} earned {each} Reputation each." if len(members) > 1 else f"{who} earned {each} Reputation."
        case ev.RewardShared(members, each=each) if each:
            return (
                f"It earned {who} {each} Reputation each."
                if len(members) > 1
                else f"It earned {who} {each} Reputation."
            )
        case ev.PrizeWon():
            return _prize(event)
        case ev.GambitEnded(_, gambit, ending):
            return _ending(who, record.gambits[gambit], ending)
        case ev.RelicLost(_, lost):
            return f"{who} lost {lost} Reputation with it, and can earn none until it is recovered."
    return ""


def _with_full_stop(text: str) -> str:
    return text if text.rstrip("”’\"')").endswith((".", "!", "?", "…")) else f"{text}."


def _prize(won: ev.PrizeWon) -> str:
    spoils = [won.prize] if won.prize else []
    if won.xp_each:
        spoils.append(f"{won.xp_each:,} XP each" if len(won.who) > 1 else f"{won.xp_each:,} XP")
    return f"The prize: {', and '.join(spoils)}."


def _effect(scenario: BattleScenario, event: ev.EffectApplied) -> str:
    if not (changes := listed(effect_words(event.effect, names.army(scenario, 0), names.army(scenario, 1)))):
        return ""
    if event.source is Source.GM:
        return f"The GM ruled {changes}: {event.name}." if event.name else f"The GM ruled {changes}."
    return f"That meant {changes}."


def _offer(who: str, gambit: Gambit, accepted: bool) -> str:
    answer = f"{who} took up “{gambit.name}”." if accepted else f"{who} let “{gambit.name}” pass."
    return f"“{gambit.text}” {answer}" if gambit.text else answer


def _ending(who: str, gambit: Gambit, ending: ev.Ending) -> str:
    template = gambit.special.endings.get(ending) or _ENDINGS.get(ending, "“{gambit}” was abandoned.")
    return template.format(who=who, gambit=gambit.name)


def _gamble(result: int) -> str:
    if not result:
        return "The scheme came to nothing."
    return f"The scheme {'worked' if result > 0 else 'backfired'}, for {signed(result)} on the next army roll."


def _wound(hurt: ev.Hurt, turn: int) -> str:
    if not hurt.left:
        return "and was struck down"
    return _pick(_WOUNDS, turn + hurt.hero + hurt.dice).format(lost=counted(hurt.lost, "hit point"), damage=hurt.lost)


def _tide(scenario: BattleScenario, points: int, turn: int) -> str:
    phrases = {0: _STALLS, 1: _GAINS}.get(abs(points), _SURGES)
    side = 0 if points > 0 else 1
    phrase = _pick(phrases, turn).format(winner=names.army(scenario, side), loser=names.army(scenario, 1 - side))
    return capitalised(f"{phrase}.")


def _standing(scenario: BattleScenario, moved: ev.TrackMoved) -> str:
    if not moved.after:
        return "The battle hung level."
    if moved.after * moved.points > 0:  # the side that just gained is the one ahead
        return f"They led by {abs(moved.after)}."
    return capitalised(f"{names.army(scenario, 0 if moved.after > 0 else 1)} still led by {abs(moved.after)}.")
