"""The manual's examples are run and their results compared, and its links and keys checked."""

import inspect
import re
import shlex
from pathlib import Path

import pytest
from pydantic import BaseModel

import warcouncil as wc
from tests.command import exit_code
from tests.samples import read_party
from warcouncil.files.sheets.chart import read_chart
from warcouncil.files.toml import from_toml
from warcouncil.scenario.fields import inner_model
from warcouncil.scenario.standard import standard_gambits

ROOT = Path(__file__).parents[1]
DOCS = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]}


def blocks(language, text):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


# Those that serve the app are run by the hosting tests.
COMMANDS = [
    line
    for text in DOCS.values()
    for block in blocks("sh", text)
    for line in block.splitlines()
    if re.match(r"warcouncil \w", line)
]


def check(line, printed):
    """An example's line ends with `# →` and some of what it prints."""
    _, arrow, promised = line.partition("# →")
    assert arrow, f"This example does not say what it prints: {line}"
    assert " ".join(promised.split()) in " ".join(printed.split())


@pytest.mark.parametrize("line", COMMANDS, ids=lambda line: line.partition("  #")[0])
def test_a_command_prints_what_the_manual_says(line, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    assert exit_code(*shlex.split(line, comments=True)[1:]) == 0
    check(line, capsys.readouterr().out)


@pytest.mark.parametrize(
    "path", [path for path, text in DOCS.items() if blocks("python", text)], ids=lambda path: path.name
)
def test_a_pages_python_prints_what_the_manual_says(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines, printed = "\n".join(blocks("python", DOCS[path])).splitlines(), {}

    def record(*values):
        printed[inspect.currentframe().f_back.f_lineno] = " ".join(map(str, values))

    exec("\n".join(lines), {"print": record})
    assert list(printed) == [number for number, line in enumerate(lines, 1) if "print(" in line] != []
    for number, text in printed.items():
        check(lines[number - 1], text)


def test_the_example_files_load():
    text = DOCS[ROOT / "docs/reference/files.md"]
    battle, charted, gambit, plotted, harvest = map(from_toml, blocks("toml", text))
    party, chart = blocks("csv", DOCS[ROOT / "docs/gm/sheets.md"])
    assert (read_chart(chart).chart, len(read_party(party).heroes)) == (charted.chart, 2)
    assert (len(battle.heroes), gambit.gambits[0].kind, wc.odds(harvest).clashes[0]["dc"]) == (1, "mission", 12)
    assert plotted.events[0].when.turn == 4


def keys(model: type[BaseModel]):
    for key, field in model.model_fields.items():
        yield key
        if inner := inner_model(field):
            yield from keys(inner)


def test_every_key_gambit_and_public_name_is_documented():
    files, rules, python = (
        DOCS[ROOT / "docs" / name] for name in ("reference/files.md", "reference/rules.md", "notebook/python.md")
    )
    assert [
        key for key in {*keys(wc.BattleScenario), *keys(wc.HarvestScenario)} if not re.search(rf"\b{key}\b", files)
    ] == []
    assert [gambit.id for gambit in standard_gambits() if f"| `{gambit.id}` | {gambit.name} |" not in rules] == []
    assert [name for name in wc.__all__ if f"`{name}" not in python] == []


def anchors(text):
    return {
        re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in re.findall(r"^#+ (.*)", text, re.MULTILINE)
    }


def test_every_link_leads_somewhere():
    broken = []
    for path, text in DOCS.items():
        for link in re.findall(r'(?:\]\(|src=")([^)"]+)', text):
            name, _, anchor = link.partition("#")
            target = (path.parent / name).resolve() if name else path
            if not target.exists() or (anchor and anchor not in anchors(target.read_text("utf-8"))):
                broken.append((path.name, link))
    assert broken == []


def test_every_file_that_a_contributor_is_sent_to_exists():
    folders = "engine", "server", "pages", "cli", "tests", "benchmarks", "scenarios"
    files = [f"/{path.relative_to(ROOT).as_posix()}" for folder in folders for path in (ROOT / folder).rglob("*.*")]
    named = {name for text in DOCS.values() for name in re.findall(r"`([\w/]+\.(?:py|js|css))`", text)} - {"app.py"}
    assert [name for name in named if not any(file.endswith(f"/{name}") for file in files)] == []
