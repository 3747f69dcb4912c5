"""The Heroes page."""
