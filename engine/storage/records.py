"""Rows, as the rest of the code sees them."""

from enum import StrEnum
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

from engine.items.item import Item

TERMINAL = 0  # The server that terminal players belong to.
MAX_GOLD = 1_000_000_000


class Player(NamedTuple):
    """A person on one server: a Discord user id, or a name in the terminal."""

    server: int
    user: str


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, from_attributes=True)


class Character(Record):
    id: int
    server: int
    player: str
    name: str
    active: bool
    gold: int


class OwnedItem(Record):
    id: str
    item: Item
    paid: int
    painting_id: str | None = None
    character_id: int
    character: str
    player: str


class Entry(Record):
    """A ledger row. `other` is the giver, receiver or game master, unless they have been erased."""

    id: int
    character: str
    player: str
    amount: int
    balance: int
    reason: str
    note: str
    other: str | None
    other_player: str | None
    at: float


class Progress(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    OFFERED = "offered"
    ANSWERED = "answered"  # With words alone.
    FAILED = "failed"


OPEN = (Progress.QUEUED, Progress.RUNNING)


class Standing(StrEnum):
    OFFERED = "offered"
    AWAITING = "awaiting"  # Bought, if a game master approves.
    REWORKED = "reworked"
    BOUGHT = "bought"
    DECLINED = "declined"
    REJECTED = "rejected"
    EXPIRED = "expired"


UNSETTLED = (Standing.OFFERED, Standing.AWAITING)


class _Dealing(Record):
    id: str
    server: int
    player: str
    character_id: int
    character: str
    request: str
    budget: int
    note: str = ""

    @property
    def patron(self) -> Player:
        return Player(self.server, self.player)


class Commission(_Dealing):
    """A job in the queue. Talk has a budget of 0."""

    job: Literal["order", "talk"]
    catalog: str
    created_at: float
    buy_at_once: bool = False
    reworks: str | None = None
    choices: dict[str, Any] = {}
    instant: bool = False
    draft: Item | None = None  # Its numbers, while its words are being written.
    state: Progress = Progress.QUEUED
    attempt: int = 0
    worker: str | None = None
    finished: bool = False


class Offer(_Dealing):
    """It has the id of the commission that made it."""

    item: Item
    intent: dict[str, Any] | None
    state: Standing
    made_at: float
    item_id: str | None  # These two are set by the purchase.
    paid: int | None

    @property
    def remarks(self) -> list[str]:
        """Where it departs from the request."""
        return list((self.intent or {}).get("remarks", []))

    @property
    def other_kind(self) -> str:
        """What else the request may have meant."""
        return str((self.intent or {}).get("other_kind", ""))


class Delivery(Record):
    """The message that shows a commission, and then the offer of the same id."""

    id: str
    channel_id: int
    message_id: int | None = None
    revision: int = 0
