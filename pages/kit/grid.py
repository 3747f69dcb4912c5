"""An editable grid of rows."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import pandas as pd
import streamlit as st

from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import key_of, watch

Row = dict[str, Any]


def _edited(base: Sequence[Row], edits: Mapping[str, Any]) -> list[Row]:
    changed = {int(place): cells for place, cells in edits["edited_rows"].items()}
    kept = [row | changed.get(place, {}) for place, row in enumerate(base) if place not in edits["deleted_rows"]]
    return [*kept, *filter(None, edits["added_rows"])]


def grid(
    name: str, title: str, rows: Sequence[Row], columns: Mapping[str, Any], apply: Callable[[list[Row]], object]
) -> None:
    """Keys that are not among the `columns` ride along unseen. After an edit, `apply` is given every row."""
    # The editor reports its edits against the rows that it started with, so those must stay fixed.
    choices = session().choices
    if key_of(name) not in st.session_state or name not in choices:
        choices[name] = rows
    base = choices[name]
    frame = pd.DataFrame([[row[key] for key in columns] for row in base], columns=list(columns))
    settings = {"column_config": columns, "num_rows": "dynamic", "hide_index": True, "height": "content", "alt": title}
    watch(name, lambda edits: apply(_edited(base, edits)), st.data_editor, frame, **settings)
