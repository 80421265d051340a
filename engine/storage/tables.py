"""The tables as they are today. A change here needs a migration beside it."""

from functools import partial
from typing import Any

import sqlalchemy as sa

from engine.storage.records import Player
from engine.storage.stored_item import StoredItem

metadata = sa.MetaData()
_required = partial(sa.Column[Any], nullable=False)

# SQLite numbers rows only in a column declared exactly INTEGER.
Serial = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

catalogs = sa.Table(
    "catalogs",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    _required("source", sa.Text),
    _required("used_at", sa.Double),
)

servers = sa.Table(
    "servers",
    metadata,
    sa.Column("server", sa.BigInteger, primary_key=True, autoincrement=False),
    _required("rules", sa.JSON),
    sa.Column("catalog", sa.Text, sa.ForeignKey("catalogs.digest")),
    sa.Column("logged_to", sa.BigInteger),  # The last ledger row sent to the log channel.
)

# Outlives erasure, under a hash, so that erasing resets neither starting gold nor the daily limit.
allowances = sa.Table(
    "allowances",
    metadata,
    sa.Column("player_hash", sa.Text, primary_key=True),
    _required("day", sa.Integer),
    _required("used", sa.Integer),
)

characters = sa.Table(
    "characters",
    metadata,
    sa.Column("id", Serial, primary_key=True),
    _required("server", sa.BigInteger),
    _required("player", sa.Text),
    _required("name", sa.Text),
    _required("active", sa.Boolean),
    sa.Column("gold", sa.BigInteger, sa.CheckConstraint("gold >= 0"), nullable=False),
    sa.Index("characters_by_player", "server", "player"),
    sqlite_autoincrement=True,
)


def _owner() -> sa.Column[int]:
    return sa.Column(
        "character_id", sa.BigInteger, sa.ForeignKey("characters.id", ondelete="CASCADE"), nullable=False
    )


ledger = sa.Table(
    "ledger",
    metadata,
    sa.Column("id", Serial, primary_key=True),
    _required("server", sa.BigInteger),
    _owner(),
    _required("amount", sa.BigInteger),
    _required("balance", sa.BigInteger),
    _required("reason", sa.Text),
    _required("note", sa.Text),
    sa.Column("other_id", sa.BigInteger),  # No foreign key: the other character may be erased.
    sa.Column("key", sa.Text, unique=True),
    _required("at", sa.Double),
    sa.Index("ledger_by_character", "character_id", "id"),
    sa.Index("ledger_by_server", "server", "id"),
    sqlite_autoincrement=True,
)

items = sa.Table(
    "items",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    _required("server", sa.BigInteger),
    _owner(),
    _required("item", StoredItem),
    _required("paid", sa.BigInteger),
    _required("acquired_at", sa.Double),
    sa.Column("painting_id", sa.Text),
    # Copied out of `item` to sort and filter by.
    _required("name_key", sa.Text),
    _required("prototype", sa.Text),
    _required("category", sa.Text),
    _required("rarity", sa.Text),
    _required("tier", sa.Integer),
    _required("price", sa.BigInteger),
    sa.Index("items_by_character", "character_id", "acquired_at"),
    sa.Index("items_by_painting", "painting_id"),
)


def _dealing() -> list[sa.Column[Any]]:
    return [
        sa.Column("id", sa.Text, primary_key=True),
        _required("server", sa.BigInteger),
        _required("player", sa.Text),
        _owner(),
        _required("request", sa.Text),
        _required("budget", sa.BigInteger),
        _required("state", sa.Text),
        _required("note", sa.Text),
    ]


commissions = sa.Table(
    "commissions",
    metadata,
    *_dealing(),
    _required("job", sa.Text),
    _required("buy_at_once", sa.Boolean),
    sa.Column("reworks", sa.Text),
    _required("choices", sa.JSON),
    _required("instant", sa.Boolean),  # It needs no model, so it waits for nothing.
    sa.Column("draft", StoredItem),
    sa.Column("catalog", sa.Text, sa.ForeignKey("catalogs.digest"), nullable=False),
    _required("created_at", sa.Double),
    sa.Column("started_at", sa.Double),
    sa.Column("answered_at", sa.Double),
    _required("attempt", sa.Integer),  # Only the newest may write, which fences off a worker presumed dead.
    sa.Column("worker", sa.Text),
    _required("finished", sa.Boolean),  # Its painting too.
    sa.Index("commissions_by_state", "state", "server", "player", "created_at"),
    sa.Index("commissions_by_character", "character_id"),
    sa.Index("commissions_unfinished", "finished"),
)

offers = sa.Table(
    "offers",
    metadata,
    *_dealing(),
    _required("item", StoredItem),
    sa.Column("intent", sa.JSON(none_as_null=True)),
    sa.Column("item_id", sa.Text),
    sa.Column("paid", sa.BigInteger),
    _required("made_at", sa.Double),
    _required("changed_at", sa.Double),
    sa.Index("offers_by_state", "state", "server", "player"),
    sa.Index("offers_by_character", "character_id"),
)

deliveries = sa.Table(
    "deliveries",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    _owner(),
    _required("channel_id", sa.BigInteger),
    sa.Column("message_id", sa.BigInteger),
    _required("revision", sa.Integer),
    sa.Column("due_at", sa.Double),  # Null while the message is up to date.
    sa.Index("deliveries_due", "due_at"),
    sa.Index("deliveries_by_character", "character_id"),
)

# Keyed by the id of the offer that it was painted for.
paintings = sa.Table(
    "paintings",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    _required("png", sa.LargeBinary),
)

messages = sa.Table(
    "messages",
    metadata,
    sa.Column("id", Serial, primary_key=True),
    _required("server", sa.BigInteger),
    _required("player", sa.Text),
    _required("role", sa.Text),
    _required("content", sa.Text),
    sa.Column("item", StoredItem),
    sa.Index("messages_by_player", "server", "player", "id"),
)

workers = sa.Table(
    "workers",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    _required("seen_at", sa.Double),
    sa.Column("model_health", sa.Text),  # Null for a process that takes no work from the queue.
)


def belongs_to(player: Player, table: sa.Table = characters) -> sa.ColumnElement[bool]:
    return sa.and_(table.c.server == player.server, table.c.player == player.user)
