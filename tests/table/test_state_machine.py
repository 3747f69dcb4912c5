"""Any run of legal moves, rulings, corrections and undos leaves a battle that saves, opens and can be shown."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import warcouncil as wc
from tests.samples import hero
from tests.strategies import battles
from tests.table.play import always, question, story
from warcouncil.rules.battle import events as ev
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.game import Game
from warcouncil.table.saves.format_2 import game_from_token, game_to_token
from warcouncil.table.view import gm_view, players_view
from warcouncil.text import plain

_PARTY = wc.change(
    wc.load("even-field"), heroes={"Quill": {"group": "A"}, "Wren": {"group": "A", "secret": True}}
).heroes
_PLOT = [{"name": "Order", "secret": True, "when": {"turn": 2}, "offer": "relic", "track": 1}]
EVENTFUL = [
    always(cell, *_PARTY, rules={"spell_slots": True, "turn_limit": 9}, events=_PLOT)
    for cell in ("1d 2r GAMBIT", "1d 2r FIGHT")
]
HERO, SIDE = st.integers(0, 3), st.sampled_from(["allies", "enemy"])
RULINGS = st.one_of(
    st.builds(mv.SetHitPoints, hero=HERO, to=st.integers(-1, 40), wound=st.booleans()),
    st.builds(mv.SetReputation, hero=HERO, to=st.integers(-1, 40)),
    st.builds(mv.SetTrack, to=st.integers(-11, 11)),
    st.builds(mv.AddModifier, side=SIDE, modifier=st.just({"label": "Luck", "value": 2})),
    st.builds(mv.MoveCommander, side=SIDE, engagement=st.just("reserves")),
    st.sampled_from([mv.FireEvent(event="Order"), mv.SkipEvent(event="Order")]),
    st.sampled_from(
        [{"enemy": {"commander_killed": True, "size": 5000}}, {"allies": {"break_point": -9}, "track": -1}]
    ).map(lambda effect: mv.ApplyEffect(effect=effect)),
)
CORRECTIONS = st.sampled_from(
    [
        lambda old: {"heroes": old.heroes[1:]},
        lambda old: {"heroes": [*old.heroes, hero(f"Late {len(old.heroes)}", group="A")]},
        lambda old: {"heroes": {0: {"name": "Renamed", "hit_points": 9, "spell_slots": [], "spent_slots": []}}},
        lambda old: {"enemy": {"break_point": 1, "champions": [{"name": "New", "attack_bonus": 1}]}},
        lambda old: {"deck": [], "events": []},
    ]
)


class Table(RuleBasedStateMachine):
    @initialize(scenario=st.sampled_from(EVENTFUL) | battles(), seed=st.integers(0, 9), own_dice=st.booleans())
    def begin(self, scenario, seed, own_dice):
        self.game, self.before = Game.begin(scenario, seed, own_dice=own_dice), []

    def play(self, move):
        following = self.game.play(move)
        self.before.append(self.game)
        self.game = following

    def _answer(self, draw):
        match asked := question(self.game):
            case q.AskDice(dice=dice, sides=sides):
                return asked.rolled(*draw(st.just([]) | st.lists(st.integers(1, sides), min_size=dice, max_size=dice)))
            case q.AskFight(who) if draw(st.booleans()):
                return mv.FightResult(
                    hero=who[-1], won=draw(st.booleans()), damage=[draw(st.integers(0, 40))] * len(who)
                )
        return draw(st.just(asked.moves[0]) | st.sampled_from(gm_view(self.game).legal_moves))

    @rule(data=st.data(), steps=st.integers(1, 5))
    def legal_moves(self, data, steps):
        for _ in range(steps):
            if question(self.game):
                self.play(self._answer(data.draw))

    @precondition(lambda self: gm_view(self.game).rulings)
    @rule(data=st.data())
    def a_ruling_that_the_view_offers(self, data):
        self.play(data.draw(st.sampled_from(gm_view(self.game).rulings)))

    @rule(ruling=RULINGS | CORRECTIONS)
    def a_ruling_that_may_be_refused(self, ruling):
        try:
            if callable(ruling):
                ruling = mv.Correct(scenario=wc.change(self.game.prepared, **ruling(self.game.prepared)))
            self.play(ruling)
        except wc.WarCouncilError:
            return  # the invariants show that nothing broke

    @precondition(lambda self: self.before)
    @rule(redo=st.booleans())
    def undo(self, redo):
        later, earlier, self.game = self.game, self.before.pop(), self.game.undo()
        assert (self.game.record, question(self.game)) == (earlier.record, question(earlier))
        if redo:
            self.play(self.game.undone[0])
            assert (self.game.record, question(self.game)) == (later.record, question(later))

    @invariant()
    def opens_again_from_its_link(self):
        again = game_from_token(game_to_token(self.game))
        assert (again, again.record, again.moves_lost) == (self.game, self.game.record, 0)

    @invariant()
    def the_tracks_events_lead_from_the_start_to_where_it_is(self):
        moves = [event for event in self.game.record.events if isinstance(event, ev.TrackMoved)]
        assert [self.game.start.track, *(move.after for move in moves)] == [
            *(move.before for move in moves),
            self.game.record.latest.track,
        ]

    def teardown(self):
        for view in (gm_view(self.game), players_view(self.game)) if hasattr(self, "game") else ():
            view = view.with_forecast()
            assert all(plain(each.name) in story(view.record) for each in view.record.heroes)
            assert set(view.forecast.stakes) <= set(view.question.moves if view.question else ())
            for fate, down in zip(view.record.heroes, view.forecast.down, strict=True):
                assert fate.status == "standing" or down.value == (fate.hit_points == 0)


TestTable = Table.TestCase
TestTable.settings = settings(stateful_step_count=12)
