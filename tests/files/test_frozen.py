"""Files and links as format 1 wrote them, with what they gave. Never edit these; a new format adds a folder."""

import json
from pathlib import Path

import numpy as np
import pytest

import warcouncil as wc
from warcouncil.files.links.mangled import query_of
from warcouncil.pages.kit.address import Address
from warcouncil.rules.harvest.rules import toll
from warcouncil.table.saves.format_2 import game_from_file, game_from_token
from warcouncil.table.view import gm_view

FROZEN = Path(__file__).parents[1] / "frozen" / "format-1"


def results(scenario):
    odds, one, batch = wc.odds(scenario), wc.battle(scenario, 7, 3), wc.simulate(scenario, 2000, 7)
    if scenario.system == "harvest":
        failures = odds.series["rollers"][0]["successes"][::-1]  # the sample has the bands of a whole series' failures
        return {
            "dcs": [clash["dc"] for clash in odds.clashes],
            "verdicts": list(odds.series["verdicts"].values()),
            "tolls": np.bincount(toll(np.arange(len(failures)), scenario.tolls), failures).tolist(),
            "faces": [face for throw in one.throws for face in throw["faces"]],
            "batch": [batch.series["mean_successes"]],
        }
    figures = "down", "retired", "mean_damage", "mean_reputation", "mean_xp"
    return {
        "odds": [odds.allies, odds.enemy, odds.mean_turns],
        "battle": [one.winner, one.turns, *(hero[key] for hero in one.heroes for key in ("damage", "reputation"))],
        "batch": [batch.allies, batch.mean_turns, *(hero[key] for hero in batch.heroes for key in figures)],
        "gambits": [gambit["accepted"] for gambit in batch.gambits],
    }


def table_results(game):
    record = game.record
    return {
        "tracks": [at.track for at in record.timeline],
        "heroes": [figure for hero in record.heroes for figure in hero[:6]],
        "waiting": [{"orders": "Declaring"}[gm_view(game).step], gm_view(game).turn],
    }


def frozen(name):
    expected = json.loads((FROZEN / "results.json").read_text())[name]
    return {key: pytest.approx(figures, abs=1e-9) for key, figures in expected.items()}


@pytest.mark.parametrize("name", ["battle", "defaults", "house-rules", "harvest"])
def test_a_file_and_its_link_open_whole_and_give_the_same_results(name):
    scenario = wc.load(FROZEN / f"{name}.toml")
    assert wc.load((FROZEN / f"{name}.link").read_text()) == scenario
    assert results(scenario) == frozen(name)


def test_a_battle_under_way_opens_at_the_same_step():
    game = game_from_file((FROZEN / "table.json").read_bytes())
    view = Address.of(query_of((FROZEN / "table.link").read_text()), wc.BattleScenario())
    assert view == Address(game.scenario, 5, 2, 10_000, "Bo", wc.load(FROZEN / "defaults.toml"), view.table)
    assert game_from_token(view.table) == game
    assert table_results(game) == frozen("table")
