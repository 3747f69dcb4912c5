"""What a group costs, shown wherever one is formed, with the way back to fighting side by side."""

from collections.abc import Sequence
from functools import partial, reduce

import streamlit as st

from warcouncil.pages.kit.answers import show_later
from warcouncil.pages.kit.display import card, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import button
from warcouncil.pages.odds.glance import usual_batch
from warcouncil.reports.blocks.pieces import Label
from warcouncil.reports.odds.groups import group_cost
from warcouncil.rules.battle.setup import units_of
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.groups import side_by_side

_MOST_TRIED_SINGLY = 3  # groups, as each costs a batch; any more share one


def cost_of_a_group(scenario: BattleScenario, members: Sequence[int]) -> None:
    groups = [unit.members for unit in units_of(scenario.heroes) if len(unit.members) > 1]
    apart, label = side_by_side(scenario, members), "Side by side"
    if len(groups) > _MOST_TRIED_SINGLY:
        apart, label = reduce(side_by_side, groups, scenario), "With no groups"
    with st.container(key=f"group-cost-{members[0]}", gap="xsmall"):
        show_later(lambda: group_cost(members, usual_batch(scenario), usual_batch(apart), label))
        button("Fight side by side instead", partial(session().edit, side_by_side, members), f"apart {members[0]}")


def cost_of_each_group(scenario: BattleScenario) -> None:
    """A card for each group, for where the party is not shown as cards."""
    for unit in units_of(scenario.heroes):
        if len(unit.members) > 1:
            with card(f"group-{unit.first}", gap="xsmall"):
                show(Label(f"What {scenario.heroes[unit.first].group} costs", "groups"))
                cost_of_a_group(scenario, unit.members)
