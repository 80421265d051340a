"""Spends a budget on bonuses, in the direction asked for."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product

from engine.errors import Refusal
from engine.items.catalog import Catalog, Stat, Stats
from engine.items.pricing import Quote, quote


def check_affordable(catalog: Catalog, prototypes: Sequence[str], budget: int) -> None:
    """Refuses, with the price, a budget that buys none of these. With none given, any prototype will do."""
    price, key = min((catalog.prototypes[key].base_price, key) for key in prototypes or catalog.prototypes)
    if budget < price:
        raise Refusal(f"My plainest {key} would cost {price:,} gold, and your budget is {budget:,}.")


def fit_budget(
    catalog: Catalog, prototype: str, budget: int, direction: Stats, max_tier: int | None = None
) -> Quote:
    """The best item within the budget, in time that does not depend on the budget.

    `direction` weighs each stat's share of the bonus gold; without one the prototype's own strengths
    do. Each stat gets the whole points that its share pays for. The change then buys the points that
    spend most of it, favouring the heavier stat on a tie.
    """
    key = catalog.resolve(prototype)
    entry = catalog.prototypes[key]
    check_affordable(catalog, [key], budget)
    gold = budget - entry.base_price
    if max_tier is not None and max_tier + 1 < len(catalog.rarities):
        gold = min(gold, (catalog.rarities[max_tier + 1].from_percent * entry.base_price - 1) // 100)

    weights = {stat: max(direction.get(stat, 0), 0) for stat in entry.improvable}
    if not any(weights.values()):
        weights = {stat: max(entry.stats[stat], 0) for stat in entry.improvable}
    shares = _shares(catalog, weights, gold)
    points = {stat: shares[stat] // catalog.stats[stat].cost for stat in weights}
    change = gold - _cost(catalog, points)
    return quote(catalog, key, _spend_change(catalog, weights, points, change))


def _cost(catalog: Catalog, points: Stats) -> int:
    return sum(count * catalog.stats[stat].cost for stat, count in points.items())


def _shares(catalog: Catalog, weights: Stats, gold: int) -> dict[Stat, Fraction]:
    """Gold split by weight. What a capped stat cannot take goes to the others."""
    if not any(weights.values()):
        weights = dict.fromkeys(weights, 1)
    shares = {stat: Fraction(gold * weight, sum(weights.values())) for stat, weight in weights.items()}
    for stat, share in shares.items():
        if share > (most := catalog.stats[stat].cap * catalog.stats[stat].cost):
            others = {other: weight for other, weight in weights.items() if other != stat}
            return {stat: Fraction(most), **_shares(catalog, others, gold - most)}
    return shares


def _spend_change(catalog: Catalog, weights: Stats, points: Stats, change: int) -> Stats:
    def affordable(stat: Stat, gold: int) -> int:
        return min(gold // catalog.stats[stat].cost, catalog.stats[stat].cap - points[stat])

    # The change is worth under one point of each stat, so there are few ways to spend it.
    cheapest, *dearer = sorted(weights, key=lambda stat: catalog.stats[stat].cost)
    ways = []
    for counts in product(*(range(affordable(stat, change) + 1) for stat in dearer)):
        extra = dict(zip(dearer, counts, strict=True))
        if (left := change - _cost(catalog, extra)) >= 0:
            ways.append({**extra, cheapest: affordable(cheapest, left)})
    heaviest_first = sorted(weights, key=lambda stat: -weights[stat])
    best = max(ways, key=lambda way: (_cost(catalog, way), [way[stat] for stat in heaviest_first]))
    return {stat: points[stat] + best[stat] for stat in weights}
