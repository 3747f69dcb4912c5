"""The whole party in one grid, and one hero's spell slots in another."""

from collections import Counter
from collections.abc import Sequence

from warcouncil.errors import WarCouncilError
from warcouncil.files.sheets.lines import SheetLine, whole_number
from warcouncil.files.sheets.party.headings import likeness
from warcouncil.files.sheets.party.rows import Choices, RowReader
from warcouncil.pages.kit.grid import CellError, Grid, GridColumn, GridRow, cells_in
from warcouncil.pages.kit.session import session
from warcouncil.pages.prepare.heroes.regrouping import edit_party
from warcouncil.pages.prepare.heroes.sheet import offer_sheet
from warcouncil.scenario.edits.party import with_party_renamed, with_slot_counts
from warcouncil.scenario.fields import holds, say, value_at, words
from warcouncil.scenario.hero_fields import FIELDS, LAYOUTS, cell_text, flat, heading_of
from warcouncil.scenario.heroes import MAX_HEROES, Hero
from warcouncil.scenario.slots import MAX_SLOTS, ordinal
from warcouncil.scenario.validation import FaultError
from warcouncil.text import quoted


def _column(key: str) -> GridColumn:
    field = FIELDS[key]
    options = [say(word) for word in words(field)]
    return GridColumn(heading_of(key), LAYOUTS[key].width, str(field.description), options, tick=holds(field, bool))


_COLUMNS = {key: _column(key) for key, layout in LAYOUTS.items() if layout.width}
_NEW_HERO = Hero(name="New hero", attack_bonus=3, armor_class=14, hit_points=25)


def _heroes() -> tuple[Hero, ...]:
    heroes: tuple[Hero, ...] = value_at(session().address.scenario, ("heroes",))
    return heroes


def _cells(hero: Hero) -> list[str]:
    values = flat(hero)
    return [cell_text(key, values[key]) for key in _COLUMNS]


class PartyGrid(Grid):
    name, title, row_noun = "party", "The party", "hero"

    def columns(self, width: int) -> list[GridColumn]:
        return list(_COLUMNS.values())

    def rows(self) -> list[list[str]]:
        return [_cells(hero) for hero in _heroes()]

    def pasted(self, rows: list[GridRow], row: int, column: int, text: str) -> list[GridRow]:
        """Cells that come with their own headings are a sheet, which is previewed before it replaces anything."""
        if any(likeness(SheetLine(1, cells)) for cells in cells_in(text)):
            offer_sheet(text)
            return rows
        return super().pasted(rows, row, column, text)

    def save(self, rows: Sequence[GridRow]) -> None:
        heroes: list[Hero] = []
        for place, row in enumerate(rows):
            if place == MAX_HEROES:
                raise CellError(place, 0, f"a battle has at most {MAX_HEROES} heroes.")
            hero = self._hero(place, row)
            if any(other.name == hero.name for other in heroes):
                # Blame the row that was changed, which may be the upper one.
                changed = (at for at, other in enumerate(rows) if self._is_newly_named(other, hero.name))
                raise CellError(next(changed, place), 0, f"another hero is already called {quoted(hero.name)}.")
            heroes.append(hero)
        edit_party(with_party_renamed, heroes, [row.source for row in rows])

    def _is_newly_named(self, row: GridRow, name: str) -> bool:
        return row.cells[0].strip() == name and (row.source is None or _heroes()[row.source].name != name)

    def _hero(self, place: int, row: GridRow) -> Hero:
        """The hero in this row. Changed cells are read as a sheet's would be, and the rest is kept."""
        before = _NEW_HERO if row.source is None else _heroes()[row.source]
        ticks = {at for at, column in enumerate(_COLUMNS.values()) if column.tick}
        cells = [cell.strip() or ("no" if at in ticks else "") for at, cell in enumerate(row.cells)]
        old = [""] * len(_COLUMNS) if row.source is None else _cells(before)
        line = SheetLine(place + 1, cells)
        changed = {key: at for at, key in enumerate(_COLUMNS) if row.cells[at : at + 1] not in ([], [old[at]])}
        for key, at in (changed | {"name": 0}).items():
            if FIELDS[key].is_required() and not line.cell(at):
                raise CellError(place, at, f"{FIELDS[key].title}: this cannot be empty.")
        if not changed:
            return before
        try:
            return RowReader({"name": 0} | changed, Choices()).hero(line, before)
        except FaultError as fault:
            raise CellError(place, int(fault.path[1]), fault.cause) from None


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
