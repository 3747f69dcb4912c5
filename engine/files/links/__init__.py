"""Scenarios and plans as links."""
