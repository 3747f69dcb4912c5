"""A party from the GM's own sheet: loaded or pasted, shown as it was read, and only then put in place."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from threading import Lock

import streamlit as st
from cachetools import TTLCache, cached

from warcouncil.errors import WarCouncilError
from warcouncil.files.sheets.party.reading import PartyReading
from warcouncil.files.sheets.party.rows import Choices
from warcouncil.files.sheets.party.sheet import party_to_csv, read_party
from warcouncil.pages.kit.controls import row
from warcouncil.pages.kit.display import card, download, note, problem, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.state import State
from warcouncil.pages.kit.widgets import ask, button, switch_tab, upload, watch
from warcouncil.reports.blocks.document import Bullets, Heading, Text
from warcouncil.reports.blocks.pieces import Label
from warcouncil.reports.words.party import sheet_preview
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.mending import side_effects
from warcouncil.scenario.heroes import Hero
from warcouncil.scenario.presets import CLASSES, UnknownClassError
from warcouncil.text import as_markdown, counted, listed, quoted

TABS, PARTY_TAB, SHEET_TAB = "heroes tab", "The party", "Your own sheet"
_SLOT_READINGS = {True: "How many of each level: 4/3 is seven slots", False: "Each slot's level: 4/3 is two slots"}


@dataclass
class _Offer:
    """A sheet that waits to be used, and the GM's answers about it."""

    content: bytes | str
    slots_as_counts: bool | None = None
    attack_from_class: bool = False
    likened: dict[str, str] = field(default_factory=dict)
    switch_armor: bool = True
    keep_others: bool = False


_OFFERED = State[_Offer | None](None, "battle")
_PASTED = State("")


def offer_sheet(content: bytes | str) -> None:
    """Opens the preview of this sheet."""
    _OFFERED.set(_Offer(content))
    switch_tab(TABS, SHEET_TAB)


def party_sheet(scenario: BattleScenario) -> None:
    if offer := _OFFERED.get():
        with card("sheet-preview"):
            _preview(scenario, offer)
        return
    note(
        "Bring the sheet that you already keep. It needs a name, AC and HP for each hero, and an attack bonus, "
        "a THAC0, or a class and level. You will see how it was read before anything changes."
    )
    upload("A workbook or a CSV file", "party file", offer_sheet, "From Excel, LibreOffice or Google Sheets.")
    example = "Name, Class, Level, AC, HP\nOdo, Cleric, 5, 17, 23/34"
    ask(_PASTED, st.text_area, "Or paste its cells, with their headings", placeholder=example)
    with row():
        button("Read these cells", lambda: offer_sheet(_PASTED.get()), type="primary")
        save = partial(party_to_csv, scenario.heroes)
        download("Save the party as CSV", lambda: save().encode("utf-8-sig"), scenario.name, "-party.csv")


# A workbook is read by a process of its own, which is too slow to start at every redraw.
_read_once = cached(TTLCache(16, ttl=600), key=lambda *given: repr(given), lock=Lock())(read_party)


def _read(scenario: BattleScenario, offer: _Offer) -> PartyReading:
    choices = Choices(offer.slots_as_counts, offer.attack_from_class, offer.likened)
    return _read_once(offer.content, scenario.heroes, choices)


def _preview(scenario: BattleScenario, offer: _Offer) -> None:
    try:
        reading = _read(scenario, offer)
    except UnknownClassError as unknown:
        show(Heading("One question first"), Text(f"War Council has no figures for the class {quoted(unknown.typed)}."))
        _ask_about_classes(offer, unknown.typed)
        button("Cancel", _OFFERED.clear)
        return
    except WarCouncilError as error:
        show(Heading("This sheet could not be read"))
        problem(str(error))
        button("Try again", _OFFERED.clear, type="primary")
        return
    show(Heading("How the sheet was read"), sheet_preview(reading.heroes, scenario.heroes))
    if reading.notes:
        show(Label("Notes"), Bullets(reading.notes))
    _ask_about_classes(offer)
    _ask_about_the_rest(scenario, offer, reading)
    _consequences(scenario, offer)
    with row():
        button("Use this party", partial(_use, offer), type="primary")
        button("Cancel", _OFFERED.clear)


def _ask_about_classes(offer: _Offer, *unanswered: str) -> None:
    names = list(CLASSES)
    for place, typed in enumerate([*offer.likened, *unanswered]):
        label = f"Which class is {as_markdown(quoted(typed))} most like?"
        index = names.index(offer.likened[typed]) if typed in offer.likened else None
        answer = partial(offer.likened.__setitem__, typed)
        watch(f"class like {place}", answer, st.selectbox, label, names, index, filter_mode=None, width=360)


def _ask_about_the_rest(scenario: BattleScenario, offer: _Offer, reading: PartyReading) -> None:
    def toggle(key: str, label: str) -> None:
        watch(key, partial(setattr, offer, key), st.toggle, label, getattr(offer, key))

    if reading.slots_as_counts is not None:
        watch(
            "slot reading",
            partial(setattr, offer, "slots_as_counts"),
            st.radio,
            "The numbers under spell slots are",
            list(_SLOT_READINGS),
            list(_SLOT_READINGS).index(reading.slots_as_counts),
            _SLOT_READINGS.__getitem__,
        )
    if reading.has_attack_and_class:
        toggle("attack_from_class", "Take attack bonuses from class and level, as for a 5th edition sheet")
    if reading.armor not in (None, scenario.rules.armor):
        toggle("switch_armor", f"Switch this battle to {reading.armor} armour class")
    if others := _others(scenario, reading):
        verb = "keeps their place" if offer.keep_others else "will leave the battle"
        show(Text(f"Each hero who is not in the sheet {verb}: {listed(hero.name for hero in others)}."))
        toggle("keep_others", "Keep the heroes who are not in the sheet")


def _consequences(scenario: BattleScenario, offer: _Offer) -> None:
    """What using the sheet would do to the scripted events that name a hero."""
    with st.container(), suppress(WarCouncilError):  # pressing the button tells of any fault
        if sentences := side_effects(scenario, _with_sheet(scenario, offer)):
            show(Label("With this party"), Bullets(sentences))


def _others(scenario: BattleScenario, reading: PartyReading) -> list[Hero]:
    named = {hero.name for hero in reading.heroes}
    return [hero for hero in scenario.heroes if hero.name not in named]


def _with_sheet(scenario: BattleScenario, offer: _Offer) -> BattleScenario:
    reading = _read(scenario, offer)
    others = _others(scenario, reading) if offer.keep_others else []
    return reading.put_into(scenario, others, switch_armor=offer.switch_armor)


def _use(offer: _Offer) -> None:
    current = session()
    current.edit(_with_sheet, offer)
    count = counted(len(current.address.scenario.heroes), "hero", "heroes")
    current.notices.append(f"The battle has {count}. Back undoes it.")
    _PASTED.clear()
    _OFFERED.clear()
    switch_tab(TABS, PARTY_TAB)
