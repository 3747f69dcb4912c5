import numpy as np
import pytest

import warcouncil as wc
from tests.samples import PARTY, battle, hero
from tests.table.play import always
from warcouncil.analysis.batch.summary import summarise
from warcouncil.analysis.stats import share
from warcouncil.analysis.what_if.compare import compare
from warcouncil.analysis.what_if.house import oddities, switch_effects
from warcouncil.analysis.what_if.levers import levers
from warcouncil.analysis.what_if.sensitivity import odds_map, sensitivity
from warcouncil.files.sheets.chart import chart_to_csv, read_chart
from warcouncil.meter import listening
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.record import tell
from warcouncil.scenario.battle import Rules
from warcouncil.scenario.standard import standard_chart


def odds(scenario, **changes):
    return wc.odds(wc.change(scenario, **changes)).allies


def test_wilsons_interval_matches_the_textbook():
    assert (share(81, 263).low, share(81, 263).high, share(0, 20).high) == pytest.approx(
        (0.2553, 0.3662, 0.1611), abs=1e-4
    )


def test_sensitivity_ranks_every_lever_by_what_it_really_does():
    effects = sensitivity(PARTY)
    by_step = {(effect.step.label, effect.step.change): effect for effect in effects}
    assert by_step["Enemy: Magic", "0 → 1"].allies == pytest.approx(odds(PARTY, enemy={"magic": 1}), abs=1e-12)
    assert by_step["The Curve", "Off → On"].effect.value == odds(PARTY, rules={"curve": True}) - odds(PARTY)
    assert {effect.step.label for effect in effects} == {lever.label for lever in levers(PARTY).values()}
    sizes = [round(abs(effect.effect.value), 9) for effect in effects]
    assert sizes == sorted(sizes, reverse=True)


def test_the_map_holds_the_exact_odds_of_each_pair_of_settings():
    found = odds_map(PARTY, "allies.leader", "enemy.break_point")
    assert found.allies[4][0] == odds(PARTY, allies={"leader": -3}, enemy={"break_point": 5})


def test_the_damage_die_gives_the_risk_it_promised():
    found = wc.damage_die(PARTY, 0.5, 2000)
    heroes = wc.simulate(wc.change(PARTY, rules={"damage_die": found.damage_die}), 2000).heroes
    assert sum(hero["down"] for hero in heroes) / 4 == pytest.approx(found.down)
    assert abs(found.down - 0.5) == (found.frame().down - 0.5).abs().min()


def test_a_scenario_compared_with_itself_differs_by_exactly_zero():
    rows = compare(PARTY, PARTY, 1000, 1).differences
    assert {(row.difference.low, row.difference.value, row.difference.high) for row in rows} == {(0, 0, 0)}


def test_pairing_shows_an_effect_that_separate_intervals_would_hide():
    tougher = wc.change(PARTY, heroes={"Ilse": {"hit_points": 20}})
    row = compare(PARTY, tougher, 2000, 1).of("down", "Ilse")
    before, after = (summarise(scenario, 2000, 1).hero(3).down for scenario in (PARTY, tougher))
    assert (row.before, row.after, row.difference.within_noise, after.high > before.low) == (
        before.value,
        after.value,
        False,
        True,
    )


@pytest.fixture(scope="module")
def batch():
    return wc.simulate(PARTY, 3000, seed=2)


def test_the_frames_hold_the_battles_that_the_summary_counts(batch):
    battles, heroes = batch.frame("battles"), batch.frame("heroes")
    assert ((battles.winner == "allies").mean(), battles.turns.mean()) == pytest.approx(
        (batch.allies, batch.mean_turns)
    )
    assert heroes.groupby("hero").damage.mean().tolist() == pytest.approx(
        [hero["mean_damage"] for hero in batch.heroes]
    )
    assert heroes[heroes.battle == 77].reputation.tolist() == [hero.reputation for hero in tell(PARTY, 2, 77).heroes]


def test_a_found_battle_has_the_property_asked_for(batch):
    rows = batch.frame("battles")
    typical, comeback, longest = (tell(PARTY, 2, batch.find(kind)) for kind in ("typical", "comeback", "longest"))
    assert (typical.winner, typical.turns) == ("allies", rows[rows.winner == "allies"].turns.median())
    toward_winner = 1 if comeback.winner == "allies" else -1
    assert max(-toward_winner * at.track for at in comeback.timeline) == rows.comeback.max() > 1
    assert longest.turns == rows.turns.max()
    assert tell(PARTY, 2, batch.find(down="Brand")).heroes[0].status == "down"
    events = tell(PARTY, 2, batch.find(gambit="serpent")).events
    assert "serpent" in [event.gambit for event in events if isinstance(event, ev.GambitOffered) and event.accepted]


def test_a_battle_that_never_happened_is_not_found(batch):
    assert batch.find(gambit="sappers") is None


def test_oddities_are_pointed_out():
    odd = read_chart(chart_to_csv(standard_chart()).replace("\n13,0d 0r", "\n13,9d 0r")).chart
    assert oddities(wc.change(PARTY, heroes={0: {"attack_bonus": 9}})) == []
    unreached, hurts, *_ = oddities(wc.change(PARTY, chart=odd))
    assert ("row 29+" in unreached, "column 1, a better roll hurts more: 9d 0r at 13–16" in hurts) == (True, True)


def test_each_switch_is_measured_against_its_other_setting():
    effects = {effect.key: effect.comparison for effect in switch_effects(PARTY, 1000, 1)}
    assert set(effects) == set(Rules.model_fields) - {"xp_per_reputation"}
    assert (
        effects["group_shift"].of("party_down").difference.high,
        effects["damage_die"].of("party_down").difference.low > 0,
    ) == (0, True)


def test_the_map_is_the_same_whichever_lever_is_across():
    given = [{"label": "Balance", "value": 2}, {"label": "Dawn", "value": 1}]
    scenario = battle(allies={"modifiers": given})
    for first, second in (("start.track", "enemy.break_point"), ("bonus", "allies.modifiers.1.value")):
        found = np.array(odds_map(scenario, first, second).allies)
        assert pytest.approx(np.array(odds_map(scenario, second, first).allies), nan_ok=True) == found.T
    assert found[5, 5] == wc.odds(scenario).allies < found[6, 5]


def test_a_damage_die_needs_some_battles():
    with pytest.raises(wc.WarCouncilError, match="battles"):
        wc.damage_die(PARTY, 0.1, battles=0)


def test_the_meter_notices_own_gambits_that_draw_a_battle_out():
    relic = {"id": "mine", "name": "Mine", "mechanic": "relic"}
    heroes = [hero(str(n)) for n in range(10)]
    doomed = {"allies": {"break_point": 3}, "enemy": {"terrain": 20}}
    plain, drawn_out = (
        always("0d 0r GAMBIT", *heroes, gambits=own, **doomed, deck=[g["id"] for g in own]) for own in ([], [relic])
    )
    work = [], []
    for scenario, spent in zip((plain, drawn_out), work, strict=True):
        with listening(spent.append):
            summarise(scenario, 30, 1)
    assert sum(work[1]) > 3 * sum(work[0])
