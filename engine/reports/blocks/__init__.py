"""The kinds of block that every report is made of, with their styles."""
