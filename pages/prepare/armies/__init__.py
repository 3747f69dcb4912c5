"""The Armies page."""
