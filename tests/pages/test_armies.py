"""The Armies page."""

import warcouncil as wc
from tests.samples import PARTY, battle
from warcouncil.text import percent


def test_armies_takes_modifiers_champions_and_rules(app):
    app.open("armies", battle()).tab("Modifiers")
    app.press("Add a modifier", "enemy")
    app.type("Label", "Fog")
    app.type("To turn", 2)
    app.sees("Fog +1")
    app.tab("Champions")
    app.press("Add a champion", "enemy")
    app.type("Name", "Ogre")
    app.tab("Options")
    app.tick("The Curve")
    enemy = {
        "modifiers": [{"label": "Fog", "value": 1, "to_turn": 2}],
        "champions": [{"name": "Ogre", "attack_bonus": 4}],
    }
    assert app.scenario == battle(enemy=enemy, rules={"curve": True})


def test_one_tap_makes_a_secret_and_shows_the_players_odds_beside_the_true_ones(app):
    given = [{"label": f"Reason {n}", "value": 1, "to_turn": 1} for n in range(6)]
    app.open("armies", wc.change(PARTY, heroes=[], enemy={"modifiers": given})).tab("Modifiers")
    app.tick("Secret", "enemy")
    known = wc.change(PARTY, enemy={"modifiers": given[1:]})
    true_row, players_row = app.select(".odds.row")
    assert percent(wc.odds(app.scenario).allies, places=1) in true_row
    assert "As players see it" + percent(wc.odds(known).allies, places=1) in players_row


def test_a_commander_is_named_and_a_champion_has_a_prize(app):
    app.open("armies", battle()).tab("Names")
    app.type("Commander", "Vane", "enemy")
    app.sees("under Vane")
    app.tab("Champions")
    app.press("Add a champion", "enemy")
    app.type("XP", 450)
    app.type("Prize", "a bone staff")
    [champion] = app.scenario.enemy.champions
    assert (champion.xp, champion.prize) == (450, "a bone staff")
