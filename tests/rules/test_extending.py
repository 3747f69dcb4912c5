"""The architecture page's recipes work, and a step that is missed is an error."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from warcouncil.reports.table import questions as table_questions
from warcouncil.reports.words.bonuses import LABELS, check_labels
from warcouncil.rules.battle import turn
from warcouncil.rules.battle.asking import Purpose
from warcouncil.rules.battle.bonuses import Source
from warcouncil.rules.battle.hooks import HOOKS, Hooks, check_hooks
from warcouncil.scenario.mechanics import MECHANICS, Mechanic

WARD = Mechanic("A ward", "It wards.", "lasting")


def nothing(*_):
    pass


@pytest.mark.parametrize(
    ("mechanics", "hooks", "message"),
    [
        ({"ward": WARD}, {}, "both MECHANICS and HOOKS: ward"),
        ({}, {"ward": Hooks()}, "both MECHANICS and HOOKS: ward"),
        (
            {"ward": Mechanic("A ward", "It wards.", "instant")},
            {"ward": Hooks(at_turn_end=nothing)},
            "cannot be instant",
        ),
    ],
)
def test_a_mechanic_that_would_silently_do_nothing_is_an_error(mechanics, hooks, message):
    with pytest.raises(TypeError, match=message):
        check_hooks(MECHANICS | mechanics, HOOKS | hooks)


def test_a_source_of_bonuses_with_no_words_is_an_error():
    with pytest.raises(TypeError, match="LABELS: deeds"):
        check_labels({source: label for source, label in LABELS.items() if source is not Source.DEEDS})


def test_the_table_can_ask_for_the_dice_of_every_purpose():
    asked_otherwise = {Purpose.ARMY, Purpose.GAMBIT, Purpose.CHAMPION, Purpose.CHANCE}
    assert set(table_questions._ROLLS) == set(Purpose) - asked_otherwise


def test_the_rules_import_one_another_in_no_circle():
    imports = {}
    for path in Path(turn.__file__).parent.glob("*.py"):
        nodes = [node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.ImportFrom)]
        names = [f"{node.module}.{alias.name}" for node in nodes for alias in node.names]
        imports[path.stem] = {name.split(".")[3] for name in names if name.startswith("warcouncil.rules.battle.")}
    order = list(TopologicalSorter(imports).static_order())  # it raises if there is a circle
    assert order.index("army") < order.index("turn")
