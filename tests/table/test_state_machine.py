from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import warcouncil as wc
from tests.strategies import battles
from tests.table.play import always
from warcouncil.analysis.forecast import forecast, outlooks
from warcouncil.battle.asking import FightKind
from warcouncil.reports import table as reports
from warcouncil.reports.papers import report
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.orders import cards_held, legal_orders, unspent_slots
from warcouncil.table.saving import replayed, sitting_to_token, unplayed_from_token
from warcouncil.table.sitting import Sitting

_PARTY = wc.change(wc.load("even-field"), heroes={"Quill": {"group": "A"}, "Wren": {"group": "A"}}).heroes
EVENTFUL = [always(cell, *_PARTY, rules={"spell_slots": True}) for cell in ("1d 2r GAMBIT", "1d 2r FIGHT")]
HERO, SIDE = st.integers(0, 3), st.sampled_from(["allies", "enemy"])


class Table(RuleBasedStateMachine):
    @initialize(scenario=st.sampled_from(EVENTFUL) | battles(), seed=st.integers(0, 9))
    def sit_down(self, scenario, seed):
        self.sitting, self.records = Sitting(scenario, seed), []

    def play(self, move):
        following = self.sitting.then(move)
        self.records.append(self.sitting.position.record)
        self.sitting = following

    def _declaration(self, draw):
        standing = self.sitting.position.battle.heroes.standing[:, 0].nonzero()[0].tolist()
        retiring = [hero for hero in standing if draw(st.integers(0, 12)) == 12]
        now = self.sitting.position.after_retiring(retiring)
        orders = {unit: draw(st.sampled_from(legal_orders(now, unit))) for unit in now.units}
        slots = [
            (hero, max(levels))
            for unit in now.units
            for hero in unit.members
            if (levels := unspent_slots(now, unit, hero))
        ]
        give_up = [unit.first for unit, order in orders.items() if order.gives_up]
        return mv.Declare(
            engagements=[order.engagement for order in orders.values()], give_up=give_up, retire=retiring, slots=slots
        )

    def _legal(self, draw):
        answer = st.builds(mv.Answer, yes=st.sampled_from([True, True, False]))
        match question := self.sitting.position.question:
            case q.Declaring():
                return self._declaration(draw)
            case q.Rolling(dice=dice, sides=sides):
                return mv.Dice(faces=draw(st.just([]) | st.lists(st.integers(1, sides), min_size=dice, max_size=dice)))
            case q.Ordering():
                return mv.Act(hero=draw(st.sampled_from([None, *(unit.first for unit in question.waiting)])))
            case q.Offering():
                return draw(answer | st.sampled_from([mv.Swap(gambit=gambit.id) for gambit in question.eligible]))
            case q.Facing(unit=unit, meeting=meeting):
                damage = st.tuples(*(st.integers(0, 40) for _ in unit.members))
                fought = st.builds(mv.FightResult, won=st.booleans(), damage=damage)
                return draw(fought | (st.just(mv.Answer(yes=True)) if meeting is FightKind.GUARD else answer))
        return draw(answer)

    @rule(data=st.data(), steps=st.integers(1, 4))
    def legal_moves(self, data, steps):
        for _ in range(steps):
            if self.sitting.position.question:
                self.play(self._legal(data.draw))

    @precondition(lambda self: self.sitting.position.question)
    @rule(move=st.sampled_from([mv.Auto(), mv.WhoRolls(table=True), mv.WhoRolls(table=False)]))
    def change_hands(self, move):
        self.play(move)

    @precondition(lambda self: self.sitting.position.question == q.Declaring())
    @rule(data=st.data())
    def override(self, data):
        battle = self.sitting.position.battle
        gambit = st.sampled_from(
            [card.gambit.id for unit in battle.units for card in cards_held(battle, unit)] or ["banner"]
        )
        ruling = st.one_of(
            st.builds(mv.Regroup, hero=HERO, join=st.none() | HERO),
            st.builds(mv.SetHitPoints, hero=HERO, to=st.integers(-1, 40)),
            st.builds(mv.SetReputation, hero=HERO, to=st.integers(-1, 40)),
            st.builds(mv.SetTrack, to=st.integers(-11, 11)),
            st.builds(mv.AddModifier, side=SIDE, modifier=st.just({"label": "Luck", "value": 2})),
            st.builds(mv.KillCommander, side=SIDE),
            st.builds(mv.StrikeChampion, side=SIDE, champion=HERO),
            st.builds(mv.EndGambit, hero=HERO, gambit=gambit),
            st.builds(mv.HandOff, hero=HERO, gambit=gambit, to=HERO),
            st.builds(mv.RecoverRelic, hero=HERO),
        )
        try:
            self.play(data.draw(ruling))
        except wc.WarCouncilError:
            return  # an impossible ruling is refused, and the invariant shows that nothing broke
        outlooks(self.sitting, 3)

    @precondition(lambda self: self.records)
    @rule(redo=st.booleans())
    def undo(self, redo):
        before, self.sitting = self.sitting, self.sitting.undone()
        assert self.sitting.position.record == self.records.pop()
        if redo:
            self.play(before.moves[-1])
            assert (self.sitting.position.record, self.sitting.position.question) == (
                before.position.record,
                before.position.question,
            )

    @invariant()
    def round_trips_through_its_link_and_can_be_shown(self):
        again = replayed(unplayed_from_token(sitting_to_token(self.sitting)))
        assert (again, again.position.record) == (self.sitting, self.sitting.position.record)
        assert report(again.position.record, arithmetic=True) + reports.running_effects(again.position.battle)

    def teardown(self):
        if hasattr(self, "sitting"):
            found = forecast(self.sitting, 5)
            assert found.allies.value + found.enemy.value <= 1


TestTable = Table.TestCase
TestTable.settings = settings(stateful_step_count=14)
