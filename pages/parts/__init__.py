"""Sections of the larger pages."""
