"""A move at the table in a few words, to say what was undone or changed."""

from warcouncil.reports.narration.log.sentences import is_by_hand, sentence
from warcouncil.reports.table.orders import order_label
from warcouncil.reports.words import names
from warcouncil.rules.battle.record import Record
from warcouncil.table import moves as mv
from warcouncil.table.game import Game
from warcouncil.table.knowledge import PlayersKnowledge
from warcouncil.text import listed

BY_THE_GM = mv.Ruling | mv.SwapGambit | mv.ChooseGift


def order_words(record: Record, order: mv.Order) -> str:
    """What the order tells its hero or unit to do, such as "Reserves" or "spend a level 2 slot"."""
    match order:
        case mv.Engage():
            return order_label(record, order)
        case mv.Cast(level=level):
            return f"spend a level {level} slot" if level else "spend no slot"
    return "retire" if order == mv.Retire(hero=order.hero) else "stay in the battle"


def move_words(move: mv.Move, before: Game, after: Game, *, for_players: bool) -> str:
    """The move that led from one game to the other, as it would follow "took back". Players are told no secret."""
    record, hero = before.record, getattr(move, "hero", None)
    if for_players and (isinstance(move, BY_THE_GM) or _is_hidden(before, hero)):
        return "a move of the GM's"
    if isinstance(move, BY_THE_GM):
        return _ruling(record, after.record)
    name = "" if hero is None else record.scenario.heroes[hero].name
    match move:
        case mv.Order():
            return f"the order for {name}: {order_words(record, move)}"
        case mv.RollArmies():
            return "the army rolls"
        case mv.Dice(faces=faces):
            whose = name or (names.army(record.scenario, move.side == "enemy") if move.side else "an event's chance")
            return f"the roll of {listed(map(str, faces))} for {whose}" if faces else f"the roll for {whose}"
        case mv.Act():
            return f"the chart roll for {name}" if name else "the heroes' chart rolls"
        case mv.TakeGambit(gambit=gambit, yes=yes):
            return f"the choice for {name} to {'accept' if yes else 'refuse'} “{record.gambits[gambit].name}”"
        case mv.TakeFight(yes=False):
            return f"the choice for {name} to refuse the FIGHT"
        case mv.TakeFight() | mv.FightResult():
            return f"the FIGHT for {name}"
        case mv.Tend():
            return f"the choice of whom {name} tends"
        case mv.OwnDice():
            return "the change of who rolls"
        case mv.Auto(to_the_end=to_the_end):
            return "the rest of the battle, as the app played it" if to_the_end else "the turn that the app played"
    return f"the choice of healing for {name}"


def _is_hidden(game: Game, hero: int | None) -> bool:
    return hero in PlayersKnowledge(game.record, game.position.question).hidden.heroes


def _ruling(before: Record, after: Record) -> str:
    """The ruling that the later record has, in the log's words."""
    earlier, later = ([event for event in each.events if is_by_hand(each, event)] for each in (before, after))
    told = [sentence(after, event).removesuffix(".") for event in later[len(earlier) :]]
    return f"a ruling ({told[0]})" if told else "a ruling"
