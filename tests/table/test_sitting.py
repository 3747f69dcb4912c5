import pytest
from hypothesis import given
from hypothesis import strategies as st

import warcouncil as wc
from tests.samples import PARTY, hero
from tests.strategies import battles
from tests.table.play import always, declared, holding, played, until
from warcouncil.battle import events as ev
from warcouncil.battle.record import tell
from warcouncil.reports import table as reports
from warcouncil.reports.bonuses import bonus_label, bonus_words
from warcouncil.reports.document import to_text
from warcouncil.reports.papers import report
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.orders import Order, cards_held, legal_orders
from warcouncil.table.sitting import Sitting

YES, NO = mv.Answer(yes=True), mv.Answer(yes=False)
PRIEST = hero(traits=["divine"])


def orders_of(sitting):
    now = sitting.position.after_retiring(())
    return legal_orders(now, now.units[0])


def held(sitting):
    battle = sitting.position.battle
    return [[card.gambit.id for card in cards_held(battle, unit)] for unit in battle.units]


def effects(sitting):
    return to_text(reports.running_effects(sitting.position.battle))


@given(battles(), st.integers(0, 99))
def test_playing_by_tactics_and_seeded_dice_gives_the_battle_told(scenario, seed):
    assert Sitting(scenario, seed, 3).then(mv.Auto(to_the_end=True)).position.record == tell(scenario, seed, 3)


@pytest.mark.parametrize("seed", range(4))
def test_making_the_same_choices_step_by_step_gives_the_battle_told(seed):
    scenario = wc.change(PARTY, deck=["lure", "shade", "banner", "two_graves", "misbehave", "relic"])
    assert played(scenario, 999, seed).position.record == tell(scenario, seed)


def test_one_turn_can_be_handed_over_midway():
    sitting = until(Sitting(PARTY, 2), q.Ordering).then(mv.Auto())
    assert (sitting.position.battle.turn, sitting.position.question) == (2, q.Declaring())


def test_typed_dice_are_used_and_their_modifiers_itemised():
    sitting = until(played(PARTY, 1, table_rolls=True), q.Rolling)
    assert bonus_words(sitting.position.question.modifiers) == ["+1 Leader"]
    assert sitting.then(mv.Dice(faces=[15])).then(mv.Dice(faces=[6])).position.battle.armies.track[0] == 2


@pytest.mark.parametrize(
    ("curve", "typed", "message"),
    [
        (False, "21", "A d20 cannot show 21"),
        (False, "0", "A d20 cannot show 0"),
        (False, "3 4", "takes 1 number"),
        (False, "twelve", "is not a roll"),
        (True, "19", "3d6 cannot total 19"),
        (True, "1 2 7", "A d6 cannot show 7"),
    ],
)
def test_an_impossible_die_is_refused_with_the_reason(curve, typed, message):
    sitting = until(played(wc.change(PARTY, rules={"curve": curve}), 1, table_rolls=True), q.Rolling)
    with pytest.raises(wc.WarCouncilError, match=message):
        sitting.position.question.read(typed)


def test_a_refused_move_leaves_the_battle_unchanged():
    sitting = until(played(PARTY, 1, table_rolls=True), q.Rolling)
    before = sitting.position.record
    with pytest.raises(wc.WarCouncilError, match="cannot show 21"):
        sitting.then(mv.Dice(faces=[21]))
    with pytest.raises(wc.WarCouncilError, match="only between turns"):
        sitting.then(mv.SetTrack(to=1))
    assert sitting.position.record == before


def test_units_resolve_in_any_order():
    sitting = (
        until(Sitting(wc.change(always("1d 1r"), heroes=PARTY.heroes), 1), q.Ordering)
        .then(mv.Act(hero=2))
        .then(mv.Act())
    )
    assert [event.who for event in sitting.position.record.events if isinstance(event, ev.ChartRolled)] == [
        (2,),
        (0,),
        (1,),
        (3,),
    ]


def test_a_mission_dictates_the_engagement_and_says_why():
    sitting = holding("savior")
    assert orders_of(sitting) == [Order("heavily_engaged")]
    assert "A Savior Unto Thee" in reports.order_reason(sitting.position.battle, sitting.position.battle.units[0])
    assert "2 turns left" in effects(sitting)
    assert "1 turn left" in effects(sitting.then(mv.Auto()))
    with pytest.raises(wc.WarCouncilError, match="must be Heavily Engaged"):
        sitting.then(mv.Declare(engagements=["reserves"]))


def test_the_flag_may_stay_or_step_back():
    sitting = holding("capture_flag")
    assert orders_of(sitting) == [Order("disengaged"), Order("engaged")]
    assert held(until(sitting.then(mv.Declare(engagements=["engaged"])), q.Declaring)) == [["capture_flag"]]


def test_a_unit_may_leave_the_commander_for_any_engagement():
    assert held(holding("come_with_me").then(mv.Declare(engagements=["heavily_engaged"], give_up=[0]))) == [[]]


def test_storing_the_relic_warns_only_when_it_could_break_the_army():
    def warning(track):
        sitting = holding("relic", PRIEST).then(mv.SetTrack(to=track))
        now = sitting.position.after_retiring(())
        return to_text(reports.order_warning(now, now.units[0], Order("reserves", gives_up=True), ()))

    assert (warning(0), "could break" in warning(-8), "will break" in warning(-10)) == ("", True, True)


def test_the_gm_may_swap_a_gambit_for_an_eligible_one_only():
    sitting = until(Sitting(always("0d 1r GAMBIT"), 1), q.Offering)
    assert held(sitting.then(mv.Swap(gambit="banner")).then(YES)) == [["banner"]]
    with pytest.raises(wc.WarCouncilError, match="not eligible"):
        sitting.then(mv.Swap(gambit="relic"))


def test_battle_fury_asks_whether_to_heal_or_press_on():
    sitting = until(
        Sitting(always("0d 0r GAMBIT", deck=["battle_fury"]), 1).then(mv.SetHitPoints(hero=0, to=50)), q.Healing
    )
    assert sitting.then(YES).position.record.heroes[0].hit_points > 50
    assert "+2 on the next chart roll" in effects(sitting.then(NO))


def test_a_fight_played_out_at_the_table_takes_its_result_and_damage():
    sitting = until(
        Sitting(always("0d 1r FIGHT", enemy={"champions": [{"name": "Ogre", "attack_bonus": 40}]}), 1), q.Facing
    )
    assert "against Ogre" in to_text(reports.fight_blocks(sitting.position.battle, sitting.position.question))
    after = sitting.then(mv.FightResult(won=True, damage=[17]))
    assert (after.position.record.heroes[0].damage, until(after, q.Facing).position.question.foe) == (17, -1)
    assert "champion defeated" in effects(after)


def test_each_ruling_changes_the_battle_and_goes_in_the_story():
    sitting = holding("sarge", enemy={"champions": [{"name": "Ogre", "attack_bonus": 1}]})
    for ruling in (
        mv.SetHitPoints(hero=0, to=60),
        mv.SetReputation(hero=0, to=30),
        mv.SetTrack(to=-4),
        mv.AddModifier(side="allies", modifier={"label": "Eagles", "value": 3}),
        mv.KillCommander(side="enemy"),
        mv.StrikeChampion(side="enemy", champion=0),
        mv.EndGambit(hero=0, gambit="sarge"),
    ):
        sitting = sitting.then(ruling)
    record = sitting.position.record
    assert (record.heroes[0][2:5], held(sitting), sitting.position.battle.armies.champions[1]) == (
        (60, 40, 30),
        [[]],
        0,
    )
    assert to_text(report(record)).count("The GM") == 7
    rolls = [
        {bonus_label(item): item.value for item in e.bonuses}
        for e in sitting.then(declared(sitting)).position.record.events
        if isinstance(e, ev.ArmyRolled)
    ]
    assert (rolls[-2]["Eagles"], rolls[-1]["Commander killed"], rolls[-1]["Leading"]) == (3, -5, 2)


def test_a_recovered_relic_lets_its_bearer_earn_again():
    lost = (
        holding("relic", PRIEST).then(mv.SetHitPoints(hero=0, to=0)).then(mv.Auto()).then(mv.SetHitPoints(hero=0, to=9))
    )
    assert lost.then(mv.Auto()).position.record.heroes[0].reputation == 0
    assert lost.then(mv.RecoverRelic(hero=0)).then(mv.Auto()).position.record.heroes[0].reputation == 1


def test_the_banner_is_handed_off_and_heroes_regroup():
    sitting = holding("banner", hero(), hero("Bo"), hero("Cy")).then(mv.HandOff(hero=0, gambit="banner", to=2))
    assert held(sitting) == [[], [], ["banner"]]
    joined = sitting.then(mv.Regroup(hero=2, join=0))
    assert ([unit.members for unit in joined.position.battle.units], held(joined)) == ([(0, 2), (1,)], [["banner"], []])
    assert held(joined.then(mv.Regroup(hero=0))) == [[], [], ["banner"]]


def test_a_hero_on_a_mission_cannot_regroup():
    with pytest.raises(wc.WarCouncilError, match="on a mission"):
        holding("savior", hero(), hero("Bo")).then(mv.Regroup(hero=0, join=1))


def test_a_chosen_slot_is_spent_once():
    sitting = Sitting(always("0d 0r", hero(spell_slots=[3, 1]), rules={"spell_slots": True}), 1)
    sitting = until(sitting.then(declared(sitting, slots=[(0, 1)])), q.Declaring)
    assert ev.SlotSpent(0, 1) in sitting.position.record.events
    with pytest.raises(wc.WarCouncilError, match="cannot spend a level 1"):
        sitting.then(declared(sitting, slots=[(0, 1)]))


def test_a_gambit_swapped_and_then_refused_is_the_one_in_the_story():
    sitting = until(Sitting(always("0d 1r GAMBIT"), 1), q.Offering).then(mv.Swap(gambit="banner"))
    assert "let “The Banner Has Fallen” pass" in to_text(report(sitting.then(NO).position.record))


def test_the_last_of_a_group_standing_takes_its_gambits_along():
    sitting = holding("banner", hero(group="A"), hero("Bo", group="A"), hero("Cy"))
    assert held(sitting.then(mv.SetHitPoints(hero=0, to=0)).then(mv.Regroup(hero=1, join=2))) == [[], ["banner"]]
