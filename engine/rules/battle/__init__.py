"""A War Over Battles, written once over arrays with one lane for each battle. `turn.py` is the place to start."""
