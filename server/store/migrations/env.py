"""Runs the migrations on the connection that `database.py` hands over, inside its transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], version_table="warcouncil_version")
context.run_migrations()
