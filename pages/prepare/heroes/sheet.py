"""A party from the GM's own sheet or character files: shown as it was read, corrected, and only then put in place."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from warcouncil.errors import WarCouncilError
from warcouncil.files.characters.programs import PROGRAMS
from warcouncil.files.sheets.party.columns import ColumnsError
from warcouncil.files.sheets.party.reading import PartyReading
from warcouncil.files.sheets.party.sheet import party_to_csv
from warcouncil.pages.kit.controls import row
from warcouncil.pages.kit.display import card, download, note, problem, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.state import State
from warcouncil.pages.kit.widgets import ask, button, switch_tab, watch
from warcouncil.pages.prepare.heroes.corrections import PreviewGrid, cell_control, class_controls, column_controls
from warcouncil.pages.prepare.heroes.offer import Offer, OfferedFile, not_in
from warcouncil.reports.blocks.document import Bullets, Heading, Text
from warcouncil.reports.blocks.pieces import Label
from warcouncil.reports.words.party import sheet_preview
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.mending import side_effects
from warcouncil.scenario.presets import UnknownClassError
from warcouncil.scenario.validation import FaultError
from warcouncil.text import counted, listed, quoted

TABS, PARTY_TAB, SHEET_TAB = "heroes tab", "The party", "Your own sheet"
_SLOT_READINGS = {True: "How many of each level: 4/3 is seven slots", False: "Each slot's level: 4/3 is two slots"}
_OFFERED = State[Offer | None](None, "battle")
_PASTED = State("")


def offer_sheet(cells: str) -> None:
    """Opens the preview of these pasted cells."""
    _offer(Offer(), [("", cells)])


def _offer(offer: Offer, files: Sequence[tuple[str, bytes | str]]) -> None:
    offer.add(files)
    _OFFERED.set(offer)
    switch_tab(TABS, SHEET_TAB)


def _file_box(label: str, offer: Offer) -> None:
    def load(files: list[Any]) -> None:
        if files:
            _offer(offer, [(file.name, file.getvalue()) for file in files])
            session().redraw()

    kinds = f"A workbook or a CSV file, or JSON from {PROGRAMS}."
    watch("party files", load, st.file_uploader, label, accept_multiple_files=True, help=kinds)


def party_sheet(scenario: BattleScenario) -> None:
    if offer := _OFFERED.get():
        with card("sheet-preview"):
            _preview(scenario, offer)
        return
    note(
        f"Bring your players' characters from {PROGRAMS}, or the sheet that you already keep. A sheet needs a name, "
        "AC and HP for each hero, and an attack bonus, a THAC0, or a class and level. You can correct how they were "
        "read before anything changes."
    )
    _file_box("Character files, a workbook or a CSV file", Offer())
    example = "Name, Class, Level, AC, HP\nOdo, Cleric, 5, 17, 23/34"
    ask(_PASTED, st.text_area, "Or paste its cells, with their headings", placeholder=example)
    with row():
        button("Read these cells", lambda: offer_sheet(_PASTED.get()), type="primary")
        save = partial(party_to_csv, scenario.heroes)
        download("Save the party as CSV", lambda: save().encode("utf-8-sig"), scenario.name, "-party.csv")


def _preview(scenario: BattleScenario, offer: Offer) -> None:
    for number, file in enumerate(offer.files):
        try:
            file.read(scenario)
        except WarCouncilError as error:
            _trouble(offer, file, number, error)
            return
    try:
        as_read = offer.as_read(scenario)
    except WarCouncilError as error:  # too many heroes in all
        _trouble(offer, offer.files[-1], len(offer.files) - 1, error)
        return
    reading, grid = offer.corrected(as_read), PreviewGrid(offer, as_read)
    show(Heading("How the party was read"))
    with st.container():
        if offer.is_being_corrected:
            grid.draw()
            shaded = "Shaded figures are estimates. " if reading.estimated else ""
            note(f"{shaded}Type over any figure, or press × to leave a hero out.")
        else:
            grid.discard()
            show(sheet_preview(reading.heroes, scenario.heroes, reading.estimated))
    _ask_how_to_read(offer)
    with st.container():
        if reading.notes:
            show(Label("Notes"), Bullets(reading.notes))
    _ask_about_the_rest(scenario, offer, reading)
    _consequences(scenario, offer)
    with row():
        button("Use this party", partial(_use, offer, grid), type="primary")
        button("Cancel", _OFFERED.clear)
    _file_box("Add more files", offer)


def _trouble(offer: Offer, file: OfferedFile, number: int, error: WarCouncilError) -> None:
    """Says why a file gives no heroes yet, with the controls that can mend it."""
    if isinstance(error, UnknownClassError):
        show(Heading("One question first"), Text(f"War Council has no figures for the class {quoted(error.typed)}."))
        class_controls(file, number, error.typed)
    elif isinstance(error, ColumnsError):
        offer.shows_columns = True  # so that they stay when the last answer makes the sheet readable
        where = quoted(file.name) if file.name else "this sheet"
        show(Heading("Which column is which?"), Text(f"In {where}, {error.cause}"))
    else:
        which = quoted(file.name) if file.name else "This sheet"
        show(Heading(f"{which} could not be read"))
        problem(str(error))
        if isinstance(error, FaultError):
            cell_control(file, error)
    if file.table:
        if not isinstance(error, ColumnsError):
            _toggle(offer, "shows_columns", "Say which column is which")
        if offer.shows_columns:
            column_controls(file, number)
    with row():
        if len(offer.files) > 1:
            button("Go on without this file", partial(offer.files.remove, file), type="primary")
        button("Cancel", _OFFERED.clear)


def _toggle(offer: Offer, key: str, label: str) -> None:
    watch(key, partial(setattr, offer, key), st.toggle, label, getattr(offer, key))


def _ask_how_to_read(offer: Offer) -> None:
    sheets = {number: file for number, file in enumerate(offer.files) if file.table}
    with row():
        _toggle(offer, "is_being_corrected", "Correct a figure")
        if sheets:
            _toggle(offer, "shows_columns", "Say which column is which")
    with st.container():
        for number, file in sheets.items():
            if offer.shows_columns and len(offer.files) > 1:
                show(Label(file.name or "What was pasted"))
            if offer.shows_columns:
                column_controls(file, number)
            class_controls(file, number)


def _ask_about_the_rest(scenario: BattleScenario, offer: Offer, reading: PartyReading) -> None:
    if reading.slots_as_counts is not None:
        watch(
            "slot reading",
            partial(offer.answer, "slots_as_counts"),
            st.radio,
            "The numbers under spell slots are",
            list(_SLOT_READINGS),
            list(_SLOT_READINGS).index(reading.slots_as_counts),
            _SLOT_READINGS.__getitem__,
        )
    if reading.has_attack_and_class:
        is_on = any(file.choices.attack_from_class for file in offer.files)
        label = "Take attack bonuses from class and level, as for a 5th edition sheet"
        watch("attack from class", partial(offer.answer, "attack_from_class"), st.toggle, label, is_on)
    if reading.armor not in (None, scenario.rules.armor):
        _toggle(offer, "switch_armor", f"Switch this battle to {reading.armor} armour class")
    if others := not_in(reading, scenario):
        verb = "keeps their place" if offer.keep_others else "will leave the battle"
        show(Text(f"Each hero who is not listed here {verb}: {listed(hero.name for hero in others)}."))
        _toggle(offer, "keep_others", "Keep the heroes who are not listed here")


def _consequences(scenario: BattleScenario, offer: Offer) -> None:
    """What using the party would do to the scripted events that name a hero."""
    with st.container(), suppress(WarCouncilError):  # pressing the button tells of any fault
        if sentences := side_effects(scenario, offer.put_into(scenario)):
            show(Label("With this party"), Bullets(sentences))


def _use(offer: Offer, grid: PreviewGrid) -> None:
    if grid.has_fault:
        raise WarCouncilError("Mend the marked cell first, or discard that edit.")
    current = session()
    current.edit(offer.put_into)
    count = counted(len(current.address.scenario.heroes), "hero", "heroes")
    current.notices.append(f"The battle has {count}. Back undoes it.")
    _PASTED.clear()
    _OFFERED.clear()
    switch_tab(TABS, PARTY_TAB)
