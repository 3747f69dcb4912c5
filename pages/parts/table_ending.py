"""The end of a battle at the table, and the way on to the next."""

import streamlit as st

from warcouncil.battle.record import Record
from warcouncil.battle.war import RESTS, Rest, left_behind, next_battle
from warcouncil.errors import WarCouncilError
from warcouncil.figures.battle import swing
from warcouncil.pages.kit.display import draw, note, problem, show
from warcouncil.pages.kit.entry import Entry, HeroOutcome, Outcome
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import ask, button, key_of, pick
from warcouncil.pages.parts.table_game import Table, view_of
from warcouncil.pages.parts.table_sharing import keeping_seats
from warcouncil.reports.battle import battle_headline
from warcouncil.reports.document import Text
from warcouncil.reports.table_ending import army_cards, hero_ends
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edit import with_value
from warcouncil.scenario.links import from_token
from warcouncil.scenario.loading import battle_only
from warcouncil.text import listed

_OUR_PARTY = "take the party"
_RESTS: dict[Rest, tuple[str, str]] = {
    "none": ("No rest", "Wounds and spent slots carry over as they are."),
    "short": ("A short rest", "Half of each hero's wounds heal. Spent slots stay spent."),
    "long": ("A long rest", "All wounds heal, and every slot comes back."),
}


def ending(table: Table) -> None:
    record = table.view.record
    session().keeper.ended(session().view.table, _outcome(view_of(table.game, for_players=False).record))
    show(battle_headline(record), *hero_ends(record))
    draw(swing(record), heading=False)
    show(army_cards(record))


def _outcome(record: Record) -> Outcome:
    allies, enemy = record.losses
    heroes = tuple(
        HeroOutcome(name=hero.name, reputation=hero.reputation, xp=hero.xp)
        for hero, given in zip(record.heroes, record.scenario.heroes, strict=True)
        if given.side == "allies"
    )
    return Outcome(
        winner=record.winner, turns=record.turns, allies_lost=allies.lost, enemy_lost=enemy.lost, heroes=heroes
    )


def continue_the_war(table: Table) -> None:
    current, record = session(), table.view.record
    on_screen = current.keeper.entry
    others = {
        entry.id: entry
        for entry in current.library.entries()
        if entry.system == "battle" and not (on_screen and entry.id == on_screen.id)
    }

    def title(entry_id: str) -> str:
        return others[entry_id].name if entry_id else "This battle again"

    def field() -> BattleScenario | None:
        entry: Entry | None = others.get(current.choices["next battle"])
        if entry is None:
            return None
        scenario = battle_only(from_token(entry.address["s"]), "A war")
        if current.choices.get(_OUR_PARTY):  # a battle with no party of its own is given this one
            return with_value(scenario, ("heroes",), [hero for hero in scenario.heroes if hero.side == "enemy"])
        return scenario

    def go_on() -> None:
        following = next_battle(record, field(), current.choices["rest"])
        with keeping_seats():
            current.open_next(following)
        current.notices.append(f"The war goes on with “{following.name}”. The last battle stays in My battles.")

    panel = st.popover("Continue the war", type="primary", width="stretch", key=key_of("war panel"))
    with panel, st.container(key="war", gap="small"):
        note("The heroes' wounds, spent slots and renown go with you, and so do the armies' losses.")
        if pick("next battle", "Next", ["", *others], title, filter_mode=None, help="Any from My battles."):
            ask(_OUR_PARTY, st.checkbox, "Take this party, in place of that battle's own", False)
        rest = pick("rest", "First", RESTS, lambda rest: _RESTS[rest][0], widget=st.segmented_control)
        note(_RESTS[rest][1])
        try:
            _warn_of_the_missing(record, field())
        except WarCouncilError as error:
            problem(f"That battle did not open. {error}")
        button("On to the next battle", go_on, type="primary", icon=":material/arrow_forward:")


def _warn_of_the_missing(record: Record, into: BattleScenario | None) -> None:
    if into is None:
        return
    heroes, armies = left_behind(record, into)
    if missing := [*heroes, *armies]:
        show(Text(f"Nothing carries over for {listed(missing)}, as that battle has nobody of that name.", "warning"))
