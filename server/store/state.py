"""One shared table, and how a move changes it. Nothing here knows the database, or who may do what."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal, TypedDict
from zlib import crc32

from warcouncil.errors import WarCouncilError
from warcouncil.server.store.games import game_in, token_to_store
from warcouncil.server.store.refusals import StaleError
from warcouncil.table import moves as mv
from warcouncil.table.game import Game

MoveOrUndo = mv.Move | Literal["undo", "redo"]

MOVED_ON = "The battle had moved on, so that did nothing."


class Notice(TypedDict):
    """Something that a player has yet to read. It lasts until they do anything, or the turn after it ends."""

    reader: str  # the hash of their key
    turn: int
    text: str


@dataclass(frozen=True)
class SharedTable:
    """A row of the database. It holds the GM's secrets, so it is never sent to a player's device."""

    gm: str  # the hash of the GM's key
    join_code: str
    screen_code: str
    moved_at: int  # seconds since 1970
    token: str  # the game, as in the GM's link
    revision: int = 1  # rises with every change, to the seats too
    step_revision: int = 1  # at which `step_of` the game last changed, or a move was undone or redone
    game_revision: int = 1  # at which the game last changed
    order_revisions: dict[str, int] = field(default_factory=dict)  # at which each order of this step was last given
    seats: dict[str, str] = field(default_factory=dict)  # the hash of its holder's key, by the hero's name
    ready: list[str] = field(default_factory=list)  # the heroes whose players have finished this turn's orders
    notices: list[Notice] = field(default_factory=list)

    @property
    def game(self) -> Game:
        return game_in(self.token)

    def check_step(self, seen: int) -> None:
        """Raises unless the revision that a sender has `seen` was at the present question."""
        if not self.step_revision <= seen <= self.revision:
            raise StaleError(MOVED_ON)

    def check_order(self, order: mv.Order, seen: int) -> None:
        """Raises if this same order has been given or changed since `seen`. Other units' orders do not matter."""
        if self.order_revisions.get(self._subject(order), 0) > seen:
            raise StaleError("That order had just been given or changed, so this one did nothing.")

    def check_follows(self, game: Game, game_revision: int) -> None:
        """Raises unless the GM's tab, which took this `game` at that revision, would lose nothing by following."""
        if not is_same_battle(self.game, game):
            raise StaleError("The shared table has gone on to another battle.")
        if self.game_revision < game_revision or len(self.game.turns) < len(game.turns):
            raise StaleError("The shared table is older than your battle, as if it had been restored from a backup.")

    def after(self, action: MoveOrUndo, seen: int) -> "SharedTable":
        """The table after a move, an undo or a redo by someone who has `seen` this revision."""
        self.check_step(seen)
        if isinstance(action, mv.Move):
            return self._after_move(action)
        if seen < self.game_revision:  # it would undo an order that the GM has not seen
            raise StaleError(MOVED_ON)
        table = self._at_new_step(played(self.game, action))
        order = next(iter(table.game.undone), None)
        if action == "undo" and isinstance(order, mv.Order):
            names, unit = hero_names(table.game), table.game.record.latest.unit_of(order.hero)
            choosing_again = {names[hero] for hero in unit.members}
            return replace(table, ready=[name for name in table.ready if name not in choosing_again])
        return table

    def with_battle(self, game: Game) -> "SharedTable":
        """The table with this game in place of its own. In another battle, heroes of the same name keep their seats."""
        with suppress(WarCouncilError):  # a damaged game is replaced like any other
            if is_same_battle(self.game, game):
                return replace(self._at_new_step(game), ready=[])
        return replace(self._with_new_question(game, self.seats, ready=[]), notices=[])

    def without_seat(self, hero: str) -> "SharedTable":
        seats = {name: holder for name, holder in self.seats.items() if name != hero}
        return replace(self, seats=seats, ready=[name for name in self.ready if name != hero])

    def _after_move(self, move: mv.Move) -> "SharedTable":
        game = self.game.play(move)
        if step_of(game) != step_of(self.game):
            return self._at_new_step(game)
        if isinstance(move, mv.Order):
            if game.position.question == self.game.position.question:
                raise StaleError("That order already stands.")
            given = self.order_revisions | {self._subject(move): self.revision + 1}
            return replace(self._with_game(game), order_revisions=given)
        return self._with_game(game)

    def _subject(self, order: mv.Order) -> str:
        """What the order decides: a unit's engagement, or a hero's slot or retirement."""
        hero = order.hero
        if isinstance(order, mv.Engage) and hero < len(self.game.record.latest.heroes):
            hero = self.game.record.latest.unit_of(hero).members[0]
        return f"{order.do} {hero}"

    def _with_game(self, game: Game) -> "SharedTable":
        return replace(self, token=token_to_store(game), game_revision=self.revision + 1)

    def _at_new_step(self, game: Game) -> "SharedTable":
        # A hero keeps their place through a whole battle, so their seat can follow a correction to their name.
        renamed = dict(zip(hero_names(self.game), hero_names(game), strict=False))
        seats = {renamed[name]: holder for name, holder in self.seats.items() if name in renamed}
        ready = []
        if len(game.turns) == len(self.game.turns):
            ready = [renamed[name] for name in self.ready if name in renamed]
        return self._with_new_question(game, seats, ready)

    def _with_new_question(self, game: Game, seats: dict[str, str], ready: list[str]) -> "SharedTable":
        allies = {hero.name for hero in game.record.scenario.heroes if hero.side == "allies"}
        return replace(
            self._with_game(game),
            step_revision=self.revision + 1,
            order_revisions={},
            seats={name: holder for name, holder in seats.items() if name in allies},
            ready=[name for name in ready if name in allies],
        )


def step_of(game: Game) -> str:
    """A tag for the question that the game waits at. A move made for one step is refused at any other.

    Orders leave it as it is, so they can come in any order. So does a change of who rolls, unless that rolls a die.
    """
    moves = [move for move in game.moves if not isinstance(move, mv.Order | mv.OwnDice)]
    return f"{len(game.turns)}-{crc32(repr((type(game.position.question).__name__, moves)).encode()):x}"


def is_same_battle(one: Game, other: Game) -> bool:
    """Whether two games began with the same scenario and dice, however far each has been played."""
    return (one.seed, one.number, one.scenario) == (other.seed, other.number, other.scenario)


def played(game: Game, action: MoveOrUndo) -> Game:
    """The game after a move, an undo or a redo."""
    if action == "undo":
        return game.undo()
    if action == "redo":
        return game.redo()
    return game.play(action)


def hero_names(game: Game) -> list[str]:
    """The name of every hero in the battle, in order, secret ones included."""
    return [hero.name for hero in game.record.scenario.heroes]
