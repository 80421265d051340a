"""Decides which of one server's orders become commissions, inside one transaction."""

import time
from collections import Counter
from dataclasses import dataclass, field

import sqlalchemy as sa

from engine.errors import Refusal
from engine.items.catalog import Catalog
from engine.settings import Settings
from engine.shop.characters import active_characters, player_hash
from engine.shop.offers import check_fresh, find_offer, settle
from engine.shop.orders import Order, Talk, Ticket
from engine.shop.servers import Rules, rules_of, store_catalog
from engine.storage.database import Connection, upsert
from engine.storage.ids import new_ids
from engine.storage.records import OPEN, Character, Commission, Player, Standing
from engine.storage.tables import allowances, characters, commissions, deliveries


def today() -> int:
    return int(time.time() // 86_400)


@dataclass
class Arrival:
    job: Order | Talk
    channel_id: int | None  # Where Discord is to show it.
    worker: str | None  # Set by a process that will run it itself, outside the queue and its limits.
    named: list[str] = field(default_factory=list)  # The prototypes that it asks for by name.
    instant: bool = False
    refusal: Refusal | None = None


@dataclass
class _Limits:
    """Read once, and kept current as orders are admitted."""

    settings: Settings
    rules: Rules
    catalog: Catalog
    waiting: Counter[Player]
    used_today: Counter[str]

    def check(self, arrival: Arrival, character: Character) -> None:
        job, most = arrival.job, self.settings.queue_limit
        if arrival.refusal:
            raise arrival.refusal
        if isinstance(job, Order):
            self._check_order(job, arrival.named, character)
        if not arrival.worker and self.waiting[job.player] >= self.settings.open_per_player:
            raise Refusal(
                f"I have {self.waiting[job.player]} of your orders on the bench already. One moment!"
            )
        if not arrival.worker and self.waiting.total() >= most:
            raise Refusal(f"The queue is full, with {most} orders waiting. Come back shortly.")

    def _check_order(self, order: Order, named: list[str], character: Character) -> None:
        budget, rules = order.budget, self.rules
        if budget <= 0:
            raise Refusal("I do not work for nothing. Name a budget above zero.")
        if budget > rules.max_budget:
            raise Refusal(f"I take no budget above {rules.max_budget:,} gold.")
        if rules.purses and budget > character.gold:
            raise Refusal(f"A budget of {budget:,} gold? {character.name}'s purse holds {character.gold:,}.")
        self.catalog.check_affordable(named, budget)
        if 0 < (most := rules.daily_limit) <= self.used_today[player_hash(order.player)]:
            raise Refusal(f"I take {most} a day from each customer. Come back after midnight UTC.")

    def count(self, job: Order | Talk) -> int:
        """Counts a job in and returns its place. Players are served in turn, one job each."""
        self.waiting[job.player] += 1
        self.used_today[player_hash(job.player)] += isinstance(job, Order)
        turn = self.waiting[job.player]
        return sum(count if count < turn else turn for count in self.waiting.values())


async def admit(
    connection: Connection, settings: Settings, catalog: Catalog, arrivals: list[Arrival]
) -> list[Ticket | Refusal]:
    players = {arrival.job.player for arrival in arrivals}
    active = await active_characters(connection, arrivals[0].job.player.server, {p.user for p in players})
    limits = await _read_limits(connection, settings, catalog, players)
    outcomes: list[Ticket | Refusal] = []
    rows, shown, now = [], [], 0.0
    for arrival, new_id in zip(arrivals, await new_ids(connection, len(arrivals)), strict=True):
        job, character = arrival.job, active[arrival.job.player.user]
        reworks = job.reworks if isinstance(job, Order) else None
        try:
            if reworks:
                character = await _owner_of_offer(connection, settings, job.player, reworks)
            limits.check(arrival, character)
        except Refusal as refusal:
            outcomes.append(refusal)
            continue
        if reworks:
            await settle(connection, reworks, Standing.REWORKED)
        now = max(time.time(), now + 1e-6)  # Distinct times keep the orders in order.
        commission = Commission(
            id=new_id,
            server=character.server,
            player=character.player,
            character_id=character.id,
            character=character.name,
            job="order" if isinstance(job, Order) else "talk",
            request=job.request,
            budget=job.budget if isinstance(job, Order) else 0,
            buy_at_once=isinstance(job, Order) and (job.buy_at_once or limits.rules.buy_at_once),
            reworks=reworks,
            choices=job.choices.model_dump(exclude_defaults=True) if isinstance(job, Order) else {},
            instant=arrival.instant,
            catalog=catalog.digest,
            created_at=now,
            worker=arrival.worker,
        )
        rows.append(commission.model_dump(exclude={"character", "draft"}))
        if arrival.channel_id:
            shown.append({"id": new_id, "character_id": character.id, "channel_id": arrival.channel_id})
        outcomes.append(Ticket(commission, limits.count(job)))
    if rows:
        await store_catalog(connection, catalog)
        await connection.execute(commissions.insert(), rows)
        used = [{"player_hash": key, "day": today(), "used": n} for key, n in limits.used_today.items()]
        await connection.execute(upsert(connection, allowances, "day", "used"), used)
    if shown:
        await connection.execute(deliveries.insert().values(revision=0), shown)
    return outcomes


async def _read_limits(
    connection: Connection, settings: Settings, catalog: Catalog, players: set[Player]
) -> _Limits:
    open_jobs = sa.select(commissions.c.server, commissions.c.player).where(commissions.c.state.in_(OPEN))
    used_today = sa.select(allowances.c.player_hash, allowances.c.used).where(
        allowances.c.player_hash.in_(map(player_hash, players)), allowances.c.day == today()
    )
    waiting = Counter(Player(*row) for row in await connection.execute(open_jobs))
    used = Counter({row.player_hash: row.used for row in await connection.execute(used_today)})
    return _Limits(settings, await rules_of(connection, next(iter(players)).server), catalog, waiting, used)


async def _owner_of_offer(
    connection: Connection, settings: Settings, player: Player, offer_id: str
) -> Character:
    offer = await find_offer(connection, player.server, offer_id, player.user)
    check_fresh(offer, settings.offer_seconds)
    found = await connection.execute(sa.select(characters).where(characters.c.id == offer.character_id))
    return Character.model_validate(found.one())
