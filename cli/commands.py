"""The commands. Each loads a scenario, calls the Python API and shows the result."""

import io
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

import warcouncil as wc
from warcouncil.analysis.risk import RISK_BATTLES
from warcouncil.cli.serve import serve
from warcouncil.cli.terminal import show
from warcouncil.scenario.chart_csv import chart_from_csv
from warcouncil.scenario.files import Scenario
from warcouncil.scenario.links import LOCAL, length_warning
from warcouncil.scenario.loading import battle_only
from warcouncil.scenario.party_csv import party_from_csv
from warcouncil.scenario.source import read_file
from warcouncil.text import plain, quoted

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

Source = Annotated[str, typer.Argument(metavar="SCENARIO", help="A file, a bundled scenario's name, or a share link.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON for scripts.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same dice.")]
Battles = Annotated[int, typer.Option(help="How many battles to play, up to 10,000,000.")]
ChartFile = Annotated[Path | None, typer.Option("--chart", metavar="FILE", help="Use the chart in this CSV file.")]
PartyFile = Annotated[Path | None, typer.Option("--party", metavar="FILE", help="Use the heroes in this CSV file.")]


def _load(source: str, chart: Path | None = None, party: Path | None = None) -> Scenario:
    scenario = wc.load(source)
    if chart:
        scenario = wc.change(battle_only(scenario, "--chart"), chart=read_file(chart, chart_from_csv))
    if party:
        scenario = wc.change(battle_only(scenario, "--party"), heroes=read_file(party, party_from_csv))
    return scenario


@app.callback(invoke_without_command=True)
def run(
    context: typer.Context,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="The port; by default 8501.")] = None,
    host: Annotated[str | None, typer.Option(help="The address to listen on; by default loopback.")] = None,
    base_path: Annotated[str | None, typer.Option(help="Serve under this path, behind a proxy.")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
) -> None:
    """Mass battles for tabletop role-playing games. With no command, serves the app."""
    if context.invoked_subcommand is None:
        serve(host, port, base_path, browser=not no_browser)


@app.command()
def scenarios() -> None:
    """List the bundled scenarios."""
    for name, scenario in wc.bundled().items():
        print(f"{name:16}{scenario.system:9}{scenario.name}")


@app.command()
def odds(source: Source, as_json: Json = False) -> None:
    """Exact odds of the armies alone, or of a Harvest series."""
    scenario = _load(source)
    show(scenario.name, wc.odds(scenario), as_json)


@app.command()
def simulate(
    source: Source,
    battles: Battles = 100_000,
    seed: Seed = 1,
    chart: ChartFile = None,
    party: PartyFile = None,
    cores: Annotated[int | None, typer.Option(help="Cores to use; by default all. The result is the same.")] = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write a row for each battle.")] = None,
    heroes_csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a row for each hero in each.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Play a batch of battles with the heroes."""
    scenario = _load(source, chart, party)
    result = wc.simulate(scenario, battles, seed, cores=_every_core() if cores is None else cores)
    for path, each in ((csv, "battle"), (heroes_csv, "hero")):
        if path:
            _write_rows(path, battle_only(scenario, "A CSV of battles"), battles, seed, each == "hero")
    show(scenario.name, result, as_json)


def _every_core() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _write_rows(path: Path, scenario: wc.BattleScenario, battles: int, seed: int, heroes: bool) -> None:
    from warcouncil.analysis.rows import csv_pieces  # it imports pandas

    try:
        with path.open("wb") as file:
            file.writelines(csv_pieces(scenario, battles, seed, "hero" if heroes else "battle"))
    except OSError as error:
        raise wc.WarCouncilError(f"Cannot write {quoted(str(path))}: {error.strerror}.") from None


@app.command()
def battle(
    source: Source,
    seed: Seed = 1,
    number: Annotated[int, typer.Option(help="Which battle of that seed's batch, from 1.")] = 1,
    chart: ChartFile = None,
    party: PartyFile = None,
    arithmetic: Annotated[bool, typer.Option("--arithmetic", help="Show the sums behind each turn.")] = False,
    as_json: Json = False,
) -> None:
    """Tell one battle, or roll one Harvest series."""
    scenario = _load(source, chart, party)
    show(scenario.name, wc.battle(scenario, seed, number, arithmetic=arithmetic), as_json)


@app.command()
def risk(
    source: Source,
    hero: Annotated[str, typer.Option(help="The hero's name.")],
    battles: Battles = RISK_BATTLES,
    seed: Seed = 1,
    chart: ChartFile = None,
    party: PartyFile = None,
    as_json: Json = False,
) -> None:
    """What each engagement level risks and earns for one hero."""
    scenario = _load(source, chart, party)
    show(scenario.name, wc.risk(scenario, hero, battles, seed), as_json)


@app.command()
def balance(
    source: Source,
    target: Annotated[str, typer.Option(metavar="P", help="The allies' chance to aim for: 0.4 or 40%.")],
    as_json: Json = False,
) -> None:
    """The flat bonus, and other small changes, that bring the armies' odds nearest a target."""
    try:
        chance = float(target[:-1]) / 100 if target.endswith("%") else float(target)
    except ValueError:
        raise wc.WarCouncilError(f"target: {quoted(target)} is not a chance, such as 0.4 or 40%.") from None
    scenario = _load(source)
    show(scenario.name, wc.balance(scenario, chance), as_json)


@app.command()
def link(
    source: Source,
    base: Annotated[str, typer.Option(metavar="URL", help="Where the app is served.")] = LOCAL,
    players: Annotated[bool, typer.Option("--players", help="Open on Risk, without the GM's secrets.")] = False,
    chart: ChartFile = None,
    party: PartyFile = None,
) -> None:
    """Print the share link."""
    address = wc.link(_load(source, chart, party), base, players=players)
    print(address)
    if warning := length_warning(address):
        print(warning, file=sys.stderr)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe may not have every character
    try:
        app(prog_name="warcouncil")
    except wc.WarCouncilError as error:
        print(f"Error: {plain(str(error))}", file=sys.stderr)
        sys.exit(2)
