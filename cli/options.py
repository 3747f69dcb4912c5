"""The arguments that several commands share, and the files that they name."""

import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated

import typer

import warcouncil as wc
from warcouncil.analysis.what_if.following import following
from warcouncil.files.parties import read_party_files
from warcouncil.files.reading import read_file
from warcouncil.files.sheets.chart import read_chart
from warcouncil.files.writing import check_writable, is_stream
from warcouncil.reports.odds.fit import refitted
from warcouncil.scenario.data import Scenario, battle_only
from warcouncil.scenario.edits.fitting import settings_of
from warcouncil.scenario.edits.mending import side_effects
from warcouncil.text import plain, quoted

ScenarioSource = Annotated[
    str, typer.Argument(metavar="SCENARIO", help="A file, a bundled scenario's name, or a share link.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON for scripts.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same dice.")]
Battles = Annotated[int, typer.Option(help="How many battles to play, up to 10,000,000.")]
ChartFile = Annotated[
    Path | None, typer.Option("--chart", metavar="FILE", help="Use the chart in this CSV file or workbook.")
]
PartyFiles = Annotated[
    list[Path] | None,
    typer.Option("--party", metavar="FILE", help="Use the heroes in this sheet or character file. Repeat for more."),
]
Keep = Annotated[bool, typer.Option(help="With --party, heroes keep by name what the sheet leaves out.")]


def chance_in(option: str, text: str) -> float:
    """The chance in an option's text, which is a fraction or a percentage."""
    try:
        return float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        raise wc.WarCouncilError(f"{option}: {quoted(text)} is not a chance, such as 0.4 or 40%.") from None


def load(source: str, chart: Path | None = None, party: Sequence[Path] | None = None, keep: bool = True) -> Scenario:
    """The scenario, with its chart or its heroes replaced by those in the files given.

    Notes on how the files were read go to standard error.
    """
    scenario = wc.load(source)
    if chart:
        reading = read_file(chart, read_chart)
        scenario = wc.change(battle_only(scenario, "--chart"), chart=reading.chart)
        _tell([f"{chart.name}: {note}" for note in reading.notes])
    if party:
        scenario = _with_party(battle_only(scenario, "--party"), party, keep)
    return scenario


def _with_party(scenario: wc.BattleScenario, paths: Sequence[Path], keep: bool) -> Scenario:
    reading = read_party_files(paths, scenario.heroes if keep else (), scenario.rules.armor)
    changed, notes = following(scenario, reading.put_into(scenario)), list(reading.notes)
    if settings_of(changed) != settings_of(scenario) and changed.follows_party:
        notes.append(refitted(changed))
    if reading.slots_as_counts is not None:
        notes.append('To leave no doubt, write slots like "4 x 1st, 3 x 2nd".')
    if changed.rules.armor != scenario.rules.armor:
        notes.append(f"The battle now counts armour class as {changed.rules.armor}, as the sheet does.")
    _tell([*notes, *side_effects(scenario, changed)])
    return changed


def _tell(notes: list[str]) -> None:
    for note in notes:
        print(plain(note), file=sys.stderr)


def _same_file(one: Path, other: Path) -> bool:
    """Whether two paths lead to one file, however they are spelt and whether or not it exists yet."""
    if os.path.exists(one) and os.path.exists(other):
        return os.path.samefile(one, other)
    return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))


def check_outputs(
    outputs: Mapping[str, Path | None], source: str, chart: Path | None, party: Sequence[Path] | None
) -> None:
    """Refuses, before any work is done, an output that cannot be written or would destroy another file in use.

    Each output goes by its flag, such as "--csv". One that was not given is None.
    """
    taken = [("the scenario", Path(source))]
    if chart:
        taken.append(("the chart", chart))
    taken += [("the party", path) for path in party or ()]
    for flag, path in outputs.items():
        if path is None:
            continue
        check_writable(path)
        for name, other in taken:
            if _same_file(path, other) and not is_stream(path):
                raise wc.WarCouncilError(
                    f'{flag} would overwrite "{plain(str(path))}", which is also {name}. Give it a file of its own.'
                )
        taken.append((f"the file for {flag}", path))
