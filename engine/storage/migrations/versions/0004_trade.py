"""Format 0004: stacks, debts, loot, the shelf, trades, and a ledger that can be undone."""

import re
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_ZERO, _NO = "BIGINT NOT NULL DEFAULT 0", "BOOLEAN NOT NULL DEFAULT FALSE"
_COLUMNS = {
    "servers": {"shelf_seen_on": "BIGINT"},
    "allowances": {"paid_on": _ZERO, "roll": "BIGINT", "rolled_on": _ZERO, "roll_used": _NO, "debt": _ZERO},
    "characters": {"debt": _ZERO},
    "ledger": {
        "debt": _ZERO,
        "deal": "TEXT",
        "offer_id": "TEXT",
        "item_id": "TEXT",
        "pieces": _ZERO,
        "lot": "JSON",
        "undoes": "BIGINT",
    },
    "items": {"cost": _ZERO, "resale": "BIGINT", "spent_on": _ZERO, "traits": "TEXT NOT NULL DEFAULT ''"},
    "commissions": {"loot": _NO, "price_percent": "BIGINT NOT NULL DEFAULT 100", "rarities": "JSON"},
    "offers": {
        "price": _ZERO,
        "rarities": "JSON",
        "roll": "BIGINT",
        "discount": _ZERO,
        "judged": _NO,
        "loot": _NO,
        "resale": _ZERO,
        "holder_id": "BIGINT",
        "shelf_id": "TEXT",
        "key": "TEXT",
    },
    "deliveries": {"topic": "TEXT NOT NULL DEFAULT 'offer'", "private": _NO},
}
_KEYS = "id TEXT NOT NULL PRIMARY KEY, server BIGINT NOT NULL"
_OWNED = "REFERENCES characters (id) ON DELETE CASCADE"
_TABLES = f"""
CREATE TABLE shelf (
    {_KEYS}, item JSON NOT NULL, rarities JSON, stock BIGINT, pinned BOOLEAN NOT NULL,
    written BOOLEAN NOT NULL, stocked_at DOUBLE NOT NULL);
CREATE TABLE trades (
    {_KEYS}, character_id BIGINT NOT NULL, partner_id BIGINT NOT NULL, sides JSON NOT NULL,
    version INTEGER NOT NULL, state TEXT NOT NULL, changed_at DOUBLE NOT NULL,
    FOREIGN KEY (character_id) {_OWNED}, FOREIGN KEY (partner_id) {_OWNED});
CREATE TABLE payments (
    {_KEYS}, character_id BIGINT NOT NULL, shares JSON NOT NULL, note TEXT NOT NULL, made_at DOUBLE NOT NULL,
    FOREIGN KEY (character_id) {_OWNED});
CREATE INDEX shelf_by_server ON shelf (server);
CREATE INDEX trades_by_server ON trades (server);
CREATE INDEX ledger_by_deal ON ledger (deal);
CREATE UNIQUE INDEX ledger_undone_once ON ledger (undoes);
CREATE UNIQUE INDEX offers_by_key ON offers (key);
UPDATE items SET cost = price
"""
_UNLOCK = {
    "sqlite": "DROP TRIGGER ledger_no_update",
    "postgresql": "ALTER TABLE ledger DISABLE TRIGGER ledger_append_only",
}
_LOCK = {
    "sqlite": """CREATE TRIGGER ledger_no_update BEFORE UPDATE ON ledger
        BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END""",
    "postgresql": "ALTER TABLE ledger ENABLE TRIGGER ledger_append_only",
}
_NOTE = re.compile(r"\((?P<item>[a-z0-9]{7})\)(?:, (?:owes|is owed) [\d,]+ gold)?$")
_PIECES = {"bought": 1, "received": 1, "gave": -1, "sold": -1, "revoked": -1, "refunded": -1}
# A copy made by the first release forgot which ids its erased rows had used.
_USED_IDS = {"characters": "MAX(other_id) FROM ledger", "ledger": "MAX(logged_to) FROM servers"}


def upgrade() -> None:
    connection = op.get_bind()
    for table, columns in _COLUMNS.items():
        for name, kind in columns.items():
            op.execute(f"ALTER TABLE {table} ADD COLUMN {name} {kind}")
    for statement in _TABLES.replace("DOUBLE", sa.Double().compile(connection.dialect)).split(";"):
        op.execute(statement)
    offers = sa.table("offers", sa.column("price"), sa.column("item", sa.JSON))
    op.execute(offers.update().values(price=offers.c.item["price"].as_integer()))
    op.execute(_UNLOCK[connection.dialect.name])
    _read_notes(connection)
    op.execute(_LOCK[connection.dialect.name])
    for table, used in _USED_IDS.items():
        if highest := connection.scalar(sa.text(f"SELECT {used}")):
            _skip_ids(connection, table, highest)


def _read_notes(connection: sa.Connection) -> None:
    """Fills the new columns from what older entries say in words. No entry's meaning changes.

    Their debts count as settled: there was no way to mark one paid.
    """
    old = "SELECT id, character_id, other_id, amount, reason, note FROM ledger ORDER BY server, id"
    filled: list[dict[str, Any]] = []
    gift = None
    for row in connection.execute(sa.text(old)):
        if row.reason not in _PIECES:
            continue
        new = {"id": row.id, "deal": None, "offer_id": None, "item_id": None, "pieces": 0}
        if said := _NOTE.search(row.note):
            new |= {"item_id": said["item"], "pieces": _PIECES[row.reason]}
            new |= {"offer_id": said["item"] if row.reason == "bought" else None}
        if row.reason == "received" and gift == (row.other_id, row.character_id, -row.amount, row.note):
            new["deal"] = filled[-1]["deal"] = f"gift{row.id}"
        gift = (row.character_id, row.other_id, row.amount, row.note) if row.reason == "gave" else None
        filled.append(new)
    if filled:
        columns = ", ".join(f"{name} = :{name}" for name in filled[0] if name != "id")
        connection.execute(sa.text(f"UPDATE ledger SET {columns} WHERE id = :id"), filled)


def _skip_ids(connection: sa.Connection, table: str, highest: int) -> None:
    if connection.dialect.name == "sqlite":
        last = connection.scalar(sa.text(f"SELECT seq FROM sqlite_sequence WHERE name = '{table}'"))
        op.execute(f"DELETE FROM sqlite_sequence WHERE name = '{table}'")
        op.execute(f"INSERT INTO sqlite_sequence VALUES ('{table}', {max(last or 0, highest)})")
    else:
        sequence = f"pg_get_serial_sequence('{table}', 'id')"
        op.execute(f"SELECT setval({sequence}, GREATEST(pg_sequence_last_value({sequence}), {highest}))")
