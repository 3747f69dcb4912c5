"""`wc.explore`: a scenario's controls beside its figures, on ipywidgets. `explorer.py` is the way in."""
