"""Describes, as plain data, what the installed War Council offers to programs.

To freeze a release, run this file with that release's Python and keep its output in tests/frozen/surface/.
"""

import inspect
import io
import json
import sys
from contextlib import redirect_stdout, suppress
from unittest.mock import patch

import typer

import warcouncil as wc
from warcouncil.cli import main
from warcouncil.cli.commands import app

BATTLES = ["brittle-horde", "even-field", "last-stand", "old-school", "two-crowns"]
HARVESTS = ["border-war", "red-field"]


def arguments(function):
    """Each argument's place (if it can be given by place) and default."""
    described = {}
    for place, (name, argument) in enumerate(inspect.signature(function).parameters.items()):
        described[name] = {"default": "required" if argument.default is argument.empty else repr(argument.default)}
        if argument.kind is argument.POSITIONAL_OR_KEYWORD:
            described[name]["place"] = place
    return described


def members(public_class):
    """The fields, properties and methods that the class itself defines."""
    described = dict.fromkeys(getattr(public_class, "model_fields", ()), "attribute")
    for name, member in vars(public_class).items():
        if not name.startswith(("_", "model_")):
            described[name] = arguments(member) if inspect.isfunction(member) else "attribute"
    return described


def public_names():
    public = {name: getattr(wc, name) for name in wc.__all__}
    return {name: members(thing) if inspect.isclass(thing) else arguments(thing) for name, thing in public.items()}


def command_flags():
    group = typer.main.get_command(app)
    return {
        name: {
            flag: {"default": "required" if option.required else repr(option.default)}
            for option in command.params
            for flag in option.opts
        }
        for name, command in {"": group, **group.commands}.items()
    }


def shape(value):
    """The keys of some JSON, without its figures."""
    if isinstance(value, dict):
        return {key: shape(inner) for key, inner in value.items()}
    return [shape(value[0])] if isinstance(value, list) and value else "any"


def printed(line):
    """What the command prints for this line with --json."""
    with patch.object(sys, "argv", ["warcouncil", *line.split(), "--json"]), redirect_stdout(io.StringIO()) as out:
        with suppress(SystemExit):
            main()
        return json.loads(out.getvalue())


def command_json():
    lines = [
        f"{command} {name}"
        for command in ("odds", "battle", "simulate --battles 9")
        for name in (BATTLES[1], HARVESTS[0])
    ]
    lines += ["risk even-field --hero Wren --battles 9", "balance last-stand --target 40%"]
    return {line: shape(printed(line)) for line in lines}


def names_in(result):
    """A result's frames with their columns, and its figures. The first of each is the default."""
    return {
        "frames": {name: dict.fromkeys(result.frame(name).columns, "column") for name in result.frames},
        "figures": dict.fromkeys(result.figures, "figure"),
        "first frame": result.frames[:1],
        "first figure": result.figures[:1] or "any",
        "attributes": {name: "attribute" for name in vars(result) if not name.startswith("_")},
    }


def bundled_results():
    """Seeded results of the scenarios that came with the first release."""
    described = {}
    for name in BATTLES + HARVESTS:
        scenario = wc.load(name)
        results = {
            "odds": wc.odds(scenario),
            "battle": wc.battle(scenario, 7, 3),
            "simulate": wc.simulate(scenario, 500, 7),
        }
        described[name] = {question: {"values": result.to_dict()} for question, result in results.items()}
        if name in ("even-field", "red-field"):
            for question, result in results.items():
                described[name][question] |= names_in(result)
    return described


def other_results():
    """The questions that apply only to A War Over Battles."""
    ford = wc.load("even-field")
    results = {
        "risk": wc.risk(ford, "Wren", 200, 7),
        "compare": wc.compare(ford, wc.change(ford, enemy={"magic": 1}), 200, 7),
        "sensitivity": wc.sensitivity(ford),
        "odds_map": wc.odds_map(ford, "allies.leader", "rules.curve"),
        "balance": wc.balance(wc.load("last-stand"), 0.4),
        "damage_die": wc.damage_die(ford, 0.2, 200, 7),
    }
    described = {question: {"values": result.to_dict()} | names_in(result) for question, result in results.items()}
    batch = wc.simulate(ford, 500, 7)
    described["find"] = [*map(batch.find, ("typical", "comeback", "longest")), batch.find(down="Wren")]
    # Which plan is found depends on how wide the search is, so only the answer's shape is held.
    alone = wc.change(ford, heroes=ford.heroes[:1], rules={"turn_limit": 1}, deck=[])
    plan = wc.best_plan(alone, alone.heroes[0].name)
    described["best_plan"] = {"values": shape(plan.to_dict())} | names_in(plan)
    return described


PARTS = [public_names, command_flags, command_json, bundled_results, other_results]

if __name__ == "__main__":
    print(json.dumps({part.__name__: part() for part in PARTS}, indent=1))
