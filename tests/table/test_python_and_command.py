import tomllib

import pytest

import warcouncil as wc
from tests.cli.test_command import run  # noqa: F401 - a fixture
from tests.table.play import FORMAT_1, always
from warcouncil.scenario.data import from_data


@pytest.fixture
def ended():
    table = wc.Table("even-field", seed=3)
    while table.legal_moves:
        table.play(table.legal_moves[0])
    return table


def test_a_notebook_plays_undoes_and_saves(tmp_path):
    table = wc.Table(always("1d 2r"), own_dice=True)
    assert {"do": "engage", "hero": "Ada", "engagement": "reserves"} in table.legal_moves
    assert len(table.view().frame("choices")) == 4
    table.play("roll_armies")
    for face in (20, 1):
        table.play("dice", faces=[face])
    table.play({"do": "act", "hero": "ada"})
    for face in (10, 6):
        table.play("dice", faces=[face])
    table.save(tmp_path / "battle.json")
    for again in (wc.Table.load(tmp_path / "battle.json"), wc.Table.load(f"See <{table.link()}>.")):
        view = again.view()
        assert (view.turns, view.track, view.heroes[0]["hit_points"], view.heroes[0]["reputation"]) == (1, 2, 94, 2)
    table.undo()
    assert (table.view().turns, table.view().step) == (0, "heroes")
    table.redo()
    assert table.view().turns == 1


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ({"do": "fly"}, "not a move"),
        ({"do": "engage", "hero": "Wrenn", "engagement": "engaged"}, 'Did you mean "Wren"'),
        ({"do": "engage", "hero": "Wren", "engagement": "brave"}, "engagement"),
        ({"do": "act"}, "waiting for each unit's orders"),
    ],
)
def test_a_slip_is_explained(move, message):
    with pytest.raises(wc.WarCouncilError, match=message):
        wc.Table("even-field").play(move)


def test_the_command_tells_a_save_of_either_format(run, ended, tmp_path):  # noqa: F811
    (tmp_path / "old.json").write_text(FORMAT_1[0]["file"], "utf-8")
    old = run("table", tmp_path / "old.json", "--json")
    assert (old["over"], old["winner"], old["track"]) == (
        FORMAT_1[0]["over"],
        FORMAT_1[0]["winner"],
        FORMAT_1[0]["steps"][-1][2],
    )
    assert [[hero[key] for key in ("name", "status", "hit_points")] for hero in old["heroes"]] == [
        hero[:3] for hero in FORMAT_1[0]["heroes"]
    ]
    assert "Turn 1" in run("table", ended.link())
    assert "holds no battle at the table" in run("table", wc.link("even-field"), code=2)


def test_the_command_keeps_secrets_from_the_players(run):  # noqa: F811
    table = wc.Table(always("0d 0r"))
    table.play("modifier", side="enemy", modifier={"label": "A traitor", "value": 2})
    assert ("A traitor" in run("table", table.link()), "A traitor" in run("table", table.link(), "--players")) == (
        True,
        False,
    )


def test_the_command_gives_the_next_battle(run, ended):  # noqa: F811
    fates = ended.view().heroes
    tomorrow = from_data(tomllib.loads(run("next", ended.link())))
    assert [(hero.starting_hit_points, hero.renown) for hero in tomorrow.heroes] == [
        (fate["hit_points"], fate["reputation"]) for fate in fates
    ]
    assert any(hero.wounds for hero in tomorrow.heroes)
    assert not any(hero.wounds for hero in from_data(tomllib.loads(run("next", ended.link(), "--rest", "Long"))).heroes)
    assert "still being fought" in run("next", wc.Table("even-field").link(), code=2)
