"""What a battle at the table is asking, in words, with the label and the stakes of each answer."""

from collections.abc import Sequence

from warcouncil.reports.blocks.document import Block, Bullets, Heading, Text
from warcouncil.reports.blocks.pieces import Label, Prose
from warcouncil.reports.odds.cells import chance
from warcouncil.reports.table.orders import mission_of
from warcouncil.reports.table.stakes import breaking_warning, stakes_table
from warcouncil.reports.table.telling import events_to_come
from warcouncil.reports.table.tending import tending_answers, tending_blocks
from warcouncil.reports.words import lines, names
from warcouncil.reports.words.bonuses import bonus_words, dice_words
from warcouncil.reports.words.damage import damage_roll
from warcouncil.reports.words.gambit_terms import terms
from warcouncil.rules.battle.asking import FightKind, Purpose
from warcouncil.rules.battle.events import SlotSpent
from warcouncil.rules.battle.fights import chance_to_win
from warcouncil.rules.battle.setup import champion_ids
from warcouncil.scenario.base import spoken
from warcouncil.scenario.gambit import Gambit
from warcouncil.scenario.heroes import SIDES
from warcouncil.scenario.plot.milestones import milestone
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.forecast import turns_to_pay
from warcouncil.table.view import View
from warcouncil.text import NOT_YET, counted, percent, signed

_ROLLS = {
    Purpose.CHART: "{who}: the chart roll",
    Purpose.DAMAGE: "{who}: damage",
    Purpose.ATTACK: "{who}: attack in the FIGHT",
    Purpose.FOE_ATTACK: "The foe's attack in the FIGHT with {who}",
    Purpose.FIGHT_DAMAGE: "{who}: damage from the FIGHT",
    Purpose.SAVE: "{who}: a save, made on {hero.save_chance} or less",
    Purpose.SHOT: "{who}: the shot, which hits on {hero.shot_chance} or less",
    Purpose.HEALING: "{who}: healing",
    Purpose.FEAT: "{who}: a feat of arms",
    Purpose.WARRIORS: "{who}: how many warriors follow",
    Purpose.GAMBLE: "{who}: the scheme, where the best die counts",
    Purpose.SETBACK: "{who}: the scheme's setback",
}
_FOR_THE_UNIT = (Purpose.FOE_ATTACK, Purpose.WARRIORS, Purpose.GAMBLE, Purpose.SETBACK)
_SCALED = (Purpose.DAMAGE, Purpose.FIGHT_DAMAGE, Purpose.HEALING)
_BEST_COUNTS = (Purpose.CHART, Purpose.ATTACK, Purpose.FEAT)
_OUR_OWN = "This quick roll is War Council's own."
_PRICE_OF_REFUSING = {
    FightKind.CHART: (
        "Refusing costs all Reputation and any mission, −1 on the next army roll, and a turn in Reserves."
    ),
    FightKind.REVENGE: "Passing is free.",
    FightKind.GUARD: "It cannot be refused.",
}


def question_blocks(view: View) -> list[Block]:
    """The dice or the choice that is being asked about; nothing for orders, or for who acts next."""
    match question := view.question:
        case q.AskDice():
            return _dice(view, question)
        case q.AskGambit():
            return _gambit(view, question)
        case q.AskHealing():
            return [
                Label(f"A choice for {names.heroes(view.scenario, question.who)}", "favorite"),
                Heading("Heal, or press on?"),
            ]
        case q.AskFight():
            return _fight(view, question)
        case q.AskTending():
            return tending_blocks(view, question)
    return []


def answers(view: View) -> dict[mv.Move, str]:
    """The label of each plain answer to the question, the usual one first. Orders and typed dice are not among them."""
    match question := view.question:
        case q.AskOrders():
            labels = ["Roll the armies"]
        case q.AskWhoActs(waiting):
            labels = [f"{names.heroes(view.scenario, waiting[0])}: act" if len(waiting) == 1 else "Everyone, in order"]
        case q.AskDice():
            labels = ["Roll it for me"]
        case q.AskGambit():
            labels = ["Accept", "Refuse"]
        case q.AskHealing(_, now):
            roll = damage_roll(now.heal_dice, view.scenario.rules)
            labels = [f"Heal {roll} each", f"Press on: {signed(now.next_chart)} on the next chart roll"]
        case q.AskFight(kind=FightKind.REVENGE):
            labels = ["Seek the FIGHT", "Pass"]
        case q.AskFight():
            labels = ["Roll the FIGHT", "Refuse"]
        case q.AskTending():
            return tending_answers(view, question)
        case None:
            return {}
    return dict(zip(question.moves, labels, strict=False))


def answers_stakes(view: View) -> list[Block]:
    """What yes and no would each risk and win, and a warning if either could break the army."""
    question = view.question
    if not isinstance(question, q.AskGambit | q.AskHealing | q.AskFight):
        return []
    labels = {move: label.partition(":")[0] for move, label in answers(view).items()}
    return [*stakes_table(view, labels), *_warning(view, question)]


def dice_prompt(question: q.AskDice) -> str:
    """The label of the box in which the roll is typed."""
    if question.dice == 1:
        return f"What the d{question.sides} shows"
    if question.summed:
        return f"The total of {dice_words(question.dice, question.sides)}, or each die"
    return f"Each of the {question.dice} dice, with spaces, commas or + between them"


def dice_title(view: View, question: q.AskDice) -> str:
    """Whose roll is wanted, and what for."""
    if question.event:
        needed = next(event.when.chance for event in view.scenario.events if event.name == question.event)
        return f"The chance of “{question.event}”, which happens on {needed} or less"
    if question.hero is None:
        return f"The army roll for {names.army(view.scenario, SIDES.index(question.side or 'allies'))}"
    hero, state = view.scenario.heroes[question.hero], view.record.latest
    unit = state.standing(state.unit_of(question.hero)) or (question.hero,)
    who = names.heroes(view.scenario, unit) if question.purpose in _FOR_THE_UNIT else hero.name
    title = _ROLLS[question.purpose].format(who=who, hero=hero)
    return f"{title}, where the group's best counts" if len(unit) > 1 and question.purpose in _BEST_COUNTS else title


def whose_dice(view: View, question: q.AskDice) -> str:
    """Who should pick up the dice: a hero, or the GM for an army, a foe or an event."""
    if question.hero is None or question.purpose is Purpose.FOE_ATTACK:
        return "the GM"
    return view.scenario.heroes[question.hero].name


def dice_wanted(view: View, question: q.AskDice) -> list[Block]:
    """The roll that the battle waits for, for those who are not to type it."""
    waiting = f"Waiting for {whose_dice(view, question)} to roll {dice_words(question.dice, question.sides)}."
    return [Heading(dice_title(view, question)), Text(waiting)]


def _dice(view: View, question: q.AskDice) -> list[Block]:
    roll, bonuses = f"Roll {dice_words(question.dice, question.sides)}", question.bonuses
    if question.side:
        army = view.army_rolls[SIDES.index(question.side)]
        bonuses = army.bonuses
        if army.dice.drops_lowest:
            roll += "; the lowest will be dropped"
    adds = f"; the app adds {', '.join(bonus_words(bonuses))}" if bonuses else ""
    if question.purpose in _SCALED and (scale := view.scenario.rules.damage_scale) != 100:
        adds += f", and takes {scale:,}% of that" if adds else f"; the app takes {scale:,}% of that"
    return [Heading(dice_title(view, question)), Text(f"{roll}. Type the dice as they fell{adds}.")]


def _gambit(view: View, offer: q.AskGambit) -> list[Block]:
    gambit, cell, pays = offer.gambit, offer.cell, view.forecast.pays if view.forecast else None
    damage = f"{damage_roll(cell.dice, view.scenario.rules)} damage" if cell.dice else "no damage"
    timing = "It pays at once."
    if turns_to_pay(gambit, view.record.latest.unit_of(offer.who[0]).engagement)[0]:
        timing = (
            f"The chance that the battle lasts long enough for it to pay: {chance(pays).main if pays else NOT_YET}."
        )
    blocks: list[Block] = [
        Label(f"A Heroic Gambit for {names.heroes(view.scenario, offer.who)} · {spoken(gambit.kind)}", "flag"),
        Heading(gambit.name),
    ]
    if gambit.text:
        blocks.append(Prose(gambit.text, aloud=True))
    usual = f"The chart roll gave {damage} and {cell.reputation} Reputation. Refusing adds nothing to that."
    if is_offered_to_all(view):
        timing += " Refused, it goes to any unit yet to act, and the figures for refusing count on that."
    return [*blocks, Bullets([*terms(gambit), *_bearing_on_the_plot(view, gambit)]), Text(f"{usual} {timing}", "note")]


def _bearing_on_the_plot(view: View, gambit: Gambit) -> list[str]:
    """The events to come that this mission would prevent or set off, as far as the viewer knows of them."""

    def is_among(awaited: Sequence[str]) -> bool:
        named = (milestone(view.scenario, name) for name in awaited)
        return any(each.kind == "mission" and each.name == gambit.id for each in named)

    bearings = []
    for event in events_to_come(view):
        name = f"“{event.name}” (secret)" if event.secret else f"“{event.name}”"
        if is_among(event.when.unless):
            bearings.append(f"Done in time, it prevents {name}.")
        if is_among(event.when.after):
            bearings.append(f"Once done, it opens the way for {name}.")
    return bearings


def is_offered_to_all(view: View) -> bool:
    """Whether the gambit on offer is an event's, which goes on to the next unit if this one refuses it."""
    question, offer = view.question, view.record.latest.offer
    event = next((event for event in view.scenario.events if event.name == offer), None)
    if not (event and isinstance(question, q.AskGambit)):
        return False
    return event.offer == question.gambit.id and not event.offer_to and len(view.record.latest.units) > 1


def _fight(view: View, fight: q.AskFight) -> list[Block]:
    entrance = "" if lines.first_meeting(view.record, fight.foe) else lines.entrance(view.record, fight.who, fight.foe)
    stake = "" if fight.kind is FightKind.GUARD else "Whoever is defeated gives the other army +1 on its next roll. "
    foe = f"The foe has attack {fight.attack_bonus:+}"
    if len(fight.who) > 1:
        foe += ", and +2 for each extra hero"
    wins = percent(chance_to_win(_attack_bonuses(view, fight), fight.attack_bonus), exact=True)
    damage = f"Each hero takes {damage_roll(fight.damage_dice, view.scenario.rules)}, or twice the dice on a loss"
    return [
        Heading(f"FIGHT: {names.heroes(view.scenario, fight.who)} against {names.foe(fight.foe, fight.kind)}"),
        *([Prose(entrance, aloud=True)] if entrance else []),
        Text(f"{foe}, so the chance to win is {wins}. {_lives(view, fight)}{damage}. {_OUR_OWN}"),
        Text(f"{stake}{_PRICE_OF_REFUSING[fight.kind]}", "note"),
    ]


def _attack_bonuses(view: View, fight: q.AskFight) -> list[int]:
    """What each of the heroes adds to their d20, with any spell slot that counts all turn."""
    this_turn = view.record.events_by_turn[-1] if view.scenario.rules.slot_counts == "whole_turn" else ()
    slots = {event.hero: event.level for event in this_turn if isinstance(event, SlotSpent)}
    return [view.scenario.heroes[hero].attack_bonus + slots.get(hero, 0) for hero in fight.who]


def _lives(view: View, fight: q.AskFight) -> str:
    """A sentence and a space on the lives of a foe who began with several, or else ""."""
    side = 1 - SIDES.index(view.scenario.heroes[fight.who[0]].side)
    roster, army = view.scenario.roster(SIDES[side]), view.record.latest.armies[side]
    for id_, champion in zip(champion_ids(roster), roster, strict=True):
        if champion.name == fight.foe and champion.lives > 1 and id_ in army.champions:
            left = army.lives_left(id_, champion)
            outcome = "only drives them off" if left > 1 else "defeats them"
            return f"They have {counted(left, 'life', 'lives')} left, so a win {outcome}. "
    return ""


def _warning(view: View, question: q.AskGambit | q.AskHealing | q.AskFight) -> list[Block]:
    hero = question.who[0]
    if isinstance(question, q.AskGambit):
        reward = question.gambit.reward
        if reward.gamble or reward.own_roll < 0 or reward.own_fortifications < 0:
            return breaking_warning(view, hero, 0, "This can take from an army roll. At this point")
    if isinstance(question, q.AskFight) and question.kind is FightKind.CHART:
        mission = mission_of(view.record, hero)
        if mission and (carried := mission.special.break_point):
            return breaking_warning(view, hero, carried, "If it is refused, the relic is stored. Then")
        return breaking_warning(view, hero, 0, "If it is refused")
    return []
