"""Embeds that list things: items, ledger rows, prototypes, rules and the queue."""

from statistics import median

import discord

from bot.discord.markup import fitting, gold, notice, plain, who
from engine.agent.prompts import merchant_name
from engine.items.catalog import Catalog
from engine.items.rulesets import sheet_of
from engine.queue.workers import Status
from engine.shop.inventories import Browse, Page
from engine.shop.servers import Rules
from engine.storage.records import Character, Entry

PAGE_SIZE = 8
_DOTS = {
    "⚪": 0xB0B5BC,
    "🟢": 0x3FB950,
    "🔵": 0x3B8EEA,
    "🟣": 0xB05CF0,
    "🟠": 0xF0883E,
    "🔴": 0xDD2E44,
    "🟡": 0xFDCB58,
}
_GIFTS = {"gave": "to", "received": "from"}


def _dot(colour: str) -> str:
    """The emoji nearest to a rarity's colour, since Discord cannot colour text."""
    wanted = bytes.fromhex(colour[1:])
    return min(
        _DOTS, key=lambda dot: sum((a - b) ** 2 for a, b in zip(wanted, _DOTS[dot].to_bytes(3), strict=True))
    )


def inventory_embed(owner: Character, rules: Rules, browse: Browse, page: Page) -> discord.Embed:
    purse = f"Purse: **{gold(owner.gold)}**" if rules.purses else ""
    embed = notice(purse, title=f"{plain(owner.name)}'s inventory")
    for owned in page.items:
        item, sheet = owned.item, sheet_of(owned.item)
        embed.add_field(
            name=f"{_dot(item.colour)} {plain(item.name, 130)}",
            value=f"{plain(sheet.kind)} · {gold(item.price)} · `{owned.id}`\n{sheet.summary}",
            inline=False,
        )
    filters = " ".join(filter(None, [browse.rarity, browse.kind]))
    if not page.items:
        empty = (
            f"Nothing here is {plain(filters)}."
            if filters
            else "Nothing yet. Order something with `/commission`."
        )
        embed.description = f"{purse}\n\n{empty}".strip()
        return embed
    parts = [
        f"{page.total:,} item{'s' * (page.total != 1)}",
        filters,
        f"{browse.sort} first" if browse.sort == "newest" else f"by {browse.sort}",
    ]
    if page.total > PAGE_SIZE:
        parts.insert(0, f"Page {page.number + 1} of {-(-page.total // PAGE_SIZE)}")
    return embed.set_footer(text=" · ".join(filter(None, parts)))


def entry_line(entry: Entry, *, named: bool) -> str:
    """What happened, and below it in small print when, and the balance that it left."""
    words = [who(entry.character, entry.player)] if named else []
    words += [f"`{entry.amount:+,}`"] if entry.amount else []
    words.append("starting gold" if entry.reason == "start" else entry.reason)
    if entry.note:
        words[-1] += f": {plain(entry.note, 150)}"
    small_print = [f"<t:{int(entry.at)}:R>", f"balance {entry.balance:,}"]
    if entry.other and entry.other_player:
        if entry.reason in _GIFTS:
            words.append(f"{_GIFTS[entry.reason]} {who(entry.other, entry.other_player)}")
        else:
            small_print.append(f"game master <@{entry.other_player}>")
    return f"{' '.join(words)}\n-# {' · '.join(small_print)}"


def ledger_embed(title: str | None, entries: list[Entry]) -> discord.Embed:
    return notice(fitting(entry_line(entry, named=True) for entry in entries) or "No entries.", title=title)


def purse_embed(character: Character, rules: Rules, entries: list[Entry]) -> discord.Embed:
    balance = f"**{gold(character.gold)}**" if rules.purses else "This server counts its gold elsewhere."
    lines = [balance, "", *(entry_line(entry, named=False) for entry in entries)]
    return notice(fitting(lines), title=f"{plain(character.name)}'s purse")


def catalog_embed(catalog: Catalog, merchant: str) -> discord.Embed:
    lines, summaries = [], {key: sheet_of(catalog.quote(key, {})).summary for key in catalog.prototypes}
    for category, (heading, *_) in catalog.CATEGORIES.items():
        entries = [
            f"**{plain(key.capitalize())}**, {gold(entry.base_price)} · {summaries[key]}"
            for key, entry in catalog.prototypes.items()
            if entry.category == category
        ]
        lines += [f"### {heading}", *entries] if entries else []
    embed = notice(fitting(lines), title=f"What {plain(merchant)} makes")
    terms = catalog.terms()
    tiers = (
        f"{_dot(r.colour)} {plain(text, 60)}"
        for r, text in zip(catalog.rarities, terms.rarities, strict=True)
    )
    embed.add_field(name="Each bonus point", value="\n".join(terms.bonuses))
    return embed.add_field(name="Rarity", value="\n".join(tiers)).set_footer(text=terms.note)


def rules_embed(rules: Rules, catalog: Catalog) -> discord.Embed:
    def rarity(tier: int | None, otherwise: str) -> str:
        return (
            otherwise if tier is None or tier >= len(catalog.rarities) else plain(catalog.rarities[tier].name)
        )

    values = {
        "Merchant": plain(merchant_name(rules.merchant_name)),
        "Persona": plain(rules.persona, 900) or "the default",
        "Purses": "on" if rules.purses else "off: receipts say what is owed",
        "Starting gold": f"{rules.starting_gold:,}",
        "Sell-back rate": f"{rules.sell_percent}%",
        "Highest budget": f"{rules.max_budget:,}",
        "Highest rarity": rarity(rules.max_tier, "any"),
        "Approval from": rarity(rules.approval_tier, "never needed"),
        "Commissions a day": rules.daily_limit or "no limit",
        "Buy at once": "on" if rules.buy_at_once else "off",
        "Game master role": f"<@&{rules.gm_role}>" if rules.gm_role else "none",
        "Log channel": f"<#{rules.log_channel}>" if rules.log_channel else "none",
    }
    return notice("\n".join(f"**{name}:** {value}" for name, value in values.items()), title="Shop settings")


def status_embed(status: Status) -> discord.Embed:
    def seconds(times: list[float]) -> str:
        return f"median {median(times):.1f} s, longest {max(times):.1f} s" if times else "none yet"

    workers = [f"Worker {number}: model {plain(health)}" for number, health in enumerate(status.models, 1)]
    embed = notice(f"**{status.queued}** waiting, **{status.running}** in hand", title="Shop status")
    embed.add_field(name="Workers", value=fitting(workers, 1000) or "None is running.", inline=False)
    recent = f"Wait: {seconds(status.waits)}\nWork: {seconds(status.runs)}\nFailed: {status.failed}"
    return embed.add_field(name="This server's latest orders", value=recent, inline=False)
