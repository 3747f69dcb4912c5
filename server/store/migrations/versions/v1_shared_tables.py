"""The first schema. A released migration never changes."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "shared_tables",
        sa.Column("gm", sa.String(64), nullable=False),
        sa.Column("join_code", sa.String(32), nullable=False),
        sa.Column("screen_code", sa.String(32), nullable=False),
        sa.Column("moved_at", sa.BigInteger, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("step_revision", sa.Integer, nullable=False),
        sa.Column("game_revision", sa.Integer, nullable=False),
        sa.Column("order_revisions", sa.JSON, nullable=False),
        sa.Column("seats", sa.JSON, nullable=False),
        sa.Column("ready", sa.JSON, nullable=False),
        sa.Column("token", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("gm", name="pk_shared_tables"),
        sa.UniqueConstraint("join_code", name="uq_shared_tables_join_code"),
        sa.UniqueConstraint("screen_code", name="uq_shared_tables_screen_code"),
    )
    op.create_index("ix_shared_tables_moved_at", "shared_tables", ["moved_at"])
