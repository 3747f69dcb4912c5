"""The processes that play battles for the pages and phones. `pool.py` is the way in."""
