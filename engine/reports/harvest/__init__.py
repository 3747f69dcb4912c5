"""A Harvest of Men in words and tables."""
