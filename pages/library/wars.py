"""Where a battle goes among the others of its war."""

from warcouncil.pages.library.entries import Library
from warcouncil.pages.library.entry import Entry, War, new_id


def later_battles(library: Library, entry: Entry | None) -> list[Entry]:
    """The battles that follow this one in its war, in order."""
    if not (entry and entry.war):
        return []
    return [each for each in library.war_of(entry) if each.war and each.war.order > entry.war.order]


def next_in_the_war(library: Library, last: Entry | None, new: Entry) -> Entry:
    """The entry for `new` as the next battle of the war that `last` belongs to, or begins.

    If the war was already continued, `new` takes the place of its unfinished battles, which become battles on their
    own. One of them that is just the same as `new` is taken up instead.
    """
    if not last:
        return new.but(war=War(id=new_id(), order=1))
    war = last.war or War(id=new_id(), order=1)
    order = war.order
    for later in later_battles(library, library.put(last.but(war=war))):
        if later.outcome and later.war:
            order = later.war.order
        elif later.work == new.work:
            new = later
        else:
            library.put(later.but(war=None))
    return new.but(war=War(id=war.id, order=order + 1))
