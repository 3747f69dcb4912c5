"""Alembic's scripts, which `database.py` runs."""
