"""An editable grid of rows."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import pandas as pd
import streamlit as st

from warcouncil.errors import WarCouncilError
from warcouncil.pages.kit.display import note
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import button, key_of, watch

Row = dict[str, Any]


def _edited(base: Sequence[Row], edits: Mapping[str, Any]) -> list[Row]:
    changed = {int(place): cells for place, cells in edits["edited_rows"].items()}
    kept = [row | changed.get(place, {}) for place, row in enumerate(base) if place not in edits["deleted_rows"]]
    return [*kept, *filter(None, edits["added_rows"])]


def grid(
    name: str, title: str, rows: Sequence[Row], columns: Mapping[str, Any], apply: Callable[[list[Row]], object]
) -> None:
    """Keys that are not among the `columns` ride along unseen. After an edit, `apply` is given every row."""
    current, draft = session(), f"{name} draft"
    choices = current.choices

    def attempt(edits: Mapping[str, Any]) -> None:
        typed = _edited(choices[name], edits)
        try:
            apply(typed)
        except WarCouncilError as error:
            choices[draft] = rows, typed, error.with_traceback(None)
            raise
        choices.pop(draft, None)

    # The editor reports its edits against the rows that it started with, so those must stay fixed.
    if key_of(name) not in st.session_state or name not in choices:
        choices[name] = rows
        if draft in choices and choices[draft][0] == rows:  # what could not be applied is still there to mend
            _, choices[name], current.faults[name] = choices[draft]
    frame = pd.DataFrame([[row.get(key) for key in columns] for row in choices[name]], columns=list(columns))
    settings = {"column_config": columns, "num_rows": "dynamic", "hide_index": True, "height": "content", "alt": title}
    watch(name, attempt, st.data_editor, frame, placeholder="", **settings)
    if name in current.faults:
        note("Until that is mended, nothing typed since counts, or is in the link.")
        button("Discard those edits", lambda: choices.pop(draft, None), f"discard {name}")
