"""How often each named champion is met and beaten, and whom they put down."""

from warcouncil.analysis.batch.champions import named_champions
from warcouncil.analysis.batch.summary import Summary
from warcouncil.reports.blocks.document import Block, DataCell, DataTable, Heading, Text
from warcouncil.reports.blocks.pieces import Dots
from warcouncil.reports.odds.cells import chance, how_often
from warcouncil.scenario.heroes import Side
from warcouncil.text import NOT_YET, listed

_MOST_VICTIMS = 3  # that are named


def _victims(summary: Summary, row: int) -> str:
    """The heroes whom the champion puts down most often, each with their chance."""
    ranked = sorted(summary.put_down_by(row).items(), key=lambda each: -each[1].value)
    named = [f"{name} ({chance(falls).main})" for name, falls in ranked[:_MOST_VICTIMS] if falls.value]
    return listed(named) if named else ""


def champion_fate(summary: Summary | None, side: Side, place: int) -> list[Block]:
    """One champion's figures, drawn, or blanks until there is a `summary`."""
    if not summary:
        return [Dots(0, f"Met {NOT_YET}", "quiet"), Dots(0, f"Beaten {NOT_YET}", "quiet"), Text(NOT_YET, "note")]
    row = named_champions(summary.scenario).index((side, place))
    figures, victims = summary.champions[row], _victims(summary, row)
    toll = f"Puts a hero down in {chance(figures.puts_down).main} of battles, most often {victims}."
    return [
        Dots(figures.met.value, f"Met {how_often(figures.met, 'battle')}", "quiet"),
        Dots(figures.beaten.value, f"Beaten {how_often(figures.beaten, 'battle')}", "gold"),
        Text(toll if victims else "Put nobody down in any sampled battle.", "note"),
    ]


def champion_blocks(summary: Summary) -> list[Block]:
    """A table of the champions who have heroes to fight, or nothing if there are none."""
    rows: list[list[str | DataCell]] = [
        [each.name, *map(chance, (each.met, each.beaten, each.puts_down)), _victims(summary, row) or "Nobody"]
        for row, each in enumerate(summary.champions)
        if any(hero.side != each.side for hero in summary.scenario.heroes)
    ]
    table = DataTable(["Champion", "Met", "Beaten", "Puts a hero down", "Most often"], rows)
    return [Heading("How the champions fare"), table] if rows else []
