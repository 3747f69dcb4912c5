"""What the manual's tables promise to programs: arguments, frames, figures, keys, options and defaults."""

import inspect
import json
import re
from pathlib import Path

import pytest
import typer

import warcouncil as wc
from tests.command import exit_code
from tests.samples import FIRST_BUNDLED, PARTY
from warcouncil.analysis import answers
from warcouncil.cli.commands import app

DOCS = Path(__file__).parents[2] / "docs"
FORD = wc.load(FIRST_BUNDLED / "even-field.toml")
SHORT = wc.change(FORD, heroes=FORD.heroes[2:3], rules={"turn_limit": 2}, deck=["serpent"])
GIVEN = dict.fromkeys(("scenario", "before", "after"), SHORT) | {"hero": "Wren", "battles": 20, "target": 0.5}
GIVEN |= {"across": "rules.curve", "down": "bonus", "over": {"allies.leader": [0, 1]}}


def table(heading):
    """The rows of the manual's one table whose headings begin so."""
    texts = [path.read_text("utf-8") for path in DOCS.rglob("*.md")]
    [rows] = [rows for text in texts for rows in re.findall(rf"^\| {heading} .*\n.*\n((?:\|.*\n)+)", text, re.M)]
    return [row.strip("|").split("|") for row in rows.splitlines()]


def code_in(cell):
    return re.findall("`([^`]+)`", cell)


def named(rows):
    return [pytest.param(*row, id=code_in(row[0])[0].partition("(")[0]) for row in rows]


@pytest.mark.parametrize(("call", "frames", "figures", "also"), named(table(r"Question \| Frames")))
def test_a_question_has_its_arguments_in_order_and_its_frames_figures_and_attributes(call, frames, figures, also):
    name, arguments = re.fullmatch(r"(\w+)\((.*)\)", code_in(call)[0]).groups()
    parameters = inspect.signature(getattr(wc, name)).parameters
    offered = [f"{key}=" if each.kind is each.KEYWORD_ONLY else key for key, each in parameters.items()]
    assert arguments.split(", ") == offered

    result = getattr(wc, name)(**{key: GIVEN[key] for key in parameters if key in GIVEN})
    assert result.frames == code_in(frames)
    assert result.figures[:1] == code_in(figures)[:1]
    assert set(code_in(figures)) <= set(result.figures)
    attributes = [word.partition("(")[0] for word in code_in(also) if word[0] != '"' and word[-1] != "="]
    assert "named like" in also or [name for name in attributes if not hasattr(result, name)] == []


def keys_in(value):
    """The keys of some JSON, and those of the first entry in each of its lists."""
    return {*value, *(key for inner in value.values() if inner and isinstance(inner, list) for key in inner[0])}


@pytest.mark.parametrize(("command", "does", "keys"), named(row for row in table(r"Command \| Does") if row[2].strip()))
def test_a_commands_json_has_its_keys(command, does, keys, capsys):
    [name] = code_in(command)
    source = wc.Table(SHORT).link() if name == "table" else wc.link(SHORT)
    few = ["--battles", 200]
    flags = {"simulate": few, "risk": ["--hero", "Wren", *few], "balance": ["--target", 0.3, *few]}
    assert exit_code(name, source, *flags.get(name, []), "--json") == 0
    assert set(code_in(keys)) - {"battle"} <= keys_in(json.loads(capsys.readouterr().out))


def test_the_commands_and_their_options_are_those_in_the_manual():
    commands = typer.main.get_command(app).commands
    assert sorted(commands) == sorted(code_in(row[0])[0] for row in table(r"Command \| Does"))
    for flags, on, _ in table(r"Option \| On"):
        takers = ["simulate", "battle", "risk", "link"] if "With" in on else code_in(on)
        for name in takers:
            offered = {flag for option in commands[name].params for flag in (*option.opts, *option.secondary_opts)}
            assert {flag.split()[0] for flag in code_in(flags)} <= offered


def test_the_default_battles_are_those_in_the_manual():
    for battles, questions in table("Default `battles`"):
        for name in code_in(questions):
            default = inspect.signature(getattr(wc, name)).parameters["battles"].default
            assert (name, default) == (name, int(battles.replace(",", "")))


def test_python_gives_the_figures_of_the_pages_questions_by_default():
    scenario = wc.change(SHORT, rules={"turn_limit": 3})
    assert wc.simulate(scenario).allies == answers.batch(scenario, 1).work_out().allies.value
    assert wc.sweep(scenario, {"rules.turn_limit": [3]}).combinations[0]["allies"] == wc.simulate(scenario).allies
    levels = answers.four_levels(scenario, 0, 1).work_out().values()
    assert [row["down"] for row in wc.risk(scenario, "Wren").engagements] == [each.down.value for each in levels]
    effects = answers.lever_effects(scenario, 1).work_out()
    assert [row["allies"] for row in wc.sensitivity(scenario).effects] == [each.allies for each in effects]
    cells = answers.odds_map(scenario, "rules.curve", "bonus", 1).work_out().allies
    assert wc.odds_map(scenario, "rules.curve", "bonus").frame().allies.tolist() == [c for row in cells for c in row]
    suggested = answers.balancing(scenario, 0.1, 1).work_out().suggestions
    assert wc.balance(scenario, 0.1).scenarios == [each.scenario for each in suggested] != []


@pytest.mark.parametrize(
    ("line", "ask"),
    [
        ("simulate", lambda: wc.simulate(SHORT)),
        ("risk --hero Wren", lambda: wc.risk(SHORT, "Wren")),
        ("balance --target 10%", lambda: wc.balance(SHORT, 0.1)),
        ("balance --target 10% --armies-alone", lambda: wc.balance(SHORT, 0.1, 0)),
    ],
)
def test_the_command_gives_pythons_figures_by_default(line, ask, capsys):
    assert exit_code(*line.split(), wc.link(SHORT), "--json") == 0
    assert json.loads(capsys.readouterr().out) == ask().to_dict()


@pytest.mark.parametrize(
    "ask",
    [
        lambda scenario, **how: wc.sensitivity(scenario, **how),
        lambda scenario, **how: wc.odds_map(scenario, "rules.curve", "rules.spell_slots", **how),
        lambda scenario, **how: wc.sweep(scenario, {"allies.leader": [0, 1]}, **how),
    ],
    ids=["sensitivity", "odds_map", "sweep"],
)
def test_armies_alone_no_battles_and_no_heroes_all_give_the_exact_answer(ask):
    exact = ask(SHORT, armies_alone=True)
    assert "Exact, for the armies alone" in repr(exact)
    assert exact.to_dict() == ask(SHORT, battles=0).to_dict() == ask(wc.change(SHORT, heroes=[])).to_dict()
    assert "battles each, with the heroes" in repr(ask(SHORT, battles=20))


def test_the_first_line_of_odds_says_that_it_leaves_the_heroes_out(capsys):
    assert exit_code("odds", "the-crossing") == 0
    for shown in (capsys.readouterr().out, repr(wc.odds(PARTY))):
        assert "the armies alone" in shown.splitlines()[0]


@pytest.mark.parametrize(
    ("name", "odds", "batch", "third"),
    [
        ("brittle-horde", 0.412170, (0.462, 5.898, 23.408), ("allies", 10)),
        ("even-field", 0.5, (0.534, 4.234, 26.3), ("enemy", 3)),
        ("last-stand", 0.373234, (0.498, 7.074, 59.222), ("enemy", 6)),
        ("old-school", 0.5, (0.506, 4.272, 7.09), ("enemy", 3)),
        ("two-crowns", 0.469471, (0.484, 4.076, 33.504), ("enemy", 3)),
    ],
)
def test_a_seed_gives_the_battles_that_it_gave_in_the_first_release(name, odds, batch, third):
    released = FIRST_BUNDLED / f"{name}.toml"
    played, told = wc.simulate(released, 500, 7), wc.battle(released, 7, 3)
    assert wc.odds(name).allies == wc.odds(released).allies == pytest.approx(odds, abs=1e-6)
    assert (played.allies, played.mean_turns, played.heroes[0]["mean_damage"]) == pytest.approx(batch)
    assert (told.winner, told.turns) == third


@pytest.mark.parametrize(("name", "figures"), [("border-war", (33, 28.554)), ("red-field", (42, 42.8))])
def test_a_seed_gives_the_series_that_it_gave_in_the_first_release(name, figures):
    assert (wc.battle(name, 7, 3).successes, wc.simulate(name, 500, 7).series["mean_successes"]) == figures
