"""A battle played by people. `game.py` holds what happened and plays moves; `view.py` says what a viewer may know."""
