"""Whatever is passed to a public function, it works or raises a WarCouncilError."""

import inspect
import json
import os
import pickle
import pkgutil
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest

import warcouncil as wc
from tests.samples import CHECKS, PARTY
from warcouncil.files.writing import write_whole

SHORT = wc.change(PARTY, heroes=PARTY.heroes[:1], rules={"turn_limit": 1}, deck=[])
HERO = SHORT.heroes[0].name
# A good value for each argument that has no default, or whose default is slow.
GOOD = {"scenario": SHORT, "before": SHORT, "after": SHORT, "source": "even-field", "path": "saved.toml"}
GOOD |= {"hero": HERO, "battles": 5, "target": 0.5, "across": "rules.curve", "down": "rules.spell_slots"}
GOOD |= {"over": {"allies.leader": [1]}, "character_class": "Wizard", "level": 3}
WRONG = [-1, 2.5, float("nan"), 10**400, "?", "\0", b"?", [1], {"a": 1}, object(), np.arange(2), pd.DataFrame()]
FUNCTIONS = [name for name in wc.__all__ if inspect.isfunction(getattr(wc, name))]


def good_arguments(function):
    return {name: GOOD[name] for name in inspect.signature(function).parameters if name in GOOD}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_no_wrong_argument_raises_anything_else(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    function = getattr(wc, name)
    (tmp_path / "party.csv").write_text("Name,Attack,AC,HP\nAda,3,15,9")
    good = good_arguments(function) | {"party": {"path": "party.csv"}, "champion": {"source": 3}}.get(name, {})
    parameters = inspect.signature(function).parameters.values()
    for argument in (each.name for each in parameters if each.kind != each.VAR_POSITIONAL):
        for wrong in WRONG:
            with suppress(wc.WarCouncilError):
                function(**good | {argument: wrong})
        with pytest.raises(wc.WarCouncilError, match=argument):
            function(**good | {argument: object()})


@pytest.mark.parametrize("wrong", [*WRONG, None, {1: 2}, {None: 1}, range(2)], ids=lambda wrong: repr(wrong)[:9])
def test_no_wrong_change_or_name_raises_anything_else(wrong):
    for key in [*wc.BattleScenario.model_fields, "format"]:
        with suppress(wc.WarCouncilError):
            wc.change(SHORT, **{key: wrong})
    batch = wc.simulate(SHORT, 5)
    for ask in (batch.frame, batch.figure, batch.find, lambda name: batch.find(down=name)):
        if wrong is not None:
            with pytest.raises(wc.WarCouncilError):
                ask(wrong)


@pytest.mark.parametrize("source", [str(CHECKS / "party.toml"), CHECKS / "party.toml", wc.link(PARTY)], ids=type)
def test_a_file_or_link_serves_as_its_scenario(source):
    assert wc.odds(source).to_dict() == wc.odds(PARTY).to_dict()
    assert wc.change(source, name="Again") == wc.change(PARTY, name="Again")
    assert wc.link(source) == wc.link(PARTY)


def test_a_bundled_name_serves_as_its_scenario():
    assert wc.odds("red-field").to_dict() == wc.odds(wc.load("red-field")).to_dict()
    assert wc.compare("even-field", after="last-stand", battles=5).differences
    with pytest.raises(wc.WarCouncilError, match='Did you mean "even-field"'):
        wc.odds("even-feild")


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: wc.odds(wc.odds(SHORT)), "scenario: this Result is not a scenario"),
        (lambda: wc.odds(None), "scenario: None is not a scenario"),
        (lambda: wc.risk(SHORT, 0), "hero: 0 is not text in quotes."),
        (lambda: wc.simulate(SHORT, "100"), 'battles: "100" is not a whole number.'),
        (lambda: wc.simulate(SHORT, True), "battles: true is not a whole number."),
        (lambda: wc.balance(SHORT, "40%"), 'target: "40%" is not a number.'),
        (lambda: wc.damage_die(SHORT, 40, 5), "from 0 to 1"),
        (lambda: wc.link(SHORT, players="no"), 'players: "no" is not True or False.'),
        (lambda: wc.simulate(SHORT, 2.5), "battles: 2.5 is not a whole number."),
        (lambda: wc.save(SHORT, 3), "path: 3 is not a path."),
        (lambda: wc.Table(SHORT, "1"), 'seed: "1" is not a whole number.'),
        (lambda: wc.Table(SHORT).play(3), "move: 3 is not a dict or text in quotes."),
        (lambda: wc.Table(SHORT).next_battle(3), "into: 3 is not a scenario"),
        (lambda: wc.Table.load(None), "saved: None is not a path."),
        (lambda: wc.odds(SHORT).frame(0), "name: 0 is not text in quotes."),
        (lambda: wc.sensitivity(SHORT, -1, armies_alone=True), "battles: -1 is not a whole number from 0"),
    ],
)
def test_a_slip_is_named(slip, message):
    with pytest.raises(wc.WarCouncilError, match=message):
        slip()


def test_none_is_the_default_and_a_whole_float_is_a_whole_number():
    assert wc.simulate(SHORT, 1e2, None).to_dict() == wc.simulate(SHORT, 100, 1).to_dict()


def kinds_in(value):
    if isinstance(value, dict):
        return kinds_in([*value, *value.values()])
    if isinstance(value, list | tuple):
        return {kind for inner in value for kind in kinds_in(inner)}
    return {type(value)}


@pytest.mark.parametrize(
    "ask",
    [
        lambda whole: wc.odds(PARTY),
        lambda whole: wc.battle(PARTY, whole(100), whole(100)),
        lambda whole: wc.battle("red-field", whole(100), whole(100)),
        lambda whole: wc.simulate(PARTY, whole(100), whole(100), cores=whole(1)),
        lambda whole: wc.simulate("red-field", whole(100), whole(100)),
        lambda whole: wc.risk(SHORT, HERO, whole(100), whole(100)),
        lambda whole: wc.compare(SHORT, SHORT, whole(100), whole(100)),
        lambda whole: wc.damage_die(SHORT, whole(1), whole(100), whole(100)),
    ],
)
def test_numpy_numbers_go_in_and_only_pythons_come_out(ask):
    plain = ask(int).to_dict()
    for whole in (np.int8, np.float32):
        values = ask(whole).to_dict()
        assert json.dumps(values) == json.dumps(plain)
        assert kinds_in(values) <= {str, int, float, bool, type(None)}


def test_a_change_takes_numpy_places_and_arrays():
    changed = wc.change(PARTY, heroes={np.int64(1): {"spell_slots": np.array([2, 1]), "traits": pd.Series(["rogue"])}})
    assert (changed.heroes[1].spell_slots, changed.heroes[1].traits) == ((2, 1), ("rogue",))


def test_editing_a_results_dict_leaves_the_result_alone():
    batch = wc.simulate(SHORT, 5)
    batch.to_dict()["heroes"].clear()
    assert len(batch.heroes) == len(batch.to_dict()["heroes"]) == 1


def test_a_public_function_can_be_sent_to_another_process():
    assert [name for name in FUNCTIONS if pickle.loads(pickle.dumps(getattr(wc, name))) is not getattr(wc, name)] == []


def test_no_subpackage_hides_a_public_name():
    modules = {module.name for module in pkgutil.iter_modules(wc.__path__)}
    assert ("api" in modules, modules & set(wc.__all__)) == (True, set())
    assert [name for name in dir(wc) if not callable(getattr(wc, name))] == []


@pytest.mark.parametrize(("name", "message"), [("none/mine.toml", "folder does not exist"), (".", "it is a folder")])
def test_saving_where_no_file_can_go_says_why(name, message, tmp_path):
    with pytest.raises(wc.WarCouncilError, match=message):
        wc.save(PARTY, tmp_path / name)


def test_a_save_that_fails_keeps_the_old_file(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "mine.toml").write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(wc.WarCouncilError, match="No space left"):
        wc.save(PARTY, path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_an_interrupted_write_keeps_the_old_file(tmp_path):
    def pieces():
        yield b"new"
        raise KeyboardInterrupt

    (path := tmp_path / "rows.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_whole(path, pieces())
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_a_save_keeps_a_symbolic_link_and_the_files_permissions(tmp_path):
    (path := tmp_path / "mine.toml").touch(0o600)
    (shortcut := tmp_path / "shortcut.toml").symlink_to(path)
    wc.save(PARTY, shortcut)
    assert (shortcut.is_symlink(), wc.load(path), path.stat().st_mode & 0o777) == (True, PARTY, 0o600)
