"""A battle at the table that several devices share. `tables.Tables` is the way in."""
