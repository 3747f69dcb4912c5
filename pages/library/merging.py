"""Joins what two tabs have done to one entry of My battles."""

from warcouncil.files.links.addresses import from_token, to_token
from warcouncil.pages.library.entry import Entry, Query
from warcouncil.scenario.edits.merging import merged, merged_data

# The parameters that all the tabs of a battle share. The rest, such as which screen is shown, are each tab's own.
_OF_THE_BATTLE = ("s", "t", "aside", "edits", "pin", "choices")


def battle_in(query: Query) -> Query:
    """The parameters that all the tabs of a battle share."""
    return {key: query[key] for key in _OF_THE_BATTLE if key in query}


def merged_query(start: Query, ours: Query, theirs: Query, *, is_shared: bool) -> Query:
    """Our address with their changes to the battle in `start`. Raises WarCouncilError if the two conflict."""
    query = dict(ours)
    for key in _OF_THE_BATTLE:
        was, mine, other = (each.get(key, "") for each in (start, ours, theirs))
        if mine == was:
            query[key] = other
        elif key == "s" and other not in (was, mine):
            query[key] = to_token(merged(from_token(was), from_token(mine), from_token(other)))
        elif key == "aside" or (key == "t" and not is_shared):  # a shared table has the last word on its own moves
            query[key] = merged_data(was, mine, other)
    return {key: value for key, value in query.items() if value}


def merged_entry(start: Entry, ours: Entry, theirs: Entry) -> Entry:
    """The entry with both tabs' changes to `start`. Raises WarCouncilError if their work conflicts."""
    query = merged_query(start.address, ours.address, theirs.address, is_shared=theirs.is_shared)
    entry = theirs.but(**{key: value for key, value in ours if value != getattr(start, key, None)})
    private = theirs.private | dict(ours.private.items() - start.private.items())
    forgotten = start.private.keys() - ours.private.keys()
    entry = entry.but(private={key: value for key, value in private.items() if key not in forgotten})
    return entry if query == entry.address else entry.holding(from_token(query["s"]), query)
