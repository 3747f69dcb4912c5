"""A battle told literally, with every event and its sums. `chapters.py` is the way in."""
