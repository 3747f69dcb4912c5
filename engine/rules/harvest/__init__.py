"""A Harvest of Men: pools of d20 against a DC."""
