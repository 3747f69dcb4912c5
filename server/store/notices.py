"""What a player is told when someone else changes their order, a move is undone, or their seat is freed."""

from dataclasses import replace

from warcouncil.reports.table.moves import BY_THE_GM, move_words, order_words
from warcouncil.server.store.state import MoveOrUndo, Notice, SharedTable, hero_names
from warcouncil.table import moves as mv
from warcouncil.text import capitalised

_MOST_FOR_ONE, _MOST_IN_ALL = 3, 60  # the latest are kept


def about_a_move(before: SharedTable, after: SharedTable, action: MoveOrUndo, holder: str = "") -> SharedTable:
    """The later table, with a notice for each player whom this action of the GM's, or of a seat's holder, concerns."""
    after = replace(after, notices=[each for each in after.notices if each["turn"] >= len(after.game.turns)])
    if action == "undo":
        move = next(iter(after.game.undone), None)
        if move is None or isinstance(move, BY_THE_GM | mv.OwnDice):  # a ruling may be secret
            return after
        words = move_words(move, after.game, before.game, for_players=True)
        seats = _seats_ordered(after, move) if isinstance(move, mv.Order) else after.seats
        return _telling(after, dict.fromkeys(seats.values(), f"The GM took back {words}."))
    move = before.game.undone[0] if action == "redo" else action
    if not isinstance(move, mv.Order):
        return after
    who = next((name for name, held_by in after.seats.items() if held_by == holder), "the GM")
    order = order_words(after.game.record, move)
    gave = "put back the order for {}" if action == "redo" else "gave {} a new order"
    seats = {hero: reader for hero, reader in _seats_ordered(after, move).items() if reader != holder}
    return _telling(
        after, {reader: capitalised(f"{who} {gave.format(hero)}: {order}.") for hero, reader in seats.items()}
    )


def about_lost_seats(before: SharedTable, after: SharedTable, why: str) -> SharedTable:
    """The later table, with a notice for each player who has a seat fewer. `why` has a place for the hero's name."""
    had, has = list(before.seats.values()), list(after.seats.values())
    lost = {hero: reader for hero, reader in before.seats.items() if has.count(reader) < had.count(reader)}
    return _telling(after, {reader: why.format(hero) for hero, reader in lost.items() if hero not in after.seats})


def unread(table: SharedTable, holder: str) -> tuple[str, ...]:
    """This player's latest notices, in order. One from an earlier turn says so."""
    now, own = len(table.game.turns) + 1, [each for each in table.notices if each["reader"] == holder]
    texts = [each["text"] if each["turn"] == now else f"In turn {each['turn']}: {each['text']}" for each in own]
    return tuple(texts[-_MOST_FOR_ONE:])


def read(table: SharedTable, holder: str) -> SharedTable:
    """The table without this player's notices."""
    return replace(table, notices=[each for each in table.notices if each["reader"] != holder])


def _seats_ordered(table: SharedTable, order: mv.Order) -> dict[str, str]:
    """The seats of the hero, or of the whole unit, that the order is for."""
    heroes = table.game.record.latest.unit_of(order.hero).members if isinstance(order, mv.Engage) else (order.hero,)
    names = [hero_names(table.game)[hero] for hero in heroes]
    return {name: table.seats[name] for name in names if name in table.seats}


def _telling(table: SharedTable, texts: dict[str, str]) -> SharedTable:
    """The table with a notice of each text, for the holder that it is under."""
    turn = len(table.game.turns) + 1
    new = [Notice(reader=reader, turn=turn, text=text) for reader, text in texts.items()]
    return replace(table, notices=[*table.notices, *new][-_MOST_IN_ALL:])
