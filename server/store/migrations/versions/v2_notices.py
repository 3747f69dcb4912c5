"""Gives each table a place for what its players have yet to be told. A released migration never changes."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.add_column("shared_tables", sa.Column("notices", sa.JSON))
    op.execute("UPDATE shared_tables SET notices = '[]'")
    with op.batch_alter_table("shared_tables") as table:
        table.alter_column("notices", nullable=False)
