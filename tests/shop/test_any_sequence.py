"""Random play, checked after every step against a model of who should have what."""

import asyncio
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from engine.errors import Refusal
from engine.settings import Settings
from engine.shop.shop import open_shop
from engine.storage import retention
from tests.support.helpers import ALICE, BOB, GM, SERVER, check_books, gold_of, make_offer

players = st.sampled_from([ALICE, BOB])
picks = st.integers(0, 5)


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.loop, self.stack = asyncio.Runner(), AsyncExitStack()
        home = Path(self.stack.enter_context(tempfile.TemporaryDirectory()))
        self.shop = self.loop.run(self.stack.enter_async_context(open_shop(Settings(home=home))))
        self.gold = {player: self.loop.run(gold_of(self.shop, player)) for player in (ALICE, BOB)}
        self.offers, self.standing, self.owners = [], {}, {}

    def teardown(self):
        self.loop.run(self.stack.aclose())
        self.loop.close()

    def attempt(self, action, allowed):
        """The shop must refuse exactly what the model refuses."""
        if allowed:
            return self.loop.run(action) or True
        with pytest.raises(Refusal):
            self.loop.run(action)
        return None

    def pick(self, number):
        return self.offers[number % len(self.offers)]

    @initialize()
    def first_purchase(self):
        self.commission(ALICE, 150)
        self.buy(ALICE, 0)

    @rule(player=players, budget=st.integers(120, 400))
    def commission(self, player, budget):
        if offer := self.attempt(make_offer(self.shop, player, budget), budget <= self.gold[player]):
            self.offers.append(offer)
            self.standing[offer.id] = player

    @rule(player=players, number=picks)
    def buy(self, player, number):
        offer = self.pick(number)
        allowed = self.standing.get(offer.id) == player and offer.item.price <= self.gold[player]
        if self.attempt(self.shop.offers.buy(player, offer.id), allowed):
            self.gold[player] -= offer.item.price
            self.owners[offer.id] = self.standing.pop(offer.id)

    @rule(player=players, number=picks)
    def decline(self, player, number):
        offer = self.pick(number)
        if self.attempt(self.shop.offers.decline(player, offer.id), self.standing.get(offer.id) == player):
            del self.standing[offer.id]

    @rule(player=players, number=picks)
    def sell(self, player, number):
        offer = self.pick(number)
        sale = self.shop.inventories.sell(player, offer.id, offer.item.price // 2)
        if self.attempt(sale, self.owners.get(offer.id) == player):
            self.gold[player] += offer.item.price // 2
            self.owners[offer.id] = None

    @rule(player=players, number=picks, refund=st.booleans())
    def revoke(self, player, number, refund):
        offer = self.pick(number)
        revoking = self.shop.inventories.revoke(GM, player.user, offer.id, refund=refund)
        if self.attempt(revoking, self.owners.get(offer.id) == player):
            self.gold[player] += offer.item.price * refund
            self.owners[offer.id] = None

    @rule(giver=players, receiver=players, number=picks)
    def give_item(self, giver, receiver, number):
        item = self.pick(number).id
        if self.attempt(
            self.shop.inventories.give(giver, receiver.user, item), self.owners.get(item) == giver != receiver
        ):
            self.owners[item] = receiver

    @rule(giver=players, receiver=players, amount=st.integers(-50, 600))
    def give_gold(self, giver, receiver, amount):
        allowed = giver != receiver and 0 < amount <= self.gold[giver]
        if self.attempt(self.shop.purses.give(giver, receiver.user, amount), allowed):
            self.gold[giver] -= amount
            self.gold[receiver] += amount

    @rule(player=players, amount=st.integers(1, 600), take=st.booleans())
    def adjust(self, player, amount, take):
        allowed = not take or amount <= self.gold[player]
        if self.attempt(self.shop.purses.adjust(GM, [player.user], amount, take=take), allowed):
            self.gold[player] += -amount if take else amount

    @precondition(lambda self: len(self.owners) > 1)
    @rule(player=players)
    def erase(self, player):
        self.loop.run(retention.erase(self.shop.database, player))
        self.gold[player] = 0
        self.standing = {offer: owner for offer, owner in self.standing.items() if owner != player}
        self.owners = {item: None if owner == player else owner for item, owner in self.owners.items()}

    @invariant()
    def books_balance(self):
        self.loop.run(check_books(self.shop))
        assert self.gold == {player: self.loop.run(gold_of(self.shop, player)) for player in self.gold}
        held = {owned.id: owned.player for owned in self.loop.run(self.shop.inventories.everything(SERVER))}
        assert held == {item: owner.user for item, owner in self.owners.items() if owner}


TestEvening = Evening.TestCase
TestEvening.settings = settings(
    derandomize=True, deadline=None, max_examples=12, stateful_step_count=40, database=None
)
