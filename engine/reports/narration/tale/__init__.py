"""A battle told to be read aloud, with only what mattered most. `passages.py` is the way in."""
