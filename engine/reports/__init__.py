"""Results in words and tables, as blocks that a page, a notebook, a terminal or a file can each show."""
