"""My battles, as the Start page lists them."""

from functools import partial

import streamlit as st

from warcouncil.errors import WarCouncilError
from warcouncil.pages.kit.controls import row
from warcouncil.pages.kit.display import card, note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.state import State
from warcouncil.pages.kit.widgets import ask, button
from warcouncil.pages.library.entry import Entry, totals
from warcouncil.pages.library.starters import example_for
from warcouncil.pages.start.entry_words import facts, titles
from warcouncil.pages.start.server_copy import where_they_are_kept
from warcouncil.reports.blocks.document import Heading, Text
from warcouncil.reports.blocks.pieces import Label, Line, Span
from warcouncil.text import as_markdown, counted

_AT_FIRST, _MORE = 4, 20  # how many battles or wars are listed, and how many more for each press

_SHOWN = State(_AT_FIRST)
_MANAGED = State("")  # the id of the entry whose More is open
_NEW_NAME = State("")
_JUST_DELETED = State("")  # the id of the entry that Undo would restore


def carry_on(entry: Entry, *, after_back: bool = False) -> None:
    """Opens an entry, on the page where there is most to do next."""
    current = session()
    current.open_entry(entry.id, after_back=after_back)
    if current.address.scenario.system == "harvest":
        current.going_to = "harvest"
    else:
        current.going_to = "table" if current.address.table else "armies"


def my_battles() -> None:
    current = session()
    library = current.library
    groups, shown = library.grouped(), _SHOWN.get()
    show(Heading("My battles", 2))
    _offer_undo()
    if library.storage.loaded and not groups:
        note("Whatever you change, or open from a link or a file, is kept here without your asking.")
    latest = next(iter(library.entries()), None)
    for group in groups[:shown]:
        with card(f"battle-{group[0].id}", gap="xsmall"):
            if group[0].war:
                _war(group)
            for entry in group:
                _entry(entry, latest=entry == latest)
    if len(groups) > shown:
        label = f"Show older battles ({len(groups) - shown:,})"
        button(label, partial(_SHOWN.set, shown + _MORE), "older battles", type="tertiary")
    _unreadable()
    _deleted()
    where_they_are_kept()


def _war(battles: list[Entry]) -> None:
    total = totals(battles)
    show(Label(f"A war of {counted(len(battles), 'battle')}", "flag"))
    if not total.fought:
        return
    losses = f"{total.allies_lost:,} of our own lost, and {total.enemy_lost:,} of the enemy"
    heroes = [
        Line([Span(hero.name), Span(f"{hero.reputation:,} Reputation", "gold", "star"), Span(f"{hero.xp:,} XP")])
        for hero in total.heroes
    ]
    show(Text(f"{total.won} won of {total.fought} fought; {losses}."), *heroes)


def _entry(entry: Entry, *, latest: bool) -> None:
    managed = _MANAGED.get() == entry.id

    def manage() -> None:
        _MANAGED.set("" if managed else entry.id)
        _NEW_NAME.set(entry.name)

    with st.container(key=f"entry-{entry.id}", gap="xsmall"):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="small"):
            title = f"{entry.war.order}. {entry.name}" if entry.war else entry.name
            shared = [Span("Shared", "allies", "smartphone", "bold")] if entry.is_shared else []
            show(Line([Span(title, style="name"), *shared]), *(Text(fact, "note") for fact in facts(entry)))
            with st.container(width=104, gap="xxsmall"):
                label, kind = ("Carry on", "primary") if latest else ("Open", "secondary")
                button(label, partial(carry_on, entry), f"open {entry.id}", type=kind, width="stretch")
                button("Less" if managed else "More", manage, f"manage {entry.id}", type="tertiary", width="stretch")
        if managed:
            _manage(entry)


def _manage(entry: Entry) -> None:
    current = session()
    library = current.library
    on_screen = entry == current.keeper.entry

    def rename() -> None:
        library.rename(entry.id, _NEW_NAME.get())
        if on_screen:
            current.open_entry(entry.id)
        _MANAGED.clear()

    def duplicate() -> None:
        library.duplicate(entry.id)
        _MANAGED.clear()

    def delete() -> None:
        library.delete(entry.id)
        if on_screen:
            current.open(example_for("battle"), table="")
        _MANAGED.clear()
        _JUST_DELETED.set(entry.id)

    if entry.after_back:
        older = partial(carry_on, entry, after_back=True)
        button("Open it without the edits that Back undid", older, f"after back {entry.id}", type="tertiary")
    ask(_NEW_NAME, st.text_input, "New name")
    with row():
        button("Rename", rename, f"rename {entry.id}")
        button("Duplicate", duplicate, f"duplicate {entry.id}")
        button("Delete", delete, f"delete {entry.id}")


def _offer_undo() -> None:
    library = session().library
    entry = library.get(_JUST_DELETED.get())
    if entry and entry.deleted:
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            show(Text(f"Deleted “{entry.name}”."))
            button("Undo", partial(library.restore, entry.id), "undo delete", icon=":material/undo:")


def _deleted() -> None:
    library = session().library
    if not (deleted := library.entries(deleted=True)):
        return
    with st.expander("Earlier versions and deleted battles"):
        for entry_id, title in titles(deleted[:_MORE]).items():
            restore = partial(library.restore, entry_id)
            button(f"Restore {as_markdown(title)}", restore, f"restore {entry_id}", type="tertiary", wrap=True)
        erase = partial(library.erase, *(entry.id for entry in deleted))
        button("Erase all of these for good", erase, "erase deleted")


def _unreadable() -> None:
    library = session().library
    if not (unreadable := library.unreadable()):
        return
    for why in sorted({found.why for found in unreadable}):
        count = sum(found.why == why for found in unreadable)
        show(Text(f"{counted(count, 'entry', 'entries')} cannot be read. {why} An export includes it.", "warning"))
    with st.expander("Get rid of what cannot be read"):
        button("Erase it for good", partial(library.erase, *(found.key for found in unreadable)))


def import_battles(content: bytes) -> None:
    """Adds the battles in an exported file to My battles. A lone one is opened too."""
    current = session()
    imported = current.library.import_file(content)
    already = len(imported.entries) - imported.added
    news = [f"Added {counted(imported.added, 'battle')} to My battles."]
    if already:
        news.append(f"It already had {already:,}.")
    if imported.unreadable:
        raise WarCouncilError(f"{counted(imported.unreadable, 'battle')} in it cannot be read. {' '.join(news)}")
    current.notices.append(" ".join(news))
    if len(imported.entries) == 1:
        carry_on(imported.entries[0])
