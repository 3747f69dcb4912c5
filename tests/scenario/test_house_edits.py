import pytest

import warcouncil as wc
from tests.samples import PARTY, battle
from warcouncil.analysis.what_if.house import courage
from warcouncil.scenario.edits.gambit_forms import FORMS, form_of, with_form
from warcouncil.scenario.edits.house_rules import as_published, with_own_gambit, without_own_gambit
from warcouncil.scenario.gambit import Gambit
from warcouncil.scenario.standard import standard_gambits


def test_a_new_gambit_does_nothing_until_it_is_written():
    assert with_own_gambit(PARTY).gambits == (Gambit(id="own_1", name="New gambit"),)


@pytest.mark.parametrize("form", FORMS)
def test_a_copy_of_any_standard_gambit_can_take_any_form(form):
    for gambit in standard_gambits():
        (changed,) = with_form(with_own_gambit(battle(), gambit), 0, form).gambits
        # A lasting gambit with no effect yet is instant.
        assert form_of(changed) in ((form, "instant") if form == "lasting" else (form,))
        assert (changed.now, changed.needs) == (gambit.now, gambit.needs)


def test_courage_wins_more_battles_with_deeds_than_as_published():
    heroic = wc.change(PARTY, chart="heroic")
    published, ours = (courage(as_published(heroic, each), 4000, 1).of("allies").difference for each in (True, False))
    assert ours.low > published.high


def test_removing_a_gambit_that_an_event_offers_keeps_the_event():
    raid = {"id": "raid", "name": "Raid", "stages": [{}]}
    scenario = battle(gambits=[raid], weights={"raid": 2}, events=[{"name": "Orders", "offer": "raid", "track": 1}])
    assert without_own_gambit(scenario, "raid") == battle(events=[{"name": "Orders", "track": 1}])
