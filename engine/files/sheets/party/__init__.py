"""A party as a spreadsheet. `sheet.py` is the way in."""
