"""Opening other work: a scenario, a file or a pasted link."""

from codecs import BOM_UTF8
from functools import partial

import streamlit as st

from warcouncil.errors import WarCouncilError
from warcouncil.files.links.mangled import query_of
from warcouncil.files.links.plan_line import has_plan_line, names_hero, plan_in_line
from warcouncil.files.links.sent_plan import SentPlan
from warcouncil.files.loading import bundled
from warcouncil.files.toml import from_toml
from warcouncil.pages.kit.address import POINTER, Address
from warcouncil.pages.kit.display import show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import upload, watch
from warcouncil.pages.library.entries import is_export
from warcouncil.pages.start.my_battles import carry_on, import_battles
from warcouncil.pages.start.own_battles import IS_THE_GM, own_battles
from warcouncil.pages.start.server_copy import KEY_PARAMETER, offer_copy
from warcouncil.reports.blocks.document import Heading
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.data import Scenario
from warcouncil.table.saves.format_2 import game_from_file, game_to_token

SYSTEMS = {"battle": "A War Over Battles", "harvest": "A Harvest of Men"}


def open_scenario(scenario: Scenario, page: str | None = None) -> None:
    """Opens it and goes to this page. With none given, a Harvest series goes to its own and a battle stays put."""
    current = session()
    current.open(scenario, table="")
    if page is None and scenario.system == "harvest":
        page = "harvest"
    current.going_to = page


def _open_file(content: bytes) -> None:
    if is_export(content):
        import_battles(content)
    elif content.removeprefix(BOM_UTF8).lstrip().startswith(b"{"):
        game = game_from_file(content)
        session().open(game.prepared, table=game_to_token(game))
        session().going_to = "table"
    else:
        open_scenario(scenario := from_toml(content))
        session().notices.append(f"Opened “{scenario.name}”.")


def _open_link(text: str) -> None:
    if not text.strip():
        return
    current, query = session(), query_of(text)
    if POINTER in query:
        carry_on(current.library.need(query[POINTER]))
    elif "s" in query or "t" in query:
        address = Address.of(query, current.address.scenario)
        current.open_address(address)
        current.going_to = "table" if address.table else None
        current.notices.append(f"Opened “{address.scenario.name}”.")
    elif "plan" in query:
        _review(query["plan"])
    elif KEY_PARAMETER in query:
        offer_copy(query[KEY_PARAMETER])
    elif has_plan_line(text):
        _review(_plan_in(text).token)
    else:
        raise WarCouncilError(
            "This is not a War Council link: it has no ?s= part. Copy the whole address, or a player's whole line."
        )


def _plan_in(line: str) -> SentPlan:
    own = [each.scenario for each in own_battles(partial(names_hero, line))]
    examples = [each for each in bundled().values() if isinstance(each, BattleScenario)]
    on_screen = [each for each in examples if each == session().address.scenario]
    return plan_in_line(line, own + on_screen, examples)


def _review(plan: str) -> None:
    IS_THE_GM.set(True)
    session().update(plan=plan)
    session().going_to = "plan"


def open_file_or_link() -> None:
    with st.container(key="opening", gap="small"):
        show(Heading("Open a file or a link"))
        hint = "A scenario is TOML, up to 256 KB. An export adds its battles, and replaces none."
        upload("A scenario, a saved battle, or an export of My battles", "scenario file", _open_file, hint)
        watch("pasted link", _open_link, st.text_input, "A link, or a player's plan", placeholder="Paste it here")
