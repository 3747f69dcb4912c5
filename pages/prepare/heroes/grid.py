"""The whole party in one grid, and one hero's spell slots in another."""

from collections import Counter
from collections.abc import Sequence

from warcouncil.errors import WarCouncilError
from warcouncil.files.sheets.lines import SheetLine, whole_number
from warcouncil.files.sheets.party.headings import likeness
from warcouncil.pages.kit.grid import CellError, Grid, GridColumn, GridRow, cells_in
from warcouncil.pages.kit.session import session
from warcouncil.pages.prepare.heroes.heroes_grid import HeroesGrid
from warcouncil.pages.prepare.heroes.regrouping import edit_party
from warcouncil.pages.prepare.heroes.sheet import offer_sheet
from warcouncil.scenario.edits.party import with_party_renamed, with_slot_counts
from warcouncil.scenario.fields import value_at
from warcouncil.scenario.hero_fields import LAYOUTS
from warcouncil.scenario.heroes import Hero
from warcouncil.scenario.slots import MAX_SLOTS, ordinal


def _heroes() -> tuple[Hero, ...]:
    heroes: tuple[Hero, ...] = value_at(session().address.scenario, ("heroes",))
    return heroes


class PartyGrid(HeroesGrid):
    name, title = "party", "The party"
    keys = tuple(key for key, layout in LAYOUTS.items() if layout.width)

    def heroes(self) -> Sequence[Hero]:
        return _heroes()

    def pasted(self, rows: list[GridRow], row: int, column: int, text: str) -> list[GridRow]:
        """Cells that come with their own headings are a sheet, which is previewed before it replaces anything."""
        if any(likeness(SheetLine(1, cells)) for cells in cells_in(text)):
            offer_sheet(text)
            return rows
        return super().pasted(rows, row, column, text)

    def keep(self, heroes: list[Hero], sources: list[int | None]) -> None:
        edit_party(with_party_renamed, heroes, sources)


class SlotsGrid(Grid):
    """How many slots a hero has of each level, and how many of those are spent."""

    title, row_titles = "Spell slots by level", ("Slots", "Spent")

    def __init__(self, hero: int) -> None:
        self.name, self.hero = f"slots {hero}", hero
        self.levels = sorted({*range(1, 10), *_heroes()[hero].spell_slots})

    def columns(self, width: int) -> list[GridColumn]:
        return [GridColumn(ordinal(level), 1) for level in self.levels]

    def rows(self) -> list[list[str]]:
        hero = _heroes()[self.hero]
        counts = Counter(hero.spell_slots), Counter(hero.spent_slots)
        return [[str(count[level] or "") for level in self.levels] for count in counts]

    def save(self, rows: Sequence[GridRow]) -> None:
        slots, spent = self._counts(rows, 0), self._counts(rows, 1)
        for column, level in enumerate(self.levels):
            if spent[level] > slots[level]:
                raise CellError(1, column, f"{spent[level]} is more than the {slots[level]} that they have.")
        session().edit(with_slot_counts, self.hero, slots, spent)

    def _counts(self, rows: Sequence[GridRow], row: int) -> Counter[int]:
        counts: Counter[int] = Counter()
        for column, (level, text) in enumerate(zip(self.levels, rows[row].cells, strict=False)):
            try:
                counts[level] = whole_number(text.strip() or "0")
            except WarCouncilError as error:
                raise CellError(row, column, str(error)) from None
            if counts[level] < 0 or counts.total() > MAX_SLOTS:
                raise CellError(row, column, f"a hero has from 0 to {MAX_SLOTS} slots in all.")
        return counts
