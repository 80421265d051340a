"""What the shop hands to the front doors."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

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


class State(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    OFFERED = "offered"
    AWAITING = "awaiting"  # Bought, if a game master approves.
    REWORKED = "reworked"
    BOUGHT = "bought"
    DECLINED = "declined"
    REJECTED = "rejected"
    EXPIRED = "expired"
    ANSWERED = "answered"  # With words alone.
    FAILED = "failed"


OPEN = (State.QUEUED, State.RUNNING)


@dataclass(frozen=True)
class Order:
    """A commission as the player words it. Without a budget it is only talk."""

    player: Player
    request: str
    budget: int | None
    channel_id: int | None = None
    buy_at_once: bool = False
    reworks: str | None = None
    worker: str | None = None  # Set by a process that will run it itself.


class Commission(Record):
    id: str
    server: int
    player: str
    character_id: int
    character: str
    request: str
    budget: int | None
    buy_at_once: bool
    reworks: str | None
    catalog: str
    state: State
    note: str
    item: Item | None = None
    paid: int | None = None
    created_at: float
    answered_at: float | None = None
    changed_at: float
    attempt: int
    enqueued: bool
    crashes: int
    worker: str | None
    finished: bool
    channel_id: int | None
    message_id: int | None = None
    revision: int

    @property
    def patron(self) -> Player:
        return Player(self.server, self.player)


class Ticket(NamedTuple):
    commission: Commission
    place: int
