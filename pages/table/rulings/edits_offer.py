"""The offer to apply an edit, made on another page, to the battle at the table."""

from functools import partial

from warcouncil.errors import WarCouncilError
from warcouncil.pages.kit.display import card, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import button
from warcouncil.pages.table.game import TablePage, current_game
from warcouncil.reports.blocks.document import Text
from warcouncil.reports.blocks.pieces import Span
from warcouncil.reports.table.rulings import edits_in_short, when_a_correction_counts
from warcouncil.scenario.battle import BattleScenario
from warcouncil.table.moves import Correct


def offer_edits(table: TablePage, *, at_the_table: bool) -> None:
    """If the scenario has been edited since the battle was given it, offers to apply that to the battle."""
    current, prepared = session(), table.game.prepared
    edited = current.address.scenario
    if edited == prepared or not isinstance(edited, BattleScenario):
        return

    def apply() -> None:
        table.act(Correct(scenario=edited))
        current.notices.append(f"The battle at the table has the change. {when_a_correction_counts(table.view)}")

    with card("edits" if at_the_table else "edits-afloat", horizontal=True, vertical_alignment="center"):
        show(
            Span("The battle at the table does not have this change", style="bold"),
            Text(edits_in_short(prepared, edited)),
            Text(when_a_correction_counts(table.view), "note"),
        )
        button("Apply it to the battle", apply, f"apply edits {table.step}", type="primary")
        button("Put it back", partial(current.open_version, prepared), help="The edited scenario stays in My battles.")
        if at_the_table:
            button("Begin again with it", partial(current.update, table=""), help="Back returns to this battle.")


def offer_edits_while_preparing() -> None:
    """The same offer at the foot of a page that edits the scenario, for as long as a battle is under way."""
    if not session().address.table:
        return
    try:
        table = TablePage(current_game())
    except WarCouncilError:
        return  # the Table page says what is wrong with it
    if table.view.step != "over":
        offer_edits(table, at_the_table=False)
