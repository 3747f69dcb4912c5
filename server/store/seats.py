"""What a player may see and do. A `holder` is the hash of a player's key. Heroes are numbered as players know them."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from warcouncil.rules.battle.asking import Purpose
from warcouncil.rules.battle.record import Record
from warcouncil.server.store import limits, notices
from warcouncil.server.store.games import players_view_of
from warcouncil.server.store.refusals import LimitError, NotAllowedError, StaleError
from warcouncil.server.store.state import SharedTable, hero_names
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.hero_ids import heroes_in, renumbered
from warcouncil.table.knowledge import PlayersKnowledge
from warcouncil.table.view import View
from warcouncil.text import quoted

_PLAYERS_MOVES = (mv.Order, mv.Dice, mv.TakeGambit, mv.Heal, mv.TakeFight, mv.Tend)


@dataclass(frozen=True)
class DeviceView:
    """All that one player's device, or the big screen, may be sent."""

    revision: int
    step_revision: int
    view: View
    mine: tuple[int, ...]  # the heroes whose seats this device holds
    seated: tuple[int, ...]  # those whose seats anyone holds
    ready: tuple[int, ...]
    notices: tuple[str, ...]  # that this device has yet to dismiss

    @property
    def choosing(self) -> tuple[int, ...]:
        """The seated heroes whose orders are awaited. A hero with no seat holds nobody up."""
        question = self.view.question
        if not isinstance(question, q.AskOrders):
            return ()
        return tuple(hero for hero in self.seated if question.orders_of(hero) and hero not in self.ready)

    @property
    def is_asked(self) -> bool:
        """Whether this device may answer the dice, gambit, healing or FIGHT that the battle is waiting at."""
        return _is_asked(self.view.question, self.view.record, self.mine)


def device_view(table: SharedTable, holder: str = "") -> DeviceView:
    """What the device with this key's hash may see of the table."""
    view = players_view_of(table.token)
    names = [hero.name for hero in view.scenario.heroes]
    return DeviceView(
        table.revision,
        table.step_revision,
        view,
        mine=_held(table, holder, names),
        seated=tuple(at for at, name in enumerate(names) if name in table.seats),
        ready=tuple(at for at, name in enumerate(names) if name in table.ready),
        notices=notices.unread(table, holder),
    )


def sit(table: SharedTable, holder: str, hero: str) -> SharedTable:
    """The table with this hero's seat given to the holder. Raises if it is taken, or no player may have it."""
    if hero not in _known_names(_knowledge(table)):
        raise NotAllowedError(f"There is no hero called {quoted(hero)} in this battle.")
    if table.game.record.scenario.heroes[hero_names(table.game).index(hero)].side != "allies":
        raise NotAllowedError(f"{hero} fights for the enemy, whose heroes the GM plays.")
    if table.seats.get(hero, holder) != holder:
        raise NotAllowedError(f"Someone else is playing {hero}. The GM can free that seat.")
    return replace(table, seats=table.seats | {hero: holder})


def leave(table: SharedTable, holder: str, hero: str) -> SharedTable:
    """The table with this hero's seat freed. Raises unless the holder has it."""
    if table.seats.get(hero) != holder:
        raise NotAllowedError(f"You are not playing {quoted(hero)}.")
    return table.without_seat(hero)


def play(table: SharedTable, holder: str, move: mv.Move, seen: int) -> SharedTable:
    """The table after a player's order or answer."""
    table.check_step(seen)  # first, because the heroes' numbers may have changed since
    knowledge = _knowledge(table)
    mine = _held(table, holder, _known_names(knowledge))
    if not isinstance(move, _PLAYERS_MOVES):
        raise NotAllowedError("Only the GM can do that.")
    if isinstance(move, mv.Order):
        is_allowed = move.hero in mine
    else:
        is_allowed = _is_asked(knowledge.question, knowledge.record, mine) and _is_for_known_heroes(move, knowledge)
    if not is_allowed:
        raise NotAllowedError("You can answer only for your own heroes, and for their group.")
    move = renumbered(move, knowledge.heroes.__getitem__)
    if isinstance(move, mv.Order):
        table.check_order(move, seen)
        if len(table.game.moves) >= limits.ORDERS_A_TURN:  # which leaves the GM room to finish the turn
            raise LimitError(f"This turn has had its limit of {limits.ORDERS_A_TURN:,} orders. The GM can give yours.")
    return notices.about_a_move(table, table.after(move, seen), move, holder)


def set_ready(table: SharedTable, holder: str, yes: bool, seen: int) -> SharedTable:
    """The table with all the holder's heroes ready, or not."""
    table.check_step(seen)
    mine = [name for name in _known_names(_knowledge(table)) if table.seats.get(name) == holder]
    if not mine:
        raise NotAllowedError("Pick your hero first.")
    if not isinstance(table.game.position.question, q.AskOrders):
        raise StaleError("The orders are closed.")
    others = [name for name in table.ready if name not in mine]
    return replace(table, ready=sorted([*others, *mine]) if yes else others)


def _knowledge(table: SharedTable) -> PlayersKnowledge:
    return PlayersKnowledge(table.game.record, table.game.position.question)


def _known_names(knowledge: PlayersKnowledge) -> list[str]:
    return [knowledge.true_record.scenario.heroes[hero].name for hero in knowledge.heroes]


def _held(table: SharedTable, holder: str, names: list[str]) -> tuple[int, ...]:
    return tuple(at for at, name in enumerate(names) if table.seats.get(name) == holder)


def _is_for_known_heroes(move: mv.Move, knowledge: PlayersKnowledge) -> bool:
    """Whether the move names a hero, and only ones whom the players know."""
    named = list(heroes_in(move))
    return bool(named) and max(named) < len(knowledge.heroes)


def _is_asked(question: q.TableQuestion | None, record: Record, heroes: Collection[int]) -> bool:
    """Whether one of these heroes may answer. Any standing member may for a group, but none for an army or a foe."""
    match question:
        case q.AskGambit() | q.AskHealing() | q.AskFight() | q.AskTending():
            return any(hero in heroes for hero in question.who)
        case q.AskDice(purpose, hero) if hero is not None and purpose is not Purpose.FOE_ATTACK:
            group = record.latest.standing(record.latest.unit_of(hero))
            return any(member in heroes for member in (hero, *group))
    return False
