"""A grid with a row for each hero, whose cells are read as a sheet's are."""

from abc import abstractmethod
from collections.abc import Sequence

from warcouncil.files.sheets.lines import SheetLine
from warcouncil.files.sheets.party.rows import Choices, RowReader
from warcouncil.pages.kit.grid import CellError, Grid, GridColumn, GridRow
from warcouncil.scenario.fields import holds, say, words
from warcouncil.scenario.hero_fields import FIELDS, LAYOUTS, cell_text, flat, heading_of
from warcouncil.scenario.heroes import MAX_HEROES, Hero
from warcouncil.scenario.validation import FaultError
from warcouncil.text import quoted

_NEW_HERO = Hero(name="New hero", attack_bonus=3, armor_class=14, hit_points=25)


def _column(key: str) -> GridColumn:
    field = FIELDS[key]
    options = [say(word) for word in words(field)]
    width = LAYOUTS[key].width or (24 if holds(field, tuple) else 3)
    return GridColumn(heading_of(key), width, str(field.description), options, tick=holds(field, bool))


class HeroesGrid(Grid):
    row_noun = "hero"
    keys: Sequence[str]  # of its columns, starting with the name

    @abstractmethod
    def heroes(self) -> Sequence[Hero]:
        """The heroes as they are at this moment."""

    @abstractmethod
    def keep(self, heroes: list[Hero], sources: list[int | None]) -> None:
        """Takes the edited heroes. `sources` gives the place that each had, or None for a new one."""

    def columns(self, width: int) -> list[GridColumn]:
        return list(map(_column, self.keys))

    def cells(self, hero: Hero) -> list[str]:
        values = flat(hero)
        return [cell_text(key, values[key]) for key in self.keys]

    def rows(self) -> list[list[str]]:
        return list(map(self.cells, self.heroes()))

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
        self.keep(heroes, [row.source for row in rows])

    def _is_newly_named(self, row: GridRow, name: str) -> bool:
        return row.cells[0].strip() == name and (row.source is None or self.heroes()[row.source].name != name)

    def _hero(self, place: int, row: GridRow) -> Hero:
        """The hero in this row. Changed cells are read as a sheet's would be, and the rest is kept."""
        before = _NEW_HERO if row.source is None else self.heroes()[row.source]
        ticks = {at for at, column in enumerate(self.columns(0)) if column.tick}
        cells = [cell.strip() or ("no" if at in ticks else "") for at, cell in enumerate(row.cells)]
        old = [""] * len(self.keys) if row.source is None else self.cells(before)
        line = SheetLine(place + 1, cells)
        changed = {key: at for at, key in enumerate(self.keys) if row.cells[at : at + 1] not in ([], [old[at]])}
        for key, at in (changed | {"name": 0}).items():
            if FIELDS[key].is_required() and not line.cell(at):
                raise CellError(place, at, f"{FIELDS[key].title}: this cannot be empty.")
        if not changed:
            return before
        try:
            return RowReader({"name": 0} | changed, Choices()).hero(line, before)
        except FaultError as fault:
            raise CellError(place, int(fault.path[1]), fault.cause) from None
