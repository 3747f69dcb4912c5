"""Adds the copies of My battles. A released migration never changes."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.create_table(
        "copies",
        sa.Column("owner", sa.String(64), nullable=False),
        sa.Column("epoch", sa.String(32), nullable=False),
        sa.Column("used_at", sa.BigInteger, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("is_ended", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("owner", name="pk_copies"),
    )
    op.create_index("ix_copies_used_at", "copies", ["used_at"])
    op.create_table(
        "copied_entries",
        sa.Column("owner", sa.String(64), nullable=False),
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.Column("device", sa.String(32), nullable=False),
        sa.Column("size", sa.Integer),
        sa.Column("text", sa.Text),
        sa.PrimaryKeyConstraint("owner", "id", name="pk_copied_entries"),
    )
