"""The commands that suit a battle to its party."""

import json

import warcouncil as wc
from tests.command import exit_code
from tests.samples import battle
from warcouncil.files.toml import from_toml


def test_fit_prints_only_toml_and_tells_the_risks_aside(capsys):
    assert exit_code("fit", "even-field", "--falls", "30%") == 0
    out, aside = capsys.readouterr()
    assert (from_toml(out), "Wren falls" in aside) == (wc.fit("even-field", 0.3).scenario, True)
    assert exit_code("fit", "even-field", "--falls", "often") == 2
    assert 'falls: "often" is not a chance' in capsys.readouterr().err


def test_a_battle_that_follows_its_party_follows_a_sheet(tmp_path, capsys):
    wc.save(battle(follows_party=15), tmp_path / "new.toml")
    (tmp_path / "party.csv").write_text("Name,Class,Level,AC,HP\nOdo,Cleric,13,19,90\nIlse,Wizard,13,14,60\n")
    assert exit_code("simulate", tmp_path / "new.toml", "--party", tmp_path / "party.csv", "--json") == 0
    out, aside = capsys.readouterr()
    assert 0.12 < sum(hero["down"] for hero in json.loads(out)["heroes"]) / 2 < 0.18
    assert "follows its party, so its damage is now d12" in aside


def test_balance_takes_a_length(capsys):
    assert exit_code("balance", "even-field", "--target", "50%", "--turns", 7, "--armies-alone", "--json") == 0
    assert json.loads(capsys.readouterr().out)["suggestions"][0]["turns"] == 7
