"""Many battles of one scenario: playing them, and what they add up to. `summary.py` is the way in."""
