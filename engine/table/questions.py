"""What a battle at the table can be waiting for, in plain values, and the moves that answer it."""

from dataclasses import dataclass

from warcouncil.rules.battle.asking import FightKind, Purpose
from warcouncil.rules.battle.bonuses import Items
from warcouncil.rules.battle.events import Members
from warcouncil.scenario.chart import Cell, Engagement
from warcouncil.scenario.gambit import Gambit, Now
from warcouncil.scenario.heroes import Side
from warcouncil.table import moves as mv


@dataclass(frozen=True)
class HeroOrders:
    """What one hero has been told to do this turn, besides their unit's engagement."""

    hero: int
    retires: bool
    slots: tuple[int, ...]  # the levels that they can spend this turn
    casts: int | None
    slot_is_chosen: bool  # someone has said which to spend, or none; otherwise none is, unless the app plays the turn
    would_retire: bool  # by their tactics, if the app plays the turn


@dataclass(frozen=True)
class UnitOrders:
    """The orders of a unit that began the turn with someone standing."""

    heroes: tuple[HeroOrders, ...]  # its members who were standing
    legal: tuple[mv.Engage, ...]  # none if all of them retire, or the unit is away on a mission
    order: mv.Engage  # the one that stands
    by_tactics: bool  # nobody has chosen it, in this turn or an earlier one
    free: bool  # no mission or refused FIGHT limits the choice
    keeps: Engagement  # where the unit is expected to be whenever it is free to choose
    morale_lost: int  # what these orders take from its army's break point, by storing the relic

    @property
    def who(self) -> Members:
        return tuple(each.hero for each in self.heroes)

    @property
    def staying(self) -> int:
        """How many of its heroes are not retiring."""
        return sum(not each.retires for each in self.heroes)


@dataclass(frozen=True)
class AskOrders:
    wants = "each unit's orders"
    units: tuple[UnitOrders, ...]

    @property
    def moves(self) -> list[mv.Move]:
        moves: list[mv.Move] = [mv.RollArmies()]
        for unit in self.units:
            moves += unit.legal
            for each in unit.heroes:
                moves.append(mv.Retire(hero=each.hero, yes=not each.retires))
                if each.slots:
                    moves += [mv.Cast(hero=each.hero, level=level) for level in (None, *each.slots)]
        return moves

    def orders_of(self, *heroes: int) -> UnitOrders | None:
        """The orders of the unit in which any of these heroes stands, or None if none of them does."""
        return next((unit for unit in self.units if set(heroes) & set(unit.who)), None)


@dataclass(frozen=True)
class AskDice:
    wants = "dice"
    purpose: Purpose
    hero: int | None  # who rolls it, or the first member of the unit that does
    side: Side | None  # in place of a hero, for an army roll
    dice: int
    sides: int
    bonuses: Items
    summed: bool  # their total will do
    event: str | None = None  # in place of a hero or a side, for a scripted event's chance

    @property
    def moves(self) -> list[mv.Move]:
        return [self.rolled()]

    def rolled(self, *faces: int) -> mv.Dice:
        """The move for these faces, or their total. With none, the app rolls."""
        return mv.Dice(purpose=self.purpose, hero=self.hero, side=self.side, event=self.event, faces=faces)


@dataclass(frozen=True)
class AskWhoActs:
    wants = "a unit to act"
    waiting: tuple[Members, ...]  # each unit's standing members

    @property
    def moves(self) -> list[mv.Move]:
        return [mv.Act(), *(mv.Act(hero=who[0]) for who in self.waiting)]


@dataclass(frozen=True)
class AskGambit:
    wants = "an answer to a gambit"
    who: Members
    gambit: Gambit  # with any gift that the GM has chosen
    cell: Cell  # which the gambit may multiply
    swaps: tuple[Gambit, ...]  # that the GM may swap it for

    @property
    def moves(self) -> list[mv.Move]:
        answers = [mv.TakeGambit(hero=self.who[0], gambit=self.gambit.id, yes=yes) for yes in (True, False)]
        return [*answers, *(mv.SwapGambit(hero=self.who[0], gambit=other.id) for other in self.swaps)]


@dataclass(frozen=True)
class AskHealing:
    wants = "a choice between healing and pressing on"
    who: Members
    now: Now

    @property
    def moves(self) -> list[mv.Move]:
        return [mv.Heal(hero=self.who[0], yes=yes) for yes in (True, False)]


@dataclass(frozen=True)
class AskFight:
    wants = "an answer to a FIGHT"
    who: Members
    foe: str  # a champion's name, or "" for a nameless one or the guard
    kind: FightKind
    attack_bonus: int  # the foe's, as are the dice
    damage_dice: int

    @property
    def moves(self) -> list[mv.Move]:
        answers = (True,) if self.kind is FightKind.GUARD else (True, False)
        return [mv.TakeFight(hero=self.who[0], yes=yes) for yes in answers]


@dataclass(frozen=True)
class AskTending:
    wants = "a healer's choice of patient"
    hero: int
    others: Members  # the hurt heroes within reach, with the one whom the rule would tend first
    amounts: tuple[int, ...]  # the usual care for each of them
    left: int  # of the healer's pool

    @property
    def who(self) -> Members:
        return (self.hero,)

    @property
    def moves(self) -> list[mv.Move]:
        usual = zip(self.others, self.amounts, strict=True)
        return [
            *(mv.Tend(hero=self.hero, patient=patient, amount=amount) for patient, amount in usual),
            mv.Tend(hero=self.hero),
        ]


TableQuestion = AskOrders | AskDice | AskWhoActs | AskGambit | AskHealing | AskFight | AskTending
