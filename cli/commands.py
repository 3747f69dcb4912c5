"""The commands. Each loads a scenario, calls the Python API and shows the result."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

import warcouncil as wc
from warcouncil.analysis.answers import BATTLES
from warcouncil.analysis.batch.cores import every_core
from warcouncil.api.progress import showing_progress
from warcouncil.cli.options import (
    Battles,
    ChartFile,
    Json,
    Keep,
    PartyFiles,
    ScenarioSource,
    Seed,
    chance_in,
    check_outputs,
    load,
)
from warcouncil.cli.serve import serve
from warcouncil.cli.start import quitting_on_interrupt
from warcouncil.cli.terminal import show
from warcouncil.files.links.addresses import LOCAL, length_warning
from warcouncil.files.writing import check_is_no_scenario, write_whole
from warcouncil.scenario.data import Scenario, battle_only, to_toml
from warcouncil.scenario.edits.fitting import USUAL_FALLS
from warcouncil.scenario.plot.warnings import leaks
from warcouncil.text import listed, plain

Saved = Annotated[str, typer.Argument(metavar="SAVED", help="A battle from the Table page: its file, or its link.")]

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def run(
    context: typer.Context,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="The port; by default 8501.")] = None,
    host: Annotated[str | None, typer.Option(help="The address to listen on; by default loopback.")] = None,
    base_path: Annotated[str | None, typer.Option(help="Serve under this path, behind a proxy.")] = None,
    public_address: Annotated[
        str | None, typer.Option(help="The address that links begin with, such as a tunnel's.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
) -> None:
    """Mass battles for tabletop role-playing games. With no command, serves the app."""
    if context.invoked_subcommand is None:
        with quitting_on_interrupt():  # once it is up, the server hears Ctrl-C first and stops in good order
            serve(host, port, base_path, public_address, browser=not no_browser)


@app.command()
def scenarios() -> None:
    """List the bundled scenarios."""
    for name, scenario in wc.bundled().items():
        print(f"{name:16}{scenario.system:9}{scenario.name}")


@app.command()
def odds(source: ScenarioSource, as_json: Json = False) -> None:
    """Exact odds of the armies alone, or of a Harvest series."""
    scenario = load(source)
    title = f"{scenario.name}: the armies alone" if scenario.system == "battle" else scenario.name
    show(title, wc.odds(scenario), as_json)


@app.command()
def simulate(
    source: ScenarioSource,
    battles: Battles = BATTLES,
    seed: Seed = 1,
    chart: ChartFile = None,
    party: PartyFiles = None,
    keep: Keep = True,
    cores: Annotated[int | None, typer.Option(help="Cores to use; by default all. The result is the same.")] = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write a row for each battle.")] = None,
    heroes_csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a row for each hero in each.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Play a batch of battles with the heroes."""
    scenario = load(source, chart, party, keep)
    if csv or heroes_csv:
        battle_only(scenario, "A CSV of battles")
    check_outputs({"--csv": csv, "--heroes-csv": heroes_csv}, source, chart, party)
    for path in filter(None, (csv, heroes_csv)):
        check_is_no_scenario(path, "CSV")
    result = wc.simulate(scenario, battles, seed, cores=every_core() if cores is None else cores)
    if csv:
        _write_rows(csv, scenario, battles, seed, "battle")
    if heroes_csv:
        _write_rows(heroes_csv, scenario, battles, seed, "hero")
    show(scenario.name, result, as_json)


def _write_rows(path: Path, scenario: Scenario, battles: int, seed: int, each: Literal["battle", "hero"]) -> None:
    with quitting_on_interrupt():
        from warcouncil.analysis.batch.rows import csv_pieces  # here, as it imports pandas

    with showing_progress("Writing the rows") as progress:
        write_whole(path, csv_pieces(battle_only(scenario, "A CSV of battles"), battles, seed, each, progress))


@app.command()
def battle(
    source: ScenarioSource,
    seed: Seed = 1,
    number: Annotated[int, typer.Option(help="Which battle of that seed's batch, from 1.")] = 1,
    chart: ChartFile = None,
    party: PartyFiles = None,
    keep: Keep = True,
    arithmetic: Annotated[bool, typer.Option("--arithmetic", help="Show the sums behind each turn.")] = False,
    as_json: Json = False,
) -> None:
    """Tell one battle, or roll one Harvest series."""
    scenario = load(source, chart, party, keep)
    show(scenario.name, wc.battle(scenario, seed, number, arithmetic=arithmetic), as_json)


@app.command()
def risk(
    source: ScenarioSource,
    hero: Annotated[str, typer.Option(help="The hero's name.")],
    battles: Battles = BATTLES,
    seed: Seed = 1,
    chart: ChartFile = None,
    party: PartyFiles = None,
    keep: Keep = True,
    as_json: Json = False,
) -> None:
    """What each engagement level risks and earns for one hero."""
    scenario = load(source, chart, party, keep)
    show(scenario.name, wc.risk(scenario, hero, battles, seed), as_json)


@app.command()
def balance(
    source: ScenarioSource,
    target: Annotated[str, typer.Option(metavar="P", help="The allies' chance to aim for: 0.4 or 40%.")],
    battles: Annotated[int, typer.Option(help="How many battles to play for each change tried.")] = BATTLES,
    seed: Seed = 1,
    armies_alone: Annotated[bool, typer.Option("--armies-alone", help="Leave the heroes out, for exact odds.")] = False,
    turns: Annotated[int | None, typer.Option(help="Also aim at this length, by the break points.")] = None,
    as_json: Json = False,
) -> None:
    """The flat bonus, and other small changes, that bring the allies' chance with the heroes to a target."""
    chance, scenario = chance_in("target", target), load(source)
    show(scenario.name, wc.balance(scenario, chance, battles, seed, armies_alone=armies_alone, turns=turns), as_json)


@app.command()
def fit(
    source: ScenarioSource,
    falls: Annotated[
        str, typer.Option(metavar="P", help="How often an Engaged hero should fall: 0.15 or 15%.")
    ] = f"{USUAL_FALLS}%",
    seed: Seed = 1,
    chart: ChartFile = None,
    party: PartyFiles = None,
    keep: Keep = True,
    as_json: Json = False,
) -> None:
    """Print the TOML of the battle fitted to its party. What that does to each hero goes to standard error."""
    chance, scenario = chance_in("falls", falls), load(source, chart, party, keep)
    fitted = wc.fit(scenario, chance, seed)
    show(scenario.name, fitted, as_json, aside=not as_json)
    if not as_json:
        sys.stdout.buffer.write(to_toml(fitted.scenario).encode())


@app.command()
def link(
    source: ScenarioSource,
    base: Annotated[str, typer.Option(metavar="URL", help="The app's address, or any page of it.")] = LOCAL,
    players: Annotated[bool, typer.Option("--players", help="The players' screen, without the GM's secrets.")] = False,
    chart: ChartFile = None,
    party: PartyFiles = None,
    keep: Keep = True,
    seed: Seed = 1,
) -> None:
    """Print the share link."""
    address = wc.link(load(source, chart, party, keep), base, players=players, seed=seed)
    print(address)
    if warning := length_warning(address):
        print(warning, file=sys.stderr)


@app.command()
def handout(
    source: ScenarioSource,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the handout to this HTML file.")] = None,
    chat: Annotated[bool, typer.Option("--chat", help="Print it as a message for a chat.")] = False,
    chart: ChartFile = None,
    party: PartyFiles = None,
    keep: Keep = True,
    seed: Seed = 1,
) -> None:
    """The players' briefing, odds and cards, without the GM's secrets, to send with no host."""
    scenario = load(source, chart, party, keep)
    if not (out or chat):
        raise wc.WarCouncilError("Give --out FILE for the handout as a file, or --chat for it as a message.")
    check_outputs({"--out": out}, source, chart, party)
    message = wc.handout(scenario, out, seed)
    if chat:
        print(message)
    for leak in leaks(scenario) if isinstance(scenario, wc.BattleScenario) else ():
        print(plain(leak.text), file=sys.stderr)


@app.command()
def table(
    saved: Saved,
    players: Annotated[bool, typer.Option("--players", help="Tell only what the players may know.")] = False,
    as_json: Json = False,
) -> None:
    """Tell a battle at the table so far."""
    view = wc.Table.load(saved).view(players=players)
    show(view.name, view, as_json)


@app.command("next")
def next_battle(
    saved: Saved,
    into: Annotated[
        str | None, typer.Option(metavar="SCENARIO", help="Where it is fought; by default the same scenario.")
    ] = None,
    rest: Annotated[str, typer.Option(metavar="none|short|long", help="The rest that the heroes take first.")] = "none",
) -> None:
    """Print the TOML of the war's next battle, with this one's wounds, spent slots, renown and losses."""
    ended, field = wc.Table.load(saved), wc.load(into) if into else None
    scenario = ended.next_battle(field, rest)
    carried = {name.casefold() for name in _heroes_and_armies(scenario)}
    if lost := [name for name in _heroes_and_armies(ended.scenario) if name.casefold() not in carried]:
        print(plain(f"Not in the next battle, so nothing is carried over for them: {listed(lost)}."), file=sys.stderr)
    sys.stdout.buffer.write(to_toml(scenario).encode())  # as bytes, so that Windows changes no line end


def _heroes_and_armies(scenario: wc.BattleScenario) -> list[str]:
    return [*(hero.name for hero in scenario.heroes), *(army.name for army in scenario.armies)]
