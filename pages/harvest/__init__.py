"""The Harvest page."""
