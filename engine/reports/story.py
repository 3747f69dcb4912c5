"""A battle's events as prose for a GM to read out. The past tense suits any army's name, one or many."""

from dataclasses import dataclass, field
from itertools import zip_longest

from warcouncil.battle import events as ev
from warcouncil.battle.answers import Meeting, Purpose
from warcouncil.battle.record import Record
from warcouncil.reports import names
from warcouncil.reports.arithmetic import arithmetic
from warcouncil.reports.terms import rewards
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.gambit import Reward
from warcouncil.text import capitalised, counted, listed, signed

# A few ways to say each thing, taken in turn, so that the same battle is always told in the same words.
_PLACES = (
    ("waited with the reserves", "kept back among the reserves", "stood by in the rear"),
    ("skirmished at the edge of the field", "harried the flank", "kept to the fringes of the fighting"),
    ("fought in the line", "held a place in the line", "traded blows in the ranks"),
    ("waded into the thick of it", "pushed into the worst of the press", "fought at the very front"),
)
_GAINS = ("{winner} gained ground", "{winner} pushed {loser} back", "{winner} had the better of the fighting")
_SURGES = ("{winner} smashed into the line", "{winner} swept forward", "{winner} sent {loser} reeling")
_STALLS = ("The lines ground together and neither gave way", "Charge met charge, and nothing came of it")
_WOUNDS = ("at a cost of {lost}", "taking {damage} damage", "losing {lost}")
_FIGHTS = ("Then came a FIGHT with {foe}", "The ranks parted for a FIGHT with {foe}", "It came to a FIGHT with {foe}")
_ENDINGS = {
    (ev.Ending.DONE, "flag"): "{who} brought the captured standard safely home.",
    (ev.Ending.DONE, "vendetta"): "The debt of blood was paid.",
    (ev.Ending.GIVEN_UP, "escort"): "{who} left the commander's side.",
    (ev.Ending.GIVEN_UP, "relic"): "{who} stored the relic behind the lines.",
    (ev.Ending.DROPPED, "relic"): "The relic was hurried to safety.",
    (ev.Ending.MOOT, "escort"): "With the commander dead, {who} had nobody left to guard.",
    (ev.Ending.MOOT, "relic"): "The relic left the field with its bearer.",
    (ev.Ending.CAPTURED, "relic"): "The relic fell into hostile hands, and its bearer's Reputation with it.",
    (ev.Ending.DONE, None): "{who} saw “{gambit}” through{reward}.",
    (ev.Ending.FAILED, None): "Nobody was left to finish “{gambit}”.",
    (ev.Ending.DROPPED, None): "“{gambit}” was abandoned.",
}


_OPENS_PARAGRAPH = ev.TrackMoved | ev.ChartRolled | ev.Absent | ev.Ruled | ev.GambitEnded


@dataclass
class Chapter:
    turn: int
    paragraphs: list[str] = field(default_factory=list)
    arithmetic: list[str] = field(default_factory=list)

    @property
    def title(self) -> str:
        return f"Turn {self.turn}" if self.turn else "Before the battle"


def chapters(record: Record) -> list[Chapter]:
    told, joins = [Chapter(0)], False
    subject: ev.Members = ()
    for event, following in zip_longest(record.events, record.events[1:]):
        if isinstance(event, ev.TurnBegan):
            told.append(Chapter(event.turn))
            joins = False
        chapter = told[-1]
        chapter.arithmetic += arithmetic(record.scenario, event)
        if not (sentence := _sentence(record.scenario, event, chapter.turn)):
            continue
        if isinstance(event, ev.TrackMoved) and not isinstance(following, ev.Broke):
            sentence += f" {_standing(record.scenario, event)}"
        if isinstance(event, ev.Hurt) and subject == (event.hero,):  # one sentence for a deed and its price
            chapter.paragraphs[-1] = f"{chapter.paragraphs[-1].removesuffix('.')}, {_wound(event, chapter.turn)}."
        elif joins and not isinstance(event, _OPENS_PARAGRAPH):
            chapter.paragraphs[-1] += f" {sentence}"
        else:
            chapter.paragraphs.append(sentence)
        joins, subject = True, event.who if isinstance(event, ev.ChartRolled | ev.Fought | ev.GambitMet) else ()
    return [chapter for chapter in told if chapter.paragraphs]


def outcome(record: Record) -> str:
    scenario, length = record.scenario, f"{names.duration(record.turns)} ({counted(record.turns, 'turn')})"
    if not record.is_over:
        return f"The battle is still being fought, after {counted(record.turns, 'turn')}."
    if record.winner == "undecided":
        return f"After {length} the battle was undecided, with {names.lead(scenario, record.timeline[-1].track)}."
    winner = int(record.winner == "enemy")
    return capitalised(f"{names.army(scenario, winner)} broke {names.army(scenario, 1 - winner)} in {length}.")


def key_events(record: Record) -> dict[int, list[str]]:
    """The moments worth marking on a chart, by turn."""
    marks: dict[int, list[str]] = {}
    scenario, turn = record.scenario, 0
    for event in record.events:
        match event:
            case ev.TurnBegan(turn):
                continue
            case ev.Hurt(hero, left=0):
                mark = f"{scenario.heroes[hero].name} went down"
            case ev.Retired(hero):
                mark = f"{scenario.heroes[hero].name} retired"
            case ev.Fought(who, side, foe, meeting, won):
                beat = "beat" if won else "lost to"
                mark = f"{names.heroes(scenario, who)} {beat} {names.foe(scenario, side, foe, meeting)}"
            case ev.GambitEnded(gambit=gambit, ending=ev.Ending.DONE) if gambit.reward != Reward():
                mark = f"{gambit.name}: done"
            case ev.GambitEnded(ending=ev.Ending.CAPTURED):
                mark = "The relic was captured"
            case _:
                continue
        marks.setdefault(turn, []).append(mark)
    return marks


def _pick(phrases: tuple[str, ...], salt: int) -> str:
    return phrases[salt % len(phrases)]


def _sentence(scenario: BattleScenario, event: ev.Event, turn: int) -> str:
    who = names.heroes(scenario, [event.hero] if hasattr(event, "hero") else getattr(event, "who", ()))
    match event:
        case ev.Retired(_, lost):
            return f"{who} retired from the field{f', giving up {lost} Reputation' * bool(lost)}."
        case ev.Absent():
            return f"{who} slipped away unseen."
        case ev.SlotSpent(_, level):
            return f"{who} readied a level {level} spell."
        case ev.TrackMoved(before, after):
            return _tide(scenario, after - before, turn)
        case ev.Broke(side):
            return capitalised(f"{names.army(scenario, side)} broke and fled the field.")
        case ev.ChartRolled(members, engagement=engagement):
            return f"{who} {_pick(_PLACES[engagement], turn + members[0])}."
        case ev.GambitMet(_, gambit, accepted):
            answer = f"took up “{gambit.name}”" if accepted else f"let “{gambit.name}” pass"
            return f"{f'“{gambit.text}” ' * bool(gambit.text)}{who} {answer}."
        case ev.Tested(_, purpose, result=result):
            return _test(who, purpose, result)
        case ev.Steadied(_, bonus):
            return f"It was worth {signed(bonus)} on the next chart roll."
        case ev.Healed(_, _, gained):
            return f"{who} shook off {gained} damage." if gained else ""
        case ev.Hurt(lost=lost, left=left):
            return f"{who} lost {counted(lost, 'hit point')}{' and went down' * (not left)}."
        case ev.Fought(_, side, foe, meeting, won):
            met = "There was a score to settle with {foe}" if meeting is Meeting.SOUGHT else _pick(_FIGHTS, turn + foe)
            end = "won" if won else "had the worst of it"
            return f"{met.format(foe=names.foe(scenario, side, foe, meeting))}, and {who} {end}."
        case ev.FightRefused(_, side, foe):
            return f"{who} backed away from {names.foe(scenario, side, foe)} in sight of all, and lost all Reputation."
        case ev.CommanderKilled(side):
            return f"The commander of {names.army(scenario, side)} was cut down."
        case ev.ReputationEarned(members, each=each):
            return f"That earned {each} Reputation{' each' * (len(members) > 1)}." if each else ""
        case ev.GambitEnded(_, gambit, ending):
            gains = listed(rewards(gambit.reward.model_copy(update={"gamble": False})))
            template = _ENDINGS.get((ending, gambit.mechanic)) or _ENDINGS[ending, None]
            return template.format(who=who, gambit=gambit.name, reward=f": {gains}" * bool(gains))
        case ev.Ruled(text):
            return text
    return ""


def _wound(hurt: ev.Hurt, turn: int) -> str:
    if not hurt.left:
        return "and was struck down"
    return _pick(_WOUNDS, turn + hurt.hero + hurt.dice).format(lost=counted(hurt.lost, "hit point"), damage=hurt.lost)


def _tide(scenario: BattleScenario, swing: int, turn: int) -> str:
    phrase = _pick((_STALLS, _GAINS, _SURGES)[abs(swing)], turn)
    return (
        capitalised(phrase.format(winner=names.army(scenario, swing < 0), loser=names.army(scenario, swing > 0))) + "."
    )


def _standing(scenario: BattleScenario, moved: ev.TrackMoved) -> str:
    if not moved.after:
        return "The battle hung level."
    if moved.after * (moved.after - moved.before) > 0:
        return f"They led by {abs(moved.after)}."
    return capitalised(f"{names.army(scenario, moved.after < 0)} still led by {abs(moved.after)}.")


def _test(who: str, purpose: Purpose, result: int) -> str:
    match purpose:
        case Purpose.SHOT:
            return f"{who} loosed, and {'a champion fell' if result else 'missed'}."
        case Purpose.SAVE:
            return f"{who} {'made' if result else 'failed'} the save."
        case Purpose.FEAT:
            return "It was done in style." if result else "It was done, but few noticed."
        case Purpose.WARRIORS:
            return f"{result} warriors fell in behind."
    verdict = "worked" if result > 0 else "backfired" if result else "came to nothing"
    return f"The scheme {verdict}{f', for {signed(result)} on the next army roll' * bool(result)}."
