"""The true odds beside those that the players see, and their screens as they will look."""

import streamlit as st

from warcouncil.files.links.addresses import length_warning, link
from warcouncil.pages.frame.reach import app_address, players_address
from warcouncil.pages.frame.share import leak_warnings
from warcouncil.pages.kit.browser import copy_button
from warcouncil.pages.kit.controls import row
from warcouncil.pages.kit.display import note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.odds.glance import awaited_batch, usual_batch
from warcouncil.pages.odds.hero_risk import stakes_by_level
from warcouncil.reports.blocks.document import Heading, Text
from warcouncil.reports.blocks.pieces import Label
from warcouncil.reports.odds.battle import odds_bar
from warcouncil.reports.players import preview
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.plot.secrets import for_players


def players_preview(scenario: BattleScenario, hero: int) -> None:
    told = for_players(scenario)
    true_odds, seen_odds = awaited_batch(scenario), usual_batch(told)
    if not (true_odds and seen_odds):
        return
    for column, title, odds in zip(
        st.columns(2, gap="large"), ("The true odds", "As the players see them"), (true_odds, seen_odds), strict=True
    ):
        with column:
            show(Label(title), odds_bar(odds))

    screens = [preview.first_screen(seen_odds)]
    name, known = scenario.heroes[hero].name, [each.name for each in told.heroes]
    if name not in known:
        note(f"{name} is a secret, so the players cannot pick this hero.")
    elif (true := stakes_by_level(scenario, hero)) and (seen := stakes_by_level(told, known.index(name))):
        screens.append(preview.second_screen(seen_odds, known.index(name), seen))
        if true == seen:
            note("No secret changes these figures, so the players see the truth.")
        else:
            show(Heading(f"What the secrets mean for {name}"), preview.true_and_seen(true, seen))

    show(Heading("Their screen"))
    _their_link(scenario)
    show(preview.Phones(screens))


def _their_link(scenario: BattleScenario) -> None:
    seed = session().address.seed
    address, here = (link(scenario, base, players=True, seed=seed) for base in (players_address().app, app_address()))
    show(*leak_warnings(scenario))
    with row():
        copy_button("Copy the players' link", address, name="preview", primary=True)
        st.link_button("Try it as a player", here, icon=":material/open_in_new:")
    if warning := length_warning(address):
        show(Text(warning, "warning"))
