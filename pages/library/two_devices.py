"""What the server keeps when two devices have each changed one entry of My battles."""

from contextlib import suppress
from hashlib import sha256

from warcouncil.errors import WarCouncilError
from warcouncil.pages.library.entries import labelled
from warcouncil.pages.library.entry import TABLE_KEY, Entry


def keep_both(entry_id: str, sent: str, stored: str) -> dict[str, str]:
    """The texts to keep, by id. The later edit keeps the entry, and other work goes into one beside it."""
    try:
        versions = [Entry.from_text(text).but(id=entry_id) for text in (stored, sent)]
    except WarCouncilError:
        return {entry_id: stored, _id_for(sent): sent}
    earlier, later = sorted(versions, key=lambda entry: (not entry.deleted, entry.changed))
    either = {name: getattr(later, name) or getattr(earlier, name) for name in ("war", "other_version")}
    kept = later.but(private=earlier.private | later.private, **either)
    if earlier.work == later.work:
        return {entry_id: kept.but(outcome=later.outcome or earlier.outcome).text}
    if _differ_only_in_shared_moves(earlier, later):
        return {entry_id: kept.text}
    other = earlier.separate_copy()
    with suppress(WarCouncilError):  # one whose scenario does not open keeps its name
        other = labelled(other, "other version")
    other = other.but(id=_id_for(earlier.text), changed=earlier.changed, deleted=earlier.deleted)
    return {entry_id: kept.but(other_version=other.id).text, other.id: other.text}


def _id_for(text: str) -> str:
    """An id that is the same each time, so that a message that is sent twice makes one entry."""
    return sha256(text.encode()).hexdigest()[:12]


def _differ_only_in_shared_moves(one: Entry, other: Entry) -> bool:
    """Whether both follow one shared table, which has the last word on its own moves."""
    same_table = one.is_shared and other.is_shared and one.private[TABLE_KEY] == other.private[TABLE_KEY]
    return same_table and all(one.address.get(key) == other.address.get(key) for key in ("s", "aside"))
