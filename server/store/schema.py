"""What the database holds. A change here needs a migration in `migrations/versions/`."""

import sqlalchemy as sa

METADATA = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)

# One row holds all of a table, so that one lock orders its changes. `state.SharedTable` explains each column.
SHARED_TABLES = sa.Table(
    "shared_tables",
    METADATA,
    sa.Column("gm", sa.String(64), primary_key=True),
    sa.Column("join_code", sa.String(32), nullable=False, unique=True),
    sa.Column("screen_code", sa.String(32), nullable=False, unique=True),
    sa.Column("moved_at", sa.BigInteger, nullable=False, index=True),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("step_revision", sa.Integer, nullable=False),
    sa.Column("game_revision", sa.Integer, nullable=False),
    sa.Column("order_revisions", sa.JSON, nullable=False),
    sa.Column("seats", sa.JSON, nullable=False),
    sa.Column("ready", sa.JSON, nullable=False),
    sa.Column("token", sa.Text, nullable=False),
    sa.Column("notices", sa.JSON, nullable=False),
)

# A copy of one GM's My battles. Its row is locked to change any of its entries.
COPIES = sa.Table(
    "copies",
    METADATA,
    sa.Column("owner", sa.String(64), primary_key=True),  # the hash of its key
    sa.Column("epoch", sa.String(32), nullable=False),
    sa.Column("used_at", sa.BigInteger, nullable=False, index=True),
    sa.Column("size", sa.Integer, nullable=False),  # of its entries, in bytes
    sa.Column("is_ended", sa.Boolean, nullable=False),
)

# An erased entry keeps its row, with no text or size, so that other devices hear of it. See `copies.exchange.Row`.
COPIED_ENTRIES = sa.Table(
    "copied_entries",
    METADATA,
    sa.Column("owner", sa.String(64), primary_key=True),
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("revision", sa.BigInteger, nullable=False),
    sa.Column("device", sa.String(32), nullable=False),
    sa.Column("size", sa.Integer),
    sa.Column("text", sa.Text),
)
