"""The arguments that several commands share, and the files that they name."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

import warcouncil as wc
from warcouncil.api.writing import check_writable, is_stream
from warcouncil.scenario.chart_csv import chart_from_csv
from warcouncil.scenario.files import Scenario
from warcouncil.scenario.loading import battle_only
from warcouncil.scenario.party_csv import party_from_csv
from warcouncil.scenario.source import read_file
from warcouncil.text import plain

Source = Annotated[str, typer.Argument(metavar="SCENARIO", help="A file, a bundled scenario's name, or a share link.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON for scripts.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same dice.")]
Battles = Annotated[int, typer.Option(help="How many battles to play, up to 10,000,000.")]
ChartFile = Annotated[Path | None, typer.Option("--chart", metavar="FILE", help="Use the chart in this CSV file.")]
PartyFile = Annotated[Path | None, typer.Option("--party", metavar="FILE", help="Use the heroes in this CSV file.")]


def load(source: str, chart: Path | None = None, party: Path | None = None) -> Scenario:
    """The scenario, with its chart or its heroes replaced by those in the files given."""
    scenario = wc.load(source)
    if chart:
        scenario = wc.change(battle_only(scenario, "--chart"), chart=read_file(chart, chart_from_csv))
    if party:
        scenario = wc.change(battle_only(scenario, "--party"), heroes=read_file(party, party_from_csv))
    return scenario


def _same_file(one: Path, other: Path) -> bool:
    """Whether two paths lead to one file, however they are spelt and whether or not it exists yet."""
    if os.path.exists(one) and os.path.exists(other):
        return os.path.samefile(one, other)
    return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))


def check_outputs(outputs: Mapping[str, Path | None], inputs: Mapping[str, Path | None]) -> None:
    """Refuses, before any work is done, an output that cannot be written or that would destroy another file.

    Each path goes by the name that the user knows it by, such as "--csv". One that was not given is None.
    """
    taken = {name: path for name, path in inputs.items() if path}
    for flag, path in outputs.items():
        if path is None:
            continue
        check_writable(path)
        for name, other in taken.items():
            if _same_file(path, other) and not is_stream(path):
                raise wc.WarCouncilError(
                    f'{flag} would overwrite "{plain(str(path))}", which is also {name}. Give it a file of its own.'
                )
        taken[f"the file for {flag}"] = path
