"""Format 0003: what a player picks outright, and an item's numbers before it has words."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("commissions", sa.Column("choices", sa.JSON, nullable=False, server_default="{}"))
    op.add_column("commissions", sa.Column("instant", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("commissions", sa.Column("draft", sa.JSON))
