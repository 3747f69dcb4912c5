"""Characters from the programs that players keep them in. `programs.py` is the way in."""
