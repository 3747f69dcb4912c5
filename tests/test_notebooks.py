from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from tests.skipping import only_in_ci

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))


@only_in_ci
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_runs_and_shows_tables_and_figures(path):
    notebook = NotebookClient(nbformat.read(path, 4), timeout=120).execute()
    shown = {kind for cell in notebook.cells for output in cell.get("outputs", ()) for kind in output.get("data", ())}
    assert {"text/html", "application/vnd.plotly.v1+json"} <= shown
    # An error inside a widget does not stop the notebook.
    assert "'error'" not in str(notebook.metadata.get("widgets"))
    assert "IntSliderModel" in str(notebook.metadata.get("widgets"))
    assert "from warcouncil" not in path.read_text("utf-8")
