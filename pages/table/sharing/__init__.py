"""The GM's end of a shared table."""
