"""A GM and players who act on what they last saw of a shared table."""

from tests.samples import hero
from tests.table.play import always
from warcouncil.server.store.keys import new_key
from warcouncil.server.store.tables import Visitor
from warcouncil.table.game import Game

TRIO = always("1d 1r", hero("Ada"), hero("Bo"), hero("Cy"))


class Gm:
    def __init__(self, tables, scenario=TRIO, *, own_dice=False):
        self.tables, self.key = tables, new_key()
        tables.invite(self.key, Game.begin(scenario, 1, own_dice=own_dice))

    @property
    def table(self):
        return self.tables.read(self.key)

    @property
    def game(self):
        return self.table.game

    def act(self, *actions):
        for action in actions:
            self.tables.act(self.key, action, self.table.revision)

    def player(self, *heroes):
        return Player(self.tables, Visitor(self.table.join_code, new_key()), heroes)


class Player:
    def __init__(self, tables, visitor, heroes):
        self.tables, self.visitor = tables, visitor
        for name in heroes:
            tables.sit(visitor, name)

    def look(self):
        return self.tables.look(self.visitor)

    def play(self, move, seen=None):
        self.tables.play(self.visitor, move, seen or self.look().revision)

    def ready(self, yes=True):
        self.tables.set_ready(self.visitor, yes, self.look().revision)
