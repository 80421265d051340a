"""The tables as they are today. A change here needs a migration beside it."""

import time

import sqlalchemy as sa

from engine.storage.records import Player

metadata = sa.MetaData()

# SQLite numbers rows only in a column declared exactly INTEGER.
Serial = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

catalogs = sa.Table(
    "catalogs",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("source", sa.Text, nullable=False),
    sa.Column("used_at", sa.Double, nullable=False),
)

servers = sa.Table(
    "servers",
    metadata,
    sa.Column("server", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("rules", sa.JSON, nullable=False),
    sa.Column("catalog", sa.Text, sa.ForeignKey("catalogs.digest")),
    sa.Column("logged_to", sa.BigInteger),  # The last ledger row sent to the log channel.
)

# Outlives erasure, under a hash, so that erasing resets neither starting gold nor the daily limit.
allowances = sa.Table(
    "allowances",
    metadata,
    sa.Column("player_hash", sa.Text, primary_key=True),
    sa.Column("day", sa.Integer, nullable=False),
    sa.Column("used", sa.Integer, nullable=False),
)

characters = sa.Table(
    "characters",
    metadata,
    sa.Column("id", Serial, primary_key=True),
    sa.Column("server", sa.BigInteger, nullable=False),
    sa.Column("player", sa.Text, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("active", sa.Boolean, nullable=False),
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
    sa.Column("server", sa.BigInteger, nullable=False),
    _owner(),
    sa.Column("amount", sa.BigInteger, nullable=False),
    sa.Column("balance", sa.BigInteger, nullable=False),
    sa.Column("reason", sa.Text, nullable=False),
    sa.Column("note", sa.Text, nullable=False),
    sa.Column("other_id", sa.BigInteger),  # No foreign key: the other character may be erased.
    sa.Column("key", sa.Text, unique=True),
    sa.Column("at", sa.Double, nullable=False),
    sa.Index("ledger_by_character", "character_id", "id"),
    sa.Index("ledger_by_server", "server", "id"),
    sqlite_autoincrement=True,
)

items = sa.Table(
    "items",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("server", sa.BigInteger, nullable=False),
    _owner(),
    sa.Column("item", sa.JSON, nullable=False),
    sa.Column("paid", sa.BigInteger, nullable=False),
    sa.Column("acquired_at", sa.Double, nullable=False),
    # Copied out of `item` to sort and filter by.
    sa.Column("name_key", sa.Text, nullable=False),
    sa.Column("prototype", sa.Text, nullable=False),
    sa.Column("category", sa.Text, nullable=False),
    sa.Column("rarity", sa.Text, nullable=False),
    sa.Column("tier", sa.Integer, nullable=False),
    sa.Column("price", sa.BigInteger, nullable=False),
    sa.Index("items_by_character", "character_id", "acquired_at"),
)

commissions = sa.Table(
    "commissions",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("server", sa.BigInteger, nullable=False),
    sa.Column("player", sa.Text, nullable=False),
    _owner(),
    sa.Column("request", sa.Text, nullable=False),
    sa.Column("budget", sa.BigInteger),  # Null for /talk.
    sa.Column("buy_at_once", sa.Boolean, nullable=False),
    sa.Column("reworks", sa.Text),
    sa.Column("catalog", sa.Text, sa.ForeignKey("catalogs.digest"), nullable=False),
    sa.Column("state", sa.Text, nullable=False),
    sa.Column("note", sa.Text, nullable=False),
    sa.Column("item", sa.JSON(none_as_null=True)),
    sa.Column("paid", sa.BigInteger),
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("started_at", sa.Double),
    sa.Column("answered_at", sa.Double),
    sa.Column("changed_at", sa.Double, nullable=False),
    # Its run. Only the newest attempt may write, which fences off a worker that was presumed dead.
    sa.Column("attempt", sa.Integer, nullable=False),
    sa.Column("enqueued", sa.Boolean, nullable=False),
    sa.Column("crashes", sa.Integer, nullable=False),
    sa.Column("worker", sa.Text),
    sa.Column("finished", sa.Boolean, nullable=False),
    # Its Discord message, which is out of date while `stale` is set.
    sa.Column("channel_id", sa.BigInteger),
    sa.Column("message_id", sa.BigInteger),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("stale", sa.Boolean, nullable=False),
    sa.Index("commissions_by_state", "state", "server", "player", "created_at"),
    sa.Index("commissions_by_character", "character_id"),
    sa.Index("commissions_unfinished", "finished"),
    sa.Index("commissions_stale", "stale"),
)

# Keyed by the id that a commission hands on to its item.
paintings = sa.Table(
    "paintings",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("png", sa.LargeBinary, nullable=False),
)

messages = sa.Table(
    "messages",
    metadata,
    sa.Column("id", Serial, primary_key=True),
    sa.Column("server", sa.BigInteger, nullable=False),
    sa.Column("player", sa.Text, nullable=False),
    sa.Column("role", sa.Text, nullable=False),
    sa.Column("content", sa.Text, nullable=False),
    sa.Column("item", sa.JSON(none_as_null=True)),
    sa.Index("messages_by_player", "server", "player", "id"),
)

workers = sa.Table(
    "workers",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("seen_at", sa.Double, nullable=False),
    sa.Column("model_health", sa.Text),  # Null for a process that takes no work from the queue.
)


def belongs_to(player: Player, table: sa.Table = characters) -> sa.ColumnElement[bool]:
    return sa.and_(table.c.server == player.server, table.c.player == player.user)


def change(*conditions: sa.ColumnElement[bool], **values: object) -> sa.Update:
    """An update that the player will see, so it marks the commission's message as stale."""
    return (
        commissions.update()
        .where(*conditions)
        .values(
            **values,
            changed_at=time.time(),
            revision=commissions.c.revision + 1,
            stale=commissions.c.channel_id.is_not(None),
        )
    )
