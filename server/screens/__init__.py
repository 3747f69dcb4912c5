"""The light pages of a shared table: the players' phones and the big screen. `routes.py` serves them."""
