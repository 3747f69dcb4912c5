"""Monsters' stat blocks, as text or from other programs. `programs.py` is the way in."""
