"""The controls with which a GM corrects the preview of a party: its columns, a cell, a class or a figure."""

from collections.abc import Mapping, Sequence
from functools import partial

import streamlit as st

from warcouncil.errors import WarCouncilError
from warcouncil.files.sheets.party.columns import meanings
from warcouncil.files.sheets.party.headings import TITLES
from warcouncil.files.sheets.party.reading import PartyReading
from warcouncil.pages.kit.controls import row
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import choose, watch
from warcouncil.pages.prepare.heroes.heroes_grid import HeroesGrid
from warcouncil.pages.prepare.heroes.offer import Offer, OfferedFile
from warcouncil.scenario.heroes import Hero
from warcouncil.scenario.presets import CLASSES
from warcouncil.scenario.slots import slots_in_words
from warcouncil.scenario.validation import FaultError
from warcouncil.text import as_markdown, quoted

_MOST_COLUMNS = 40  # that get a control
_USUAL = ("name", "character_class", "level", "attack_bonus", "thac0", "armor_class", "hit_points")
_MEANINGS = {"": "Not used"} | {
    key: TITLES[key] for key in (*_USUAL, "max_hp", "current_hp", *TITLES) if key != "temporary_hp"
}


def column_controls(file: OfferedFile, number: int) -> None:
    """A box for each column of a sheet, which says what the column is."""
    table, choices = file.table, file.choices
    if not table:
        return
    keys = meanings(table.heading, choices.columns)

    def set_meaning(place: int, key: str) -> None:
        others = {at: each for at, each in choices.columns.items() if not key or each != key}
        file.answer(columns=others | {place: key})
        session().redraw()  # as another column may have lost this meaning

    with row():
        for place, heading in enumerate(table.heading.cells[:_MOST_COLUMNS]):
            sample = next(filter(None, (line.cell(place) for line in table.lines)), "")
            if heading or sample:
                label = as_markdown(f"{heading[:30] or f'Column {place + 1}'} ({sample[:14] or 'empty'})")
                name, apply = f"column {number} {place}", partial(set_meaning, place)
                choose(name, apply, label, _MEANINGS, keys.get(place, ""), filter_mode=None, width=150)


def cell_control(file: OfferedFile, fault: FaultError) -> None:
    """A box for the text of the cell that this fault is in, if it is in one."""
    table, choices = file.table, file.choices
    if table and (cell := table.mended(choices.cells).cell_at(fault.path)):
        line, place = cell

        def mend(text: str) -> None:
            file.answer(cells={**choices.cells, line.address(place): text})
            session().redraw()

        label = f"What should this cell say? {as_markdown(table.heading.cell(place)[:30])}, {line.name}"
        watch(f"mend {line.address(place)}", mend, st.text_input, label, line.cell(place), width=360)


def class_controls(file: OfferedFile, number: int, *unanswered: str) -> None:
    """For each unknown class in a sheet, a box that says which known one it is most like."""
    if not file.table:
        return
    likened, names = file.choices.likened, list(CLASSES)

    def liken(typed: str, name: str) -> None:
        file.answer(likened={**likened, typed: name})

    for place, typed in enumerate([*likened, *unanswered]):
        label = f"Which class is {as_markdown(quoted(typed))} most like?"
        index = names.index(likened[typed]) if typed in likened else None
        name = f"class like {number} {place}"
        watch(name, partial(liken, typed), st.selectbox, label, names, index, filter_mode=None, width=360)


class PreviewGrid(HeroesGrid):
    """The heroes who were read, with their estimates shaded."""

    name, title = "party preview", "The party as it was read"
    keys = ("name", "level", "attack_bonus", "armor_class", "hit_points", "wounds", "healing", "traits", "spell_slots")

    def __init__(self, offer: Offer, reading: PartyReading) -> None:
        self.offer, self.reading = offer, reading

    def heroes(self) -> Sequence[Hero]:
        return self.offer.corrected(self.reading).heroes

    def cells(self, hero: Hero) -> list[str]:
        return [*super().cells(hero)[:-1], slots_in_words(hero.spell_slots)]

    def keep(self, heroes: list[Hero], sources: list[int | None]) -> None:
        if not heroes:
            raise WarCouncilError("That would leave nobody. To bring no party, press Cancel.")
        self.offer.correct(self.reading, heroes, sources)

    def styles(self) -> Mapping[tuple[int, int], tuple[str, float]]:
        corrected = self.offer.corrected(self.reading)
        return {
            (row, column): ("", 0.6)
            for row, hero in enumerate(corrected.heroes)
            for column, key in enumerate(self.keys)
            if (hero.name, key) in corrected.estimated
        }
