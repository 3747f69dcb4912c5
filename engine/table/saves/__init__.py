"""A battle at the table as a file or a link. `format_2.py` is the way in."""
