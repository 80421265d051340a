"""Format 0002: commissions, offers and deliveries in tables of their own."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_DEALING = "id, server, player, character_id, request, budget, state, note"
_OWNED = "FOREIGN KEY (character_id) REFERENCES characters (id) ON DELETE CASCADE"
_MOVES = f"""
CREATE TABLE offers (
    id TEXT NOT NULL PRIMARY KEY, server BIGINT NOT NULL, player TEXT NOT NULL,
    character_id BIGINT NOT NULL,
    request TEXT NOT NULL, budget BIGINT NOT NULL, state TEXT NOT NULL, note TEXT NOT NULL,
    item JSON NOT NULL, intent JSON, item_id TEXT, paid BIGINT,
    made_at DOUBLE NOT NULL, changed_at DOUBLE NOT NULL, {_OWNED});
CREATE TABLE deliveries (
    id TEXT NOT NULL PRIMARY KEY, character_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL, message_id BIGINT, revision INTEGER NOT NULL, due_at DOUBLE, {_OWNED});
INSERT INTO offers
    SELECT {_DEALING}, item, NULL, CASE WHEN state = 'bought' THEN id END, paid, answered_at, changed_at
    FROM commissions WHERE item IS NOT NULL;
INSERT INTO deliveries
    SELECT id, character_id, channel_id, message_id, revision, CASE WHEN stale THEN changed_at END
    FROM commissions WHERE channel_id IS NOT NULL;
ALTER TABLE commissions ADD COLUMN job TEXT;
UPDATE commissions SET job = CASE WHEN budget IS NULL THEN 'talk' ELSE 'order' END,
    budget = COALESCE(budget, 0);
UPDATE commissions SET state = 'offered', note = '' WHERE item IS NOT NULL;
ALTER TABLE items ADD COLUMN painting_id TEXT;
UPDATE items SET painting_id = id;
DROP INDEX commissions_stale;
CREATE INDEX offers_by_state ON offers (state, server, player);
CREATE INDEX offers_by_character ON offers (character_id);
CREATE INDEX deliveries_due ON deliveries (due_at);
CREATE INDEX deliveries_by_character ON deliveries (character_id);
CREATE INDEX items_by_painting ON items (painting_id)
"""
_MOVED = (
    "item",
    "paid",
    "changed_at",
    "enqueued",
    "crashes",
    "channel_id",
    "message_id",
    "revision",
    "stale",
)


def upgrade() -> None:
    double = sa.Double().compile(op.get_bind().dialect)
    for statement in _MOVES.replace("DOUBLE", double).split(";"):
        op.execute(statement)
    with op.batch_alter_table("commissions") as table:
        table.alter_column("job", existing_type=sa.Text, nullable=False)
        table.alter_column("budget", existing_type=sa.BigInteger, nullable=False)
        for column in _MOVED:
            table.drop_column(column)
